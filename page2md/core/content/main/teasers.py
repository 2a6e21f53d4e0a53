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

_FEWEST_TEASERS: Final = 20  # an article seldom has so many under it
_FEWEST_ALIKE: Final = 6
_LARGEST_TEASER: Final = 12  # blocks
_BYLINE_REACH: Final = 4
_LONGEST_INTRODUCTION: Final = 600
_SHORTEST_HEADING: Final = 8
_SHORTEST_LINK: Final = 20
_BESIDE_CONTENT: Final = roles.LANDMARKS | roles.COMMENTS


def keep_if_content(survey: Survey) -> None:
    """Keep each teaser's headline and blurb, if they are many and the page has little else."""
    candidates = survey.outline.candidates
    teasers = _find_teasers(survey)
    if len(teasers) < _FEWEST_TEASERS or _follow_a_story(survey, min([t.first for t in teasers])):
        return
    parts = {
        index
        for teaser in teasers
        for index in range(teaser.key, teaser.end)
        if index == teaser.key or candidates[index].prose > 0
    }
    rest = sum([_own_text(each) for index, each in enumerate(candidates) if index not in parts])
    if rest <= _LONGEST_INTRODUCTION and sum([candidates[n].size for n in parts]) > 2 * rest:
        for index in parts:
            if candidates[index].verdict <= verdicts.FURNITURE:
                candidates[index].verdict = verdicts.CARD


def _find_teasers(survey: Survey) -> list[Record]:
    """Those after the title. None are looked for after a text of some length."""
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
    teasers: list[Record] = []
    for headlines in by_path.values():
        if len({candidates[index].block.text for index in headlines}) >= _FEWEST_ALIKE:
            keys = Counter(headlines, len(candidates))
            teasers += [_teaser_around(survey.outline, index, keys) for index in headlines]
    return teasers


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
    """A heading that is a link or stands under a picture, or a long link that is in no list."""
    candidate = candidates[index]
    block, container = candidate.block, candidate.container
    if candidate.record or container.is_menu or container.roles & _BESIDE_CONTENT:
        return False
    if block.kind == HEADING:
        has_picture = index > 0 and candidates[index - 1].block.images > 0
        return candidate.size >= _SHORTEST_HEADING and (candidate.is_linked() or has_picture)
    is_one_link = block.links == 1 and candidate.link_share > 800 and block.frame is None
    return block.kind == PARAGRAPH and is_one_link and candidate.size >= _SHORTEST_LINK


def _own_text(candidate: Candidate) -> i64:
    """Its size if it is kept prose, code or a table."""
    if not candidate.is_kept():
        return 0
    return candidate.size if candidate.block.kind > HEADING else candidate.prose
