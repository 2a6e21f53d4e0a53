"""Whether a page's posts are its content, as a thread's are."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles
from page2md.core.content.main import comments
from page2md.core.content.main.model import Model
from page2md.core.content.main.outcomes import describe_posts, kept_beside_posts
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.words import HAS_CLOCK

_THREAD_LOGIT: Final = -40  # to lose a thread is worse than to keep some comments
_SURE_THREAD_LOGIT: Final = 150  # needed where the posts look like reviews, comments or teasers
_SHORTEST_ARTICLE: Final = 200
_LONGEST_OPENING: Final = 1000  # a longer text over what is marked as comments is an article
_FORUM_BIAS: Final = 160  # for each sign of a forum in the title or the address
_MOST_FORUM_SIGNS: Final = 2
_FORUM: Final = re.compile(
    r"f[oó]rum|foro\b|форум|论坛|掲示板|bbs|community\."
    r"|/(?:t|r|threads?|topic|questions?|boards)/|/topics/(?=\d)"
)
_SCORE_REACH: Final = 3  # blocks


def is_thread(survey: Survey, model: Model, is_product: bool, source: str) -> bool:
    """It is one also where there is no article for the posts to be comments on."""
    posts = survey.posts
    signs = i64(_MOST_FORUM_SIGNS) if _is_voted_on(survey) else forum_signs(source)
    logit = model.thread.logit(describe_posts(survey)) + _FORUM_BIAS * signs
    replies = survey.posts_expected - max([post.expected for post in posts])
    are_dated = 2 * survey.census.dates >= len(posts)
    are_content = are_dated and 3 * replies > survey.outline.whole.expected
    around = survey.outline.candidates[posts[-1].key].container.roles
    beside = kept_beside_posts(survey)
    are_under_article = around & roles.COMMENTS != 0 and beside > _LONGEST_OPENING
    is_plausible = not are_under_article and (are_content or around & roles.POST != 0)
    if is_product or comments.are_announced(survey) or not (signs > 0 or is_plausible):
        return logit > _SURE_THREAD_LOGIT
    has_no_article = beside < _SHORTEST_ARTICLE and len(posts) > 2
    return logit > _THREAD_LOGIT or (are_content and has_no_article)


def is_plainly_thread(survey: Survey) -> bool:
    """Whether posts hold most of the text, and each has a time of day."""
    candidates, posts = survey.outline.candidates, survey.posts
    if len(posts) < 2 or 4 * survey.posts_expected < 3 * survey.outline.whole.expected:
        return False
    return all(any(e.numbers & HAS_CLOCK for e in candidates[p.first : p.end]) for p in posts)


def forum_signs(source: str) -> i64:
    """`source` is the page's title and address."""
    return min(len(set(_FORUM.findall(source.lower()))), _MOST_FORUM_SIGNS)


def _is_voted_on(survey: Survey) -> bool:
    """Whether a score stands before the title, as on boards where members submit the topics."""
    for index in range(max(survey.title - _SCORE_REACH, i64(0)), survey.title):
        candidate = survey.outline.candidates[index]
        if candidate.container.nearby_roles & roles.VOTES and candidate.block.text.isdigit():
            return True
    return False
