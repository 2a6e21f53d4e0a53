"""A page's headings, ids and readable text."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Budget, Words
from page2md.core.collectors.place import UNREAD, Collector, Follower, Place, TextOf
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.findings import Facts, Heading, PageText

MAX_HEADINGS: Final = 200
MAX_IDS: Final = 5_000
MAX_BYTES: Final = 512 << 10


@final
class HeadingCollector(Collector):
    def __init__(self) -> None:
        self._budget: Final = Budget("headings", MAX_HEADINGS, MAX_BYTES)
        super().__init__(list(range(tags.H1, tags.H6 + 1)), 0, [self._budget])
        self.is_scoped = True
        self._headings: Final[list[Heading]] = []
        self._counts = [0] * 6

    def open(self, tag: Tag, place: Place) -> None:
        self._counts[tag.name - tags.H1] += 1
        if self._budget.admit(0):
            heading = Heading(tag.name - tags.H1 + 1, "", place.hidden_mark())
            self._headings.append(heading)
            place.follow(TextOf(heading, self._budget))

    def report(self, facts: Facts) -> None:
        facts.headings = self._headings
        facts.heading_counts = {f"h{index + 1}": count for index, count in enumerate(self._counts)}


@final
class IdCollector(Collector):
    def __init__(self) -> None:
        self._budget: Final = Budget("ids", MAX_IDS, MAX_BYTES)
        super().__init__([], 1 << attrs.ID | 1 << attrs.NAME, [self._budget])
        self._ids: Final[dict[str, None]] = {}

    def open(self, tag: Tag, place: Place) -> None:
        self._add(tag.value(attrs.ID))
        if tag.name == tags.A:
            self._add(tag.value(attrs.NAME))

    def report(self, facts: Facts) -> None:
        facts.ids = list(self._ids)

    def _add(self, value: bytes) -> None:
        if value and (name := value.decode()) not in self._ids and self._budget.admit(len(value)):
            self._ids[name] = None


@final
class ReadableText(Follower):
    """Adds the text that a visitor reads to `words`, with a space between blocks."""

    def __init__(self, words: Words, place: Place, skips: i64) -> None:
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
        self._words: Final = Words(max_length)

    def enter_scope(self, place: Place) -> None:
        place.follow(ReadableText(self._words, place, 0))

    def report(self, facts: Facts) -> None:
        facts.text = PageText(self._words.length, self._words.kept())
        if self._words.is_cut:
            facts.truncated.append("text")
