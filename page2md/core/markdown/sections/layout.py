"""Lays blocks out as sections: a new one at each heading, and where an API entry begins or ends."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import RULE, Block, BlockSink
from page2md.core.markdown.sections.budget import Budget
from page2md.core.markdown.sections.cutter import Cutter
from page2md.core.markdown.sections.finished import SectionWriter
from page2md.core.markdown.sections.packing import Packer, with_markdown
from page2md.core.markdown.sections.path import HeadingPath


@final
class SectionLayout(BlockSink):
    def __init__(self, output: Spool, budget: Budget) -> None:
        self._max_chars: Final = budget.max_chars
        self._path: Final = HeadingPath()
        self._writer: Final = SectionWriter(output)
        self._packer: Final = Packer(self._writer, budget)
        # Of a block that comes in fragments.
        self._first: Block | None = None
        self._fragments: list[str] = []
        self._chars: i64 = 0
        self._cutter: Cutter | None = None

    def add(self, block: Block) -> None:
        if not block.continued:
            if len(block.markdown) == 0 and not block.unfinished and block.kind != RULE:
                return  # such as a picture with no alt text, under `compact`
            self._follow_path(block)
            if not block.unfinished:
                self._packer.add(block)
                return
            self._first = block
        self._add_fragment(block)

    def finish(self) -> None:
        self._packer.flush(True)

    def _follow_path(self, block: Block) -> None:
        path, writer = self._path, self._writer
        is_new = path.changes_at(block)
        if is_new:
            self._packer.flush(False)
        path.advance(block)
        if is_new:
            # A heading with no text of its own opens the next section, which it can then anchor.
            writer.anchor = path.anchor() or (writer.anchor if self._packer.has_leads() else "")
            writer.headings = path.names()

    def _add_fragment(self, fragment: Block) -> None:
        first, text = self._first, fragment.markdown.decode()
        assert first is not None
        if self._cutter is not None:
            self._cutter.extend(text)
        else:
            self._fragments.append(text)
            self._chars += len(text)
            if self._chars > 2 * self._max_chars:
                self._cutter = Cutter(first.kind, "".join(self._fragments), self._max_chars)
                self._fragments = []
        if self._cutter is not None:
            self._packer.cut(first, self._cutter, not fragment.unfinished)
        elif not fragment.unfinished:
            self._packer.add(with_markdown(first, "".join(self._fragments).encode()))
        if not fragment.unfinished:
            self._first = self._cutter = None
            self._fragments = []
            self._chars = 0
