"""The elements that match one of the caller's selectors."""

from typing import Final, final

from page2md.core.base.buffers import Quota
from page2md.core.collectors.place import Collector, Place, TextOf, size_of
from page2md.core.html.tag import Tag
from page2md.core.selection.matcher import Matcher
from page2md.core.selection.selectors import Selector
from page2md.findings import Element, Facts

MAX_ELEMENTS: Final = 200
MAX_BYTES: Final = 2 << 20


@final
class PickCollector(Collector):
    def __init__(self, key: str, selector: Selector) -> None:
        self._quota: Final = Quota(f"selected.{key}", MAX_ELEMENTS, MAX_BYTES)
        super().__init__([], 0, [self._quota])
        self.sees_all = True
        self._key: Final = key
        self._matcher: Final = Matcher(selector)
        self._elements: Final[list[Element]] = []

    def open(self, tag: Tag, place: Place) -> None:
        if self._matcher.open(tag) and self._quota.admit(size_of(tag)):
            element = Element(tag.name_text(), tag.attributes(), "", place.hidden_mark())
            self._elements.append(element)
            place.follow(TextOf(element, self._quota))

    def close(self) -> None:
        self._matcher.close()

    def report(self, facts: Facts) -> None:
        facts.selected = (facts.selected or {}) | {self._key: self._elements}
