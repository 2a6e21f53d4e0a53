"""Train the model of `content="main"`, and write it into the package. The result is seeded.

python bench/content/train.py ../shared/data --debian build/manuals
"""

import argparse
import gc
from pathlib import Path

import lightgbm
import numpy as np
from debian import read_manuals
from labels import words_of
from observe import NO_FORESTS, Observation
from word_weights import WordProblem

from examples import read_examples
from page2md.core.content.main.features import PAGE_FEATURES, Features
from page2md.core.content.main.judge import Judge
from page2md.core.content.main.labelling import label
from page2md.core.content.main.loading import dump_model
from page2md.core.content.main.model import (
    LEAF_SHIFT,
    LOGIT_UNIT,
    SLOTS,
    TREE_CELLS,
    TREE_DEPTH,
    Model,
)
from page2md.core.content.main.outcomes import THREAD_FEATURES, describe_outcome, describe_posts
from page2md.core.content.main.scoring import score

MODEL = Path(__file__).resolve().parents[2] / "page2md/core/content/main/model.bin"
INNER_FOLDS = 5
FOREIGN_ONE_IN = 6  # pages whose words the forests don't get to see, as if in another language
BOOSTING = {
    "objective": "cross_entropy",
    "max_depth": TREE_DEPTH,
    "num_leaves": 1 << TREE_DEPTH,
    "max_bin": 63,
    "use_missing": False,
    "force_col_wise": True,
    "deterministic": True,
    "seed": 0,
    "num_threads": 1,
    "verbose": -1,
}
# Each tree has its learning rate. The first take long steps, so that clear cases need few trees.
CONTENT = {"rates": [0.4] * 4 + [0.25] * 8 + [0.12] * 68, "feature_fraction": 0.3, "lambda_l2": 8}
CONTENT |= {"min_sum_hessian_in_leaf": 2}
MANUAL = {"rates": [0.25] * 40, "feature_fraction": 0.4, "lambda_l2": 2}
THREAD = MANUAL | {"rates": [0.2] * 40, "min_data_in_leaf": 10}
QUALITY = {"rates": [0.15] * 32, "feature_fraction": 0.5, "lambda_l2": 5, "min_data_in_leaf": 40}


def fit(pages: list[Observation], words: WordProblem, is_used: np.ndarray):
    """The word tables and the forests. Those learn from weights that never saw a page's host."""
    folds = np.array([page.example.fold(INNER_FOLDS, "inner") for page in pages])
    tables = [words.fit(is_used & (folds != fold)) for fold in range(INNER_FOLDS)]
    blind = [Model(table[: 2 * SLOTS] + bytes(SLOTS), NO_FORESTS) for table in tables]
    seeing = [Model(table, NO_FORESTS) for table in tables]
    used = [n for n in np.flatnonzero(is_used) if len(pages[n].rows)]
    surveys, rows = [], []
    for number in used:
        page = pages[number]
        is_foreign = page.example.fold(FOREIGN_ONE_IN, "foreign") == 0
        surveys.append(page.survey((blind if is_foreign else seeing)[folds[number]]))
        rows.append(feature_rows(surveys[-1], page.rows))
    pages = [pages[number] for number in used]
    labels = np.concatenate([page.labels[page.rows] for page in pages])
    weights = np.concatenate([page.weights for page in pages])
    forests = {"content": fit_forest(np.concatenate(rows), labels, weights, CONTENT)}
    forests["manual"] = _fit_manual(pages, rows)
    forests["thread"] = _fit_thread(pages, surveys, Model(tables[0], NO_FORESTS | forests))
    forests["quality"] = _fit_quality(pages, surveys, Model(tables[0], NO_FORESTS | forests))
    return words.fit(is_used), forests


def feature_rows(survey, indexes: np.ndarray) -> np.ndarray:
    features = Features(survey)
    features.describe_page()
    data = b"".join([bytes(memoryview(features.describe(index))) for index in indexes.tolist()])
    return np.frombuffer(data, np.int64).reshape(len(indexes), -1).astype(np.float32)


