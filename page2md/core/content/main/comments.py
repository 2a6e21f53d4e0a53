"""Readers' comments: the posts of a page that is not a thread."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import text_of
from page2md.core.content.main.posts import AROUND_POSTS, links_to_profile
from page2md.core.content.main.records import Record
from page2md.core.content.main.survey import Survey
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.markdown.inline.text import heading_block

_LONG_COMMENT: Final = 600
_LONGEST_COMMENT: Final = 8000
_LONGEST_POSTSCRIPT: Final = 200
_HEADING_REACH: Final = 8  # blocks, such as a form, between the heading and the first comment
_HEADING: Final = re.compile(
    r"[ck]omm?ent|replies|responses|reacties|yorum|коммент|评论|評論|留言|コメント|댓글"
)


def after_the_article(survey: Survey) -> list[Record]:
    """An article is signed and dated too, and so can pass for one of the posts."""
    posts = survey.posts
    for number in range(len(posts) - 1, -1, -1):
        post = posts[number]
        kept = _kept_size(survey, post.first, post.end)
        is_large = kept * (4 if len(posts) <= 4 else 2) > survey.outline.whole.kept_size
        longest = _LONG_COMMENT if is_large else _LONGEST_COMMENT
        if post.first <= survey.title < post.end or kept > longest:
            return posts[number + 1 :]
    return posts


def are_comments(survey: Survey) -> bool:
    """Whether more than their shape says that readers wrote the posts, and not the author."""
    posts, candidates = survey.posts, survey.outline.candidates
    key = candidates[posts[len(posts) // 2].key]
    if key.container.roles & AROUND_POSTS or _own_heading(survey) >= 0:
        return True
    # The parts of a buying guide have links that look like signings, but the guide goes on.
    in_posts = sum([_kept_size(survey, post.first, post.end) for post in posts])
    goes_on = _kept_size(survey, posts[0].first, len(candidates)) - in_posts > _LONGEST_POSTSCRIPT
    is_marked = _follow_an_article(survey) or links_to_profile(key.block, ClassScanner())
    return is_marked and not goes_on


def are_announced(survey: Survey) -> bool:
    """Whether they follow the page's `article`, under a heading that calls them comments."""
    return _follow_an_article(survey) and _own_heading(survey) >= 0


def drop_comments(survey: Survey) -> None:
    candidates = survey.outline.candidates
    for post in survey.posts:
        for index in range(post.first, post.end):
            candidates[index].verdict = verdicts.COMMENT
    heading = _own_heading(survey)
    if heading >= 0:
        candidates[heading].verdict = verdicts.COMMENT


def head_comments(survey: Survey) -> None:
    """Set the comments under the page's own heading for them, or else under ours."""
    candidates = survey.outline.candidates
    heading = _own_heading(survey)
    if heading >= 0:
        candidates[heading].verdict = verdicts.UNIT
        return
    for candidate in candidates[survey.posts[0].first : survey.posts[-1].end]:
        if candidate.lead_in:
            candidate.lead_in = [heading_block("Comments", 2), *candidate.lead_in]
            return


def _follow_an_article(survey: Survey) -> bool:
    if survey.title < 0:
        return False
    candidates = survey.outline.candidates
    around_posts = candidates[survey.posts[0].key].container.roles
    return candidates[survey.title].container.roles & ~around_posts & roles.ARTICLE != 0


def _own_heading(survey: Survey) -> i64:
    first = survey.posts[0].first
    index = survey.headings[first]
    if index <= survey.title or first - index > _HEADING_REACH:
        return -1
    heading = survey.outline.candidates[index]
    is_named = heading.words < 6 and _HEADING.search(text_of(heading.block).lower()) is not None
    return index if is_named or heading.container.roles & roles.COMMENTS else i64(-1)


def _kept_size(survey: Survey, first: i64, end: i64) -> i64:
    return sum([each.size for each in survey.outline.candidates[first:end] if each.is_kept()])
