"""The text that a visitor reads."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import CollapsedText
from page2md.core.collectors.place import UNREAD, Collector, Follower, Place
from page2md.findings import Facts, PageText


@final
class ReadableText(Follower):
    """Adds the text that a visitor reads to `words`, with a space between blocks."""

    def __init__(self, words: CollapsedText, place: Place, skips: i64) -> None:
        super().__init__(UNREAD | skips)
        self._words: Final = words
        self._place: Final = place
        self._boundaries: i64 = -1

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._boundaries != self._place.boundaries:
            self._boundaries = self._place.boundaries
            self._words.add_space()
        self._words.add(data, start, end)


@final
class TextCollector(Collector):
    def __init__(self, max_length: i64) -> None:
        super().__init__([], 0, [])
        self._words: Final = CollapsedText(max_length)

    def enter_scope(self, place: Place) -> None:
        place.follow(ReadableText(self._words, place, 0))

    def report(self, facts: Facts) -> None:
        facts.text = PageText(self._words.length, self._words.kept())
        if self._words.is_cut:
            facts.truncated.append("text")
