"""Matches a selector against each element as it opens, with no backtracking.

All that a combinator needs is, for the compound on its left, the depth of the innermost open
element that matches it. Opening an element sets those depths, and closing it restores them.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from page2md.core.base.chars import AMPERSAND, NUL
from page2md.core.base.spans import find_either, skip_space, skip_word
from page2md.core.base.word_table import hash_span
from page2md.core.html import attrs, tags
from page2md.core.html.tag import UNFOLDED_FRAME, Tag
from page2md.core.selection.compound import Compound
from page2md.core.selection.selectors import Selector

# Among one parent's children; real pages have a dozen. Further names have no `:nth-of-type`.
MAX_COUNTED_NAMES: Final = 128


@final
class Matcher:
    """Must be told of every `open` and `close` of a page."""

    def __init__(self, selector: Selector) -> None:
        self._selector: Final = selector
        self._depth: i64 = 0  # of the innermost open element; the document's is 0
        self._innermost: Final = vec[i64]([0] * selector.compound_count)
        self._undo: list[tuple[i64, i64, i64]] = []  # a depth, a compound, and its former depth
        self._children = vec[i64]([0])  # how many the open element at each depth has had
        self._children_by_name: list[dict[int, int]] = [{}]
        self._position: i64 = 0
        self._position_in_type: i64 = 0
        self._serial: i64 = 0
        self._tried: Final = vec[i64](
            [0] * len(selector.groups)
        )  # the last element that each group met
        self._matched: list[Compound] = []

    def open(self, tag: Tag) -> bool:
        """Whether this element matches."""
        self._count(_written_name(tag))
        self._try_group(0, tag)
        if len(self._tried) > 1:
            if tag.has(attrs.ID):
                self._try_words(tag, attrs.ID)
            if tag.has(attrs.CLASS):
                self._try_words(tag, attrs.CLASS)
        self._depth += 1
        is_match = False
        while self._matched:
            compound = self._matched.pop()
            if compound.is_subject:
                is_match = True
            else:
                self._undo.append((self._depth, compound.number, self._innermost[compound.number]))
                self._innermost[compound.number] = self._depth
        return is_match

    def close(self) -> None:
        while self._undo and self._undo[-1][0] == self._depth:
            _, number, former_depth = self._undo.pop()
            self._innermost[number] = former_depth
        self._depth -= 1
        if self._selector.counts_types:
            self._children_by_name.pop()

    def _count(self, name: i64) -> None:
        """Find the new element's position, and begin to count its own children."""
        depth = self._depth
        self._serial += 1
        self._position = self._children[depth] + 1
        self._children[depth] = self._position
        if depth + 1 == len(self._children):
            self._children = append(self._children, 0)
        self._children[depth + 1] = 0
        if self._selector.counts_types:
            counts = self._children_by_name[-1]
            if name in counts or len(counts) < MAX_COUNTED_NAMES:
                counts[name] = counts.get(name, 0) + 1
            self._position_in_type = counts.get(name, 0)
            self._children_by_name.append({})

    def _try_words(self, tag: Tag, attribute: i64) -> None:
        data, at, end = tag.source, tag.value_start(attribute), tag.value_end(attribute)
        if find_either(data, AMPERSAND, NUL, at, end) < end:
            data = tag.value(attribute)
            at, end = 0, len(data)
        while at < end:
            start = skip_space(data, at, end)
            at = skip_word(data, start, end)
            group = self._selector.group_of_word.get(hash_span(data, start, at))
            if group and self._tried[group] != self._serial:
                self._tried[group] = self._serial
                self._try_group(group, tag)

    def _try_group(self, group: i64, tag: Tag) -> None:
        for compound in self._selector.groups[group]:
            if self._matches(compound, tag):
                self._matched.append(compound)

    def _matches(self, compound: Compound, tag: Tag) -> bool:
        if compound.name and compound.name != _written_name(tag):
            return False
        if compound.ancestor >= 0:
            depth = self._innermost[compound.ancestor]
            if depth == 0 or (compound.needs_parent and depth != self._depth):
                return False
        for place in compound.positions:
            if not place.passes(self._position_in_type if place.is_of_type else self._position):
                return False
        for test in compound.attributes:
            if not test.passes(tag):
                return False
        for negated in compound.negated:
            if self._matches(negated, tag):
                return False
        return all(self._matches_any(choices, tag) for choices in compound.choices)

    def _matches_any(self, choices: list[Compound], tag: Tag) -> bool:
        return any(self._matches(choice, tag) for choice in choices)


def _written_name(tag: Tag) -> i64:
    return i64(tags.IFRAME) if tag.flags & UNFOLDED_FRAME else tag.name
