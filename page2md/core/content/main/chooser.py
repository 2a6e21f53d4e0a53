"""`content="main"`: blocks wait in a window, are judged together, and go on with their verdicts."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import Chooser, is_h1, text_of
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.judge import Judge
from page2md.core.content.main.model import CERTAIN, Model, chance_of
from page2md.core.content.main.outcomes import describe_outcome
from page2md.core.content.main.scoring import score
from page2md.core.content.main.window import Window
from page2md.core.content.queue import BlockQueue
from page2md.core.content.verdicts import NO_CHANCE, VerdictSink
from page2md.core.context import Context
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import HEADING, Block
from page2md.core.markdown.inline.text import heading_block
from page2md.core.metadata.title import page_title

_TITLE_REACH: Final = 3  # blocks
_VERDICT_BITS: Final = 8


@final
class MainChooser(Chooser):
    def __init__(self, context: Context, sink: VerdictSink, model: Model) -> None:
        super().__init__()
        self._context: Final = context
        self._sink: Final = sink
        self._model: Final = model
        self._window: Final = Window(model)
        self._judge: Final = Judge(model, context.options.comments)
        self._has_kept = False
        self._last_verdict: i64 = verdicts.OUTSIDE
        self._dropped: Final = BlockQueue(context.store)  # they wait until something is kept
        self._is_ending = False

    def enter(self, tag: Tag, regions: i64) -> None:
        self._window.enter(tag, regions)
        self._update_wants()

    def leave(self) -> None:
        self._window.leave()
        self._update_wants()

    def add(self, block: Block) -> None:
        window = self._window
        if len(window.candidates) == 0 and self._continues_document(block):
            self._settle(block, verdicts.REGION, NO_CHANCE)
            return
        window.add(block)
        if window.is_full():
            self._decide(False)

    def would_admit(self, chars: i64) -> bool:
        return self._window.fallbacks.would_admit(chars)

    def finish(self) -> None:
        self._decide(True)
        self.is_shell = self._window.fallbacks.is_shell()
        self._is_ending = True

    def step(self) -> bool:
        if not self._is_ending:
            return False
        if not self._release_dropped():
            self._is_ending = False
            self._sink.finish()
        return True

    def _update_wants(self) -> None:
        window = self._window
        is_in_furniture = window.container.roles & roles.NEVER_THE_PAGE != 0
        self.wants_fallbacks = not is_in_furniture and not window.fallbacks.is_settled()

    def _continues_document(self, block: Block) -> bool:
        return self._judge.continues_document(self._window.container) and not block.has_paging_link

    def _decide(self, is_last: bool) -> None:
        window, metadata = self._window, self._context.metadata
        candidates = window.take(is_last or self._judge.is_in_document())
        window.fallbacks.decide(self._context.warnings)
        summary, base = metadata.named("description"), self._context.urls.base
        survey = window.survey(candidates, metadata.title, summary, base)
        if survey is not None:
            self._judge.decide(survey, score(survey, self._model), is_last, self._source())
            if not self._has_kept:
                quality = self._model.quality.logit(describe_outcome(survey))
                self.confidence = round(chance_of(quality) / CERTAIN, 2)
                self._begin(survey.outline.candidates)
        for candidate in candidates:
            if not self._has_kept:
                noted = (candidate.chance + 1) << _VERDICT_BITS | candidate.verdict
                self._dropped.put(candidate.block, noted)
                continue
            for block in candidate.lead_in:
                self._sink.insert(block, verdicts.BYLINE if block.post else verdicts.UNIT)
            self._settle(candidate.block, candidate.verdict, candidate.chance)

    def _source(self) -> str:
        context = self._context
        address = context.metadata.canonical() or context.options.base_url or context.provenance.url
        return f"{context.metadata.title} {address or ''}"

    def _settle(self, block: Block, verdict: i64, chance: i64) -> None:
        """The fragments of a long block share the fate of the first."""
        if not block.continued:
            self._last_verdict = verdict
        self._sink.settle(block, self._last_verdict, chance)

    def _release_dropped(self) -> bool:
        """Settle a batch of them; false if there were none. Furniture is better than nothing."""
        batch = self._dropped.take()
        for index, block in enumerate(batch.blocks):
            noted: i64 = batch.numbers[index]
            verdict = noted & (1 << _VERDICT_BITS) - 1
            if not self._has_kept and verdict != verdicts.UNSEEN and verdict != verdicts.CONSENT:
                verdict = verdicts.ONLY_TEXT
            self._settle(block, verdict, (noted >> _VERDICT_BITS) - 1)
        return len(batch.blocks) > 0

    def _begin(self, candidates: list[Candidate]) -> None:
        """Start the output with the title, if these are the first blocks to be kept."""
        kept: list[Candidate] = []
        h1s: list[Candidate] = []
        for candidate in candidates:
            self.note_heading(candidate.block)
            if candidate.is_kept():
                kept.append(candidate)
                if is_h1(candidate.block) and not candidate.block.post:
                    h1s.append(candidate)
        if not kept:
            return
        self._has_kept = True
        while self._release_dropped():
            pass
        if not h1s or self._head_sections(h1s):
            self._insert_title(kept)

    def _head_sections(self, h1s: list[Candidate]) -> bool:
        """Whether they are several, and none is the page's title."""
        if len(h1s) < 2 or any(2 * each.title_words > each.words for each in h1s):
            return False
        title = page_title(self._context.metadata, "")
        return title is not None and all(text_of(each.block) != title for each in h1s)

    def _insert_title(self, kept: list[Candidate]) -> None:
        """A title that the page sets in something other than an h1 moves into ours."""
        metadata = self._context.metadata
        for candidate in kept[:_TITLE_REACH]:
            block = candidate.block
            if block.kind <= HEADING and block.chars <= len(metadata.title) and not block.images:
                text = text_of(block)
                if text and not block.notes and text == page_title(metadata, text):
                    title = heading_block(text, 1)
                    title.anchor, title.targets = block.anchor, block.targets
                    self._sink.insert(title, verdicts.TITLE)
                    candidate.verdict = verdicts.COPY
                    return
        self._sink.insert_title(page_title(metadata, self.first_h1))
