"""The numbers that describe a page and a block to the forests. Training uses this same code.

A *guess* rests on words and form alone, and *expected* is size times its chance. Most features are
shares, so that they hold for a page of any length and in any script. Each list of names is in the
order in which its method writes the values.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content import roles
from page2md.core.content.main.model import share
from page2md.core.content.main.outline import Group
from page2md.core.content.main.survey import Survey
from page2md.core.content.main.tallies import Tallies

_NONE: Final[i64] = -99_999  # of a neighbour, heading or title that is not there

_PAGE: Final = """
    page_expected page_guess page_prose focus_share core_share core_links core_size_share
    top_path_share code terms tables anchored_headings dates prices images paging_lines furniture
    mean_depth has_form has_article has_comments title_fit posts_share comments_share
    core_block_size core_far linked_headings with_code after_core
"""
_GROUP: Final = "guess_to_core prose_share links blocks block_size"
_TALLY: Final = "guess expected_share expected_to_top count"
_HOME: Final = "guess_to_core links best_focus size_with_title expected_around name parent_far"
_BLOCK: Final = """
    guess text_weight size link_share ending numbers kind name title_words summary_words record
    copies_before copies near far worst_weight landmarks clutter main_share article_share
    furniture_to_core classed_to_focus
"""
_PLACE: Final = """
    guess_before guess_after expected_before to_prose_core to_focus to_run to_title
    expected_since_title heading_text_weight heading_guess
