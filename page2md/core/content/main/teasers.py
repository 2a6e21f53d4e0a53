"""A page whose content is its teasers, as that of a front page or a category is."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.outline import Outline
from page2md.core.content.main.records import Counter, Record, widest_with_same
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_DATE
from page2md.core.markdown.blocks import HEADING, PARAGRAPH

_MANY_TEASERS: Final = 20  # an article seldom has so many under it
_FEWEST_ALIKE: Final = 6
_LARGEST_TEASER: Final = 12  # blocks
_TITLE_REACH: Final = 40
_PICTURE_REACH: Final = 4
_BYLINE_REACH: Final = 4
_LONGEST_INTRODUCTION: Final = 600
_SHORTEST_HEADING: Final = 8
_SHORTEST_LINK: Final = 20
_BESIDE_CONTENT: Final = roles.LANDMARKS | roles.COMMENTS


def keep_if_content(survey: Survey) -> None:
    """Keep each teaser's headline and blurb, if the page has little else or many are kept."""
    runs = _find_runs(survey)
    teasers = [teaser for run in runs for teaser in run]
    if not teasers or _follow_a_story(survey, min([teaser.first for teaser in teasers])):
        return
    candidates = survey.outline.candidates
    are_page = _are_the_page(survey, teasers)
    for run in runs:
        if are_page or (survey.story is None and _are_many_kept(candidates, run)):
            for index in _parts_of(candidates, run):
                if candidates[index].verdict <= verdicts.FURNITURE:
                    candidates[index].verdict = verdicts.CARD


def _are_many_kept(candidates: list[Candidate], run: list[Record]) -> bool:
    kept = [t for t in run if any(candidates[n].is_kept() for n in _parts_of(candidates, [t]))]
    return 3 * len(kept) >= len(run)


def _are_the_page(survey: Survey, teasers: list[Record]) -> bool:
    """A few must follow the title closely, with no more than a line of introduction."""
    candidates = survey.outline.candidates
    longest = _LONGEST_INTRODUCTION
    if len(teasers) < _MANY_TEASERS:
        distance = min([teaser.first for teaser in teasers]) - survey.title
        if survey.story is not None or distance > _TITLE_REACH:
            return False
        longest //= 2
    parts = _parts_of(candidates, teasers)
    rest = sum([_own_text(each) for index, each in enumerate(candidates) if index not in parts])
    return rest <= longest and sum([candidates[index].size for index in parts]) > 2 * rest


def _parts_of(candidates: list[Candidate], teasers: list[Record]) -> set[int]:
    """Their headlines and blurbs."""
    return {
        index
        for teaser in teasers
        for index in range(teaser.key, teaser.end)
        if index == teaser.key or candidates[index].prose > 0
    }


def _find_runs(survey: Survey) -> list[list[Record]]:
    """Teasers that are alike, after the title. None are looked for after a text of some length."""
    candidates = survey.outline.candidates
    by_path: dict[int, list[int]] = {}
    introduction: i64 = 0
    for index in range(survey.title + 1, i64(len(candidates))):
        if _is_headline(candidates, index):
            by_path.setdefault(survey.paths.kinds[index], []).append(index)
        elif len(by_path) == 0:
            introduction += _own_text(candidates[index])
            if introduction > _LONGEST_INTRODUCTION:
                return []
    runs: list[list[Record]] = []
    for headlines in by_path.values():
        if len({candidates[index].block.text for index in headlines}) >= _FEWEST_ALIKE:
            keys = Counter(headlines, len(candidates))
            runs.append([_teaser_around(survey.outline, index, keys) for index in headlines])
    return runs


def _follow_a_story(survey: Survey, first: i64) -> bool:
    """However short, a story has a date under its title, or an `article` of its own."""
    candidates, title = survey.outline.candidates, survey.title
    if not 0 <= title < first:
        return False
    if candidates[title].container.roles & ~candidates[first].container.roles & roles.ARTICLE:
        return True
    byline = candidates[title + 1 : min(title + 1 + _BYLINE_REACH, first)]
    return any(each.numbers & HAS_DATE for each in byline)


def _teaser_around(outline: Outline, headline: i64, keys: Counter) -> Record:
    group = widest_with_same(outline.homes[headline], keys)
    is_own = keys.inside(group) == 1 and group.end - group.first <= _LARGEST_TEASER
    return Record(headline, group if is_own else None)


def _is_headline(candidates: list[Candidate], index: i64) -> bool:
    """A heading that is a link or has a picture; in no list, a link that is long or has one."""
    candidate = candidates[index]
    block, container = candidate.block, candidate.container
    if candidate.record or container.is_menu or container.roles & _BESIDE_CONTENT:
        return False
    if block.kind == HEADING:
        beside = candidates[max(index - 1, i64(0)) : index + _PICTURE_REACH]
        has_picture = any(each.block.images for each in beside)
        return candidate.size >= _SHORTEST_HEADING and (candidate.is_linked() or has_picture)
    is_one_link = block.links == 1 and candidate.link_share > 800 and block.frame is None
    if block.kind != PARAGRAPH or not is_one_link:
        return False
    is_under_picture = index > 0 and candidates[index - 1].block.images > 0
    return candidate.size >= _SHORTEST_LINK or is_under_picture


def _own_text(candidate: Candidate) -> i64:
    """Its size if it is kept prose, code or a table."""
    if not candidate.is_kept():
        return 0
    return candidate.size if candidate.block.kind > HEADING else candidate.prose
