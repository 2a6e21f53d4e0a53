"""Writes held events to the tape, marks its regions, and applies the calls that scripts make."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spans import skip_space
from page2md.core.base.spool import Spool
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IMPLIED, UNPLACED_SEGMENT, Tag
from page2md.core.html.tape import FIRST_FREE_KIND, Recorder
from page2md.core.react import wire_format
from page2md.core.react.calls import CallScanner
from page2md.core.react.regions import (
    BOUNDARY,
    GONE,
    PENDING,
    PLACEHOLDER,
    REPLACED,
    SEGMENT,
    STAYS,
    WRAPPER,
    Region,
    Regions,
)

REGION: Final = FIRST_FREE_KIND  # the record before a region; its number is the region's

_FLUSH_SIZE: Final = 32 << 10


@final
class TapeWriter:
    def __init__(self, spool: Spool, regions: Regions) -> None:
        self._spool: Final = spool
        self._regions: Final = regions
        self._recorder: Final = Recorder()
        self._depth: i64 = 0  # from wherever the recording began
        self._follows_pending_mark = False
        self._drops_text = False  # in a script or style
        self._scanner: CallScanner | None = None

    def is_idle(self) -> bool:
        return self._regions.is_settled() and not (self._follows_pending_mark or self._drops_text)

    def flush(self) -> None:
        self._spool.write(self._recorder.take())

    def open(self, tag: Tag, is_live: bool) -> None:
        """What is in a template or noscript is not live: no script there runs, or finds it."""
        letter: i64 = wire_format.id_letter(tag) if is_live else i64(0)
        wrapper = self._wrapper_of(tag, letter)
        if letter == wire_format.SEGMENT_ID and (
            wrapper is not None or wire_format.is_container(tag)
        ):
            self._open_segment(tag, wrapper)
        else:
            if letter == wire_format.BOUNDARY_ID or letter == wire_format.PLACEHOLDER_ID:
                self._begin_hole(tag, letter)
            elif is_live and wire_format.is_wrapper(tag):
                self._begin(WRAPPER, b"")
            self._recorder.open(tag)
        self._depth += 1
        if not tag.flags & IMPLIED:  # a fragment's first comment comes before `html` and `body`
            self._follows_pending_mark = False
        self._drops_text = tag.name == tags.STYLE
        self._scanner = None
        if tag.name == tags.SCRIPT:
            self._drops_text = not wire_format.holds_math(tag)
            if is_live and self._regions.waiting_segments and wire_format.runs_inline(tag):
                self._scanner = CallScanner()
        self._flush_if_full()

    def close(self, name: i64) -> None:
        regions = self._regions
        self._depth -= 1
        self._drops_text = False
        if name != tags.HEAD:
            self._follows_pending_mark = False
        # A fallback is siblings only, so it ends with its parent at the latest.
        while regions.open and regions.open[-1].depth > self._depth:
            regions.end(self._offset())
        self._recorder.close(name)
        if self._scanner is not None:
            for call in self._scanner.finish():
                regions.apply(call)
            self._scanner = None
        while regions.open and self._ends_here(regions.open[-1]):
            regions.end(self._offset())
        self._flush_if_full()

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._scanner is not None:
            self._scanner.feed(data, start, end)
        elif not self._drops_text:
            if self._follows_pending_mark and skip_space(data, start, end) < end:
                self._follows_pending_mark = False
            self._recorder.text(data, start, end)
            self._flush_if_full()

    def comment(self, mark: i64) -> None:
        self._follows_pending_mark = mark == wire_format.PENDING_MARK
        boundary = self._sibling_boundary()
        if boundary is None:
            return
        if mark == wire_format.CLOSE_MARK:
            if boundary.inner_marks == 0:
                self._regions.end(self._offset())
                boundary = self._sibling_boundary()
            if boundary is not None:
                boundary.inner_marks = max(boundary.inner_marks - 1, 0)
        elif mark in (
            wire_format.OPEN_MARK,
            wire_format.PENDING_MARK,
            wire_format.FAILED_MARK,
            wire_format.QUEUED_MARK,
        ):
            boundary.inner_marks += 1

    def end_early(self, levels_up: i64) -> None:
        self._scanner = None  # in a script, this says that the end of input cut it off
        self._recorder.end_early(levels_up)
        self._flush_if_full()

    def finish(self) -> None:
        while self._regions.open:
            self._regions.end(self._offset())
        self._regions.give_up()

    def _begin(self, kind: i64, key: bytes) -> Region:
        region = Region(kind, key, self._depth)
        if self._regions.begin(region, self._offset()):
            self._recorder.write_header(REGION, 0, region.number)
        return region

    def _begin_hole(self, tag: Tag, letter: i64) -> None:
        is_boundary = letter == wire_format.BOUNDARY_ID
        if tag.name == tags.TEMPLATE and (self._follows_pending_mark or not is_boundary):
            self._begin(BOUNDARY if is_boundary else PLACEHOLDER, tag.value(attrs.ID))
        else:
            self._regions.has_missed_holes = True  # as when a minifier has taken the comments out

    def _open_segment(self, tag: Tag, wrapper: Region | None) -> None:
        segment = self._begin(SEGMENT, tag.value(attrs.ID))
        flags = tag.flags
        tag.flags |= UNPLACED_SEGMENT  # the container is played only if no call takes it
        self._recorder.open(tag)
        tag.flags = flags
        segment.children = self._offset()
        if wrapper is not None:
            wrapper.segment = segment
            wrapper.fate = STAYS

    def _wrapper_of(self, tag: Tag, letter: i64) -> Region | None:
        """The hidden table whose segment this element is. Any other element rules the table out."""
        wrapper = self._innermost(WRAPPER)
        if wrapper is None or wrapper.fate != PENDING:
            return None
        if letter == wire_format.SEGMENT_ID and wire_format.is_wrapped_container(tag):
            return wrapper
        if tag.name != tags.TBODY:  # the parser adds one around a row
            self._regions.end(self._offset())
        return None

    def _ends_here(self, region: Region) -> bool:
        """An element has closed: was it the region, or the last of a fallback that is gone?"""
        return region.depth == self._depth and (
            region.kind != BOUNDARY or region.fate == REPLACED or region.fate == GONE
        )

    def _innermost(self, kind: i64) -> Region | None:
        regions = self._regions.open
        return regions[-1] if regions and regions[-1].kind == kind else None

    def _sibling_boundary(self) -> Region | None:
        boundary = self._innermost(BOUNDARY)
        return boundary if boundary is not None and boundary.depth == self._depth else None

    def _offset(self) -> i64:
        return self._spool.size + len(self._recorder.tape)

    def _flush_if_full(self) -> None:
        if len(self._recorder.tape) >= _FLUSH_SIZE:
            self.flush()
