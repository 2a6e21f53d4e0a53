"""What reading an input gives: a document to convert, a fault to report, or a skip to count."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from page2md.page import Provenance
from page2md.transfer.body import limited
from page2md.transfer.byte_stream import Damage, drain, file_chunks
from page2md.transfer.compression import unpacked

MAX_BODY = 1 << 30
"""The default limit of a page after decompression, which stops a bomb within seconds."""

Unwrap = Callable[["StoredPage", Iterator[bytes]], Iterator[bytes]]


def _unpack(_: "StoredPage", body: Iterator[bytes]) -> Iterator[bytes]:
    return unpacked(body)


@dataclass(slots=True)
class StoredPage:
    """A page as it is stored. Its body can be read only until the next entry is asked for.

    `unwrap` turns the body into HTML, and fills in what only the body tells. It is kept apart from
    reading so that a worker can do it. `place` says where in its input the page is, and `path` is
    its relative path if it is a file.
    """

    provenance: Provenance
    body: Iterable[bytes] | Path
    place: str = ""
    path: str | None = None
    unwrap: Unwrap = _unpack

    def html(self, max_bytes: int) -> Iterator[bytes]:
        body = _read(self.body) if isinstance(self.body, Path) else iter(self.body)
        return limited(_then_drain(self.unwrap(self, limited(body, max_bytes)), body), max_bytes)

    def mark_truncated(self) -> None:
        self.provenance.truncated = True

    def fault(self, cause: object) -> "Fault":
        """If the archive turns out to be damaged here, that is the real cause."""
        try:
            drain(() if isinstance(self.body, Path) else self.body)
        except Damage as damage:
            cause = damage
        return Fault.at(self.provenance, self.place, cause)


@dataclass(frozen=True, slots=True)
class Fault:
    provenance: Provenance
    message: str

    @classmethod
    def at(cls, provenance: Provenance, place: str, cause: object) -> "Fault":
        return cls(provenance, f"{place}: {cause}" if place else str(cause))


class Skipped:
    """A file or response that is not a page."""


Entry = StoredPage | Fault | Skipped


class Body:
    """The chunks of one member or record, which remember the damage that ended them."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.damage: Damage | None = None
        self._chunks = chunks

    def __iter__(self) -> "Body":
        return self

    def __next__(self) -> bytes:
        try:
            return next(self._chunks)
        except Damage as damage:
            self.damage = damage
            raise

    def finish(self) -> None:
        """Read what is left, and raise the damage, even if it was met before."""
        drain(self)
        if self.damage:
            raise self.damage


def _then_drain(html: Iterator[bytes], body: Iterator[bytes]) -> Iterator[bytes]:
    """An archive's checksum comes last: a page is sound only once all its body has been read."""
    yield from html
    drain(body)


def _read(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb", buffering=0) as file:
            yield from file_chunks(file)
    except OSError as error:
        raise Damage(error.strerror) from error
