"""Finds, for each id of a page, the heading that a link to it must name in the Markdown."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import HEADING, Block, BlockSink
from page2md.core.markdown.layout import Layout
from page2md.core.markdown.slugs import Slugs

_MOST_BYTES: Final = 4 << 20  # about 30,000 ids; a link to a later one leads to the page's top
_ENTRY_SIZE: Final = 112


@final
class HeadingMap(BlockSink):
    """Prints blocks as `Layout` does. Only headings have ids in Markdown, so any other id takes
    the slug of the heading above it, or "" if there is none.
    """

    def __init__(self, output: Spool) -> None:
        self.wants_targets = True
        self.output: Final = output
        self._layout: Final = Layout(output)
        self._slugs: Final = Slugs()
        self._slug = ""
        self._by_id: Final[dict[bytes, str]] = {}
        self._headings: Final[list[str]] = []
        self._size: i64 = 0

    def add(self, block: Block) -> None:
        self._layout.add(block)
        if self._size > _MOST_BYTES:
            return
        if block.kind == HEADING and len(block.markdown) > 0 and not block.continued:
            self._slug = self._slugs.of(block.text.decode(errors="replace"))
            self._headings.append(self._slug)
            self._size += len(self._slug) + _ENTRY_SIZE
        for target in block.targets:
            if target not in self._by_id:
                self._by_id[target] = self._slug
                self._size += len(target) + _ENTRY_SIZE

    def finish(self) -> None:
        self._layout.finish()

    def slugs_by_id(self) -> dict[str, str]:
        """A slug also stands for itself, since many sites add such ids by script."""
        slugs = {slug: slug for slug in self._headings}
        for target, slug in self._by_id.items():
            slugs[target.decode(errors="replace")] = slug
        return slugs
