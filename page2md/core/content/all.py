"""`content="all"`: every visible block, at once."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.content.chooser import FALLBACKS, HIDDEN_MAIN, NOSCRIPT, Chooser, is_substance
from page2md.core.content.outlet import NO_SCORE, Outlet
from page2md.core.content.queue import BlockQueue
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import HEADING, Block


@final
class Fallback:
    """The unseen blocks of a page, of the likeliest kind so far, in case nothing is visible."""

    def __init__(self, store: SpillStore) -> None:
        self._store: Final = store
        self._queue: BlockQueue | None = None
        self._rank: i64 = 0

    def put(self, block: Block, regions: i64) -> None:
        rank: i64 = 1 if regions & NOSCRIPT else 3 if regions & HIDDEN_MAIN else 2
        if rank > self._rank and is_substance(block, regions):
            self.discard()
            self._queue = BlockQueue(self._store)
            self._rank = rank
        if rank == self._rank and self._queue is not None:
            self._queue.put(block)

    def take(self) -> list[Block]:
        return [] if self._queue is None else self._queue.take()

    def discard(self) -> None:
        if self._queue is not None:
            self._queue.discard()
            self._queue = None


@final
class AllChooser(Chooser):
    def __init__(self, outlet: Outlet, store: SpillStore) -> None:
        super().__init__()
        self._outlet: Final = outlet
        self._fallback: Final = Fallback(store)
        self._regions: Final[list[int]] = []
        self._region: i64 = 0
        self._is_replaying = False

    def enter(self, tag: Tag, regions: i64) -> None:
        if regions & FALLBACKS or self._regions:
            self._regions.append(self._region)
            self._region = regions

    def leave(self) -> None:
        if self._regions:
            self._region = self._regions.pop()

    def add(self, block: Block) -> None:
        if not self._region & FALLBACKS:
            if self.wants_fallbacks:
                self.wants_fallbacks = False
                self._fallback.discard()
            self._keep(block)
        elif self.wants_fallbacks:
            self._fallback.put(block, self._region)

    def finish(self) -> None:
        self._is_replaying = True

    def step(self) -> bool:
        if not self._is_replaying:
            return False
        blocks = self._fallback.take()
        for block in blocks:
            self._keep(block)
        if not blocks:
            self._is_replaying = False
            self._outlet.finish()
        return True

    def _keep(self, block: Block) -> None:
        if block.kind == HEADING:
            self.note_heading(block)
        self._outlet.write(block, True, NO_SCORE)
