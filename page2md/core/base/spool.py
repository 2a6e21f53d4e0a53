"""Waiting without growing: bytes written at one end and read back in pieces."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, mypyc_attr

from page2md.core.base.spill import SLAB_SIZE, SpillStore


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Spool:
    """An append-only run of bytes. Offsets count from its first byte.

    Whole slabs live in the store; only the unfinished last one and the one last read are here.
    """

    def __init__(self, store: SpillStore) -> None:
        self.tail: Final = BytesWriter()  # append to it in place, then call `settle`
        self.released: i64 = 0
        self._store: Final = store
        self._stored: i64 = 0
        self._slabs: dict[int, bytes | int] = {}
        self._cached_number: i64 = -1
        self._cached = b""

    @property
    def size(self) -> i64:
        return self._stored + len(self.tail)

    def write(self, data: bytes) -> None:
        self.tail.write(data)
        self.settle()

    def settle(self) -> None:
        """Move the tail's whole slabs to the store."""
        if len(self.tail) < SLAB_SIZE:
            return
        data = self.tail.getvalue()
        whole = len(data) - len(data) % SLAB_SIZE
        for start in range(0, whole, SLAB_SIZE):
            self._slabs[self._stored // SLAB_SIZE] = self._store.put(
                data[start : start + SLAB_SIZE]
            )
            self._stored += SLAB_SIZE
        self.tail.truncate(0)
        self.tail.write(data[whole:])

    def read(self, start: i64, end: i64) -> bytes:
        """The bytes from `start` up to `end`, none of which may have been released."""
        end = min(end, self.size)
        data = b""
        while start < end:
            base = start - start % SLAB_SIZE
            piece = self._slab(start // SLAB_SIZE, end - base)
            if start > base or end - base < len(piece):
                piece = piece[start - base : end - base]
            data = data + piece if len(data) > 0 else piece
            start = base + SLAB_SIZE
        return data

    def release(self, end: i64) -> None:
        """Free what lies before `end`."""
        for number in range(self.released // SLAB_SIZE, end // SLAB_SIZE):
            self._store.free(self._slabs.pop(number))
        self.released = max(self.released, end)

    def take(self) -> bytes:
        """Read and free the oldest bytes, a slab at most. Empty when there are none."""
        start = self.released
        end = min(self.size, start - start % SLAB_SIZE + SLAB_SIZE)
        data = self.read(start, end)
        self.release(end)
        return data

    def drain(self) -> bytes:
        """Read and free all that is left. Unlike any other call, it makes offsets begin anew."""
        if self._stored == 0 and self.released == 0:
            data = self.tail.getvalue()
        else:
            data = b"".join(iter(self.take, b""))
        self.tail.truncate(0)
        self._stored = self.released = 0
        self._cached_number = -1
        return data

    def discard(self) -> None:
        self.release(self.size)

    def _slab(self, number: i64, needed: i64) -> bytes:
        if number != self._cached_number or len(self._cached) < min(needed, SLAB_SIZE):
            is_tail = number == self.size // SLAB_SIZE
            self._cached = self.tail.getvalue() if is_tail else self._store.get(self._slabs[number])
            self._cached_number = number
        return self._cached
