"""What was learnt: weights for hashed words, and gradient-boosted trees. All in integers.

The file is zlib-compressed: the two word tables, then the trees as little-endian 64-bit cells.
`bench/train.py` writes it.
"""

import os
import zlib
from functools import cache
from math import exp
from typing import Final, final

from librt.strings import read_i8, read_i64_le
from librt.vecs import vec
from mypy_extensions import i64

SLOTS: Final = 1 << 16
LOGIT_UNIT: Final = 64  # a word's weight of 64 multiplies the odds by e
CERTAIN: Final = 1000  # chances and shares are in thousandths

# Trees come in pairs, and are complete. A tree's cell n holds `threshold << 8 | feature` and has
# the children 2n and 2n + 1; the second half holds the leaves. A pair's two cells 0 bound the sum
# of the trees before it: outside them the verdict is clear, and no more trees are asked.
TREE_DEPTH: Final = 5
TREE_CELLS: Final = 64
LEAF_SHIFT: Final = 4  # leaves are this many bits finer than word weights
_CLEAR_LOGIT: Final = 170  # a chance of 93%

_LARGEST_LOGIT: Final = 8 * LOGIT_UNIT
_CHANCES: Final = vec[i64](
    [
        round(CERTAIN / (1 + exp(-logit / LOGIT_UNIT)))
        for logit in range(-_LARGEST_LOGIT, _LARGEST_LOGIT + 1)
    ]
)


def chance_of(logit: i64) -> i64:
    return _CHANCES[min(max(logit + _LARGEST_LOGIT, i64(0)), i64(2 * _LARGEST_LOGIT))]


def slot_of(hashed: i64) -> i64:
    return (hashed * 0x9E3779B1 >> 20) & (SLOTS - 1)


@final
class Model:
    def __init__(self, data: bytes) -> None:
        self._markup: Final = data[: 2 * SLOTS]  # in each slot, a near weight and a far one
        self._text: Final = data[2 * SLOTS : 3 * SLOTS]
        self._cells: Final = vec[i64](
            [read_i64_le(data, at) for at in range(3 * SLOTS, len(data), 8)]
        )
        self.is_tracing = False  # training needs to know which slots were looked up

    def near_weight(self, slot: i64) -> i64:
        return i64(read_i8(self._markup, 2 * slot))

    def far_weight(self, slot: i64) -> i64:
        return i64(read_i8(self._markup, 2 * slot + 1))

    def text_weight(self, slot: i64) -> i64:
        return i64(read_i8(self._text, slot))

    def judge(self, row: vec[i64], is_suspect: bool) -> i64:
        """The chance that a block is content. A suspect one must convince every tree."""
        cells = self._cells
        total: i64 = 0
        tree: i64 = 0
        while tree < len(cells):
            twin = tree + TREE_CELLS
            if total < cells[tree]:
                return chance_of(min(total >> LEAF_SHIFT, i64(-_CLEAR_LOGIT)))
            if total > cells[twin] and not is_suspect:
                return chance_of(max(total >> LEAF_SHIFT, i64(_CLEAR_LOGIT)))
            # Two trees at a time, and no branches, so that the processor overlaps their steps.
            one: i64 = 1
            other: i64 = 1
            while one < TREE_CELLS // 2:
                cell = cells[tree + one]
                one = 2 * one - ((cell >> 8) - row[cell & 0xFF] >> 63)
                cell = cells[twin + other]
                other = 2 * other - ((cell >> 8) - row[cell & 0xFF] >> 63)
            total += cells[tree + one] + cells[twin + other]
            tree = twin + TREE_CELLS
        return chance_of(total >> LEAF_SHIFT)


@cache
def load_model() -> Model:
    from page2md.core.content import main

    with open(os.path.join(main.__path__[0], "model.bin"), "rb") as file:
        return Model(zlib.decompress(file.read()))
