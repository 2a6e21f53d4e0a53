"""Train the model of `content="main"` on a split of WCXB, and write it into the package.

python bench/train.py ../shared/data/wcxb/dev
"""

import argparse
import zlib
from pathlib import Path

import lightgbm
import numpy as np
from observe import Clues, clues_of, features_of, surveys_of
from scipy import special
from wcxb import Example, read_examples
from word_weights import fit_words

from page2md.core.content.main.model import LEAF_SHIFT, LOGIT_UNIT, SLOTS, TREE_CELLS, TREE_DEPTH

MODEL = Path(__file__).resolve().parent.parent / "page2md/core/content/main/model.bin"
TREES = 120
INNER_FOLDS = 8
FOREIGN_ONE_IN = 5  # pages whose words the trees don't get to see, as if in another language
LIGHT_BLOCK = 0.004  # lighter blocks are sampled in proportion to their weight
# A block is not shown the later trees if its chance would surely end up outside these two.
CLEARLY_OUT, CLEARLY_IN = 0.2, 0.75
HASTE = 0.001  # the share of the other blocks that each pair of trees may settle too soon
BOOSTING = {
    "objective": "cross_entropy",
    "max_depth": TREE_DEPTH,
    "num_leaves": 1 << TREE_DEPTH,
    "learning_rate": 0.1,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "min_sum_hessian_in_leaf": 1,
    "lambda_l2": 5,
    "use_missing": False,
    "force_col_wise": True,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}


def fit(examples: list[Example], clues: list[Clues]) -> bytes:
    """A whole model. The trees learn from word weights that have not seen the page's host."""
    folds = [example.fold(INNER_FOLDS, "inner") for example in examples]

    def words_without(fold: int | None) -> bytes:
        numbers = [number for number, own in enumerate(folds) if own != fold]
        return fit_words([clues[n] for n in numbers], [examples[n].host for n in numbers])

    tables = [words_without(fold) for fold in range(INNER_FOLDS)]
    random = np.random.default_rng(0)
    rows, labels, weights = [], [], []
    for example, page, fold in zip(examples, clues, folds, strict=True):
        table = tables[fold]
        if example.fold(FOREIGN_ONE_IN, "foreign") == 0:
            table = table[: 2 * SLOTS] + bytes(SLOTS)
        is_sampled = random.random(len(page.weights)) * LIGHT_BLOCK < page.weights
        rows += features_of(surveys_of(example, table), is_sampled)
        labels.append(page.labels[is_sampled])
        weights.append(np.maximum(page.weights[is_sampled], LIGHT_BLOCK))
    trees = fit_trees(np.array(rows), np.concatenate(labels), np.concatenate(weights))
    return words_without(None) + trees


def fit_trees(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> bytes:
    booster = lightgbm.train(BOOSTING, lightgbm.Dataset(rows, labels, weight=weights), TREES)
    cells = np.array([_packed(t["tree_structure"]) for t in booster.dump_model()["tree_info"]])
    final = special.expit(booster.predict(rows, raw_score=True, num_threads=1))
    sums = np.zeros(len(rows))
    is_open = np.ones(len(rows), bool)
    for first in range(0, TREES, 2):
        low = _clear_below(sums[is_open], final[is_open] > CLEARLY_OUT)
        high = -_clear_below(-sums[is_open], final[is_open] < CLEARLY_IN)
        cells[first : first + 2, 0] = low, high
        is_open &= (low <= sums) & (sums <= high)
        pair = booster.predict(rows, first, 2, raw_score=True, num_threads=1)
        sums += pair * (LOGIT_UNIT << LEAF_SHIFT)
    return cells.tobytes()


def _clear_below(sums: np.ndarray, is_unclear: np.ndarray) -> int:
    """A bound below which hardly any block turns out unclear once all trees have been asked."""
    return int(np.quantile(sums[is_unclear], HASTE)) - 1


def _packed(root: dict) -> np.ndarray:
    """A complete tree, as `page2md.content.model` reads it. An early leaf is copied downwards."""
    nodes = {1: root}
    cells = np.zeros(TREE_CELLS, "<i8")
    for number in range(1, TREE_CELLS):
        node = nodes[number]
        if number >= TREE_CELLS // 2:
            cells[number] = round(node["leaf_value"] * (LOGIT_UNIT << LEAF_SHIFT))
        elif "threshold" in node:
            cells[number] = int(np.floor(node["threshold"])) << 8 | node["split_feature"]
        nodes[2 * number] = node.get("left_child", node)
        nodes[2 * number + 1] = node.get("right_child", node)
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path, help="a folder with html/ and ground-truth/")
    parser.add_argument("-o", "--output", type=Path, default=MODEL)
    args = parser.parse_args()
    examples = read_examples(args.split)
    model = fit(examples, [clues_of(example) for example in examples])
    args.output.write_bytes(zlib.compress(model, 9))
    print(f"wrote {args.output}; install again to use it")


if __name__ == "__main__":
    main()
