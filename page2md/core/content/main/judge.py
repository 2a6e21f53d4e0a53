"""Gives a window's blocks their verdicts, one decision after another."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import FALLBACKS
from page2md.core.content.main import comments, copies, leftovers, teasers, titles, units
from page2md.core.content.main.containers import Container
from page2md.core.content.main.labelling import label
from page2md.core.content.main.model import CERTAIN, Model
from page2md.core.content.main.offers import settle_offers
from page2md.core.content.main.records import Record
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.thread_writer import ThreadWriter
from page2md.core.content.main.threads import forum_signs, is_plainly_thread, is_thread

# What a page's posts are.
_UNKNOWN: Final = 0
_THREAD: Final = 1
_COMMENTS: Final = 2

_AROUND_DOCUMENT: Final = roles.NAVIGATION | roles.FOOTER | roles.BANNER | roles.COMMENTS
_NOT_PLAIN: Final = roles.CONSENT | roles.COMMENTS


@final
class Judge:
    """One object serves a page's windows in turn."""

    def __init__(self, model: Model, wants_comments: bool) -> None:
        self._model: Final = model
        self._wants_comments: Final = wants_comments
        self._threads: Final = ThreadWriter()
        self._posts: i64 = _UNKNOWN
        self._is_first = True
        self._manual_chance: i64 = 0  # the highest of any window so far
        self._region: Container | None = None  # of a document that is longer than a window

    def is_in_document(self) -> bool:
        return self._region is not None

    def continues_document(self, container: Container) -> bool:
        """Whether a block is plainly part of a long document, so that it need not wait."""
        region = self._region
        if region is None or container.furniture_depth > region.depth:
            return False
        is_plain = not container.regions & FALLBACKS and not container.roles & _NOT_PLAIN
        return is_plain and container.is_inside(region)

    def decide(self, survey: Survey, manual_chance: i64, is_last: bool, source: str) -> None:
        """`source` is the page's title and address."""
        outline = survey.outline
        if is_plainly_thread(survey):
            manual_chance = 0  # its code and its bare layout can look like a manual's
        manual_chance = self._manual_chance = max(manual_chance, self._manual_chance)
        is_manual = 2 * manual_chance > CERTAIN
        region = label(survey, manual_chance)
        if self._region is not None:
            for candidate in outline.candidates:
                if self.continues_document(candidate.container):
                    candidate.verdict = verdicts.REGION
                elif candidate.container.roles & ~self._region.roles & _AROUND_DOCUMENT:
                    candidate.verdict = verdicts.OUTSIDE
        is_product = not is_manual and settle_offers(survey, self._is_first)
        if not is_manual:
            self._settle_posts(survey, is_product, source)
        if survey.census.roles & roles.RECIPE:
            units.keep_ingredients(outline, region)
        is_page_of_text = not is_manual and self._posts != _THREAD
        if survey.title >= 0 and self._is_first:
            if is_page_of_text:
                titles.drop_next_stories(survey)
                titles.keep_header(survey)
                titles.keep_summary(survey)
            titles.keep_title(survey)
        if is_page_of_text and self._is_first and is_last:
            if self._posts == _UNKNOWN and not is_product:
                teasers.keep_if_content(survey)
            copies.drop_repetitions(survey)
            copies.drop_second_layout(survey)
        units.join_units(survey, region)
        leftovers.drop_strays(survey)
        self._is_first = False
        is_document = self._posts == _UNKNOWN and not survey.listings
        if not is_last and is_document and 2 * region.kept_size > outline.whole.size:
            self._remember(region.container)

    def _remember(self, region: Container) -> None:
        is_new = self._region is None or not region.is_inside(self._region)
        if is_new and not region.roles & roles.LANDMARKS:
            self._region = region

    def _settle_posts(self, survey: Survey, is_product: bool, source: str) -> None:
        is_beginning = self._posts == _UNKNOWN and len(survey.posts) > 0
        if is_beginning:
            self._begin_posts(survey, is_product, source)
        elif self._is_first and survey.title >= 0 and not is_product and forum_signs(source):
            self._threads.write_opening(survey, survey.outline.whole.end)  # nobody has replied
        posts = survey.posts
        if self._posts == _UNKNOWN or not posts:
            return
        if self._posts == _THREAD:
            self._threads.write(survey, posts)
        elif self._wants_comments and (posts[0].first > survey.title or not is_beginning):
            self._threads.write(survey, posts)
            if is_beginning:
                comments.head_comments(survey)
        else:
            comments.drop_comments(survey)

    def _begin_posts(self, survey: Survey, is_product: bool, source: str) -> None:
        if is_thread(survey, self._model, is_product, source):
            self._posts = _THREAD
            if len(survey.posts) > 1 and _is_site_header(survey, survey.posts[0]):
                del survey.posts[0]
            if survey.title >= 0:
                titles.drop_notices(survey)
            self._threads.write_opening(survey, survey.posts[0].first)
        else:
            survey.posts = comments.after_the_article(survey)
            if survey.posts and comments.are_comments(survey):
                self._posts = _COMMENTS


def _is_site_header(survey: Survey, post: Record) -> bool:
    """Its `Sign in` can pass for a member's name."""
    blocks = survey.outline.candidates[post.first : post.end]
    return post.end <= survey.title and not any(each.is_kept() for each in blocks)
