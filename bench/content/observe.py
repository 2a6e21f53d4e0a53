"""Shows pages to the product's own code, and notes what its model would be asked."""

import copy
import dataclasses

import numpy as np
from labels import label_blocks
from scipy import sparse

from examples import Example
from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.core.content.main.loading import FEATURES
from page2md.core.content.main.markup import FAR_DECAY, NEAR_DECAY, MarkupWords
from page2md.core.content.main.model import SLOTS, Model, slot_of
from page2md.core.content.main.recording import Recording
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.window import Window
from page2md.core.content.main.words import Words
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import CODE
from page2md.errors import WarningLog
from page2md.options import Options

NO_FORESTS = dict.fromkeys(FEATURES, b"")
_BLANK = Model(bytes(3 * SLOTS), NO_FORESTS)
_BLOCK_WORDS = 5  # a block counts as this many more words, since a short one can leave a hole
_MANUAL_BLOCK_WORDS = 30
_PAGE_WEIGHTS = {
    "fundus": 2,
    "magic-article": 2.5,
    "magic-forum": 2,
    "debian": 0.5,
    "shortened": 0.6,
}


@dataclasses.dataclass
class Clues:
    """A page's blocks as the word weights see them.

    Columns of `markup` are slots; `own` has the markup's slots and then the text's.
    """

    markup: sparse.csr_array  # a row for each container
    near: sparse.csr_array  # how much of each container's weights reach each block
    far: sparse.csr_array
    own: sparse.csr_array


class Observation:
    """A page that was converted once, and can be surveyed under any model."""

    def __init__(self, example: Example) -> None:
        self.example = example
        self._recording = Recording()
        options = Options(encoding=example.encoding, base_url=example.url)
        Stream(document_of(example.html), options, self._make_chooser).page()
        self._title, self._summary = self._metadata.title, self._metadata.named("description")
        del self._metadata
        candidates = self._candidates()
        self.labels, self.lengths = label_blocks(example, candidates)
        self._choose_rows(candidates)

    def shortened(self) -> "Observation | None":
        """The article cut to a few paragraphs, and in every other one with little around it."""
        random = np.random.default_rng(self.example.fold(1 << 30, self.example.name))
        true = np.flatnonzero(np.nan_to_num(self.labels) * self.lengths > 12)
        if len(true) < 8:
            return None
        is_left = np.ones(len(self.labels), bool)
        is_left[true[random.integers(1, 5)] : true[-2] + 1] = False
        if random.random() < 0.5:
            is_left[6 : max(true[0] - 12, 6)] = is_left[true[-1] + 20 : -4] = False
        cut = {id(c.block) for c, left in zip(self._candidates(), is_left, strict=True) if not left}
        short = copy.copy(self)
        short.example = dataclasses.replace(self.example, corpus="shortened", text=None)
        short._recording = Recording()
        short._recording.events.extend(e for e in self._recording.events if id(e) not in cut)
        short.labels, short.lengths = self.labels[is_left], self.lengths[is_left]
        candidates = short._candidates()
        if len(candidates) != len(short.labels):  # so little is left that a fallback counts
            return None
        short._choose_rows(candidates)
        return short

    def _candidates(self) -> list:
        survey = self.survey(_BLANK)
        return survey.outline.candidates if survey else []

    def _choose_rows(self, candidates: list) -> None:
        self.rows, self.weights = self._sample()
        self.clues = self._clues([candidates[row] for row in self.rows])

    def survey(self, model: Model) -> Survey | None:
        window = Window(model)
        self._recording.replay(window)
        window.fallbacks.decide(WarningLog())
        base = (self.example.url or "").encode()
        return window.survey(window.take(True), self._title, self._summary, base)

    def _make_chooser(self, context, content, layout) -> Recording:
        self._metadata = context.metadata
        return self._recording

    def _sample(self, lightest: float = 0.006) -> tuple[np.ndarray, np.ndarray]:
        """The blocks to learn from, and roughly what each can do to the page's score.

        Light blocks are drawn in proportion to their weight.
        """
        example = self.example
        is_known = ~np.isnan(self.labels) & (self.lengths > 0)
        extra = _MANUAL_BLOCK_WORDS if example.is_manual else _BLOCK_WORDS
        sizes = np.where(is_known, self.lengths + extra, 0)
        true_size = sizes @ np.nan_to_num(self.labels)
        if not example.is_trusted or true_size < 20:
            return np.zeros(0, int), np.zeros(0)
        scale = max(true_size, sizes.sum() / 10)
        if example.is_manual:  # any one stray block fails such a page, however long it is
            scale = np.where(self.labels > 0.5, scale, min(scale, 1500))
        weights = sizes / scale * _PAGE_WEIGHTS.get(example.corpus, 1)
        draws = np.random.default_rng(example.fold(1 << 30, example.name)).random(len(weights))
        rows = np.flatnonzero(draws * lightest < weights)
        return rows, np.maximum(weights[rows], lightest)

    def _clues(self, candidates: list) -> Clues:
        tags: list[bytes] = []
        path: tuple[int, ...] = ()
        paths = {}  # the numbers of each block's containers, from the innermost
        for event in self._recording.events:
            if event is None:
                path = path[1:]
            elif type(event) is tuple:
                path = (len(tags), *path)
                tags.append(event[0])
            else:
                paths[id(event)] = path
        numbers: dict[bytes, int] = {}
        ancestries = []
        for candidate in candidates:  # the elements inside a menu have no containers
            outermost = paths[id(candidate.block)][::-1][: candidate.container.depth]
            ancestries.append([numbers.setdefault(tags[n], len(numbers)) for n in outermost[::-1]])
        steps = np.array([step for ancestry in ancestries for step in range(len(ancestry))])
        near, far = _counts(ancestries, len(numbers)), _counts(ancestries, len(numbers))
        near.data[:], far.data[:] = (NEAR_DECAY / 256) ** steps, (FAR_DECAY / 256) ** steps
        markup_words, tag, words = MarkupWords(), Tag(), Words()
        markup = [_markup_slots(source, tag, markup_words) for source in numbers]
        own = [_own_slots(candidate, words) for candidate in candidates]
        return Clues(_counts(markup, SLOTS), near, far, _counts(own, 2 * SLOTS))


def _markup_slots(source: bytes, tag: Tag, words: MarkupWords) -> list[int]:
    tag.scan(source, 0, len(source))
    words.read_class(tag)
    slots = list(words.slots[: words.count])
    words.read_rest(tag)
    return slots + list(words.slots[: words.count])


def _own_slots(candidate, words: Words) -> list[int]:
    words.read(b"" if candidate.block.kind == CODE else candidate.telling_text())
    text = [SLOTS + slot_of(hashed) for hashed in words.hashes[: words.count]]
    return [*candidate.form_slots(), *text]


def _counts(rows: list[list[int]], width: int) -> sparse.csr_array:
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), shape=(len(rows), width))
