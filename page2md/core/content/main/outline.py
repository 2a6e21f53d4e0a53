"""How a window's blocks group, and the totals of each group.

A group is a container in which two neighbouring blocks meet, so wrappers make none, and there
are fewer groups than blocks.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from page2md.core.content.main.candidates import Candidate
from page2md.core.content.main.containers import Container


@final
@mypyc_attr(acyclic=True)
class Group:
    def __init__(self, container: Container, first: i64) -> None:
        self.container: Final = container
        self.depth = container.depth
        self.parent: Group | None = None
        self.first = first  # it holds the blocks from `first` up to `end`
        self.end = first
        self.size: i64 = 0
        self.link_size: i64 = 0
        self.mass: i64 = 0
        self.prose: i64 = 0
        self.merit: i64 = 0  # the mass of its own blocks, and half of its children's merit
        self.images: i64 = 0
        # Filled in by the survey.
        self.best_merit: i64 = 0  # among it and its ancestors
        self.title_kin: i64 = 0  # the size of the innermost of those that holds the title
        self.is_trunk = False  # it has half of the page's mass
        self.trunk_mass: i64 = 0
        self.branch: Group | None = None  # its outermost ancestor that is no trunk
        # Filled in by `count_kept`.
        self.kept_size: i64 = 0
        self.first_kept: i64 = -1
        self.last_kept: i64 = -1

    def holds(self, index: i64) -> bool:
        return self.first <= index < self.end

    def surroundings(self) -> "Group":
        """The innermost group that holds this one and a kept block."""
        group = self
        while group.last_kept < 0 and group.parent is not None:
            group = group.parent
        return group

    def note_kept(self, first: i64, last: i64, size: i64) -> None:
        self.first_kept = first if self.last_kept < 0 else min(self.first_kept, first)
        self.last_kept = max(self.last_kept, last)
        self.kept_size += size

    def take_block(self, candidate: Candidate) -> None:
        self.end += 1
        self.size += candidate.size
        self.link_size += candidate.block.link_chars
        self.mass += candidate.mass
        self.prose += candidate.prose
        self.merit += candidate.mass
        self.images += candidate.block.images

    def take_group(self, child: "Group") -> None:
        child.parent = self
        self.end = child.end
        self.size += child.size
        self.link_size += child.link_size
        self.mass += child.mass
        self.prose += child.prose
        self.merit += child.merit >> 1
        self.images += child.images


@final
class Outline:
    def __init__(self, candidates: list[Candidate], page: Container) -> None:
        self.candidates: Final = candidates
        self.homes: Final[list[Group]] = []  # the innermost group of each block
        self.groups: Final[list[Group]] = []  # children before their parents
        self.whole: Final = Group(page, 0)
        stack = [self.whole]
        count: i64 = len(candidates)
        for index in range(count):
            meeting = candidates[index + 1].shared if index + 1 < count else page
            if stack[-1].depth < meeting.depth:
                stack.append(Group(meeting, index))
            top = stack[-1]
            top.take_block(candidates[index])
            self.homes.append(top)
            while top.depth > meeting.depth:
                closed = stack.pop()
                self.groups.append(closed)
                if stack[-1].depth < meeting.depth:
                    stack.append(Group(meeting, closed.first))
                top = stack[-1]
                top.take_group(closed)
        self.groups.append(self.whole)

    def count_kept(self) -> None:
        for index in range(i64(len(self.candidates))):
            candidate = self.candidates[index]
            if candidate.is_kept:
                self.homes[index].note_kept(index, index, candidate.size)
        for group in self.groups:
            if group.parent is not None and group.last_kept >= 0:
                group.parent.note_kept(group.first_kept, group.last_kept, group.kept_size)
