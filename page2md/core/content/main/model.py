"""What was learnt: weights for hashed words, and forests of boosted trees. All in integers."""

from math import exp
from typing import Final, final

from librt.strings import read_i8, read_i32_le
from librt.vecs import vec
from mypy_extensions import i64

SLOTS: Final = 1 << 16
LOGIT_UNIT: Final = 64  # a logit of 64 multiplies the odds by e
CERTAIN: Final = 1000  # chances and shares are in thousandths

# Trees are complete, and come in fours. A tree's cell n holds `threshold << 8 | feature` and has
# the children 2n and 2n + 1; the second half of the cells holds the leaves.
TREE_DEPTH: Final = 5
TREE_CELLS: Final = 64
LEAF_SHIFT: Final = 4  # leaves are this many bits finer than logits
_CLEAR_SUM: Final = 210 << LEAF_SHIFT  # a chance of 96%: later trees hardly ever reverse it

_LARGEST_LOGIT: Final = 8 * LOGIT_UNIT
_CHANCES: Final = vec[i64](
    [
        round(CERTAIN / (1 + exp(-logit / LOGIT_UNIT)))
        for logit in range(-_LARGEST_LOGIT, _LARGEST_LOGIT + 1)
    ]
)


def chance_of(logit: i64) -> i64:
    return _CHANCES[min(max(logit + _LARGEST_LOGIT, i64(0)), i64(2 * _LARGEST_LOGIT))]


def share(part: i64, whole: i64) -> i64:
    return part * CERTAIN // (whole + 1)


def slot_of(hashed: i64) -> i64:
    return ((hashed ^ hashed >> 27) & 0x7FFFFFFF) * 0x9E3779B1 >> 20 & SLOTS - 1


def sum_leaves(cells: bytes, bound: i64, row: vec[i64]) -> i64:
    """The sum of the leaves that the row reaches, or of as many as take it past the bound.

    A primitive. The bound is checked after every fourth tree.
    """
    total: i64 = 0
    for tree in range(i64(len(cells)) // (4 * TREE_CELLS)):
        if tree % 4 == 0 and not -bound < total < bound:
            break
        node: i64 = 1
        while node < TREE_CELLS // 2:
            cell = i64(read_i32_le(cells, 4 * (tree * TREE_CELLS + node)))
            node = 2 * node - ((cell >> 8) - row[cell & 0xFF] >> 63)  # with no branch to foretell
        total += i64(read_i32_le(cells, 4 * (tree * TREE_CELLS + node)))
    return total


@final
class Forest:
    def __init__(self, cells: bytes) -> None:
        """Each cell is a little-endian integer of 32 bits."""
        self._cells: Final = cells

    def logit(self, row: vec[i64]) -> i64:
        return sum_leaves(self._cells, 1 << 40, row) >> LEAF_SHIFT

    def rough_logit(self, row: vec[i64]) -> i64:
        """Asks no more trees once the answer is clear."""
        return sum_leaves(self._cells, _CLEAR_SUM, row) >> LEAF_SHIFT


@final
class Model:
    def __init__(self, words: bytes, forests: dict[str, bytes]) -> None:
        self._markup: Final = words[: 2 * SLOTS]  # in each slot, a near weight and a far one
        self._text: Final = words[2 * SLOTS :]
        self.content: Final = Forest(forests["content"])  # whether a block is content
        self.manual: Final = Forest(forests["manual"])  # whether a page is part of a manual
        self.thread: Final = Forest(forests["thread"])  # whether its posts are its content
        self.quality: Final = Forest(forests["quality"])  # how well a page was extracted

    def near_weight(self, slot: i64) -> i64:
        return i64(read_i8(self._markup, 2 * slot))

    def far_weight(self, slot: i64) -> i64:
        return i64(read_i8(self._markup, 2 * slot + 1))

    def text_weight(self, slot: i64) -> i64:
        return i64(read_i8(self._text, slot))
