"""Waiting without growing: bytes written at one end and read back in pieces."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, mypyc_attr

from page2md.core.base.spill import PAGE_SIZE, PageStore


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Spool:
    """An append-only run of bytes. Offsets count from its first byte and never change.

    Whole pages live in the store; only the unfinished last one and the one last read are here.
    """

    def __init__(self, store: PageStore) -> None:
        self.tail: Final = BytesWriter()  # append to it in place, then call `settle`
        self.released: i64 = 0
        self._store: Final = store
        self._stored: i64 = 0
        self._pages: dict[int, bytes | int] = {}
        self._cached_number: i64 = -1
        self._cached = b""

    @property
    def size(self) -> i64:
        return self._stored + len(self.tail)

    def write(self, data: bytes) -> None:
        self.tail.write(data)
        self.settle()

    def settle(self) -> None:
        """Move the tail's whole pages to the store."""
        if len(self.tail) < PAGE_SIZE:
            return
        data = self.tail.getvalue()
        whole = len(data) - len(data) % PAGE_SIZE
        for start in range(0, whole, PAGE_SIZE):
            self._pages[self._stored // PAGE_SIZE] = self._store.put(
                data[start : start + PAGE_SIZE]
            )
            self._stored += PAGE_SIZE
        self.tail.truncate(0)
        self.tail.write(data[whole:])

    def read(self, start: i64, end: i64) -> bytes:
        """The bytes from `start` up to `end`, none of which may have been released."""
        end = min(end, self.size)
        data = b""
        while start < end:
            base = start - start % PAGE_SIZE
            piece = self._page(start // PAGE_SIZE, end - base)
            if start > base or end - base < len(piece):
                piece = piece[start - base : end - base]
            data = data + piece if len(data) > 0 else piece
            start = base + PAGE_SIZE
        return data

    def release(self, end: i64) -> None:
        """Free what lies before `end`."""
        for number in range(self.released // PAGE_SIZE, end // PAGE_SIZE):
            self._store.free(self._pages.pop(number))
        self.released = max(self.released, end)

    def take(self) -> bytes:
        """Read and free the oldest bytes, a page at most. Empty when there are none."""
        start = self.released
        end = min(self.size, start - start % PAGE_SIZE + PAGE_SIZE)
        data = self.read(start, end)
        self.release(end)
        return data

    def discard(self) -> None:
        self.release(self.size)

    def _page(self, number: i64, needed: i64) -> bytes:
        if number != self._cached_number or len(self._cached) < min(needed, PAGE_SIZE):
            is_tail = number == self.size // PAGE_SIZE
            self._cached = self.tail.getvalue() if is_tail else self._store.get(self._pages[number])
            self._cached_number = number
        return self._cached
