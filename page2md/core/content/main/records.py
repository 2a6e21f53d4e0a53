"""Finds repeated records by their shape.

Each record has one *key block*, such as an author's name or a price. It is the subtree around that
block which holds no other record's key block.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content.main.outline import Group, Outline

# Kinds of record.
POST: Final = 1
CARD: Final = 2
CARD_OF_LARGEST_LISTING: Final = 3


@final
class Record:
    def __init__(self, key: i64, group: Group | None) -> None:
        self.key = key  # the index of its key block
        self.group: Final = group  # None if the key block is all that it has
        self.first = key if group is None else group.first
        self.end = key + 1 if group is None else group.end
        self.expected: i64 = i64(0) if group is None else group.expected


@final
class Counter:
    """Counts some of a window's blocks in any group, at no cost."""

    def __init__(self, indexes: list[int], count: i64) -> None:
        before: vec[i64] = zeros(count + 1)
        for index in indexes:
            before[index + 1] = 1
        for position in range(count):
            before[position + 1] += before[position]
        self._before: Final = before

    def between(self, first: i64, end: i64) -> i64:
        return self._before[end] - self._before[first]

    def inside(self, group: Group) -> i64:
        return self.between(group.first, group.end)


def smallest_with(outline: Outline, index: i64, wanted: Counter) -> Group:
    """The innermost group around a block that has one of the wanted blocks."""
    group = outline.homes[index]
    while wanted.inside(group) == 0 and group.parent is not None:
        group = group.parent
    return group


def widest_with_same(group: Group, keys: Counter) -> Group:
    """The outermost group around this one that has no further key block."""
    while group.parent is not None and keys.inside(group.parent) == keys.inside(group):
        group = group.parent
    return group
