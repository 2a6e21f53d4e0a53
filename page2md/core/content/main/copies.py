"""Drops text that a page repeats for its layout's sake."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content import verdicts
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_PRICE
from page2md.core.markdown.blocks import CODE, HEADING

_LONGEST_SLIDE: Final = 8  # blocks
_FEWEST_COPIES: Final = 3  # paragraphs in a row; fewer may be meant, as a warning or an answer is


def drop_repetitions(survey: Survey) -> None:
    """Drop a heading and its text where they come again at once, as on each slide of a carousel."""
    candidates, texts = survey.outline.candidates, survey.texts.kinds
    kept = [n for n, each in enumerate(candidates) if each.size and each.is_kept()]
    last_seen = zeros(len(candidates) + 1)  # for each text, one more than its position in `kept`
    for position in range(i64(len(kept))):
        index = kept[position]
        start = last_seen[texts[index]] - 1
        last_seen[texts[index]] = position + 1
        length = position - start
        if start < 0 or length > _LONGEST_SLIDE or candidates[index].verdict == verdicts.COPY:
            continue
        first = [candidates[n] for n in kept[start:position]]
        second = [candidates[n] for n in kept[position : position + length]]
        kinds = [each.block.kind for each in first]
        is_same = [each.block.text for each in first] == [each.block.text for each in second]
        if is_same and HEADING in kinds and CODE not in kinds and _is_second_slide(first, second):
            for candidate in second:
                candidate.verdict = verdicts.COPY


def _is_second_slide(first: list[Candidate], second: list[Candidate]) -> bool:
    """It has an element with a class to show it by. Two products may have one name and price."""
    start = second[0]
    is_card = start.record != 0 and any(each.numbers & HAS_PRICE for each in first)
    return start.container.classed_depth > start.shared.depth and not is_card


def drop_second_layout(survey: Survey) -> None:
    """Drop a run of prose that the page repeats elsewhere, as for another size of screen."""
    outline = survey.outline
    candidates = outline.candidates
    first_kept = zeros(len(candidates) + 1)  # for each text, one more than the index of a block
    run: list[Candidate] = []
    for index in range(i64(len(candidates))):
        candidate = candidates[index]
        if candidate.size == 0 or not candidate.is_kept():
            continue
        text = survey.texts.kinds[index]
        original = first_kept[text] - 1
        if original < 0:
            first_kept[text] = index + 1
        elif candidates[index - 1].is_kept() and _is_twin(candidates[index - 1], candidate):
            candidate.verdict = verdicts.COPY
        elif candidates[original].block.text == candidate.block.text and (
            outline.homes[original].container is not outline.homes[index].container
        ):
            run.append(candidate)
            continue
        if run:
            _drop_run(run)
    _drop_run(run)


def _is_twin(first: Candidate, second: Candidate) -> bool:
    """The same sentence twice running, in elements with classes to show one or the other."""
    is_styled = second.container.is_classed() and second.block.kind != CODE
    return is_styled and second.prose > 0 and first.block.text == second.block.text


def _drop_run(copies: list[Candidate]) -> None:
    texts = {each.fingerprint for each in copies if each.prose and not each.record}
    if len(texts) >= _FEWEST_COPIES:
        for candidate in copies:
            candidate.verdict = verdicts.COPY
    copies.clear()
