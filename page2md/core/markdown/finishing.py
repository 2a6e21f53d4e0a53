"""What a finished block learns from the writer before it goes on: its kind, frame and ids."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.markdown.blocks import (
    DEFINITION,
    HEADING,
    PARAGRAPH,
    TERM,
    Block,
    BlockSink,
)
from page2md.core.markdown.ids import PendingIds
from page2md.core.markdown.inline.text import Progress
from page2md.core.markdown.nesting import Nesting


@final
class Departures(BlockSink):
    """Each finished block passes through here."""

    def __init__(self, sink: BlockSink, nesting: Nesting, wants_targets: bool) -> None:
        self.wants_targets = wants_targets
        self.ids: Final = PendingIds()
        self.last_kind: i64 = PARAGRAPH
        self.progress: Final = Progress()
        self._sink: Final = sink
        self._nesting: Final = nesting

    def add(self, block: Block) -> None:
        self.last_kind = block.kind
        self._nesting.note_block(block.frame)
        if self.wants_targets:
            block.targets = self.ids.take_targets(self.progress.count)
        self._sink.add(block)


@final
class Labeller(BlockSink):
    """Tells each run of inline text what it is and where it stands."""

    def __init__(self, sink: Departures, nesting: Nesting) -> None:
        self.kind: i64 = PARAGRAPH
        self.level: i64 = 0
        self.anchor = b""  # on the heading or term, or in it
        self.leading_anchor = b""  # right before it
        self.entry = b""
        self._sink: Final = sink
        self._nesting: Final = nesting

    def add(self, block: Block) -> None:
        kind = block.kind = self.kind
        block.frame = self._nesting.frame
        if kind == HEADING or kind == TERM:
            block.anchor = self.anchor if len(self.anchor) > 0 else self.leading_anchor
            if kind == HEADING:
                block.level = self.level
                block.is_in_callout = self._nesting.is_in_alert()
            else:
                block.keeps_with_next = True
                block.entry = self.entry
                self.entry = b""
        elif kind == DEFINITION and not block.unfinished:
            self.kind = PARAGRAPH
        self._sink.add(block)
