"""Formatting that outlasts its element: in `<p><b>one<p>two`, both words are bold.

This stands for the list of active formatting elements (WHATWG 13.2.4.3). An open element is only
remembered by its place in the chunk. It is copied if something other than its end tag closes it,
and then waits to be reopened around the next text.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.html.tag import Tag

MAX_REMEMBERED: Final = 16  # each keeps a chunk alive
# Every later paragraph may repeat what waits, so these two bound the work for each byte.
MAX_WAITING: Final = 8
MAX_WAITING_BYTES: Final = 2 << 10
_MAX_ALIKE: Final = 3  # the standard's "Noah's Ark" clause


@final
class Formatting:
    def __init__(self) -> None:
        self.is_waiting = False  # whether there is something to reopen at this place
        self._chunks: list[bytes] = [b""] * MAX_REMEMBERED
        self._spans: Final = zeros(2 * MAX_REMEMBERED)
        self._remembered: i64 = 0
        self._markers: i64 = 0  # how many cells and the like are open
        self._waiting: list[tuple[int, int, bytes]] = []  # markers, name, tag; outermost first

    def remember(self, tag: Tag) -> bool:
        """Note an element that is being opened, if the limit allows."""
        slot = self._remembered
        if slot == MAX_REMEMBERED:
            return False
        self._chunks[slot] = tag.source
        self._spans[2 * slot] = tag.start
        self._spans[2 * slot + 1] = tag.end
        self._remembered = slot + 1
        return True

    def forget(self) -> None:
        """The innermost remembered element has ended."""
        self._remembered -= 1

    def suspend(self, name: i64) -> None:
        """The innermost remembered element was closed before its end tag."""
        self.forget()
        slot = self._remembered
        start, end = self._spans[2 * slot], self._spans[2 * slot + 1]
        size = sum([len(source) for _, _, source in self._waiting]) + int(end - start)
        if len(self._waiting) == MAX_WAITING or size > MAX_WAITING_BYTES:
            return
        entry = (int(self._markers), int(name), self._chunks[slot][start:end])
        if self._waiting.count(entry) < _MAX_ALIKE:
            self._waiting.insert(self._first_waiting(), entry)
            self.is_waiting = True

    def cancel(self, name: i64) -> bool:
        """Apply an end tag to what waits; false if nothing of that name does."""
        for index in range(len(self._waiting) - 1, self._first_waiting() - 1, -1):
            if self._waiting[index][1] == name:
                del self._waiting[index]
                self._update()
                return True
        return False

    def take_waiting(self) -> list[bytes]:
        """The start tags to reopen, outermost first."""
        first = self._first_waiting()
        sources = [source for _, _, source in self._waiting[first:]]
        del self._waiting[first:]
        self.is_waiting = False
        return sources

    def enter_marker(self) -> None:
        self._markers += 1
        self.is_waiting = False

    def leave_marker(self) -> None:
        if self.is_waiting:
            self.take_waiting()
        self._markers -= 1
        self._update()

    def _first_waiting(self) -> int:
        first = len(self._waiting)
        while first and self._waiting[first - 1][0] == self._markers:
            first -= 1
        return first

    def _update(self) -> None:
        self.is_waiting = self._first_waiting() < len(self._waiting)
