import struct

import pytest
from librt.vecs import vec
from mypy_extensions import i64

import page2md
from page2md.core.content.main.features import BLOCK_FEATURES, PAGE_FEATURES, Features
from page2md.core.content.main.loading import FEATURES, dump_model, load_model, shipped_model
from page2md.core.content.main.model import LEAF_SHIFT, LOGIT_UNIT, SLOTS, TREE_CELLS, Forest
from page2md.core.content.main.outcomes import QUALITY_FEATURES, describe_outcome
from page2md.core.content.main.window import Window
from page2md.core.markdown.inline.text import heading_block


def stump(feature, threshold, low, high):
    """A tree that adds the logit `low` up to the threshold, and `high` above it."""
    quarter, unit = TREE_CELLS // 4, LOGIT_UNIT << LEAF_SHIFT
    splits = [threshold << 8 | feature] * (2 * quarter - 1)
    cells = [0, *splits] + [low * unit] * quarter + [high * unit] * quarter
    return struct.pack(f"<{TREE_CELLS}i", *cells)


@pytest.mark.parametrize(("row", "logit"), [([-5, 7], -4), ([-4, 7], 0), ([-5, 8], 2), ([9, 9], 6)])
def test_the_leaves_of_all_trees_add_up(row, logit):
    forest = Forest(2 * (stump(0, -5, -1, 1) + stump(1, 7, -1, 2)))
    assert forest.logit(vec[i64](row)) == logit * LOGIT_UNIT


def test_a_rough_answer_skips_the_later_trees_once_it_is_clear():
    forest = Forest(4 * stump(0, 0, 0, 1) + 4 * stump(0, 0, -2, -2))
    assert forest.rough_logit(vec[i64]([1])) == 4 * LOGIT_UNIT
    assert forest.rough_logit(vec[i64]([0])) == -8 * LOGIT_UNIT


@pytest.mark.parametrize("change", [(b'"version": ', b'"version": 1'), (b"link_share", b"linking")])
def test_a_model_for_other_code_is_refused(change):
    forests = {name: 4 * stump(0, 0, number, 0) for number, name in enumerate(FEATURES)}
    data = dump_model(bytes(3 * SLOTS), forests)
    assert load_model(data).manual.logit(vec[i64]([0])) == 4 * LOGIT_UNIT
    with pytest.raises(page2md.Error, match="trained for other code"):
        load_model(data.replace(*change, 1))


def test_every_feature_has_a_name_of_its_own():
    window = Window(shipped_model())
    window.add(heading_block("Ferry", 1))
    survey = window.survey(window.take(True), "Ferry", "", b"")
    features = Features(survey)
    features.describe_page()
    assert features.width == len(set(PAGE_FEATURES))
    features.describe(0)
    assert features.width == len(set(BLOCK_FEATURES))
    assert len(describe_outcome(survey)) == len(set(QUALITY_FEATURES))
