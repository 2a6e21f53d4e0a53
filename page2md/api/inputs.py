"""The forms that a page can come in, as chunks that are small enough to feed."""

import os
import re
import zlib
from collections.abc import AsyncIterable, Generator, Iterable, Iterator
from gzip import GzipFile
from typing import IO, Any, Protocol

from page2md.core.pipeline import SLICE
from page2md.errors import InputError, PageWarning
from page2md.page import Document, Provenance

Chunk = bytes | bytearray | memoryview | str
Chunks = Generator[bytes | str, None, None]


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Html = Chunk | os.PathLike[str] | Readable | Iterable[Chunk]

READ_SIZE = 64 << 10

_GZIP_START = b"\x1f\x8b"
_LONGEST_NAME = 4096
_URL = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^<>\n]+\.x?html?(\.gz)?", re.IGNORECASE)


class InputTypeError(InputError, TypeError):
    """Also what Python raises for an argument of the wrong type."""


def document_of(html: Html) -> Document:
    return Document(chunks_of(html), provenance_of(html))


def provenance_of(html: object) -> Provenance:
    mistake = _mistaken_for_html(html)
    warnings = (PageWarning("not-html", mistake),) if mistake else ()
    return Provenance(_file_name_of(html), warnings=warnings)


def close_chunks(chunks: object) -> None:
    if close := getattr(chunks, "close", None):
        close()


def chunks_of(html: Html) -> Chunks:
    """Slices of at most SLICE. It closes a file that it opened, and none that it was given."""
    if isinstance(html, Chunk):
        return slices_of(html)
    if isinstance(html, os.PathLike):
        return _path_chunks(html)
    if hasattr(html, "read"):
        return _file_chunks(html)
    if isinstance(html, Iterable):
        return (piece for chunk in html for piece in slices_of(chunk))
    hint = "; use aconvert or astream" if isinstance(html, AsyncIterable) else ""
    raise InputTypeError(
        "html must be a str, bytes, a Path, an open file or an iterable of chunks,"
        f" not {type(html).__name__}{hint}"
    )


def slices_of(chunk: Chunk, size: int = SLICE) -> Chunks:
    if not isinstance(chunk, Chunk):
        raise InputTypeError(f"a chunk must be bytes or str, not {type(chunk).__name__}")
    # A buffer is copied now, since its owner may refill it before the slices are taken.
    whole = chunk if isinstance(chunk, bytes | str) else bytes(chunk)
    return (whole[start : start + size] for start in range(0, len(whole), size))


def unpacked_chunks(file: IO[bytes]) -> Chunks:
    """The chunks of a buffered binary file, gzipped or not."""
    return _file_chunks(file, may_be_gzipped=True)


def _file_name_of(html: object) -> str | None:
    """The name of the file that the page is read from, if there is one."""
    if isinstance(html, os.PathLike):
        return os.fsdecode(html)
    name = getattr(html, "name", None)
    return name if isinstance(name, str) and name and not name.startswith("<") else None


def _mistaken_for_html(html: object) -> str | None:
    """A warning for a str that names a page instead of being one."""
    if isinstance(html, str) and len(html) <= _LONGEST_NAME:
        name = html.strip()
        if _URL.fullmatch(name):
            return "a str is always HTML, but this one is a URL: use page2md.fetch(url)"
        if _FILE_NAME.fullmatch(name):
            return "a str is always HTML, but this one is a file name: pass pathlib.Path(name)"
    return None


def _path_chunks(path: os.PathLike[str]) -> Chunks:
    try:
        with open(path, "rb") as file:
            yield from unpacked_chunks(file)
    except OSError as error:
        raise InputError(f"cannot read {os.fsdecode(path)}: {error.strerror}") from error


def _file_chunks(file: Any, may_be_gzipped: bool = False) -> Chunks:
    try:
        if may_be_gzipped and file.peek(2).startswith(_GZIP_START):
            with GzipFile(fileobj=file) as unpacked:
                yield from _reads(unpacked)
        else:
            yield from _reads(file)
    except UnicodeDecodeError as error:
        raise InputError(f'the file is not {error.encoding} text: open it with "rb"') from error
    except (EOFError, zlib.error) as error:
        raise InputError(f"the compressed data is damaged or cut off ({error})") from error
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read the input: {cause}") from error


def _reads(file: Any) -> Iterator[bytes | str]:
    # read1 gives what a slow pipe has so far, where read waits for a whole slice.
    read = getattr(file, "read1", file.read)
    while chunk := read(READ_SIZE):
        yield from slices_of(chunk)
