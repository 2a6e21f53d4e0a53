"""Lays blocks out as sections: one from each heading on, cut again where it would grow too long.

Each section has a `Layout` of its own, so that one which starts inside a list or a quote reopens
it.
"""

from typing import Final, final

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import CODE, HEADING, MATH, PARAGRAPH, TABLE, Block, BlockSink
from page2md.core.markdown.layout import Layout
from page2md.core.markdown.sections.parts import Cutter, Part
from page2md.core.markdown.sections.queue import put_section
from page2md.errors import WarningLog
from page2md.options import Limits

_LONGEST_NAME: Final = 500  # of a heading in the path, which every section below it repeats
_NO_SPILL: Final = Limits(spool_memory=1 << 60)  # for one block at a time, which max_chars bounds
_KEPT_WHOLE: Final = (CODE, TABLE, MATH)


@final
class SectionLayout(BlockSink):
    def __init__(self, output: Spool, max_chars: int) -> None:
        self._output: Final = output
        self._max_chars = max_chars + 1  # counting the last newline, which is not kept
        self._scratch: Final = Spool(SpillStore(_NO_SPILL, WarningLog()))
        self._layout = Layout(self._scratch)
        self._path: list[tuple[int, str]] = []  # each heading's level and text
        self._anchor = ""
        self._texts: list[str] = []  # of the open section
        self._size = 0
        self._tried_size = 0  # of the block that was last laid out, whether or not it fitted
        self._lone_heading: Block | None = None  # while it is all that the section has
        self._block: Block | None = None  # the first fragment of the block being read
        self._fragments: list[bytes] = []
        self._held_chars = 0
        self._cutter: Cutter | None = None

    def add(self, block: Block) -> None:
        if not block.continued:
            self._block = block
            if block.kind == HEADING:
                self._close_section()
                self._enter(block)
        if self._cutter is not None:
            self._cutter.extend(block.markdown.decode())
        else:
            self._fragments.append(block.markdown)
            self._held_chars += len(block.markdown.decode())
        if not block.unfinished:
            self._end_block()
        elif self._held_chars > self._max_chars:
            self._cut(False)

    def finish(self) -> None:
        self._close_section()

    def _enter(self, heading: Block) -> None:
        self._path = [step for step in self._path if step[0] < heading.level]
        self._path.append((heading.level, heading.text.decode().strip()[:_LONGEST_NAME]))
        self._anchor = heading.anchor.decode()[:_LONGEST_NAME]

    def _end_block(self) -> None:
        assert self._block is not None
        if self._cutter is not None or not self._place_whole(self._block):
            self._cut(True)
        self._block = self._cutter = None
        self._fragments = []
        self._held_chars = 0

    def _place_whole(self, first: Block) -> bool:
        block = _with_markdown(first, first.kind, b"".join(self._fragments), True)
        if not self._append(block):
            if self._lone_heading is not None and block.kind not in _KEPT_WHOLE:
                return False  # better cut than parted from its heading
            if len(self._laid_out(Layout(self._scratch), block)) > self._max_chars:
                return False
            self._close_section()
            self._append(block)
        self._lone_heading = block if block.kind == HEADING else None
        return True

    def _cut(self, is_whole: bool) -> None:
        """Place the block's text in parts. Until it is whole, enough is kept to choose a cut."""
        block, cutter = self._block, self._cutter
        assert block is not None
        if cutter is None:
            text = b"".join(self._fragments).decode()
            cutter = self._cutter = Cutter(block.kind, text, self._max_chars)
            self._fragments = []
        if is_whole:
            cutter.end()
        while cutter.has_more_than(0 if is_whole else 2 * self._max_chars):
            if self._lone_heading is None or self._size > self._max_chars // 2:
                self._close_section()
            cutter.accept(self._place_part(block, cutter))
            self._lone_heading = None

    def _place_part(self, block: Block, cutter: Cutter) -> Part:
        """Give up what surrounds the text, step by step, where that leaves it too little room."""
        kind = block.kind if cutter.is_first or block.kind in _KEPT_WHOLE else PARAGRAPH
        part = self._fit(block, kind, cutter, True)
        if part is None and self._texts:
            self._close_section()
            part = self._fit(block, kind, cutter, True)
        part = part or self._fit(block, kind, cutter, False)
        while part is None:
            cutter.simplify()
            part = self._fit(block, PARAGRAPH, cutter, False)
        return part

    def _fit(self, block: Block, kind: int, cutter: Cutter, is_framed: bool) -> Part | None:
        room = self._max_chars - self._size
        size = room
        while size > room // 16:
            part = cutter.propose(size)
            if not part.markdown:
                return part
            if self._texts and kind in _KEPT_WHOLE and not cutter.ends_line(part):
                return None
            if self._append(_with_markdown(block, kind, part.markdown.encode(), is_framed)):
                return part
            size = min(size, cutter.size_of(part)) * room // self._tried_size
        return None

    def _append(self, block: Block) -> bool:
        """If it does not fit, the section must be closed, unless it has no more than a heading."""
        text = self._laid_out(self._layout, block)
        self._tried_size = len(text)
        if self._size + len(text) > self._max_chars:
            self._layout = Layout(self._scratch)
            if self._lone_heading is not None:
                self._laid_out(self._layout, self._lone_heading)
            return False
        self._texts.append(text)
        self._size += len(text)
        return True

    def _laid_out(self, layout: Layout, block: Block) -> str:
        layout.add(block)
        return b"".join(iter(self._scratch.take, b"")).decode()

    def _close_section(self) -> None:
        if self._texts:
            headings = [name for _, name in self._path]
            put_section(self._output, headings, self._anchor, "".join(self._texts)[:-1])
        self._layout = Layout(self._scratch)
        self._texts = []
        self._size = 0
        self._lone_heading = None


def _with_markdown(first: Block, kind: int, markdown: bytes, is_framed: bool) -> Block:
    block = Block(kind, markdown, first.frame if is_framed else None)
    block.level = first.level
    return block
