"""The paths and URLs of `--files-from`, which can be gone through more than once."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext

from page2md.errors import InputError, OptionError
from page2md.net.settings import is_url
from page2md.options import Limits
from page2md.transfer.byte_stream import CHUNK, file_chunks, split, utf_8
from page2md.transfer.compression import unpacked
from page2md.transfer.temporary import spooled_file

_ZERO_ADVICE = "has NUL bytes: pass -0 if they end its names, or save it as UTF-8"


class NameList:
    """A copy of the list, since it may come down a pipe, and is too long to hold."""

    def __init__(self, source: str, is_nul_ended: bool, limits: Limits) -> None:
        self._separator = b"\0" if is_nul_ended else b"\n"
        self._copy = spooled_file(limits, CHUNK)
        try:
            with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as file:
                for chunk in utf_8(unpacked(file_chunks(file))):
                    if not is_nul_ended and b"\0" in chunk:
                        raise OptionError(f"the list {source} {_ZERO_ADVICE}")
                    self._copy.write(chunk if is_nul_ended else chunk.replace(b"\r", b"\n"))
        except (OSError, InputError) as error:
            cause = getattr(error, "strerror", error)
            raise OptionError(f"cannot read the list {source}: {cause}") from error

    def __iter__(self) -> Iterator[str]:
        self._copy.seek(0)
        for line in split(file_chunks(self._copy), self._separator):
            text, path = line.decode(errors="surrogateescape").strip(), os.fsdecode(line)
            if is_url(text):
                yield text
            elif text:  # a file's name can end in a space, but a line more often does
                yield path if path == path.strip() or os.path.lexists(path) else path.strip()

    def close(self) -> None:
        self._copy.close()
