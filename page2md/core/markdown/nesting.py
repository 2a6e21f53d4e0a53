"""The lists, quotes and notes that are open, and so the frame that the next block stands in."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from page2md.core.markdown.blocks import BULLET_ITEM, NOTE, NUMBERED_ITEM, QUOTE, Frame
from page2md.errors import WarningLog

MAX_DEPTH: Final = 32  # each level lengthens every line inside it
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
        self._warnings: Final = warnings
        self._list: _List | None = None  # the one whose items may start here
        self._loose_items: _List | None = None  # stands in for the list around bare items
        self._level: _Level | None = None
        self._serial: i64 = 0

    def start_list(self, is_numbered: bool, first: i64, step: i64) -> None:
        parent = self.frame
        if self._list is not None and self._list.last_item is not None:
            parent = self._list.last_item  # a list straight inside a list belongs to the last item
        self._save()
        self._list = _List(NUMBERED_ITEM if is_numbered else BULLET_ITEM, self._next(), parent)
        self._list.next_number = first
        self._list.step = step

    def start_item(self, number: i64) -> Frame:
        """A negative number stands for the next one."""
        items = self._list
        if items is None:
            items = self._loose_items
            if items is None or items.parent is not self.frame:
                items = self._loose_items = _List(BULLET_ITEM, self._next(), self.frame)
        if number < 0:
            number = items.next_number
        items.next_number = number + items.step
        item = items.last_item = self._enter(items.kind, items.parent)
        parent = items.parent
        is_flattened = parent is not None and item.depth == parent.depth
        item.list_serial = parent.list_serial if parent and is_flattened else items.serial
        item.number = max(0, min(number, _LARGEST_NUMBER))
        return item

    def start_quote(self, alert: bytes) -> None:
        self._enter(QUOTE, self.frame).label = alert

    def start_note(self, label: bytes) -> None:
        self._enter(NOTE, None).label = label

    def end(self) -> None:
        level = self._level
        if level is not None:
            self.frame = level.frame
            self._list = level.in_list
            self._level = level.outer

    def _enter(self, kind: i64, parent: Frame | None) -> Frame:
        self._save()
        self._list = None
        if parent is not None and parent.depth == MAX_DEPTH:
            self._warnings.add(
                "deep-lists", f"lists and quotes nest over {MAX_DEPTH} deep; the rest is flattened"
            )
            parent = parent.parent
        self.frame = Frame(kind, parent, self._next())
        return self.frame

    def _save(self) -> None:
        self._level = _Level(self.frame, self._list, self._level)

    def _next(self) -> i64:
        self._serial += 1
        return self._serial
