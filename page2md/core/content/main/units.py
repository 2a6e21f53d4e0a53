"""Mends what is never split."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.main.candidates import LEAD_IN, Candidate
from page2md.core.content.main.labelling import is_in_record
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.survey import Survey
from page2md.core.markdown.blocks import HEADING

_NAME_REACH: Final = 6  # blocks, such as a date and an author, from a name to its text
_SHORTEST_HEADLINE: Final = 24
_LARGEST_CARD: Final = 40  # blocks


def join_units(survey: Survey, region: Group) -> None:
    """A term stays with its definition, a heading with what it heads, and a name with its card."""
    candidates = survey.outline.candidates
    following: i64 = -1  # the next block with text
    next_kept: i64 = len(candidates)
    next_picture = next_kept
    next_prose: i64 = -1  # that is kept, with no heading before it
    for index in range(i64(len(candidates)) - 1, -1, -1):
        candidate = candidates[index]
        if candidate.size == 0:
            is_picture = candidate.block.images > 0 and candidate.is_kept()
            next_picture = index if is_picture else next_picture
            continue
        verdict, is_heading = candidate.verdict, candidate.block.kind == HEADING
        if verdict == verdicts.OUTSIDE or verdict == verdicts.FURNITURE:
            leads = (is_heading or candidate.block.keeps_with_next) and next_kept == following
            if leads and _belongs_with(survey.outline, index, following, region):
                candidate.verdict = verdicts.UNIT
            elif (is_heading or next_kept == next_prose) and _names(survey, index, next_prose):
                candidate.verdict = verdicts.CARD
        elif is_heading and (verdict == verdicts.REGION or verdict == verdicts.SCORE):
            is_empty = _heads_nothing_kept(survey, index, min(next_kept, next_picture))
            if is_empty and not _names(survey, index, next_prose):
                candidate.verdict = verdicts.EMPTY_HEADING
            elif next_kept > following >= 0 and _is_only_text(survey.outline, index, following):
                candidates[following].verdict = verdicts.UNIT
        elif candidate.prose and next_kept > following >= 0 and verdict == verdicts.REGION:
            _keep_what_follows_colon(survey.outline, index, following)
        following = index
        if candidate.is_kept():
            next_kept = index
            next_prose = index if candidate.prose else next_prose
        if is_heading:
            next_prose = -1


def _names(survey: Survey, index: i64, blurb: i64) -> bool:
    """Whether a heading or a link opens one of some repeated records, whose text is kept."""
    if not index < blurb <= index + _NAME_REACH or survey.paths.count_like(index) < 2:
        return False
    candidates, paths = survey.outline.candidates, survey.paths.kinds
    name = candidates[index]
    is_headline = name.is_linked() and name.block.links == 1 and name.size >= _SHORTEST_HEADLINE
    is_label = survey.texts.count_like(index) > 2 and name.size < 2 * _SHORTEST_HEADLINE
    if not (name.block.kind == HEADING or is_headline) or is_label:
        return False
    record = survey.outline.group_around(index, blurb)
    if not record.is_element() or record.end - record.first > _LARGEST_CARD:
        return False
    for other in range(record.first, record.end):
        is_text_before = other < index and candidates[other].prose and candidates[other].is_kept()
        if is_text_before or (other != index and paths[other] == paths[index]):
            return False
    return name.container.furniture_depth <= record.container.depth


def _keep_what_follows_colon(outline: Outline, lead_in: i64, following: i64) -> None:
    """A sentence that ends in a colon announces the list or the block after it."""
    candidates, home = outline.candidates, outline.homes[following]
    sentence = candidates[lead_in]
    if sentence.ending != LEAD_IN or not sentence.block.text.endswith(b":"):
        return
    end = home.end if home.is_unit and home.first > lead_in else following + 1
    for candidate in candidates[following:end]:
        is_apart = candidate.container.furniture_depth > sentence.container.furniture_depth
        is_structure = candidate.block.frame is not None or candidate.block.kind > HEADING
        if candidate.verdict == verdicts.FURNITURE and is_structure and not is_apart:
            candidate.verdict = verdicts.UNIT


def _is_only_text(outline: Outline, heading: i64, following: i64) -> bool:
    """Whether a dropped paragraph is what a heading that stays is there for, such as its answer."""
    text, home = outline.candidates[following], outline.homes[heading]
    is_plain = text.prose > 0 and text.container.furniture_depth <= home.container.depth
    return is_plain and text.verdict == verdicts.FURNITURE and home.holds(following)


def _belongs_with(outline: Outline, index: i64, following: i64, region: Group) -> bool:
    candidate, home = outline.candidates[index], outline.homes[index]
    is_teaser = candidate.block.kind == HEADING and candidate.is_linked() and candidate.logit < 0
    is_apart = candidate.container.furniture_depth > home.container.depth
    is_near = home.holds(following) and (region.holds(index) or home.first == index)
    return is_near and not is_teaser and not is_apart


def _heads_nothing_kept(survey: Survey, index: i64, next_kept: i64) -> bool:
    """A heading that heads nothing at all, or is long, is a subtitle or a name, and may stay."""
    candidates = survey.outline.candidates
    level = candidates[index].block.level
    home = survey.outline.homes[index]
    end = index + 1
    while end < next_kept and end < home.end and not _ends_section(candidates[end], level):
        end += 1
    if candidates[index].prose or is_in_record(survey, index):
        return False
    if end == index + 1:
        is_last = end == len(candidates) or candidates[end].block.kind != HEADING
        return next_kept == len(candidates) and not candidates[index].is_linked() and is_last
    if end == next_kept and end < len(candidates):
        return _ends_section(candidates[end], level) or (end == home.end and home.first == index)
    return True


def _ends_section(candidate: Candidate, level: i64) -> bool:
    return candidate.block.kind == HEADING and candidate.block.level <= level


def keep_ingredients(outline: Outline, region: Group) -> None:
    """A recipe's ingredients often stand in a column of their own, beside the method."""
    around = region.parent or region
    for index in range(around.first, around.end):
        candidate = outline.candidates[index]
        is_ingredient = candidate.container.roles & roles.RECIPE != 0 and candidate.size > 0
        is_apart = candidate.container.roles & (roles.NAVIGATION | roles.FORM) != 0
        if is_ingredient and not is_apart and not candidate.is_kept() and not candidate.is_linked():
            candidate.verdict = verdicts.UNIT
