"""The numbers that describe a block to the trees. Training uses this same code.

A *guess* is a chance from words and shape alone, and *mass* is size times guess. Most features
are shares, so that they hold for a page of any length and in any script.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.content.chooser import CLOSED_PANEL
from page2md.core.content.main import marks
from page2md.core.content.main.model import CERTAIN
from page2md.core.content.main.outline import Group
from page2md.core.content.main.survey import Kinds, Survey

_MOST_FEATURES: Final = 96
_NONE: Final[i64] = -99_999  # of a neighbour, heading or title that is not there


def _share(part: i64, whole: i64) -> i64:
    return part * CERTAIN // (whole + 1)


def _distance(index: i64, group: Group) -> i64:
    """How many blocks before or after the group a block stands."""
    return min(index - group.first, i64(0)) + max(index + 1 - group.end, i64(0))


@final
class Features:
    """One row serves all blocks: the page's part is written once, a group's when it changes."""

    def __init__(self, survey: Survey) -> None:
        self.row: Final = vec[i64]([0] * _MOST_FEATURES)
        self.width: i64 = 0
        self._survey: Final = survey
        self._whole: Final = survey.outline.whole
        self._core_guess: Final = _share(survey.core.mass, survey.core.size)
        self._main_share: Final = _share(survey.main_mass, self._whole.mass)
        self._article_share: Final = _share(survey.article_mass, self._whole.mass)
        self._home: Group | None = None
        self._page_end: i64 = 0
        self._home_end: i64 = 0

    def describe(self, index: i64) -> vec[i64]:
        home = self._survey.outline.homes[index]
        if home is not self._home:
            if self._home is None:
                self._describe_page()
                self._page_end = self.width
            self._home = home
            self.width = self._page_end
            self._describe_home(home, index)
            self._home_end = self.width
        self.width = self._home_end
        self._describe_block(index)
        self._describe_place(index)
        self._describe_kind(self._survey.paths, index)
        return self.row

    def _describe_page(self) -> None:
        survey, whole = self._survey, self._whole
        self._put(whole.mass)
        self._put(_share(whole.mass, whole.size))
        self._put(_share(whole.prose, whole.size))
        self._put(_share(survey.best.merit, whole.mass))
        self._put(_share(survey.core.mass, whole.mass))
        self._put(_share(survey.core.link_size, survey.core.size))
        self._put(_share(survey.paths.top_mass, whole.mass))

    def _describe_home(self, home: Group, index: i64) -> None:
        survey = self._survey
        self._put(_share(home.best_merit, survey.best.merit))
        self._put(_share(home.merit, survey.best.merit))
        self._put(_share(home.title_kin, survey.core.size))
        self._put(_share(home.trunk_mass, self._whole.mass))
        self._describe_group(home)
        self._describe_group(home.parent or home)
        branch = home.branch or home
        self._describe_group(branch)
        self._put(_share(branch.images, branch.end - branch.first))
        self._describe_kind(survey.cards, index)

    def _describe_group(self, group: Group) -> None:
        guess = _share(group.mass, group.size)
        self._put(guess)
        self._put(_share(guess, self._core_guess))
        self._put(_share(group.mass, self._whole.mass))
        self._put(_share(group.prose, self._whole.prose))
        self._put(_share(group.link_size, group.size))
        self._put(group.end - group.first)
        self._put(group.size // (group.end - group.first))

    def _describe_kind(self, kinds: Kinds, index: i64) -> None:
        kind = kinds.of_block[index]
        count, size, mass = kinds.counts[kind], kinds.sizes[kind], kinds.masses[kind]
        guess = _share(mass, size)
        self._put(guess)
        self._put(_share(guess, self._core_guess))
        self._put(_share(mass, self._whole.mass))
        self._put(_share(mass, kinds.top_mass))
        self._put(count)
        self._put(size // count)

    def _describe_block(self, index: i64) -> None:
        survey = self._survey
        candidate = survey.outline.candidates[index]
        block, container = candidate.block, candidate.container
        self._put(candidate.logit)
        self._put(candidate.text_weight)
        self._put(candidate.size)
        self._put(candidate.link_share)
        self._put(candidate.ending)
        self._put(block.kind)
        self._put(block.level)
        self._put(i64(0) if block.frame is None else block.frame.kind + 1)
        self._put(survey.copies_before[index])
        self._put(survey.texts.counts[survey.texts.of_block[index]])
        self._put(container.near)
        self._put(container.far)
        self._put(container.worst_weight)
        self._put(container.regions & CLOSED_PANEL)
        self._put(container.marks & marks.LANDMARKS)
        self._put(container.marks & (marks.CLUTTER | marks.COMMENTS))
        self._put(container.marks & (marks.FORM | marks.FIGURE))
        self._put(self._main_share if container.marks & marks.MAIN else -self._main_share)
        self._put(self._article_share if container.marks & marks.ARTICLE else -self._article_share)
        self._put(container.depth - survey.best.depth)
        furniture = container.furniture_depth
        self._put(furniture - survey.core.depth if furniture else _NONE)

    def _describe_place(self, index: i64) -> None:
        survey = self._survey
        candidates, before = survey.outline.candidates, survey.mass_before
        self._put(candidates[index - 1].logit if index else _NONE)
        self._put(candidates[index + 1].logit if index + 1 < len(candidates) else _NONE)
        self._put(_share(before[index], self._whole.mass))
        self._put(_distance(index, survey.core))
        self._put(_distance(index, survey.prose_core))
        self._put(_distance(index, survey.best))
        title = survey.title
        self._put(index - title if title >= 0 else _NONE)
        self._put(before[index] - before[title] if title >= 0 else _NONE)
        heading = survey.headings[index]
        self._put(candidates[heading].text_weight if heading >= 0 else _NONE)
        self._put(candidates[heading].logit if heading >= 0 else _NONE)
        self._put(candidates[heading].block.level if heading >= 0 else _NONE)

    def _put(self, value: i64) -> None:
        self.row[self.width] = value
        self.width += 1
