"""A page's headings, and how many it has of each level."""

from typing import Final, final

from page2md.core.base.buffers import Quota
from page2md.core.collectors.place import Collector, Place, TextOf
from page2md.core.html import tags
from page2md.core.html.tag import Tag
from page2md.findings import Facts, Heading

MAX_HEADINGS: Final = 200
MAX_BYTES: Final = 512 << 10


@final
class HeadingCollector(Collector):
    def __init__(self) -> None:
        self._quota: Final = Quota("headings", MAX_HEADINGS, MAX_BYTES)
        super().__init__(list(range(tags.H1, tags.H6 + 1)), 0, [self._quota])
        self.is_scoped = True
        self._headings: Final[list[Heading]] = []
        self._counts = [0] * 6

    def open(self, tag: Tag, place: Place) -> None:
        self._counts[tag.name - tags.H1] += 1
        if self._quota.admit(0):
            heading = Heading(tag.name - tags.H1 + 1, "", place.hidden_mark())
            self._headings.append(heading)
            place.follow(TextOf(heading, self._quota))

    def report(self, facts: Facts) -> None:
        facts.headings = self._headings
        facts.heading_counts = {f"h{index + 1}": count for index, count in enumerate(self._counts)}
