"""The region of the content: the element around what is kept, in which keeping is the default."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.content import roles
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.furniture import is_link_bar, is_paging
from page2md.core.content.main.model import LOGIT_UNIT
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.survey import Survey
from page2md.core.markdown.blocks import HEADING, PARAGRAPH

_LIST_BIAS: Final = 64  # for the items of a plain list, which are too short to speak for it
_LONGEST_LINKED_ITEM: Final = 40
_LONGEST_STRAY: Final = 200  # characters that may be kept outside the region of a manual


def find_region(survey: Survey, is_manual: bool) -> Group:
    """The innermost element with nearly all that is kept; in a manual, with its title too."""
    outline = survey.outline
    region = outline.whole
    for group in outline.groups:
        if 10 * group.kept_size >= 9 * outline.whole.kept_size > 0:
            region = group
            break
    title = survey.title
    wants_title = is_manual and title >= 0 and not outline.candidates[title].is_linked()
    if wants_title and outline.candidates[title].container.roles & roles.LANDMARKS:
        wants_title = False
    while region.parent is not None and (
        not region.is_element()
        or (wants_title and not region.holds(title))
        or (is_manual and region.kept_size < outline.whole.kept_size - _LONGEST_STRAY)
        or (is_manual and region.parent.container.roles & roles.MAIN != 0)
    ):
        region = region.parent
    return region


def favour_region(
    survey: Survey, region: Group, logits: vec[i64], any_bias: i64, manual_bias: i64
) -> None:
    """Menus stand at the edges of a text, so what comes before or after it gains less."""
    candidates = survey.outline.candidates
    bias = any_bias + manual_bias
    first, last = _span_of_text(survey, region)
    if manual_bias > LOGIT_UNIT:
        first, last = _with_like_sections(survey, region, first, last)
    is_main = region.container.roles & roles.MAIN != 0
    has_start = is_main or region.first <= survey.title < first
    text_depth = region.container.depth  # of the element shared with the last text that is kept
    for index in range(survey.title if has_start and not is_main else region.first, region.end):
        candidate = candidates[index]
        text_depth = max(min(text_depth, candidate.shared.depth), region.container.depth)
        is_bare = candidate.container.classed_depth <= text_depth  # no class sets it apart
        if candidate.size and candidate.is_kept() and not candidate.is_linked():
            text_depth = candidate.container.depth
        if index < first and not has_start and not candidate.is_kept():
            continue
        if _is_furniture_in(candidate, region):
            if first < index < last and _is_side_note(survey.outline, index, region):
                logits[index] += manual_bias
            continue
        block = candidate.block
        is_structure = block.kind != PARAGRAPH or (block.frame is not None and index > last)
        if first <= index <= last or candidate.prose or is_structure:
            logits[index] += bias
        elif not is_link_bar(candidate):
            logits[index] += bias >> 1
        is_headline = candidate.is_linked() and candidate.size > _LONGEST_LINKED_ITEM
        is_item = block.frame is not None or block.kind > HEADING
        if is_item and not is_headline and is_bare:
            logits[index] += _LIST_BIAS
        elif is_bare and _is_plain_prose(candidate):
            logits[index] = max(logits[index], i64(0))


def _span_of_text(survey: Survey, region: Group) -> tuple[i64, i64]:
    """The first and the last block of it that is kept."""
    first, last = region.end, region.first
    for index in range(region.first, region.end):
        candidate = survey.outline.candidates[index]
        if candidate.is_kept() and candidate.size and index != survey.title:
            is_text = not candidate.is_linked() or candidate.logit > LOGIT_UNIT
            first, last = (min(first, index), index) if is_text else (first, last)
    return first, last


def _with_like_sections(survey: Survey, region: Group, first: i64, last: i64) -> tuple[i64, i64]:
    """Widen a span by the sections that are headed as its own are, such as `See also`."""
    outline = survey.outline
    candidates = outline.candidates
    headings = [each for each in candidates[first:last] if each.block.kind == HEADING]
    shapes = {each.container.shape for each in headings if each.is_kept()}
    for index in range(max(region.first, survey.title + 1), region.end):
        heading, section = candidates[index], outline.homes[index]
        if heading.block.kind != HEADING or section.first != index or first <= index < last:
            continue
        is_like = heading.container.shape in shapes and not heading.is_linked()
        is_contents = any(_leads_within_page(each) for each in candidates[index : section.end])
        if is_like and not is_contents and not _is_furniture_in(heading, region):
            first, last = min(first, index), max(last, section.end - 1)
    return first, last


def _leads_within_page(item: Candidate) -> bool:
    return item.block.frame is not None and b"#" in item.block.first_link


def _is_furniture_in(candidate: Candidate, region: Group) -> bool:
    """Whether the markup says so. A class around the whole region says nothing of one block."""
    return is_paging(candidate) or candidate.container.furniture_depth > region.container.depth


def _is_side_note(outline: Outline, index: i64, region: Group) -> bool:
    """Manuals set notes and topics in `aside` elements, and prose in boxes called sidebars."""
    candidate, box = outline.candidates[index], outline.homes[index]
    added = candidate.container.roles & ~region.container.roles & roles.FURNITURE
    if added & roles.LANDMARKS:
        return added & roles.LANDMARKS == roles.ASIDE and candidate.link_share < 800
    is_own_box = box.container.furniture_depth > region.container.depth
    has_prose = candidate.prose > 0 or (is_own_box and 2 * box.prose > box.size)
    return added == roles.CLUTTER and has_prose


def _is_plain_prose(candidate: Candidate) -> bool:
    """It has no link, and no telltale word."""
    return candidate.prose > 0 and candidate.link_share == 0 and candidate.text_weight > 0
