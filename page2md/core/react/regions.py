"""The stretches of the tape that a call can move or replace, and what has become of each.

A segment is moved at most once, into one hole, so what can be reached from the page is a tree.
Segments that are moved into each other are no part of it: they are lost, as in a browser.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.react.calls import Call
from page2md.errors import WarningLog

# Since nothing was last pending: 5 MB or so. Real pages have some tens.
MAX_REGIONS: Final = 20_000

# Kinds. The first two are holes.
BOUNDARY: Final = 0  # a template and the fallback after it
PLACEHOLDER: Final = 1  # a template alone
SEGMENT: Final = 2
WRAPPER: Final = 3  # a hidden table, which is shown if it holds a `segment` that stays

# Fates.
PENDING: Final = 0
STAYS: Final = 1
REPLACED: Final = 2  # a hole, by its `segment`
MOVED: Final = 3
GONE: Final = 4  # a segment that was dropped, or anything in what was dropped or replaced

STILL_OPEN: Final = -1


@final
class Region:
    def __init__(self, kind: i64, key: bytes, depth: i64) -> None:
        self.kind = kind
        self.key = key
        self.depth = depth  # of its parent element
        self.fate: i64 = PENDING
        self.segment: Region | None = None
        self.number: i64 = 0
        self.next_number: i64 = STILL_OPEN  # of the first region after it, not inside it
        self.children: i64 = 0  # where a segment's children begin on the tape
        self.end: i64 = STILL_OPEN
        self.inner_marks: i64 = 0  # boundaries that are open among the siblings in a fallback


@final
class Regions:
    """Numbers regions in the order of the tape. No decision depends on how much has been played."""

    def __init__(self, warnings: WarningLog) -> None:
        self.open: list[Region] = []
        self.waiting_segments: dict[bytes, Region] = {}
        # Once a hole has been passed over, one that is not known may not be gone.
        self.has_missed_holes = False
        self._warnings: Final = warnings
        self._holes: dict[bytes, Region] = {}
        self._regions: list[Region] = []
        self._first: i64 = 0  # the number of `_regions[0]`
        self._count: i64 = 0
        # The last point at which nothing was pending: what follows never refers to what precedes.
        self._settled_count: i64 = 0
        self._settled_offset: i64 = 0

    def get(self, number: i64) -> Region:
        return self._regions[number - self._first]

    def is_settled(self) -> bool:
        return not (self._holes or self.waiting_segments or self.open)

    def begin(self, region: Region, offset: i64) -> bool:
        """Take in a region that begins at this offset; false if no call can act on it."""
        if self.open and self.open[-1].fate in (REPLACED, GONE):
            region.fate = GONE
            return False
        self._note_if_settled(offset)
        if self._is_full():
            self._warnings.add(
                "react-limit",
                f"over {MAX_REGIONS:,} React boundaries and segments wait at once;"
                " some fallbacks stay, and their content is left where it was sent",
            )
            self.give_up()
            self._note_if_settled(offset)
        if self._is_full() or region.key in self._table(region):
            self.has_missed_holes = True
            region.fate = STAYS
            return False
        if region.kind != WRAPPER:
            self._table(region)[region.key] = region
        region.number = self._count
        self._count += 1
        self._regions.append(region)
        self.open.append(region)
        return True

    def end(self, offset: i64) -> Region:
        """The innermost open region ends at this offset."""
        region = self.open.pop()
        region.end = offset
        region.next_number = self._count
        if region.kind == WRAPPER and region.fate == PENDING:
            region.fate = STAYS
        return region

    def apply(self, call: Call) -> None:
        segment = self.waiting_segments.get(call.segment)
        if segment is None:
            return
        hole = self._holes.get(call.hole)
        if hole is None:
            self._decide(segment, STAYS if self.has_missed_holes else GONE)
        elif call.fills_boundary != (hole.kind == BOUNDARY):
            return
        elif call.has_failed:
            self._decide(hole, STAYS)
            self._decide(segment, GONE)
        else:
            self._decide(segment, MOVED)
            hole.segment = segment
            self._decide(hole, REPLACED)

    def give_up(self) -> None:
        """Whatever is pending stays where it is."""
        self.has_missed_holes = True
        for region in [*self._holes.values(), *self.waiting_segments.values(), *self.open]:
            if region.fate == PENDING:
                region.fate = STAYS
        self._holes.clear()
        self.waiting_segments.clear()
        self.open = [one for one in self.open if one.fate != STAYS or one.kind == WRAPPER]

    def forget_settled(self, offset: i64) -> i64:
        """Once all that can be played has been: up to where the tape is no longer needed."""
        self._note_if_settled(offset)
        del self._regions[: self._settled_count - self._first]
        self._first = self._settled_count
        return self._settled_offset

    def _is_full(self) -> bool:
        return self._count - self._settled_count >= MAX_REGIONS

    def _note_if_settled(self, offset: i64) -> None:
        if self.is_settled():
            self._settled_count = self._count
            self._settled_offset = offset

    def _table(self, region: Region) -> dict[bytes, Region]:
        return self.waiting_segments if region.kind == SEGMENT else self._holes

    def _decide(self, region: Region, fate: i64) -> None:
        del self._table(region)[region.key]
        region.fate = fate
        if fate == REPLACED or fate == GONE:
            self._drop_contents(region)

    def _drop_contents(self, outermost: Region) -> None:
        """Mark as gone what stands in a region or was moved there. None is entered twice."""
        emptied = [outermost]
        while emptied:
            region = emptied.pop()
            number = region.number + 1
            while number < self._number_after(region):
                inner = self.get(number)
                fate = inner.fate
                number = number + 1 if fate in (PENDING, STAYS) else self._number_after(inner)
                if fate == MOVED:
                    continue
                inner.fate = GONE
                if fate == PENDING:
                    self._table(inner).pop(inner.key, None)
                elif fate == REPLACED and inner.segment is not None and inner.segment.fate == MOVED:
                    inner.segment.fate = GONE
                    emptied.append(inner.segment)

    def _number_after(self, region: Region) -> i64:
        return self._count if region.next_number == STILL_OPEN else region.next_number
