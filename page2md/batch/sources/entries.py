"""What reading an input gives: a page to convert, a fault to report, or a skip to count."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from page2md.page import Provenance
from page2md.transfer.body import limited
from page2md.transfer.byte_stream import Damage, drain, file_chunks

MAX_BODY = 1 << 30
"""The default limit of a page after decompression, which stops a bomb within seconds."""

Unwrap = Callable[["StoredPage", Iterator[bytes]], Iterator[bytes]]


@dataclass(slots=True)
class StoredPage:
    """A page as it is stored. Its body can be read only until the next entry is asked for.

    `place` says where in its input the page is, and `path` is its relative path if it is a file.
    A body that is not yet HTML has an `unwrap`, which is kept apart from reading so that a worker
    can do it. Before it returns, it fills in what only the body tells, such as a JSON line's URL.
    """

    provenance: Provenance
    body: Iterable[bytes] | Path
    place: str = ""
    path: str | None = None
    unwrap: Unwrap | None = None

    def html(self, max_bytes: int) -> Iterator[bytes]:
        body = _read(self.body) if isinstance(self.body, Path) else iter(self.body)
        if self.unwrap:
            body = _then_drain(self.unwrap(self, limited(body, max_bytes)), body)
        return limited(body, max_bytes)

    def mark_truncated(self) -> None:
        self.provenance.truncated = True

    def damage(self) -> Damage | None:
        """Read the rest of the body, to see whether its archive is damaged here."""
        try:
            drain(() if isinstance(self.body, Path) else self.body)
        except Damage as damage:
            return damage
        return None

    def fault(self, cause: object) -> "Fault":
        """If the archive turns out to be damaged here, that is the real cause."""
        return Fault.at(self.provenance, self.place, self.damage() or cause, self.path)


@dataclass(frozen=True, slots=True)
class Fault:
    provenance: Provenance
    message: str
    path: str | None = None

    @classmethod
    def at(
        cls, provenance: Provenance, place: str, cause: object, path: str | None = None
    ) -> "Fault":
        return cls(provenance, f"{place}: {cause}" if place else str(cause), path)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file or response that is left out. Skips are counted by `reason`, so there must be few."""

    reason: str


Entry = StoredPage | Fault | Skipped

NOT_HTML = Skipped("not HTML")
LEFT_OUT = Skipped("left out by a glob")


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
