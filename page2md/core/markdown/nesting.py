"""The lists, quotes and notes that are open, and so the frame that the next block stands in."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from page2md.core.markdown.blocks import BULLET_ITEM, NOTE, NUMBERED_ITEM, QUOTE, Frame
from page2md.errors import WarningLog

MAX_DEPTH: Final = 32  # each level lengthens every line inside it
# These two keep the output within about 30 times the input.
_WIDEST_INDENT: Final = 100  # bytes
_MOST_INDENT_PER_BYTE: Final = 24  # of a code block, whose lines may be a byte long
_LARGEST_NUMBER: Final = 999_999_999  # a marker has nine digits at most


@final
@mypyc_attr(acyclic=True)
class _List:
    def __init__(self, kind: i64, serial: i64, parent: Frame | None) -> None:
        self.kind = kind
        self.serial = serial
        self.parent = parent
        self.next_number: i64 = 1
        self.step: i64 = 1
        self.last_item: Frame | None = None
        self.flat_level: i64 = -1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Level:
    """What to go back to when a list, item, quote or note ends."""

    def __init__(self, frame: Frame | None, in_list: _List | None, outer: "_Level | None") -> None:
        self.frame = frame
        self.in_list = in_list
        self.outer = outer


@final
class Nesting:
    def __init__(self, warnings: WarningLog) -> None:
        self.frame: Frame | None = None
        self.newest_filled: i64 = 0  # the serial of the newest frame to have held a block
        self._last_filled: Frame | None = None  # the frame of the last block
        self._warnings: Final = warnings
        self._list: _List | None = None  # the one whose items may start here
        self._loose_items: _List | None = None  # stands in for the list around bare items
        self._level: _Level | None = None
        self._serial: i64 = 0

    def note_block(self, frame: Frame | None) -> None:
        self._last_filled = frame
        if frame is not None:
            self.newest_filled = max(self.newest_filled, frame.serial)

    def is_in_alert(self) -> bool:
        frame = self.frame
        while frame is not None and not (frame.kind == QUOTE and len(frame.label) > 0):
            frame = frame.parent
        return frame is not None

    def frame_for_lines(self, lines: i64, size: i64) -> Frame | None:
        """The innermost frame whose indent would not dwarf a block of this size."""
        frame = self.frame
        room = size * _MOST_INDENT_PER_BYTE + _WIDEST_INDENT
        while frame is not None and lines * frame.indent > room:
            self._warn()
            frame = frame.parent
        return frame

    def start_list(self, is_numbered: bool, first: i64, step: i64) -> None:
        parent = self.frame
        if self._list is not None and self._list.last_item is not None:
            parent = self._list.last_item  # a list straight inside a list belongs to the last item
        self._save()
        self._list = _List(NUMBERED_ITEM if is_numbered else BULLET_ITEM, self._next(), parent)
        self._list.next_number = first
        self._list.step = step

    def is_list_numbered(self) -> bool:
        return self._list is not None and self._list.kind == NUMBERED_ITEM

    def flatten_list(self, level: i64) -> None:
        if self._list is not None:
            self._list.flat_level = level

    def start_item(self, number: i64) -> Frame:
        items = self._list
        if items is None:
            items = self._loose_items
            if items is None or items.parent is not self.frame:
                items = self._loose_items = _List(BULLET_ITEM, self._next(), self.frame)
        if number < 0:
            number = items.next_number
        items.next_number = number + items.step
        if items.flat_level >= 0:
            item = self.start_flat_item(items.flat_level, items.kind == NUMBERED_ITEM, number)
        else:
            item = self._enter_item(items.kind, items.parent, items.serial, number)
        items.last_item = item
        return item

    def start_flat_item(self, level: i64, is_numbered: bool, number: i64) -> Frame:
        """Its parent and its elder sibling are among the items that the last block stands in."""
        parent = self.frame
        sibling = self._filled_child(parent)
        while level > 0 and sibling is not None:  # a level that is skipped has no list of its own
            parent = sibling
            sibling = self._filled_child(parent)
            level -= 1
        kind: i64 = NUMBERED_ITEM if is_numbered else BULLET_ITEM
        if sibling is not None and sibling.kind == kind:
            following = sibling.number + 1
            if number < 0 or not is_numbered or number == following:
                return self._enter_item(kind, parent, sibling.list_serial, following)
        return self._enter_item(kind, parent, self._next(), 1 if number < 0 else number)

    def start_quote(self, alert: bytes) -> None:
        self._enter(QUOTE, self.frame, 2).label = alert

    def start_note(self, label: bytes) -> None:
        self._enter(NOTE, None, 4).label = label

    def end(self) -> None:
        level = self._level
        if level is not None:
            self.frame = level.frame
            self._list = level.in_list
            self._level = level.outer

    def _filled_child(self, parent: Frame | None) -> Frame | None:
        """The item directly in `parent` that the last block stands in."""
        frame = self._last_filled
        while frame is not None and frame.parent is not parent:
            frame = frame.parent
        return frame if frame is not None and frame.kind <= NUMBERED_ITEM else None

    def _enter_item(self, kind: i64, parent: Frame | None, serial: i64, number: i64) -> Frame:
        number = max(0, min(number, _LARGEST_NUMBER))
        width: i64 = 2
        if kind == NUMBERED_ITEM:
            width += 1 if number < 10 else len(str(number))
        item = self._enter(kind, parent, width)
        is_flattened = item.parent is not parent
        item.list_serial = parent.list_serial if parent is not None and is_flattened else serial
        item.number = number
        return item

    def _enter(self, kind: i64, parent: Frame | None, width: i64) -> Frame:
        self._save()
        self._list = None
        if parent is not None and (parent.depth == MAX_DEPTH or parent.indent >= _WIDEST_INDENT):
            self._warn()
            parent = parent.parent
        frame = self.frame = Frame(kind, parent, self._next())
        frame.indent = width if parent is None else parent.indent + width
        return frame

    def _warn(self) -> None:
        self._warnings.add(
            "deep-lists", "lists and quotes nest too deep to indent; the rest is flattened"
        )

    def _save(self) -> None:
        self._level = _Level(self.frame, self._list, self._level)

    def _next(self) -> i64:
        self._serial += 1
        return self._serial
