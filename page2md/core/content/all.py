"""`content="all"`: every visible block, at once.

Only while a page has shown little text do blocks wait, behind hidden ones that may stand for it.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import FALLBACKS, Chooser
from page2md.core.content.fallbacks import Ancestors, Fallbacks
from page2md.core.content.queue import BlockQueue
from page2md.core.content.verdicts import NO_CHANCE, VerdictSink
from page2md.core.context import Context
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import Block


@final
class AllChooser(Chooser):
    def __init__(self, context: Context, sink: VerdictSink) -> None:
        super().__init__()
        self._context: Final = context
        self._sink: Final = sink
        self._ancestors: Final = Ancestors()
        self._fallbacks: Final = Fallbacks()
        self._waiting: BlockQueue | None = None
        self._is_ending = False

    def enter(self, tag: Tag, regions: i64) -> None:
        self._ancestors.enter(tag, regions)
        self._update_wants()

    def leave(self) -> None:
        self._ancestors.leave()
        self._update_wants()

    def add(self, block: Block) -> None:
        ancestors = self._ancestors
        if ancestors.reads_roles:
            self._fallbacks.count(block, ancestors.regions, ancestors.roles)
            if self._fallbacks.is_settled():
                ancestors.reads_roles = self.wants_fallbacks = False
                while self._release():
                    pass
            elif ancestors.regions & FALLBACKS and self._waiting is None:
                self._waiting = BlockQueue(self._context.store)
        if self._waiting is None:
            self._write(block, ancestors.regions)
        else:
            self._waiting.put(block, ancestors.regions)

    def would_admit(self, chars: i64) -> bool:
        return self._fallbacks.would_admit(chars)

    def finish(self) -> None:
        self._fallbacks.decide(self._context.warnings)
        self.is_shell = self._fallbacks.is_shell()
        self._is_ending = True

    def step(self) -> bool:
        if not self._is_ending:
            return False
        if not self._release():
            self._is_ending = False
            self._sink.finish()
        return True

    def _update_wants(self) -> None:
        ancestors = self._ancestors
        self.wants_fallbacks = ancestors.reads_roles and not ancestors.roles & roles.NEVER_THE_PAGE

    def _release(self) -> bool:
        """Write a batch of the waiting blocks; false if there were none."""
        if self._waiting is None:
            return False
        batch = self._waiting.take()
        for index, block in enumerate(batch.blocks):
            self._write(block, batch.numbers[index])
        if not batch.blocks:
            self._waiting = None
        return True

    def _write(self, block: Block, regions: i64) -> None:
        verdict = self._fallbacks.verdict_on(block, regions)
        if verdicts.keeps(verdict):
            self.note_heading(block)
        self._sink.write(block, verdict, NO_CHANCE)
