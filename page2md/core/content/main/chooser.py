"""`content="main"`: blocks wait in a window, then the model scores them and the rules decide."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.content.chooser import FALLBACKS, Chooser, is_h1, is_substance, text_of
from page2md.core.content.main import marks
from page2md.core.content.main.candidates import Candidate, Topic, Words
from page2md.core.content.main.containers import Container
from page2md.core.content.main.features import Features
from page2md.core.content.main.markup import MarkupReader
from page2md.core.content.main.model import Model, chance_of
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.rules import Rules
from page2md.core.content.main.survey import Survey
from page2md.core.content.outlet import NO_SCORE, Outlet
from page2md.core.content.queue import BlockQueue, size_of
from page2md.core.content.unseen import Unseen
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import HEADING, Block
from page2md.core.metadata.title import page_title

# The window. The largest pages of the training data fill about two thirds of it.
MOST_BLOCKS: Final = 4096
MOST_BYTES: Final = 2 << 20
_CONTAINER_SIZE: Final = 128
_TITLE_REACH: Final = 3  # blocks


@final
class MainChooser(Chooser):
    def __init__(self, outlet: Outlet, store: SpillStore, model: Model) -> None:
        super().__init__()
        self.surveys: Final[list[Survey]] = []  # only for training
        self._outlet: Final = outlet
        self._model: Final = model
        self._markup: Final = MarkupReader(model)
        self._page: Final = Container(None, 0)
        self._container = self._page
        self._shared = self._page  # the outermost container that was current since the last block
        self._window: list[Candidate] = []
        self._window_size: i64 = 0
        self._unseen: Final = Unseen()
        self._admitted: i64 = 0  # unseen regions that stand for the page
        self._rules: Final = Rules()
        self._has_kept = False
        self._rejects: Final = BlockQueue(store)  # all that was dropped, until something is kept
        self._is_replaying = False

    def enter(self, tag: Tag, regions: i64) -> None:
        self._container = self._markup.container(tag, self._container, regions)

    def leave(self) -> None:
        self._container = self._container.parent or self._page
        if self._container.depth < self._shared.depth:
            self._shared = self._container

    def add(self, block: Block) -> None:
        container = self._container
        if self.wants_fallbacks:
            self._unseen.count(block, container)
            self.wants_fallbacks = self._admitted != 0 or not self._unseen.is_settled()
        if self._has_kept and len(self._window) == 0 and self._rules.keeps_at_once(container):
            self._outlet.settle(block, True, NO_SCORE)
            return
        self._window.append(Candidate(block, container, self._shared))
        containers = container.depth - self._shared.depth
        self._window_size += size_of(block) + len(block.text) + containers * _CONTAINER_SIZE
        self._shared = container
        if len(self._window) == MOST_BLOCKS or self._window_size >= MOST_BYTES:
            self._decide(False)

    def finish(self) -> None:
        self._decide(True)
        self._is_replaying = True

    def step(self) -> bool:
        if not self._is_replaying:
            return False
        blocks = self._rejects.take()
        for block in blocks:
            self._outlet.settle(block, True, NO_SCORE)
        if not blocks:
            self._is_replaying = False
            self._outlet.finish()
        return True

    def _decide(self, is_last: bool) -> None:
        window = self._window
        self._window = []
        self._window_size = 0
        if not self._has_kept:
            self._admitted = self._unseen.needed_regions()
        eligible = self._eligible(window)
        if eligible:
            self._judge(eligible, is_last)
            if not self._has_kept:
                self._begin(eligible)
        for candidate in window:
            self._outlet.settle(candidate.block, candidate.is_kept, candidate.chance)

    def _eligible(self, window: list[Candidate]) -> list[Candidate]:
        eligible: list[Candidate] = []
        shared: Container | None = None  # of the blocks just passed over
        for candidate in window:
            if shared is not None and shared.depth < candidate.shared.depth:
                candidate.shared = shared
            if self._is_eligible(candidate):
                eligible.append(candidate)
                shared = None
                if candidate.block.kind == HEADING:
                    self.note_heading(candidate.block)
            else:
                shared = candidate.shared
        return eligible

    def _is_eligible(self, candidate: Candidate) -> bool:
        block, container = candidate.block, candidate.container
        unseen = container.regions & FALLBACKS
        if container.marks & marks.CONSENT or unseen & ~self._admitted:
            return False
        return unseen == 0 or block.chars == 0 or is_substance(block, unseen)

    def _judge(self, candidates: list[Candidate], is_last: bool) -> None:
        model = self._model
        topic = Topic(self._outlet.metadata.title)
        words = Words()
        for candidate in candidates:
            candidate.read(words, topic, model)
        survey = Survey(Outline(candidates, self._page))
        survey.complete()
        if model.is_tracing:
            self.surveys.append(survey)
        features = Features(survey)
        for index in range(i64(len(candidates))):
            candidate = candidates[index]
            if candidate.size == 0:  # pictures and rules have no words to be judged by
                continue
            if candidate.is_hopeless():
                candidate.chance = chance_of(candidate.logit)
            else:
                is_furniture = candidate.container.furniture_depth > 0
                candidate.chance = model.judge(features.describe(index), is_furniture)
        self._rules.apply(survey, is_last)

    def _begin(self, candidates: list[Candidate]) -> None:
        """Start the output with the title, if these are the first blocks to be kept."""
        kept = [candidate for candidate in candidates if candidate.is_kept]
        if not kept:
            for candidate in candidates:
                self._rejects.put(candidate.block)
            return
        self._has_kept = True
        self._rejects.discard()
        for candidate in kept:
            if is_h1(candidate.block):
                return
        self._add_title(kept)

    def _add_title(self, kept: list[Candidate]) -> None:
        """A title that the page sets in something other than an h1 moves into ours."""
        metadata = self._outlet.metadata
        title = page_title(metadata, self.first_h1)
        for candidate in kept[:_TITLE_REACH]:
            block = candidate.block
            if block.kind <= HEADING and block.chars <= len(metadata.title) and not block.images:
                text = text_of(block)
                if text and not block.notes and text == page_title(metadata, text):
                    title = text
                    candidate.is_kept = False
                    break
        self._outlet.add_title(title)
