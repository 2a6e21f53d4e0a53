"""The files that fetching writes: spooled bodies, cache entries and pictures."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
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


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that becomes `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
