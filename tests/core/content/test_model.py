import struct

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.content.main.model import LEAF_SHIFT, LOGIT_UNIT, SLOTS, TREE_CELLS, Model


def stump(feature, threshold, low, high, bound):
    """A tree that adds the logit `low` up to the threshold, and `high` above it."""
    quarter, unit = TREE_CELLS // 4, LOGIT_UNIT << LEAF_SHIFT
    splits = [threshold << 8 | feature] * (2 * quarter - 1)
    cells = [bound * unit, *splits] + [low * unit] * quarter + [high * unit] * quarter
    return struct.pack(f"<{TREE_CELLS}q", *cells)


@pytest.mark.parametrize(
    ("row", "chance"), [([-5, 7], 119), ([-4, 7], 500), ([-5, 8], 731), ([9, 9], 953)]
)
def test_the_leaves_of_all_trees_add_up(row, chance):
    model = Model(bytes(3 * SLOTS) + stump(0, -5, -1, 1, -9) + stump(1, 7, -1, 2, 9))
    assert model.judge(vec[i64](row), False) == chance


def test_a_clear_verdict_skips_the_later_trees_unless_the_block_is_suspect():
    first = stump(0, 0, -1, 1, -9) + stump(0, 0, -1, 1, 9)
    reversing = stump(0, 0, 2, -2, -1) + stump(0, 0, 0, 0, 1)
    model = Model(bytes(3 * SLOTS) + first + reversing)
    assert model.judge(vec[i64]([0]), False) < 100
    assert model.judge(vec[i64]([1]), False) > 900
    assert model.judge(vec[i64]([1]), True) == 500
