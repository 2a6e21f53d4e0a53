"""Lists, also those that count down, and those that editors write flat.

Word, Google Docs, Notion and Quill do not nest their lists. Each item or list says its level, and
the writer joins it to the items before it.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.probe_results import COUNTED_LIST, WORD_ITEM
from page2md.core.reading.scope import ReadingScope

NAMES: Final = "dir li menu ol ul"
RULES: Final[cues.Rules] = {
    cues.LIST_DIALECT: (
        ".inline-task-list .lst- .ql- .bulleted-list .to-do-list .blocklist role=checkbox"
        " .en-todolist .outlineelement .toggle"
    )
}

# That of Google Docs, or any of Notion's lists of one item.
_LIST_LEVEL: Final = re.compile(rb"\blst-\w+-([0-8])\b|\b(?:bulleted|to-do)-list\b|^toggle$")
_QUILL_LEVEL: Final = re.compile(rb"\bql-indent-([1-9])\b")
_TICK: Final = re.compile(rb"""(?:--en-checked:\s*|\saria-checked=["']?)(true|false)""")
_OF_EDITORS: Final = 1 << attrs.DATA_LIST | 1 << attrs.ARIA_LEVEL
_CHECKED: Final = WordTable({"checked": 1})

_NUMBERED: Final = re.compile(rb"\(?(?:(?:[0-9]+\.)*([0-9]{1,9})[.)]?|[A-Za-z]{1,5}[.)])")
_OTHER_NUMERAL: Final = re.compile(r"[(\uff08]?\w{1,5}[.)\uff09\u3001]|[\u2460-\u2473]")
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
    return element.cues & inline_style.EDITOR_ITEM != 0 and element.name == tags.P


@final
class WordItemProbe(Probe):
    """Takes the item's bullet or number."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict = WORD_ITEM
        self.marker: Final = Snippet(_LONGEST_MARKER)
        self._marker_depth: i64 = 0

    def enter(self, element: HtmlElement) -> None:
        if element.cues & inline_style.WORD_MARKER:
            self._marker_depth = self.depth

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self._marker_depth:
            self.marker.add(data, start, end)

    def leave(self, name: i64) -> None:
        self.is_settled = self.depth < self._marker_depth


@final
class Lists(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._probe: Probe | None = None
        self._items: i64 = 0  # since the last list began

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
        elif element.verdict == WORD_ITEM:
            self._start_word_item(element)
        else:
            return False
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_ITEM:
            self._writer.end_item()
        elif exits & s.END_LIST:
            self._writer.end_list()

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
        self._scope.context &= ~(s.IN_TASK_LIST | s.IN_DONE_LIST | s.HAS_TASK_BOX)
        follows_lone_item, self._items = self._items == 1, 0
        if element.cues & cues.LIST_DIALECT:
            classes = element.tag.value(attrs.CLASS)
            match = _LIST_LEVEL.search(classes)
            if match is not None:
                self._writer.flatten_list(int(match[1] or b"0"))
            elif b"inline-task-list" in classes or b"en-todolist" in classes:
                self._scope.context |= s.IN_TASK_LIST
        elif is_numbered and step == 1 and _may_continue(element, follows_lone_item):
            self._writer.flatten_list(0)
        elif element.tag.attribute_count == 1 and element.tag.present == 0:
            state = element.tag.find(b"data-checked")  # Quill 1 has a list for each run of tasks
            if state is not None:
                self._writer.flatten_list(0)
                self._scope.context |= s.IN_TASK_LIST | (s.IN_DONE_LIST if state == b"true" else 0)
            elif element.tag.find(b"data-type") == b"taskList":  # Tiptap's
                self._scope.context |= s.IN_TASK_LIST

    def _start_item(self, element: HtmlElement) -> None:
        scope, tag = self._scope, element.tag
        scope.context &= ~s.IN_SECTION
        if scope.exits & s.END_NOTE:
            return
        scope.exits |= s.END_ITEM
        self._items += 1
        if (
            element.cues & (cues.LIST_DIALECT | inline_style.EDITOR_ITEM)
            or tag.present & _OF_EDITORS
        ):
            self._start_editor_item(element)
        else:
            self._writer.start_item(tag.number(attrs.VALUE, -1))
        if scope.has(s.IN_TASK_LIST):
            state = tag.find(b"data-checked")
            is_done = scope.has(s.IN_DONE_LIST) or element.has_class(_CHECKED) != 0
            self._writer.task_box(is_done or state == b"true")
            if state is not None:
                scope.context |= s.HAS_TASK_BOX

    def _start_editor_item(self, element: HtmlElement) -> None:
        tag, writer = element.tag, self._writer
        classes, kind = tag.value(attrs.CLASS), tag.value(attrs.DATA_LIST)
        indent = _QUILL_LEVEL.search(classes)
        level = tag.number(attrs.ARIA_LEVEL, 1)
        is_quill = kind in (b"ordered", b"bullet", b"checked", b"unchecked")
        if indent is not None or is_quill:
            is_numbered = kind == b"ordered" if is_quill else writer.is_list_numbered()
            writer.start_flat_item(int(indent[1]) if indent else 0, is_numbered, -1)
        elif b"OutlineElement" in classes and not writer.is_in_item():  # Word in a browser
            level = _number(tag.find(b"data-aria-level"), level)
            number = _number(tag.find(b"data-aria-posinset"), -1)
            writer.start_flat_item(level - 1, writer.is_list_numbered(), number)
        elif level > 1 and not writer.is_in_item():  # as Google Docs pastes it
            writer.start_flat_item(level - 1, writer.is_list_numbered(), -1)
        else:
            writer.start_item(tag.number(attrs.VALUE, -1))
        tick = _TICK.search(tag.source, tag.name_end, tag.end)
        if tick is not None or kind == b"checked" or kind == b"unchecked":
            writer.task_box(kind == b"checked" if tick is None else tick[1] == b"true")
            self._scope.context |= s.HAS_TASK_BOX
        if classes == b"blockList":  # Javadoc lays out its whole page so
            writer.dissolve_item()

    def _start_word_item(self, item: HtmlElement) -> None:
        self._scope.context |= s.IN_WORD_ITEM
        self._scope.exits |= s.END_ITEM
        match = _WORD_LEVEL.search(item.tag.value(attrs.STYLE))
        level: i64 = max(int(match[1]) - 1, 0) if match else 0
        probe = self._probe
        marker = probe.marker.value() if isinstance(probe, WordItemProbe) else b""
        match = _NUMBERED.match(marker)
        is_numbered = bool(match or _OTHER_NUMERAL.match(marker.decode(errors="ignore")))
        number: i64 = int(match[1]) if match is not None and match[1] else -1
        self._writer.start_flat_item(level, is_numbered, number)


def _number(digits: bytes | None, default: i64) -> i64:
    if digits is None or not digits.isdigit():
        return default
    return int(digits[:9])


def _may_continue(element: HtmlElement, follows_lone_item: bool) -> bool:
    """Editors give each numbered item a list of its own. A bare `start` may be an author's."""
    return element.tag.has(attrs.START) and (element.tag.attribute_count > 1 or follows_lone_item)
