"""What can be said of a window as a whole: its title, its core, its records, and its likenesses."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import BACKTICK
from page2md.core.base.numbers import zeros
from page2md.core.base.spans import find_byte
from page2md.core.content import roles
from page2md.core.content.chooser import is_h1
from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.cards import find_listings
from page2md.core.content.main.outline import Group, Outline
from page2md.core.content.main.posts import find_posts
from page2md.core.content.main.stories import Story
from page2md.core.content.main.tallies import Tallies
from page2md.core.content.main.words import HAS_DATE, HAS_PRICE
from page2md.core.markdown.blocks import CODE, HEADING, TABLE, Block

_LONGEST_TITLE: Final = 200


@final
class Census:
    """How many blocks of each sort a window has."""

    def __init__(self) -> None:
        self.code: i64 = 0
        self.with_code: i64 = 0  # in their lines
        self.tables: i64 = 0
        self.terms: i64 = 0
        self.headings: i64 = 0
        self.anchored_headings: i64 = 0
        self.linked_headings: i64 = 0
        self.images: i64 = 0
        self.dates: i64 = 0
        self.prices: i64 = 0
        self.paging_lines: i64 = 0
        self.in_furniture: i64 = 0
        self.roles: i64 = 0  # all that occur
        self.depths: i64 = 0
        self.main_expected: i64 = 0
        self.article_expected: i64 = 0
        self.comments_expected: i64 = 0

    def count(self, candidate: Candidate) -> None:
        block, container = candidate.block, candidate.container
        if block.kind == HEADING:
            self.headings += 1
            self.anchored_headings += 1 if len(block.anchor) > 0 else 0
            self.linked_headings += 1 if candidate.is_linked() else 0
        self.images += block.images
        self.code += 1 if block.kind == CODE else 0
        self.with_code += 1 if _has_code_span(block) else 0
        self.tables += 1 if block.kind == TABLE else 0
        self.terms += 1 if block.keeps_with_next else 0
        self.paging_lines += 1 if block.has_paging_link else 0
        self.dates += 1 if candidate.numbers & HAS_DATE else 0
        self.prices += 1 if candidate.numbers & HAS_PRICE else 0
        self.in_furniture += 1 if container.furniture_depth else 0
        self.roles |= container.roles
        self.depths += container.depth
        if container.roles & roles.MAIN:
            self.main_expected += candidate.expected
        if container.roles & roles.ARTICLE:
            self.article_expected += candidate.expected
        if container.roles & roles.COMMENTS:
            self.comments_expected += candidate.expected


@final
class Survey:
    def __init__(self, outline: Outline, is_fragment: bool, base: bytes) -> None:
        count: i64 = len(outline.candidates)
        self.outline: Final = outline
        self.is_fragment: Final = is_fragment  # the page has no title
        self.base: Final = base  # the address that its links are resolved against, if known
        self.census: Final = Census()
        self.paths: Final = Tallies(count)  # blocks reached by the same names and classes
        self.home_paths: Final = Tallies(count)  # blocks whose groups are
        self.texts: Final = Tallies(count)
        self.copies_before: Final = zeros(count)
        self.expected_before: Final = zeros(count + 1)
        self.prose_before: Final = zeros(count + 1)
        self.headings: Final = zeros(count)  # the last before each block, or -1
        self.title: i64 = -1  # the block most like the page's title
        self.title_fit: i64 = 0
        self.run_first: i64 = count  # the span of the blocks on the path with the most content
        self.run_last: i64 = 0
        # Three opinions on which group is the content.
        self.core = outline.whole
        self.prose_core = outline.whole
        self.focus = outline.whole
        self.story: Story | None = None  # looked for once the blocks are scored
        self.posts = find_posts(outline)
        self.posts_expected: i64 = sum([post.expected for post in self.posts])
        self.listings = find_listings(outline)

    def is_beside_story(self, index: i64) -> bool:
        return self.story is not None and not self.story.element.holds(index)

    def is_after_story(self, index: i64) -> bool:
        return self.story is not None and index > self.story.last

    def complete(self) -> None:
        self._survey_blocks()
        for index in range(self.outline.whole.end):
            if self.paths.sums[self.paths.kinds[index]] == self.paths.top_sum:
                self.run_first, self.run_last = min(self.run_first, index), index
        groups = self.outline.groups
        for position in range(i64(len(groups)) - 1, -1, -1):
            self._survey_group(groups[position])

    def _survey_blocks(self) -> None:
        candidates = self.outline.candidates
        heading: i64 = -1
        for index in range(i64(len(candidates))):
            candidate = candidates[index]
            size, expected = candidate.size, candidate.expected
            self.census.count(candidate)
            self.paths.add(candidate.container.path, size, expected)
            self.home_paths.add(self.outline.homes[index].container.path, size, expected)
            self.copies_before[index] = self.texts.add(candidate.fingerprint, size, expected)
            self.expected_before[index + 1] = self.expected_before[index] + expected
            self.prose_before[index + 1] = self.prose_before[index] + candidate.prose
            self.headings[index] = heading
            if candidate.block.kind == HEADING:
                heading = index
            fit = _fit_as_title(candidate)
            is_clearer_copy = fit == self.title_fit > 0 and _is_clearer(
                candidate, candidates[self.title]
            )
            if fit > self.title_fit or is_clearer_copy:
                self.title_fit = fit
                self.title = index

    def _survey_group(self, group: Group) -> None:
        if _purity(group.expected, group) >= _purity(self.core.expected, self.core):
            self.core = group
        if _purity(group.prose, group) >= _purity(self.prose_core.prose, self.prose_core):
            self.prose_core = group
        if group.focus > self.focus.focus:
            self.focus = group
        parent = group.parent or group
        group.best_focus = max(group.focus, parent.best_focus)
        group.size_with_title = group.size if group.holds(self.title) else parent.size_with_title
        group.holds_most = 2 * group.expected >= self.outline.whole.expected
        group.expected_around = group.expected if group.holds_most else parent.expected_around
        if not parent.holds_most:
            group.branch = parent.branch or parent


def _purity(good_size: i64, group: Group) -> i64:
    """Three for each good character, less two for each other."""
    return 5 * good_size - 2 * group.size


def _has_code_span(block: Block) -> bool:
    end: i64 = len(block.markdown)
    return block.kind != CODE and find_byte(block.markdown, BACKTICK, 0, end) < end


def _is_clearer(title: Candidate, other: Candidate) -> bool:
    """A bar at the top of the window may repeat the title."""
    return title.container.furniture_depth == 0 and other.container.furniture_depth > 0


def _fit_as_title(candidate: Candidate) -> i64:
    block = candidate.block
    if candidate.size == 0 or block.kind > HEADING or block.chars > _LONGEST_TITLE:
        return 0
    fit: i64 = max(3 * candidate.title_words - candidate.words, i64(0))
    if is_h1(block):
        fit = 3 * fit + 16
    elif block.kind == HEADING:
        fit = 2 * fit
    elif candidate.title_words < candidate.words or candidate.words < 3:
        return 0
    may_be_logo = candidate.container.roles & roles.LANDMARKS != 0 or candidate.link_share > 0
    return fit // 2 if may_be_logo else fit
