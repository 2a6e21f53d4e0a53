"""Features of a page whose blocks are labelled: are its posts a thread, and did it go well?"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.content import roles
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.model import CERTAIN, share
from page2md.core.content.main.posts import is_speech, signing_strength
from page2md.core.content.main.records import POST, Record
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_CLOCK
from page2md.core.conventions.class_words import ClassScanner

_QUALITY: Final = """
    expected_f1 kept_chance kept_size kept_share kept_links kept_prose kept_block_size lost_prose
    doubtful_size runs title_fit core_share posts prices page_size
"""
QUALITY_FEATURES: Final = _QUALITY.split()


_THREAD: Final = """
    posts first_chance later_chance longest_share posts_share kept_elsewhere prose_before
    blocks_before blocks_each key_far key_linked key_clock in_comments in_furniture page_far prices
    has_article_elsewhere holds_title has_votes title_signing
"""
THREAD_FEATURES: Final = _THREAD.split()
_LONGEST_SPEECH: Final = 200  # one long paragraph must not outvote the others
_TITLE_REACH: Final = 4  # blocks


def kept_beside_posts(survey: Survey) -> i64:
    size: i64 = 0
    for candidate in survey.outline.candidates:
        size += candidate.size if candidate.is_kept() and candidate.record != POST else 0
    return size


def describe_posts(survey: Survey) -> vec[i64]:
    candidates, posts, whole = survey.outline.candidates, survey.posts, survey.outline.whole
    chances = [_chance_of_speech(candidates, post) for post in posts]
    blocks: i64 = sum([post.end - post.first for post in posts])
    key, start = candidates[posts[0].key], posts[0].first
    title = min(max(survey.title, i64(0)), start)
    scanner = ClassScanner()
    by_title = candidates[max(title - _TITLE_REACH, i64(0)) : min(title + _TITLE_REACH, start)]
    return vec[i64](
        [
            len(posts),
            chances[0],
            sum(chances[1:]) // max(len(posts) - 1, 1),
            share(max([post.expected for post in posts]), survey.posts_expected),
            share(survey.posts_expected, whole.expected),
            kept_beside_posts(survey),
            survey.prose_before[start] - survey.prose_before[title],
            start - survey.title,
            blocks // len(posts),
            key.container.far,
            key.link_share,
            key.numbers & HAS_CLOCK,
            key.container.roles & roles.COMMENTS,
            key.container.roles & (roles.LANDMARKS | roles.CLUTTER),
            survey.core.container.far,
            survey.census.prices,
            candidates[title].container.roles & ~key.container.roles & roles.ARTICLE,
            1 if start <= survey.title else 0,
            survey.census.roles & roles.VOTES,
            max([signing_strength(each, scanner) for each in by_title], default=0),
        ]
    )


def _chance_of_speech(candidates: list[Candidate], post: Record) -> int:
    size: i64 = 0
    likely: i64 = 0
    for candidate in candidates[post.first : post.end]:
        if is_speech(candidate):
            weight = min(candidate.size, i64(_LONGEST_SPEECH))
            size += weight
            likely += weight * candidate.chance
    return likely // (size + 1)


def describe_outcome(survey: Survey) -> vec[i64]:
    whole = survey.outline.whole
    kept: i64 = 0
    blocks: i64 = 0
    links: i64 = 0
    prose: i64 = 0
    likely: i64 = 0  # sizes times chances
    likely_kept: i64 = 0
    doubtful: i64 = 0
    runs: i64 = 0
    was_kept = False
    for candidate in survey.outline.candidates:
        size, chance = candidate.size, candidate.chance
        if size == 0:
            continue
        likely += size * chance
        doubtful += size * min(chance, CERTAIN - chance)
        if candidate.is_kept():
            kept += size
            blocks += 1
            links += size * candidate.link_share
            prose += candidate.prose
            likely_kept += size * chance
            runs += 0 if was_kept else 1
        was_kept = candidate.is_kept()
    return vec[i64](
        [
            share(2 * likely_kept, likely + kept * CERTAIN),
            likely_kept // (kept + 1),
            kept,
            share(kept, whole.size),
            links // (kept + 1),
            share(prose, kept),
            kept // (blocks + 1),
            share(whole.prose - prose, whole.prose),
            doubtful // (kept + 1),
            runs,
            survey.title_fit,
            share(survey.core.expected, whole.expected),
            len(survey.posts),
            survey.census.prices,
            whole.size,
        ]
    )
