"""`content="landmark"`: the main element or its dominant article, known at the end of the page.

The root is the first `main`, else the first `role="main"`, else the body. Its largest `article`
replaces it if that holds half of its text, or if there are others and it is three times as large
as each. A hidden main counts only when there is no visible one, and one in a closed panel never.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import CLOSED_PANEL, FALLBACKS, HIDDEN_MAIN, Chooser, is_h1
from page2md.core.content.fallbacks import Ancestors, Fallbacks
from page2md.core.content.queue import BlockQueue
from page2md.core.content.verdicts import NO_CHANCE, VerdictSink
from page2md.core.context import Context
from page2md.core.html import tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import Block
from page2md.core.metadata.title import page_title


@final
class _Extent:
    """An element as a run of the page's blocks. Until it closes, the counts are the layer's."""

    def __init__(self, layer: "_Layer", depth: i64, start: i64) -> None:
        self.layer: Final = layer
        self.depth = depth
        self.start = start
        self.end: i64 = 0
        self.chars = layer.chars
        self.h1s = layer.h1s
        self.is_open = True
        self.article: _Extent | None = None  # the largest inside it
        self.runner_up_chars: i64 = 0

    def close(self, end: i64) -> None:
        self.end = end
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
    """Totals of the visible blocks, or of those in hidden mains, and the possible roots."""

    def __init__(self) -> None:
        self.chars: i64 = 0
        self.h1s: i64 = 0
        self.main: _Extent | None = None
        self.role_main: _Extent | None = None


@final
class LandmarkChooser(Chooser):
    def __init__(self, context: Context, sink: VerdictSink) -> None:
        super().__init__()
        self._context: Final = context
        self._sink: Final = sink
        self._queue: Final = BlockQueue(context.store)
        self._ancestors: Final = Ancestors()
        self._fallbacks: Final = Fallbacks()
        self._visible: Final = _Layer()
        self._hidden: Final = _Layer()
        self._body: Final = _Extent(self._visible, -1, 0)
        self._open: Final[list[_Extent]] = [self._body]
        self._unseen_h1s: i64 = 0  # the regions that have one
        self._root: _Extent | None = None  # set while the blocks are replayed
        self._replayed: i64 = 0

    def enter(self, tag: Tag, regions: i64) -> None:
        self._ancestors.enter(tag, regions)
        is_main = roles.declared_by(tag) & roles.MAIN != 0
        layer = self._layer(regions) if is_main or tag.name == tags.ARTICLE else None
        if layer is None:
            return
        if is_main and not regions & CLOSED_PANEL:
            if tag.name == tags.MAIN and layer.main is None:
                layer.main = self._begin(layer)
            elif tag.name != tags.MAIN and layer.role_main is None:
                layer.role_main = self._begin(layer)
        if tag.name == tags.ARTICLE:
            self._begin(layer)

    def leave(self) -> None:
        while self._open[-1].depth == self._ancestors.depth:
            extent = self._open.pop()
            extent.close(self._queue.count)
            layer = extent.layer
            if extent is not layer.main and extent is not layer.role_main:
                for root in (layer.main, layer.role_main, self._body):
                    if root is not None and root.is_open and root.layer is layer:
                        root.offer(extent)
        self._ancestors.leave()

    def add(self, block: Block) -> None:
        ancestors = self._ancestors
        layer = self._layer(ancestors.regions)
        if ancestors.reads_roles:
            self._fallbacks.count(block, ancestors.regions, ancestors.roles)
            ancestors.reads_roles = not self._fallbacks.is_settled()
        elif self._visible.main is not None:
            self.wants_fallbacks = False
        if layer is not None:
            layer.chars += block.chars
        if is_h1(block):
            self._unseen_h1s |= ancestors.regions & FALLBACKS
            if layer is not None:
                layer.h1s += 1
            if layer is self._visible:
                self.note_heading(block)
        self._queue.put(block, ancestors.regions)

    def would_admit(self, chars: i64) -> bool:
        return self._fallbacks.would_admit(chars)

    def finish(self) -> None:
        while self._ancestors.depth:
            self.leave()
        self._body.close(self._queue.count)
        visible, hidden, fallbacks = self._visible, self._hidden, self._fallbacks
        root = visible.main or visible.role_main or hidden.main or hidden.role_main or self._body
        if root.layer is hidden and root.chars:
            fallbacks.admitted = HIDDEN_MAIN
        fallbacks.decide(self._context.warnings)
        self.is_shell = fallbacks.is_shell()
        self._root = root = root.narrowed()
        has_h1 = root.h1s > 0 or self._unseen_h1s & fallbacks.admitted != 0
        if not has_h1 and (root.chars or fallbacks.admitted):
            self._sink.insert_title(page_title(self._context.metadata, self.first_h1))

    def step(self) -> bool:
        root = self._root
        if root is None:
            return False
        batch = self._queue.take()
        for index, block in enumerate(batch.blocks):
            verdict = self._verdict_on(block, batch.numbers[index], root)
            if verdict != verdicts.UNSEEN:
                self.note_heading(block)
            self._sink.settle(block, verdict, NO_CHANCE)
            self._replayed += 1
        if not batch.blocks:
            self._root = None
            self._sink.finish()
        return True

    def _verdict_on(self, block: Block, regions: i64, root: _Extent) -> i64:
        verdict = self._fallbacks.verdict_on(block, regions)
        if verdict == verdicts.UNSEEN:
            return verdict
        if root.start <= self._replayed < root.end:
            return verdicts.REGION if verdict == verdicts.VISIBLE else verdict
        is_own_root = verdict == verdicts.FALLBACK and root.layer is self._visible
        return verdict if is_own_root else verdicts.OUTSIDE

    def _layer(self, regions: i64) -> _Layer | None:
        unseen = regions & FALLBACKS
        return self._visible if unseen == 0 else self._hidden if unseen == HIDDEN_MAIN else None

    def _begin(self, layer: _Layer) -> _Extent:
        extent = _Extent(layer, self._ancestors.depth, self._queue.count)
        self._open.append(extent)
        return extent
