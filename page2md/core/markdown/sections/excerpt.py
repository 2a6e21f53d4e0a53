"""Lays out only the part of a page that a URL's fragment names."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import HEADING, Block, BlockSink
from page2md.core.markdown.layout import Layout
from page2md.core.markdown.sections.path import HeadingPath
from page2md.core.markdown.slugs import Slugs


@final
class ExcerptLayout(BlockSink):
    """From the block with that id, or the heading with that slug, to the end of its section.

    The whole page is written until the block comes, and stands if it never does. So the output
    must not be taken before the page has ended.
    """

    def __init__(self, output: Spool, fragment: str) -> None:
        super().__init__()
        self.wants_targets = True
        self.is_found = False
        self._output: Final = output
        self._fragment: Final = fragment
        self._id: Final = fragment.encode(errors="replace")
        self._layout = Layout(output)
        self._path: Final = HeadingPath()
        self._slugs: Final = Slugs()
        self._depth: i64 = 0  # of the path at the block that was found
        self._has_ended = False

    def add(self, block: Block) -> None:
        if not (block.continued or self._has_ended):
            self._path.advance(block)
            if self.is_found:
                # Text that stands under no heading ends at the first one.
                is_over = self._depth == 0 and self._path.depth > 0
                self._has_ended = is_over or self._path.kept < self._depth
            elif self._is_named(block):
                self.is_found = True
                self._depth = self._path.depth
                self._output.discard()
                self._layout = Layout(self._output)
        if not self._has_ended:
            self._layout.add(block)

    def _is_named(self, block: Block) -> bool:
        if block.anchor == self._id or self._id in block.targets:
            return True
        return block.kind == HEADING and self._slugs.of(block.text.decode()) == self._fragment
