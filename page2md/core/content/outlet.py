"""Where verdicts go: footnotes follow their marks, and kept blocks go on to the layout."""

from typing import Final

from mypy_extensions import i64

from page2md.core.markdown.blocks import NOTE, Block, BlockSink
from page2md.core.markdown.inline.text import heading_block
from page2md.core.metadata.fields import Metadata

NO_SCORE: Final = -1
_MOST_MARKS: Final = 8192  # labels remembered; past this, any note is taken to have its mark


class Outlet:
    def __init__(self, sink: BlockSink, metadata: Metadata) -> None:
        self.sink = sink
        self.metadata: Final = metadata
        self._marks: Final[set[bytes]] = set()

    def settle(self, block: Block, is_kept: bool, score: i64) -> None:
        """Take the verdict on the next block. Its score is in thousandths."""
        note = block.frame
        while note is not None and note.kind != NOTE:
            note = note.parent
        if note is not None:
            if note.label in self._marks or len(self._marks) >= _MOST_MARKS:
                is_kept = True
            else:
                block.frame = note.parent  # renderers drop a note that has no mark
        if is_kept and block.notes and len(self._marks) < _MOST_MARKS:
            self._marks.update(block.notes)
        self.write(block, is_kept, score)

    def add_title(self, title: str | None) -> None:
        if title:
            self.write(heading_block(title, 1), True, NO_SCORE)

    def write(self, block: Block, is_kept: bool, score: i64) -> None:
        if is_kept:
            self.sink.add(block)

    def finish(self) -> None:
        self.sink.finish()
