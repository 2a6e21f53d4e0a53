"""Gives a window's blocks their verdicts, one decision after another."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.content import roles, verdicts
from page2md.core.content.chooser import FALLBACKS
from page2md.core.content.main import cards, comments, units
from page2md.core.content.main.containers import Container
from page2md.core.content.main.labelling import label
from page2md.core.content.main.model import CERTAIN, Model
from page2md.core.content.main.outcomes import describe_posts, kept_beside_posts
from page2md.core.content.main.records import Record
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.thread_writer import ThreadWriter

# What a page's posts are.
_UNKNOWN: Final = 0
_THREAD: Final = 1
_COMMENTS: Final = 2

_THREAD_LOGIT: Final = -40  # to lose a thread is worse than to keep some comments
_SURE_THREAD_LOGIT: Final = 150  # needed where the posts look like reviews, comments or teasers
_SHORTEST_ARTICLE: Final = 200
_FORUM_BIAS: Final = 160  # for each sign of a forum in the title or the address
_MOST_FORUM_SIGNS: Final = 2
_FORUM: Final = re.compile(
    r"f[oó]rum|foro\b|форум|论坛|掲示板|bbs|community\."
    r"|/(?:t|r|threads?|topic|questions?|boards)/|/topics/(?=\d)"
)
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
        manual_chance = self._manual_chance = max(manual_chance, self._manual_chance)
        is_manual = 2 * manual_chance > CERTAIN
        region = label(survey, manual_chance)
        if self._region is not None:
            for candidate in outline.candidates:
                if self.continues_document(candidate.container):
                    candidate.verdict = verdicts.REGION
                elif candidate.container.roles & ~self._region.roles & _AROUND_DOCUMENT:
                    candidate.verdict = verdicts.OUTSIDE
        if not is_manual:
            self._settle_posts(survey, self._settle_offers(survey), source)
        if survey.census.roles & roles.RECIPE:
            units.keep_ingredients(outline, region)
        if survey.title >= 0 and self._is_first:
            if not is_manual and self._posts != _THREAD:
                units.drop_next_stories(survey)
                units.keep_header(survey)
            units.keep_title(survey)
        if not is_manual and self._posts != _THREAD and self._is_first and is_last:
            units.drop_second_layout(survey)
        units.join_units(survey, region)
        units.drop_strays(survey)
        self._is_first = False
        is_document = self._posts == _UNKNOWN and not survey.listings
        if not is_last and is_document and 2 * region.kept_size > outline.whole.size:
            self._remember(region.container)

    def _remember(self, region: Container) -> None:
        is_new = self._region is None or not region.is_inside(self._region)
        if is_new and not region.roles & roles.LANDMARKS:
            self._region = region

    def _settle_offers(self, survey: Survey) -> bool:
        """Return whether the page sells one product."""
        outline, listings = survey.outline, survey.listings
        price: i64 = -1
        if survey.census.prices and survey.title >= 0 and self._is_first:
            price = cards.find_product_price(outline, survey.title)
        if price >= 0:
            cards.keep_price(outline.candidates, price)
        is_product = price >= 0 and outline.candidates[price].record == 0
        for listing in listings:
            is_wanted = listing is listings[0] and cards.is_catalogue(
                outline, listing, survey.title, is_product
            )
            cards.settle_listing(outline.candidates, listing, is_wanted)
        return is_product

    def _settle_posts(self, survey: Survey, is_product: bool, source: str) -> None:
        is_beginning = self._posts == _UNKNOWN and len(survey.posts) > 0
        if is_beginning:
            self._begin_posts(survey, is_product, source)
        elif self._is_first and survey.title >= 0 and not is_product and _forum_signs(source):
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
        if self._is_thread(survey, is_product, source):
            self._posts = _THREAD
            if len(survey.posts) > 1 and _is_site_header(survey, survey.posts[0]):
                del survey.posts[0]
            if survey.title >= 0:
                units.drop_notices(survey)
            self._threads.write_opening(survey, survey.posts[0].first)
        else:
            survey.posts = comments.after_the_article(survey)
            if survey.posts and comments.are_comments(survey):
                self._posts = _COMMENTS

    def _is_thread(self, survey: Survey, is_product: bool, source: str) -> bool:
        """It is one also where there is no article for the posts to be comments on."""
        signs = _forum_signs(source) + (1 if _is_voted_on(survey) else 0)
        logit = self._model.thread.logit(describe_posts(survey)) + _FORUM_BIAS * signs
        posts = survey.posts
        replies = survey.posts_expected - max([post.expected for post in posts])
        are_dated = 2 * survey.census.dates >= len(posts)
        are_content = are_dated and 3 * replies > survey.outline.whole.expected
        is_marked = survey.outline.candidates[posts[-1].key].container.roles & roles.POST != 0
        if is_product or comments.are_announced(survey) or not (signs or are_content or is_marked):
            return logit > _SURE_THREAD_LOGIT
        has_article = kept_beside_posts(survey) >= _SHORTEST_ARTICLE
        return logit > _THREAD_LOGIT or (are_content and not has_article and len(posts) > 2)


def _forum_signs(source: str) -> i64:
    return min(len(set(_FORUM.findall(source.lower()))), _MOST_FORUM_SIGNS)


def _is_voted_on(survey: Survey) -> bool:
    """Whether a score stands before the title, as on boards where members submit the topics."""
    for each in survey.outline.candidates[
        max(survey.title - 3, i64(0)) : max(survey.title, i64(0))
    ]:
        if each.container.nearby_roles & roles.VOTES and each.block.text.isdigit():
            return True
    return False


def _is_site_header(survey: Survey, post: Record) -> bool:
    """Its `Sign in` can pass for a member's name."""
    blocks = survey.outline.candidates[post.first : post.end]
    return post.end <= survey.title and not any(each.is_kept() for each in blocks)
