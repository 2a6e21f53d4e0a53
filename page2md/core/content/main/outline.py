"""The tree of a window's blocks, and the totals of each group in it.

A group is a container in which two neighbouring blocks meet, so wrappers make none, and there are
fewer groups than blocks. A heading and its section are a group too, whatever the markup.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.containers import Container
from page2md.core.html import tags
from page2md.core.markdown.blocks import HEADING

_LEVELS: Final = 8  # a group's rank is its container's depth times this, plus its heading's level


@final
@mypyc_attr(acyclic=True)
class Group:
    def __init__(self, container: Container, rank: i64, first: i64) -> None:
        self.container: Final = container
        self.rank = rank  # higher than its parent's
        name = container.name
        self.is_unit = name == tags.UL or name == tags.OL or name == tags.DL or name == tags.FIGURE
        if name == tags.LI and not container.is_classed():
            self.is_unit = True  # so that a plain list keeps the lists in it
        self.parent: Group | None = None
        self.first = first  # it holds the blocks from `first` up to `end`
        self.end = first
        self.size: i64 = 0
        self.link_size: i64 = 0
        self.expected: i64 = 0
        self.prose: i64 = 0
        self.focus: i64 = 0  # the content expected of its own blocks, and half its children's focus
        # Filled in by the survey.
        self.best_focus: i64 = 0  # among it and its ancestors
        self.size_with_title: i64 = 0  # of the innermost of those that holds the title
        self.holds_most = False  # of the content that is expected of the page
        self.expected_around: i64 = 0  # of the innermost ancestor that does
        self.branch: Group | None = None  # its outermost ancestor that does not
        # Filled in by the labelling.
        self.gain: i64 = 0  # of keeping it over dropping it
        self.is_kept = False
        self.kept_size: i64 = 0

    def holds(self, index: i64) -> bool:
        return self.first <= index < self.end

    def is_element(self) -> bool:
        """Whether it is all of an element, and not one heading's section of it."""
        return self.parent is not None and self.parent.container is not self.container

    def take_block(self, candidate: Candidate) -> None:
        self.end += 1
        self.size += candidate.size
        self.link_size += candidate.size * candidate.link_share >> 10
        self.expected += candidate.expected
        self.prose += candidate.prose
        self.focus += candidate.expected

    def take_group(self, child: "Group") -> None:
        child.parent = self
        self.end = child.end
        self.size += child.size
        self.link_size += child.link_size
        self.expected += child.expected
        self.prose += child.prose
        self.focus += child.focus if child.container is self.container else child.focus >> 1


@final
class Outline:
    def __init__(self, candidates: list[Candidate], page: Container) -> None:
        self.candidates: Final = candidates
        self.homes: Final[list[Group]] = []  # the innermost group of each block
        self.groups: Final[list[Group]] = []  # children before their parents
        self.whole: Final = Group(page, 0, 0)
        self._open: Final = [self.whole]
        count: i64 = len(candidates)
        for index in range(count):
            meeting = candidates[index + 1].shared if index + 1 < count else page
            rank = self._rank_after(index, meeting) if index + 1 < count else i64(0)
            self._place(index, meeting, rank)
        self.groups.append(self.whole)

    def group_around(self, index: i64, other: i64) -> Group:
        """The innermost that holds both blocks."""
        group = self.homes[index]
        while not group.holds(other) and group.parent is not None:
            group = group.parent
        return group

    def element_around(self, index: i64, other: i64) -> Group:
        group = self.group_around(index, other)
        while not group.is_element() and group.parent is not None:
            group = group.parent
        return group

    def _rank_after(self, index: i64, meeting: Container) -> i64:
        """Of the group in which a block meets the next: a section of `meeting`, or itself."""
        base = meeting.depth * _LEVELS
        block, following = self.candidates[index].block, self.candidates[index + 1].block
        limit = base + (following.level if following.kind == HEADING else _LEVELS)
        is_last_of_group = self._open[-1].rank >= base + _LEVELS
        if block.kind == HEADING and base + block.level < limit and not is_last_of_group:
            return base + block.level
        position: i64 = len(self._open) - 1
        while self._open[position].rank >= limit:
            position -= 1
        return max(self._open[position].rank, base)

    def _place(self, index: i64, meeting: Container, rank: i64) -> None:
        stack = self._open
        top = stack[-1]
        if top.rank < rank:
            top = Group(meeting, rank, index)
            stack.append(top)
        top.take_block(self.candidates[index])
        self.homes.append(top)
        while top.rank > rank:
            closed = stack.pop()
            self.groups.append(closed)
            top = stack[-1]
            if top.rank < rank:
                top = Group(meeting, rank, closed.first)
                stack.append(top)
            top.take_group(closed)
