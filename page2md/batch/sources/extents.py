"""Bytes that can be read in any order: a file, a part of one, or a temporary copy of a stream."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO

from page2md.errors import LimitError
from page2md.options import Limits
from page2md.transfer.byte_stream import CHUNK, reading
from page2md.transfer.temporary import spooled_file


@dataclass(frozen=True, slots=True)
class Extent:
    """`size` bytes of `stream`, from `base` on. With a `path`, workers can open it themselves."""

    stream: IO[bytes]
    size: int
    base: int = 0
    path: str | None = None

    def part(self, offset: int, size: int = sys.maxsize) -> "Extent":
        """Smaller than `size` if that reaches past the end."""
        return replace(self, base=self.base + offset, size=max(0, min(size, self.size - offset)))

    def read(self, offset: int, size: int) -> bytes:
        return b"".join(self.part(offset, size).chunks())

    def chunks(self) -> Iterator[bytes]:
        """Several of these can be read in turns."""
        at, end = self.base, self.base + self.size
        with reading():
            while at < end:
                self.stream.seek(at)
                if not (chunk := self.stream.read(min(end - at, CHUNK))):
                    return
                at += len(chunk)
                yield chunk


@contextmanager
def temporary_file(limits: Limits) -> Iterator[IO[bytes]]:
    try:
        with spooled_file(limits, CHUNK) as file:
            yield file
    except OSError as error:
        raise LimitError(
            f"cannot write a temporary file: {error.strerror}; choose another `spill_dir`"
        ) from error


@contextmanager
def copied(chunks: Iterable[bytes], limits: Limits) -> Iterator[Extent]:
    with temporary_file(limits) as file:
        for chunk in chunks:
            if file.tell() + len(chunk) > limits.max_spill + limits.spool_memory:
                raise LimitError("this needs a temporary copy that is too large; raise `max_spill`")
            file.write(chunk)
        yield Extent(file, file.tell())
