"""Labels the tree: which subtrees are kept, given the evidence on each block.

The best labelling has the most evidence on its side, less a cost for each subtree whose label is
not its parent's. So a weak block follows its surroundings, and what goes, goes whole. One pass up
the tree and one down find it.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content import roles, verdicts
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.furniture import is_link_bar, weigh_furniture
from page2md.core.content.main.model import CERTAIN, LOGIT_UNIT
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.region import favour_region, find_region
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.tallies import Tallies
from page2md.core.html import tags

# In logits, times the weight of the shortest block.
_KEEP_COST: Final = 20  # of keeping a subtree in a dropped one
_DROP_COST: Final = 72  # of dropping one in a kept one
_UNIT_COST: Final = 2000  # of either, between the items of a list, or the parts of a figure

_REGION_BIAS: Final = 80  # for a block in the region of the content, times the doubt
_MANUAL_BIAS: Final = 4 * LOGIT_UNIT  # and more in a manual, where the shortest line may matter
_LONG_DOCUMENT: Final = 100_000  # characters, from which any page is read as a manual is
_STRONGEST: Final = 200
_SIZE_PER_WEIGHT: Final = 80
_HEAVIEST: Final = 6
_DOUBT_BIAS: Final = 290  # if nothing on the page is likely; not in a footer, or beside a story
_LARGEST_RECORD: Final = 12  # blocks


def label(survey: Survey, manual_chance: i64) -> Group:
    """Give each block its verdict, and return the region of the content."""
    outline = survey.outline
    candidates = outline.candidates
    if _has_no_furniture(survey):
        for candidate in candidates:
            candidate.verdict = verdicts.REGION
        outline.whole.kept_size = outline.whole.size
        return outline.whole
    doubt = _doubt(candidates)
    logits = _pooled_logits(survey, _DOUBT_BIAS * doubt * doubt // (CERTAIN * CERTAIN))
    _label_tree(outline, logits)
    likely_size = sum([each.size * each.chance for each in candidates if each.is_kept()])
    wholeness = max(manual_chance, min(likely_size // _LONG_DOCUMENT, CERTAIN))
    region = find_region(survey, 2 * wholeness > CERTAIN)
    manual_bias = _MANUAL_BIAS * wholeness * wholeness // (CERTAIN * CERTAIN)
    favour_region(survey, region, logits, _REGION_BIAS * doubt // CERTAIN, manual_bias)
    weigh_furniture(survey, region, logits, 2 * manual_chance > CERTAIN)
    _label_tree(outline, logits)
    for index in range(region.first, region.end):
        candidate = candidates[index]
        candidate.verdict = verdicts.REGION if candidate.is_kept() else verdicts.FURNITURE
    return region


def _has_no_furniture(survey: Survey) -> bool:
    """A fragment or an editor's export has no menu, nor anything else that a site would add."""
    if survey.census.in_furniture or survey.census.roles & roles.FORM:
        return False
    for index, candidate in enumerate(survey.outline.candidates):
        may_be_menu = not survey.is_fragment or index == 0 or is_link_bar(candidate)
        if (may_be_menu and candidate.is_linked()) or candidate.block.has_paging_link:
            return False
    return True


def _pooled_logits(survey: Survey, bias: i64) -> vec[i64]:
    """The same part of each of some repeated records gets the same logit: their mean."""
    outline = survey.outline
    candidates = outline.candidates
    count: i64 = len(candidates)
    logits = zeros(count)
    parts = Tallies(count)
    for index in range(count):
        candidate = candidates[index]
        logit = candidate.logit
        if not survey.is_beside_story(index) and not candidate.container.roles & roles.FOOTER:
            logit += bias
        logits[index] = min(max(logit, -_STRONGEST), i64(_STRONGEST))
        if is_in_record(survey, index):
            key = candidate.container.path << 1 | (1 if candidate.is_linked() else 0)
            parts.add(key, 0, logits[index])
    part: i64 = 0
    for index in range(count):
        if is_in_record(survey, index):
            kind = parts.kinds[part]
            logits[index] = parts.sums[kind] // parts.counts[kind]
            part += 1
    return logits


def _doubt(candidates: list[Candidate]) -> i64:
    """How unsure the model is of the page's likelier text. The more, the more is kept."""
    likely: i64 = 0
    doubly_likely: i64 = 0
    for candidate in candidates:
        likely += candidate.size * candidate.chance
        doubly_likely += candidate.size * candidate.chance * candidate.chance
    return CERTAIN - doubly_likely // (likely + 1)


def is_in_record(survey: Survey, index: i64) -> bool:
    """Whether a block's group is small, has a class, and is one of at least three like it."""
    home = survey.outline.homes[index]
    blocks = home.end - home.first
    if blocks > _LARGEST_RECORD or survey.home_paths.count_like(index) < 3 * blocks:
        return False
    container = home.container
    is_styled = container.is_classed() or container.name == tags.LI
    return is_styled and home.is_element() and survey.outline.candidates[index].size > 0


def _label_tree(outline: Outline, logits: vec[i64]) -> None:
    candidates, homes, groups = outline.candidates, outline.homes, outline.groups
    for group in groups:
        group.gain = group.kept_size = 0
    for index in range(i64(len(candidates))):
        homes[index].gain += _passed_up(_gain(candidates[index], logits[index]), homes[index])
    for group in groups:
        if group.parent is not None:
            group.parent.gain += _passed_up(group.gain, group.parent)
    outline.whole.is_kept = outline.whole.gain > _KEEP_COST
    for position in range(i64(len(groups)) - 2, -1, -1):
        group = groups[position]
        group.is_kept = _is_kept(group.gain, group.parent or group)
    for index in range(i64(len(candidates))):
        candidate, home = candidates[index], homes[index]
        is_kept = _is_kept(_gain(candidate, logits[index]), home)
        if candidate.size == 0 and candidate.container.furniture_depth > home.container.depth:
            is_kept = False
        candidate.verdict = verdicts.SCORE if is_kept else verdicts.OUTSIDE
        home.kept_size += candidate.size if is_kept else 0
    for group in groups:
        if group.parent is not None:
            group.parent.kept_size += group.kept_size


def _gain(candidate: Candidate, logit: i64) -> i64:
    """Pictures and rules have no words to be judged by, so they follow their group."""
    if candidate.size == 0:
        return 0
    weight = min(_SIZE_PER_WEIGHT + candidate.size, i64(_HEAVIEST * _SIZE_PER_WEIGHT))
    return logit * weight // _SIZE_PER_WEIGHT


def _passed_up(gain: i64, parent: Group) -> i64:
    """A child can cost its parent no more than it costs to give the child the other label."""
    if parent.is_unit:
        return min(max(gain, i64(-_UNIT_COST)), i64(_UNIT_COST))
    return min(max(gain, i64(-_DROP_COST)), i64(_KEEP_COST))


def _is_kept(gain: i64, parent: Group) -> bool:
    if parent.is_unit:
        return gain > (-_UNIT_COST if parent.is_kept else _UNIT_COST)
    return gain > (-_DROP_COST if parent.is_kept else _KEEP_COST)
