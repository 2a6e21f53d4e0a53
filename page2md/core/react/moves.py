"""Puts React's streamed content where a browser would.

Events pass straight through until React's markup shows that something may yet move. From there
they go to a tape (`recording`), on which calls settle the fate of `regions`, and `step` plays
what is settled (`replay`). Once all is played, events pass straight through again. Comments end
here, and the tape omits the text of scripts and styles: no later stage may depend on that.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.html import tags
from page2md.core.html.events import EventFilter, EventSink
from page2md.core.html.tag import Tag
from page2md.core.react import wire_format
from page2md.core.react.recording import TapeWriter
from page2md.core.react.regions import Regions
from page2md.core.react.replay import Replay
from page2md.errors import WarningLog


@final
class ReactMoves(EventFilter):
    def __init__(self, sink: EventSink, store: SpillStore, warnings: WarningLog) -> None:
        super().__init__(sink)
        self._spool: Final = Spool(store)
        self._regions: Final = Regions(warnings)
        self._recording: Final = TapeWriter(self._spool, self._regions)
        self._replay: Final = Replay(self._spool, self._regions, sink, warnings)
        self._is_holding = False
        self._owes_finish = False
        self._inert_depth: i64 = 0  # open templates and noscripts
        self._mark: i64 = wire_format.EMPTY_MARK

    def open(self, tag: Tag) -> None:
        if self._is_holding or wire_format.is_streamed(tag):
            self._is_holding = True
            self._recording.open(tag, self._inert_depth == 0)
        else:
            self.sink.open(tag)
        if tag.name == tags.TEMPLATE or tag.name == tags.NOSCRIPT:
            self._inert_depth += 1

    def close(self, name: i64) -> None:
        if name == tags.TEMPLATE or name == tags.NOSCRIPT:
            self._inert_depth -= 1
        if self._is_holding:
            self._recording.close(name)
        else:
            self.sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._is_holding:
            self._recording.text(data, start, end)
        else:
            self.sink.text(data, start, end)

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        self._mark = wire_format.extend_mark(self._mark, data, start, end)
        if is_last:
            if self._is_holding or self._mark == wire_format.PENDING_MARK:
                self._is_holding = True
                self._recording.comment(self._mark)
            self._mark = wire_format.EMPTY_MARK

    def end_early(self, levels_up: i64) -> None:
        if self._is_holding:
            self._recording.end_early(levels_up)
        else:
            self.sink.end_early(levels_up)

    def finish(self) -> None:
        if self._is_holding:
            self._recording.finish()
            self._owes_finish = True
        else:
            self.sink.finish()

    def step(self) -> bool:
        """Hand on about 64 KiB of held events, or else a held `finish`; false if there is none."""
        if not self._is_holding:
            return False
        self._recording.flush()
        if self._replay.step():
            return True
        self._spool.release(self._regions.forget_settled(self._spool.size))
        if self._owes_finish:
            self._is_holding = False
            self.sink.finish()
            return True
        self._is_holding = not self._recording.is_idle()
        return False
