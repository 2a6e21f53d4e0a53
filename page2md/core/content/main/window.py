"""The blocks that await their verdicts together, and the containers that are open."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import FALLBACKS
from page2md.core.content.fallbacks import Fallbacks
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.containers import Container
from page2md.core.content.main.markup import MarkupReader
from page2md.core.content.main.model import Model
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import Topic, Words
from page2md.core.html import tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import Block, size_of

MOST_BLOCKS: Final = 4096
MOST_BYTES: Final = 2 << 20
_LONGEST_MENU_TEXT: Final = 200  # a menu with more may be one that was never closed
_CONTAINER_SIZE: Final = 144


@final
class Window:
    def __init__(self, model: Model) -> None:
        page = Container(None, 0)
        self.container = page  # the innermost that is open
        self.candidates: list[Candidate] = []
        self.fallbacks: Final = Fallbacks()
        self._model: Final = model
        self._markup: Final = MarkupReader(model)
        self._page: Final = page
        self._shared = page  # the outermost container that was current since the last block
        self._size: i64 = 0

    def enter(self, tag: Tag, regions: i64) -> None:
        container = self.container
        if container.is_menu and regions == container.regions and not _ends_menu(tag):
            container.open_inside += 1
        else:
            self.container = self._markup.container(tag, container, regions)

    def leave(self) -> None:
        if self.container.open_inside:
            self.container.open_inside -= 1
            return
        self.container = self.container.parent or self._page
        if self.container.depth < self._shared.depth:
            self._shared = self.container

    def add(self, block: Block) -> None:
        container = self.container
        if not self.fallbacks.is_settled():
            self.fallbacks.count(block, container.regions, container.roles)
        if container.is_menu and block.chars - block.link_chars > _LONGEST_MENU_TEXT:
            container.is_menu = False
        candidate = Candidate(block, container, self._shared)
        self.candidates.append(candidate)
        self._size += _size_of(candidate)
        self._shared = container

    def is_full(self) -> bool:
        return len(self.candidates) >= MOST_BLOCKS or self._size >= MOST_BYTES

    def take(self, is_last: bool) -> list[Candidate]:
        """A full window is cut at the outermost seam near its end, so as to split no record."""
        taken = self.candidates
        count: i64 = len(taken)
        cut = count
        if not is_last:
            for index in range(count - 1, count - count // 8, -1):
                if cut == count or taken[index].shared.depth < taken[cut].shared.depth:
                    cut = index
        self.candidates = taken[cut:]
        self._size = sum([_size_of(candidate) for candidate in self.candidates])
        return taken if cut == count else taken[:cut]

    def survey(
        self, candidates: list[Candidate], title: str, summary: str, base: bytes
    ) -> Survey | None:
        """Settle the blocks that cannot be content, and survey the others, if there are any."""
        eligible = self._eligible(candidates)
        if not eligible:
            return None
        words = Words()
        title_topic, summary_topic = Topic(title, words), Topic(summary, words)
        for candidate in eligible:
            candidate.read(words, title_topic, summary_topic, self._model)
        survey = Survey(Outline(eligible, self._page), not title, base)
        survey.complete()
        return survey

    def _eligible(self, candidates: list[Candidate]) -> list[Candidate]:
        eligible: list[Candidate] = []
        shared: Container | None = None  # of the blocks just passed over
        for candidate in candidates:
            container = candidate.container
            if shared is not None and shared.depth < candidate.shared.depth:
                candidate.shared = shared
            if container.roles & roles.CONSENT:
                candidate.verdict = verdicts.CONSENT
            elif container.regions & FALLBACKS and not self.fallbacks.allows(
                candidate.block, container.regions
            ):
                candidate.verdict = verdicts.UNSEEN
            else:
                eligible.append(candidate)
            shared = None if candidate.verdict == verdicts.OUTSIDE else candidate.shared
        return eligible


def _ends_menu(tag: Tag) -> bool:
    return tag.name == tags.MAIN or tag.name == tags.ARTICLE or tag.name == tags.H1


def _size_of(candidate: Candidate) -> i64:
    containers = candidate.container.depth - candidate.shared.depth
    return size_of(candidate.block) + len(candidate.block.text) + containers * _CONTAINER_SIZE
