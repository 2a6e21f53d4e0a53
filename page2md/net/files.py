"""The files that fetching writes: spooled bodies, cache entries and pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from page2md.errors import LimitError
from page2md.transfer.byte_stream import CHUNK

TEMPORARY = "a temporary file"


def read_chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK), b"")


@contextmanager
def writing_to(place: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LimitError(f"cannot write to {place}: {error.strerror}") from error
