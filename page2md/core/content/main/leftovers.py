"""Drops what the labelling leaves over: pull quotes, and lines with nothing to go with."""

from mypy_extensions import i64

from page2md.core.content import verdicts
from page2md.core.content.chooser import ARIA_HIDDEN
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.furniture import is_paging
from page2md.core.content.main.survey import Survey
from page2md.core.markdown.blocks import RULE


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
