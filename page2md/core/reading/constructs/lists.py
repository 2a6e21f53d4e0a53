"""Lists that count down, task lists, and the paragraphs with which Word imitates a list."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.conventions import inline_style
from page2md.core.html import tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import flags
from page2md.core.reading.element import Element
from page2md.core.reading.probe import Probe, Snippet, is_blank
from page2md.core.reading.scope import END_WORD_LIST, IN_WORD_ITEM, Scope
from page2md.core.reading.verdicts import COUNTED_LIST, LAST_WORD_ITEM, WORD_ITEM

RULES: Final[flags.Rules] = {flags.TASK_LIST: ".inline-task-list", flags.CHECKED: ".checked"}

_NUMBERED: Final = re.compile(rb"\(?(?:(?:[0-9]+\.)*([0-9]{1,9})[.)]?|[A-Za-z]{1,5}[.)])")
_LONGEST_MARKER: Final = 16


@final
class CountProbe(Probe):
    """Counts a list's items."""

    def __init__(self) -> None:
        super().__init__()
        self._count: i64 = 0

    def skips(self, element: Element) -> bool:
        if super().skips(element) or element.name == tags.OL or element.name == tags.UL:
            return True
        self._count += 1 if element.name == tags.LI else 0
        return element.name == tags.LI

    def end(self) -> None:
        self.label = str(self._count).encode()
        self.settle(COUNTED_LIST)


def is_word_item(element: Element) -> bool:
    return element.marks & inline_style.WORD_LEVEL != 0 and element.name == tags.P


@final
class WordItemProbe(Probe):
    """Takes the item's bullet or number, and sees whether another item follows."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict = LAST_WORD_ITEM
        self._marker: Final = Snippet(_LONGEST_MARKER)
        self._marker_depth: i64 = 0

    def enter(self, element: Element) -> None:
        if not self.is_inside:
            self.settle(WORD_ITEM if is_word_item(element) else LAST_WORD_ITEM)
        elif element.marks & inline_style.WORD_MARKER:
            self._marker_depth = self.depth

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self._marker_depth:
            self._marker.add(data, start, end)
        elif not self.is_inside:
            self.is_settled = not is_blank(data, start, end)

    def leave(self, name: i64) -> None:
        self.is_settled = not self.is_inside
        if self.depth < self._marker_depth:
            self._marker_depth = 0
            self.label = self._marker.value()

    def end(self) -> None:
        pass


@final
class WordLists:
    """The lists that stay open from one of Word's paragraphs to the next."""

    def __init__(self, scope: Scope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._are_numbered: Final[list[bool]] = []

    def start_item(self, item: Element) -> None:
        self._scope.context |= IN_WORD_ITEM
        if item.verdict == LAST_WORD_ITEM:
            self._scope.exits |= END_WORD_LIST
        # A level that is skipped has no list of its own.
        level = min(inline_style.word_level(item.marks), i64(len(self._are_numbered)) + 1)
        match = _NUMBERED.match(item.label)
        is_numbered = match is not None
        number: i64 = int(match[1]) if match is not None and match[1] else -1
        self.end_down_to(level)
        if len(self._are_numbered) == level and self._are_numbered[-1] != is_numbered:
            self.end_down_to(level - 1)
        if len(self._are_numbered) == level:
            self._writer.end_item()
        else:
            self._writer.start_list(is_numbered, max(number, 1), 1)
            self._are_numbered.append(is_numbered)
        self._writer.start_item(number)

    def end_down_to(self, level: i64) -> None:
        while len(self._are_numbered) > level:
            self._are_numbered.pop()
            self._writer.end_item()
            self._writer.end_list()