"""
PAGE_FEATURES: Final = _PAGE.split()
BLOCK_FEATURES: Final = [
    *PAGE_FEATURES,
    *[f"home_{name}" for name in _HOME.split()],
    *[f"{group}_{name}" for group in ("parent", "branch") for name in _GROUP.split()],
    *[f"home_path_{name}" for name in _TALLY.split()],
    *_BLOCK.split(),
    *_PLACE.split(),
    *[f"path_{name}" for name in _TALLY.split()],
]
_WIDTH: Final[i64] = len(BLOCK_FEATURES)


def _distance(index: i64, group: Group) -> i64:
    """How many blocks before or after the group a block stands."""
    return min(index - group.first, i64(0)) + max(index + 1 - group.end, i64(0))


@final
class Features:
    """One row serves all blocks: the page's part is written once, a group's when it changes."""

    def __init__(self, survey: Survey) -> None:
        whole = survey.outline.whole
        self.width: i64 = 0
        self._row: Final = zeros(_WIDTH)
        self._survey: Final = survey
        self._whole: Final = whole
        self._core_guess: Final = share(survey.core.expected, survey.core.size)
        self._main_share: Final = share(survey.census.main_expected, whole.expected)
        self._article_share: Final = share(survey.census.article_expected, whole.expected)
        self._home: Group | None = None
        self._page_end: i64 = 0
        self._home_end: i64 = 0

    def describe_page(self) -> vec[i64]:
        """To be called first."""
        survey, whole, census = self._survey, self._whole, self._survey.census
        core, blocks = survey.core, whole.end
        self._put(whole.expected)
        self._put(share(whole.expected, whole.size))
        self._put(share(whole.prose, whole.size))
        self._put(share(survey.focus.focus, whole.expected))
        self._put(share(core.expected, whole.expected))
        self._put(share(core.link_size, core.size))
        self._put(share(core.size, whole.size))
        self._put(share(survey.paths.top_sum, whole.expected))
        self._put(share(census.code, blocks))
        self._put(share(census.terms, blocks))
        self._put(share(census.tables, blocks))
        self._put(share(census.anchored_headings, census.headings))
        self._put(share(census.dates, blocks))
        self._put(share(census.prices, blocks))
        self._put(share(census.images, blocks))
        self._put(census.paging_lines)
        self._put(share(census.in_furniture, blocks))
        self._put(census.depths // blocks)
        self._put(census.roles & roles.FORM)
        self._put(census.roles & roles.ARTICLE)
        self._put(census.roles & (roles.COMMENTS | roles.POST))
        self._put(survey.title_fit)
        self._put(share(survey.posts_expected, whole.expected))
        self._put(share(census.comments_expected, whole.expected))
        self._put(core.size // (core.end - core.first))
        self._put(core.container.far)
        self._put(share(census.linked_headings, blocks))
        self._put(share(census.with_code, core.end - core.first))
        self._put(whole.end - core.end)
        self._page_end = self.width
        return self._row

    def describe(self, index: i64) -> vec[i64]:
        home = self._survey.outline.homes[index]
        if home is not self._home:
            self._home = home
            self.width = self._page_end
            self._describe_home(home, index)
            self._home_end = self.width
        self.width = self._home_end
        self._describe_block(index)
        self._describe_place(index)
        self._describe_tally(self._survey.paths, index)
        return self._row

    def _describe_home(self, home: Group, index: i64) -> None:
        survey = self._survey
        parent, branch = home.parent or home, home.branch or home
        self._put(share(home.expected, home.size) - self._core_guess)
        self._put(share(home.link_size, home.size))
        self._put(share(home.best_focus, survey.focus.focus))
        self._put(share(home.size_with_title, survey.core.size))
        self._put(share(home.expected_around, self._whole.expected))
        self._put(home.container.name & 0xFF)
        self._put(parent.container.far)
        self._describe_group(parent)
        self._describe_group(branch)
        self._describe_tally(survey.home_paths, index)

    def _describe_group(self, group: Group) -> None:
        self._put(share(group.expected, group.size) - self._core_guess)
        self._put(share(group.prose, self._whole.prose))
        self._put(share(group.link_size, group.size))
        self._put(group.end - group.first)
        self._put(group.size // (group.end - group.first))

    def _describe_tally(self, tallies: Tallies, index: i64) -> None:
        kind = tallies.kinds[index]
        count, size, expected = tallies.counts[kind], tallies.sizes[kind], tallies.sums[kind]
        self._put(share(expected, size))
        self._put(share(expected, self._whole.expected))
        self._put(share(expected, tallies.top_sum))
        self._put(count)

    def _describe_block(self, index: i64) -> None:
        survey = self._survey
        candidate = survey.outline.candidates[index]
        block, container = candidate.block, candidate.container
        self._put(candidate.guess)
        self._put(candidate.text_weight)
        self._put(candidate.size)
        self._put(candidate.link_share)
        self._put(candidate.ending)
        self._put(candidate.numbers)
        self._put(block.kind)
        self._put(container.name & 0xFF)
        self._put(2 * candidate.title_words - candidate.words)
        self._put(2 * candidate.summary_words - candidate.words)
        self._put(candidate.record)
        self._put(survey.copies_before[index])
        self._put(survey.texts.count_like(index))
        self._put(container.near)
        self._put(container.far)
        self._put(container.worst_weight)
        self._put(container.roles & roles.LANDMARKS)
        self._put(container.roles & (roles.CLUTTER | roles.COMMENTS))
        self._put(self._main_share if container.roles & roles.MAIN else -self._main_share)
        self._put(self._article_share if container.roles & roles.ARTICLE else -self._article_share)
        focus_depth, furniture = survey.focus.container.depth, container.furniture_depth
        self._put(furniture - survey.core.container.depth if furniture else _NONE)
        self._put(container.classed_depth - focus_depth)

    def _describe_place(self, index: i64) -> None:
        survey = self._survey
        candidates, before = survey.outline.candidates, survey.expected_before
        count = self._whole.end
        self._put(candidates[index - 1].guess if index else _NONE)
        self._put(candidates[index + 1].guess if index + 1 < count else _NONE)
        self._put(share(before[index], self._whole.expected))
        self._put(_distance(index, survey.prose_core))
        self._put(_distance(index, survey.focus))
        self._put(min(index - survey.run_first, i64(0)) + max(index - survey.run_last, i64(0)))
        title = survey.title
        self._put(index - title if title >= 0 else _NONE)
        self._put(before[index] - before[title] if title >= 0 else _NONE)
        heading = survey.headings[index]
        self._put(candidates[heading].text_weight if heading >= 0 else _NONE)
        self._put(candidates[heading].guess if heading >= 0 else _NONE)

    def _put(self, value: i64) -> None:
        self._row[self.width] = value
        self.width += 1
