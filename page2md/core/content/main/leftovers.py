"""Drops what the labelling leaves over: copies, and lines with nothing to go with."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content import verdicts
from page2md.core.content.chooser import ARIA_HIDDEN
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.furniture import is_paging
from page2md.core.content.main.survey import Survey
from page2md.core.markdown.blocks import CODE, RULE

_FEWEST_COPIES: Final = 3  # paragraphs in a row; fewer may be meant, as a warning or an answer is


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
    container = second.container
    is_styled = container.classed_depth == container.depth and second.block.kind != CODE
    return is_styled and second.prose > 0 and first.block.text == second.block.text


def _drop_run(copies: list[Candidate]) -> None:
    texts = {each.fingerprint for each in copies if each.prose and not each.record}
    if len(texts) >= _FEWEST_COPIES:
        for candidate in copies:
            candidate.verdict = verdicts.COPY
    copies.clear()


def drop_strays(survey: Survey) -> None:
    """Drop copies that screen readers are spared, lines of Next and Previous, and loose ends."""
    candidates = survey.outline.candidates
    last_text: i64 = -1
    for index in range(i64(len(candidates)) - 1, -1, -1):
        candidate = candidates[index]
        if not candidate.is_kept():
            continue
        if candidate.container.regions & ARIA_HIDDEN and _is_copy(survey, index):
            candidate.verdict = verdicts.COPY
        elif _is_for_paging(candidates, index) or (
            last_text < 0 and _leads_nowhere(candidates, index)
        ):
            candidate.verdict = verdicts.FURNITURE
        elif candidate.size:
            last_text = index


def _is_for_paging(candidates: list[Candidate], index: i64) -> bool:
    """A line of Next and Previous, or the rule under one."""
    is_rule = candidates[index].block.kind == RULE and index > 0
    return is_paging(candidates[index - 1 if is_rule else index])


def _leads_nowhere(candidates: list[Candidate], last: i64) -> bool:
    """A rule, or a label such as `Related:` whose links went."""
    candidate = candidates[last]
    if candidate.prose or last + 1 == len(candidates) or candidates[last + 1].is_kept():
        return candidate.block.kind == RULE
    is_label = candidate.verdict == verdicts.REGION and candidate.block.text.endswith(b":")
    return is_label or candidate.block.kind == RULE


def _is_copy(survey: Survey, index: i64) -> bool:
    """Whether a block that is read out has its text, as the paragraph of a pull quote does."""
    candidates = survey.outline.candidates
    text = candidates[index].block.text.strip(b' "').removeprefix("“".encode())
    text = text.removesuffix("”".encode())
    for other in range(max(index - 64, i64(0)), min(index + 64, i64(len(candidates)))):
        original = candidates[other]
        is_read_out = not original.container.regions & ARIA_HIDDEN
        if is_read_out and original.is_kept() and text in original.block.text:
            return len(text) > 0
    return False
