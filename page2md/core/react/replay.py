"""Plays the tape in the order that a browser ends up with, as far as nothing is pending."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spool import Spool
from page2md.core.html.events import EventSink
from page2md.core.html.tag import UNPLACED_SEGMENT, Tag
from page2md.core.html.tape import (
    CLOSE,
    END_EARLY,
    HEADER_SIZE,
    OPEN,
    TapeReader,
    load_tag,
    play,
    record_number,
)
from page2md.core.react.recording import REGION
from page2md.core.react.regions import PENDING, STAYS, STILL_OPEN, WRAPPER, Region, Regions
from page2md.errors import WarningLog

# Elements open in moved content. Moves could nest them without end, and later stages keep stacks.
MAX_MOVED_DEPTH: Final = 512

_STEP_SIZE: Final = 64 << 10
_NO_END: Final = 1 << 62


@final
class Replay:
    def __init__(
        self, spool: Spool, regions: Regions, sink: EventSink, warnings: WarningLog
    ) -> None:
        self._spool: Final = spool
        self._regions: Final = regions
        self._sink: Final = sink
        self._warnings: Final = warnings
        self._tag: Final = Tag()
        self._at: i64 = 0
        self._end: i64 = _NO_END  # of the children of the segment being played
        self._depth: i64 = 0  # elements open in moved content
        self._base_depth: i64 = 0  # those of them outside that segment
        self._resumes: list[tuple[i64, i64, i64]] = []  # `_at`, `_end`, `_base_depth` after a hole
        self._too_deep: list[Region] = []
        self._shows_next = False
        self._reader: Final = TapeReader(spool)

    def step(self) -> bool:
        """False if nothing could be played."""
        played: i64 = 0
        while played < _STEP_SIZE:
            if self._at == self._end:
                self._leave_segment()
                played += HEADER_SIZE
                continue
            if self._at == self._spool.size:
                break
            record, following = self._reader.load(self._at, self._end)
            data = self._reader.window
            played += following - self._at
            if data[record] != REGION:
                self._play(data, record)
                self._at = following
            elif not self._pass(self._regions.get(record_number(data, record))):
                return played > HEADER_SIZE
        return played > 0

    def _play(self, data: bytes, record: i64) -> None:
        kind: i64 = data[record]
        if self._resumes:
            if kind == OPEN or kind == CLOSE:
                self._depth += 1 if kind == OPEN else -1
            elif (
                kind == END_EARLY and record_number(data, record) >= self._depth - self._base_depth
            ):
                return  # it means an element around the place where the segment was sent
        if self._shows_next:
            self._shows_next = False
            load_tag(data, record, self._tag)
            self._tag.flags |= UNPLACED_SEGMENT
            self._sink.open(self._tag)
        else:
            play(data, record, self._tag, self._sink)

    def _pass(self, region: Region) -> bool:
        """Go into the region, past it, or to what replaces it; false if that is not yet known."""
        segment = region.segment
        if region.fate == PENDING:
            return False
        if region.kind == WRAPPER and segment is not None:
            if segment.fate == PENDING:
                return False
            self._shows_next = segment.fate == STAYS
        if region.fate == STAYS:
            self._at += HEADER_SIZE
            return True
        if region.end == STILL_OPEN or (segment is not None and segment.end == STILL_OPEN):
            return False
        self._at = region.end
        if segment is not None:
            self._fill(segment)
        return True

    def _fill(self, segment: Region) -> None:
        if self._depth <= MAX_MOVED_DEPTH:
            self._enter_segment(segment)
        else:
            self._too_deep.append(segment)
            self._warnings.add(
                "react-depth",
                f"React segments nest over {MAX_MOVED_DEPTH} elements deep;"
                " the deeper ones follow the outermost",
            )

    def _enter_segment(self, segment: Region) -> None:
        self._resumes.append((self._at, self._end, self._base_depth))
        self._at = segment.children
        self._end = segment.end - HEADER_SIZE  # the container's `close` is not played
        self._base_depth = self._depth

    def _leave_segment(self) -> None:
        self._at, self._end, self._base_depth = self._resumes.pop()
        if self._too_deep and not self._resumes:
            self._enter_segment(self._too_deep.pop(0))
