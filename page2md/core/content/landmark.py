"""`content="landmark"`: the main element or its dominant article, known at the end of the page.

The root is the first `main`, else the first `role="main"`, else the body. Its largest `article`
replaces it if that holds half of its text, or if there are others and it is three times as large
as each. A hidden main counts only when there is no visible one, and one in a closed panel never.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.word_table import hash_word
from page2md.core.content.all import Fallback
from page2md.core.content.chooser import CLOSED_PANEL, FALLBACKS, HIDDEN_MAIN, Chooser, is_h1
from page2md.core.content.outlet import NO_SCORE, Outlet
from page2md.core.content.queue import BlockQueue
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import Block
from page2md.core.metadata.title import page_title

_ROLE_MAIN: Final = hash_word("main")


@final
class _Extent:
    """An element as a run of a layer's blocks. Until it closes, the counts are the layer's."""

    def __init__(self, layer: "_Layer", depth: i64) -> None:
        self.layer: Final = layer
        self.depth = depth
        self.start = layer.queue.count
        self.end: i64 = 0
        self.chars = layer.chars
        self.h1s = layer.h1s
        self.is_open = True
        self.article: _Extent | None = None  # the largest inside it
        self.runner_up_chars: i64 = 0

    def close(self) -> None:
        self.end = self.layer.queue.count
        self.chars = self.layer.chars - self.chars
        self.h1s = self.layer.h1s - self.h1s
        self.is_open = False

    def offer(self, article: "_Extent") -> None:
        largest = self.article
        if largest is None or article.chars >= largest.chars:
            self.article = article
            self.runner_up_chars = 0 if largest is None else largest.chars
        else:
            self.runner_up_chars = max(self.runner_up_chars, article.chars)

    def narrowed(self) -> "_Extent":
        article = self.article
        if article is None or article.chars == 0:
            return self
        dwarfs_others = 0 < 3 * self.runner_up_chars <= article.chars
        return article if dwarfs_others or 2 * article.chars >= self.chars else self


@final
class _Layer:
    """The visible blocks, or those in hidden mains, with the elements that could be the root."""

    def __init__(self, store: SpillStore) -> None:
        self.queue: Final = BlockQueue(store)
        self.chars: i64 = 0
        self.h1s: i64 = 0
        self.main: _Extent | None = None
        self.role_main: _Extent | None = None

    def put(self, block: Block) -> None:
        self.queue.put(block)
        self.chars += block.chars
        if is_h1(block):
            self.h1s += 1


@final
class LandmarkChooser(Chooser):
    def __init__(self, outlet: Outlet, store: SpillStore) -> None:
        super().__init__()
        self._outlet: Final = outlet
        self._visible: Final = _Layer(store)
        self._hidden: Final = _Layer(store)
        self._fallback: Final = Fallback(store)
        self._body: Final = _Extent(self._visible, -1)
        self._regions: Final[list[int]] = [0]
        self._open: Final[list[_Extent]] = [self._body]
        self._root: _Extent | None = None  # set while its blocks are replayed
        self._replayed: i64 = 0

    def enter(self, tag: Tag, regions: i64) -> None:
        self._regions.append(regions)
        is_role_main = tag.keyword(attrs.ROLE) == _ROLE_MAIN
        if not (is_role_main or tag.name == tags.MAIN or tag.name == tags.ARTICLE):
            return
        layer = self._layer(regions)
        if layer is None:
            return
        if not regions & CLOSED_PANEL:
            if tag.name == tags.MAIN and layer.main is None:
                layer.main = self._begin(layer)
            elif is_role_main and layer.role_main is None:
                layer.role_main = self._begin(layer)
        if tag.name == tags.ARTICLE:
            self._begin(layer)

    def leave(self) -> None:
        while self._open[-1].depth == len(self._regions):
            extent = self._open.pop()
            extent.close()
            layer = extent.layer
            if extent is not layer.main and extent is not layer.role_main:
                for root in (layer.main, layer.role_main, self._body):
                    if root is not None and root.is_open and root.layer is layer:
                        root.offer(extent)
        self._regions.pop()

    def add(self, block: Block) -> None:
        regions: i64 = self._regions[-1]
        layer = self._layer(regions)
        if layer is self._visible:
            self.note_heading(block)
            if layer.main is not None:
                self.wants_fallbacks = False
        if layer is not None:
            layer.put(block)
        elif self._visible.queue.count == 0:
            self._fallback.put(block, regions)

    def finish(self) -> None:
        while len(self._regions) > 1:
            self.leave()
        self._body.close()
        visible, hidden = self._visible, self._hidden
        if visible.queue.count == 0 and hidden.queue.count == 0:
            self._adopt_fallback()
        root = visible.main or visible.role_main or hidden.main or hidden.role_main or self._body
        self._root = root = root.narrowed()
        if root.h1s == 0 and root.end > root.start:
            self._outlet.add_title(page_title(self._outlet.metadata, self.first_h1))

    def step(self) -> bool:
        root = self._root
        if root is None:
            return False
        blocks = root.layer.queue.take()
        for block in blocks:
            self.note_heading(block)
            self._outlet.settle(block, root.start <= self._replayed < root.end, NO_SCORE)
            self._replayed += 1
        if not blocks:
            self._root = None
            self._outlet.finish()
        return True

    def _layer(self, regions: i64) -> _Layer | None:
        unseen = regions & FALLBACKS
        return self._visible if unseen == 0 else self._hidden if unseen == HIDDEN_MAIN else None

    def _begin(self, layer: _Layer) -> _Extent:
        extent = _Extent(layer, len(self._regions))
        self._open.append(extent)
        return extent

    def _adopt_fallback(self) -> None:
        whole = self._visible.main = _Extent(self._visible, -1)
        while blocks := self._fallback.take():
            for block in blocks:
                self._visible.put(block)
        whole.close()
