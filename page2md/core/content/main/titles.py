"""Keeps one story with its title once, and with what belongs to that title."""

from typing import Final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import is_h1
from page2md.core.content.main.candidates import SENTENCE, Candidate
from page2md.core.content.main.survey import Survey
from page2md.core.html import tags

_TITLE_REACH: Final = 24  # blocks to the text from an `h1` that is unlike the page's title
_SUMMARY_REACH: Final = 4  # blocks
_SUMMARY_OPENING: Final = 40  # bytes


def keep_title(survey: Survey) -> None:
    """Keep it once: many pages have one copy for wide screens and one for narrow."""
    candidates = survey.outline.candidates
    title = candidates[survey.title]
    is_logo = title.container.roles & roles.LANDMARKS != 0 and title.link_share > 0
    if is_logo or not is_h1(title.block) or survey.outline.whole.kept_size == 0:
        return
    is_unlike = title.title_words == 0 and not survey.is_fragment and not title.is_kept()
    following = candidates[survey.title : survey.title + _TITLE_REACH]
    if is_unlike and not any(each.is_kept() for each in following):
        return
    home = survey.outline.homes[survey.title]
    is_over_menu = title.container.furniture_depth > 0 and 2 * home.link_size > home.size
    if is_over_menu and any(_is_other_h1(each, title) for each in candidates):
        title.verdict = verdicts.OUTSIDE  # it is the site's name
        return
    for candidate in candidates:
        if is_h1(candidate.block) and candidate.block.text == title.block.text:
            candidate.verdict = verdicts.TITLE if candidate is title else verdicts.COPY


def _is_other_h1(candidate: Candidate, title: Candidate) -> bool:
    is_other = is_h1(candidate.block) and candidate.block.text != title.block.text
    return is_other and candidate.is_kept()


def keep_header(survey: Survey) -> None:
    """The summary and the picture in an article's own `header` belong to its title."""
    candidates = survey.outline.candidates
    header = survey.outline.homes[survey.title]
    if header.container.name != tags.HEADER or header.container.roles & roles.LANDMARKS:
        return
    for index in range(survey.title + 1, header.end):
        candidate = candidates[index]
        container = candidate.container
        is_summary = index == survey.title + 1 and candidate.ending == SENTENCE
        is_wanted = (is_summary and not candidate.link_share) or container.roles & roles.FIGURE != 0
        if is_wanted and container.furniture_depth < header.container.depth:
            candidate.verdict = verdicts.UNIT


def keep_summary(survey: Survey) -> None:
    """Keep the paragraph under the title that the page gives as its description.

    Some sites cut that from the opening of the text, which then has it already.
    """
    candidates = survey.outline.candidates
    for candidate in candidates[survey.title + 1 : survey.title + 1 + _SUMMARY_REACH]:
        is_summary = candidate.prose > 0 and 4 * candidate.summary_words >= 3 * candidate.words
        if is_summary and candidate.verdict <= verdicts.FURNITURE:
            opening = candidate.block.text[:_SUMMARY_OPENING]
            kept = [each.block.text for each in candidates if each.is_kept()]
            if not any(text.startswith(opening) for text in kept):
                candidate.verdict = verdicts.UNIT


def drop_next_stories(survey: Survey) -> None:
    """An article with an `h1` of its own, set like the page's and after it, is another story."""
    outline = survey.outline
    candidates = outline.candidates
    title = candidates[survey.title]
    if not is_h1(title.block) or 2 * title.title_words <= title.words:
        return
    done = survey.title + 1
    for index in range(done, i64(len(candidates))):
        other = candidates[index]
        is_twin = is_h1(other.block) and other.container.shape == title.container.shape
        if index < done or not is_twin or other.fingerprint == title.fingerprint:
            continue
        story = outline.homes[index]
        is_article = story.container.own_roles & roles.ARTICLE != 0
        while story.parent is not None and not story.parent.holds(survey.title):
            story = story.parent
            is_article = is_article or story.container.own_roles & roles.ARTICLE != 0
        if is_article and not story.holds(survey.title):
            done = story.end
            for position in range(story.first, story.end):
                candidates[position].verdict = verdicts.NEXT_STORY


def drop_notices(survey: Survey) -> None:
    """What a board sets above a thread's title, such as a welcome, is no part of the thread."""
    candidates = survey.outline.candidates
    title = candidates[survey.title]
    if 2 * title.title_words > title.words and survey.posts and survey.title < survey.posts[0].end:
        for candidate in candidates[: min(survey.title, survey.posts[0].first)]:
            if candidate.verdict == verdicts.REGION or candidate.verdict == verdicts.SCORE:
                candidate.verdict = verdicts.OUTSIDE
