"""Lists that count down, task lists, and the paragraphs with which Word imitates a list."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet, is_blank
from page2md.core.reading.scope import ReadingScope
from page2md.core.reading.verdicts import COUNTED_LIST, LAST_WORD_ITEM, WORD_ITEM

NAMES: Final = "dir li menu ol ul"
RULES: Final[cues.Rules] = {cues.TASK_LIST: ".inline-task-list", cues.CHECKED: ".checked"}

_NUMBERED: Final = re.compile(rb"\(?(?:(?:[0-9]+\.)*([0-9]{1,9})[.)]?|[A-Za-z]{1,5}[.)])")
_WORD_LEVEL: Final = re.compile(rb"mso-list:\s*\S+\s+level([0-9])", re.IGNORECASE)
_LONGEST_MARKER: Final = 16


@final
class CountProbe(Probe):
    """Counts a list's items."""

    def __init__(self) -> None:
        super().__init__()
        self.count: i64 = 0

    def skips(self, element: HtmlElement) -> bool:
        if super().skips(element) or element.name == tags.OL or element.name == tags.UL:
            return True
        self.count += 1 if element.name == tags.LI else 0
        return element.name == tags.LI

    def end(self) -> None:
        self.settle(COUNTED_LIST)


def is_word_item(element: HtmlElement) -> bool:
    return element.cues & inline_style.WORD_ITEM != 0 and element.name == tags.P


@final
class WordItemProbe(Probe):
    """Takes the item's bullet or number, and sees whether another item follows."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict = LAST_WORD_ITEM
        self._marker: Final = Snippet(_LONGEST_MARKER)
        self._marker_depth: i64 = 0
        self.marker = b""

    def enter(self, element: HtmlElement) -> None:
        if not self.is_inside:
            self.settle(WORD_ITEM if is_word_item(element) else LAST_WORD_ITEM)
        elif element.cues & inline_style.WORD_MARKER:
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
            self.marker = self._marker.value()

    def end(self) -> None:
        pass


@final
class Lists(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._probe: Probe | None = None
        self._are_numbered: Final[list[bool]] = []  # of the open lists of Word's paragraphs

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.name == tags.OL and element.tag.has(attrs.REVERSED):
            self._probe = CountProbe()
        elif is_word_item(element):
            self._probe = WordItemProbe()
        else:
            return None
        return self._probe

    def start(self, element: HtmlElement) -> bool:
        name = element.name
        if name == tags.LI:
            self._start_item(element)
        elif name == tags.UL or name == tags.OL or name == tags.MENU or name == tags.DIR:
            self._start_list(element)
        elif element.verdict == WORD_ITEM or element.verdict == LAST_WORD_ITEM:
            self._start_word_item(element)
        else:
            return False
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_ITEM:
            self._writer.end_item()
        elif exits & s.END_LIST:
            self._writer.end_list()
        elif exits & s.END_WORD_LIST:
            self._end_down_to(0)

    def _start_list(self, element: HtmlElement) -> None:
        is_numbered = element.name == tags.OL
        first: i64 = 1
        step: i64 = 1
        if is_numbered and element.tag.has(attrs.REVERSED):
            is_counted = element.verdict == COUNTED_LIST
            if is_counted and isinstance(self._probe, CountProbe):
                first = self._probe.count
            step = -1 if is_counted or element.tag.has(attrs.START) else 1
        self._writer.start_list(is_numbered, element.tag.number(attrs.START, first), step)
        self._scope.exits |= s.END_LIST
        self._scope.context &= ~s.IN_TASK_LIST
        if element.cues & cues.TASK_LIST:
            self._scope.context |= s.IN_TASK_LIST

    def _start_item(self, element: HtmlElement) -> None:
        scope = self._scope
        if not scope.exits & s.END_NOTE:
            self._writer.start_item(element.tag.number(attrs.VALUE, -1))
            scope.exits |= s.END_ITEM
            if scope.has(s.IN_TASK_LIST):
                self._writer.task_box(element.cues & cues.CHECKED != 0)

    def _start_word_item(self, item: HtmlElement) -> None:
        self._scope.context |= s.IN_WORD_ITEM
        if item.verdict == LAST_WORD_ITEM:
            self._scope.exits |= s.END_WORD_LIST
        match = _WORD_LEVEL.search(item.tag.value(attrs.STYLE))
        # A level that is skipped has no list of its own.
        level: i64 = min(max(int(match[1]) if match else 1, 1), len(self._are_numbered) + 1)
        probe = self._probe
        match = _NUMBERED.match(probe.marker if isinstance(probe, WordItemProbe) else b"")
        is_numbered = match is not None
        number: i64 = int(match[1]) if match is not None and match[1] else -1
        self._end_down_to(level)
        if len(self._are_numbered) == level and self._are_numbered[-1] != is_numbered:
            self._end_down_to(level - 1)
        if len(self._are_numbered) == level:
            self._writer.end_item()
        else:
            self._writer.start_list(is_numbered, max(number, 1), 1)
            self._are_numbered.append(is_numbered)
        self._writer.start_item(number)

    def _end_down_to(self, level: i64) -> None:
        while len(self._are_numbered) > level:
            self._are_numbered.pop()
            self._writer.end_item()
            self._writer.end_list()
