"""Runs the product with a model that is not the shipped one, and notes what its chooser saw."""

from dataclasses import dataclass

import numpy as np
from labels import block_words, matched_words
from scipy import sparse
from wcxb import Example, words_of

from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.core.content.main.chooser import MainChooser
from page2md.core.content.main.features import Features
from page2md.core.content.main.markup import FAR_DECAY, NEAR_DECAY
from page2md.core.content.main.model import SLOTS, Model
from page2md.core.content.main.survey import Survey
from page2md.core.content.outlet import Outlet
from page2md.options import Options

BLANK = bytes(3 * SLOTS)


@dataclass
class Clues:
    """A page's blocks as the word weights see them, and what they should say.

    Columns of `markup` are slots; `own` has the markup's slots and then the text's.
    """

    markup: sparse.csr_array  # a row for each container
    near: sparse.csr_array  # how much of each container's weights reach each block
    far: sparse.csr_array
    own: sparse.csr_array
    labels: np.ndarray  # the share of each block's words that are true
    weights: np.ndarray  # roughly what each block can do to the page's F1


def convert(example: Example, model: Model) -> tuple[str, list[Survey]]:
    choosers = []

    def make_chooser(context, content, sink):
        choosers.append(MainChooser(Outlet(sink, context.metadata), context.store, model))
        return choosers[-1]

    options = Options(encoding="utf-8", base_url=example.url)
    page = Stream(document_of(example.html), options, make_chooser).page()
    return page.markdown, choosers[0].surveys


def surveys_of(example: Example, word_weights: bytes) -> list[Survey]:
    model = Model(word_weights)
    model.is_tracing = True
    return convert(example, model)[1]


def features_of(surveys: list[Survey], is_wanted: np.ndarray) -> list[np.ndarray]:
    rows, first = [], 0
    for survey in surveys:
        features, end = Features(survey), first + len(survey.outline.candidates)
        for index in np.flatnonzero(is_wanted[first:end]).tolist():
            row = features.describe(index)
            rows.append(np.frombuffer(row, np.int64, features.width).astype(np.float32))
        first = end
    return rows


def clues_of(example: Example) -> Clues:
    candidates = [c for survey in surveys_of(example, BLANK) for c in survey.outline.candidates]
    numbers: dict[object, int] = {}
    ancestries = []
    for candidate in candidates:
        container, ancestry = candidate.container, []
        while container.parent is not None:
            ancestry.append(numbers.setdefault(container, len(numbers)))
            container = container.parent
        ancestries.append(ancestry)
    steps = np.array([step for ancestry in ancestries for step in range(len(ancestry))])
    near, far = _counts(ancestries, len(numbers)), _counts(ancestries, len(numbers))
    near.data[:], far.data[:] = (NEAR_DECAY / 256) ** steps, (FAR_DECAY / 256) ** steps

    blocks = [block_words(candidate.block.text) for candidate in candidates]
    lengths = np.array([len(words) for words in blocks], float)
    return Clues(
        markup=_counts([container.slots for container in numbers], SLOTS),
        near=near,
        far=far,
        own=_counts([candidate.slots for candidate in candidates], 2 * SLOTS),
        labels=np.array(matched_words(blocks, example.truth)) / np.maximum(lengths, 1),
        weights=lengths / max(len(words_of(example.truth)), lengths.sum() / 10, 1),
    )


def _counts(rows: list[list[int]], width: int) -> sparse.csr_array:
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), shape=(len(rows), width))