def _fit_manual(pages: list[Observation], rows: list[np.ndarray]) -> bytes:
    labels = np.array([page.example.kind == "documentation" for page in pages], float)
    page_rows = np.array([own[0, : len(PAGE_FEATURES)] for own in rows])
    return fit_forest(page_rows, labels, np.ones(len(labels)), MANUAL)


def _fit_thread(pages: list[Observation], surveys: list, model: Model) -> bytes:
    """The content forest has seen these pages, so its chances are blurred by as much as it errs."""
    rows, labels = [], []
    for page, survey in zip(pages, surveys, strict=True):
        if survey.posts and page.example.kind != "mixed":  # some of those are threads
            label(survey, score(survey, model))
            rows.append(list(describe_posts(survey)))
            labels.append(page.example.kind == "forum")
    table = np.array(rows, float)
    for name in ("first_chance", "later_chance"):
        table[:, THREAD_FEATURES.index(name)] += np.random.default_rng(0).normal(0, 120, len(table))
    return fit_forest(table, np.array(labels, float), np.ones(len(labels)), THREAD)


def _fit_quality(pages: list[Observation], surveys: list, model: Model) -> bytes:
    rows, scores = [], []
    for page, survey in zip(pages, surveys, strict=True):
        if page.example.text:
            Judge(model, False).decide(survey, score(survey, model), True, page.example.url or "")
            rows.append(list(describe_outcome(survey)))
            kept = page.lengths * [each.is_kept() for each in survey.outline.candidates]
            true = np.nan_to_num(page.labels) @ kept
            scores.append(min(2 * true / (kept.sum() + len(words_of(page.example.text))), 1))
    return fit_forest(np.array(rows, float), np.array(scores), np.ones(len(rows)), QUALITY)


def fit_forest(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, settings: dict) -> bytes:
    rates = settings["rates"]
    booster = lightgbm.train(
        BOOSTING | {name: value for name, value in settings.items() if name != "rates"},
        lightgbm.Dataset(rows, labels, weight=weights),
        len(rates),
        callbacks=[lightgbm.reset_parameter(learning_rate=rates)],
    )
    trees = [_packed(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    trees += [np.zeros(TREE_CELLS, "<i4")] * (-len(trees) % 4)
    return np.array(trees).tobytes()


def _packed(root: dict) -> np.ndarray:
    """A complete tree, as `Forest` reads it. An early leaf is copied downwards."""
    nodes = {1: root}
    cells = np.zeros(TREE_CELLS, "<i4")
    for number in range(1, TREE_CELLS):
        node = nodes[number]
        if number >= TREE_CELLS // 2:
            cells[number] = round(node["leaf_value"] * (LOGIT_UNIT << LEAF_SHIFT))
        elif "threshold" in node:
            cells[number] = int(np.floor(node["threshold"])) << 8 | node["split_feature"]
        nodes[2 * number] = node.get("left_child", node)
        nodes[2 * number + 1] = node.get("right_child", node)
    return cells


def arguments(doc: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=doc)
    parser.add_argument("data", type=Path, help="the folder with wcxb/, pages/ and manuals/")
    parser.add_argument("--debian", type=Path, required=True, help="where to unpack more manuals")
    return parser


def observe_all(args: argparse.Namespace) -> list[Observation]:
    gc.disable()  # millions of objects stay alive, and none is in a cycle
    examples = [*read_examples(args.data), *read_manuals(args.debian)]
    return with_short_articles([Observation(example) for example in examples])


def with_short_articles(pages: list[Observation]) -> list[Observation]:
    """The web's articles are much shorter than those of WCXB."""
    articles = [page for page in pages if page.example.kind == "article" and page.example.text]
    return pages + list(filter(None, (page.shortened() for page in articles[::2])))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("-o", "--output", type=Path, default=MODEL)
    args = parser.parse_args()
    pages = observe_all(args)
    args.output.write_bytes(dump_model(*fit(pages, WordProblem(pages), np.ones(len(pages), bool))))
    print(f"wrote {args.output}; install again to use it")


if __name__ == "__main__":
    main()
