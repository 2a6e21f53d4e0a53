"""Word F1 on a split of WCXB, by page type: page2md cross-validated, beside its peers.

    python bench/quality.py ../shared/data/wcxb/dev --peers trafilatura/main --json quality.json

Each page is converted by the whole product, with a model that was trained without its host.
"""

import argparse
import json
from pathlib import Path
from statistics import mean, stdev

from measure import Sample, run_tools
from observe import clues_of, convert
from peers import TOOLS, URL
from train import fit
from wcxb import Example, read_examples, word_f1

from page2md.core.content.main.model import Model

FOLDS = 5
OURS = "page2md/main"


def cross_validated(examples: list[Example]) -> list[float]:
    clues = [clues_of(example) for example in examples]
    scores = {}
    for fold in range(FOLDS):
        others = [n for n, example in enumerate(examples) if example.fold(FOLDS) != fold]
        model = Model(fit([examples[n] for n in others], [clues[n] for n in others]))
        for example in examples:
            if example.fold(FOLDS) == fold:
                scores[example.name] = word_f1(convert(example, model)[0], example.truth)
    return [scores[example.name] for example in examples]


def peer_scores(tool: str, examples: list[Example]) -> list[float]:
    samples = [Sample(example.html, example.url or URL) for example in examples]
    results = run_tools([tool], samples, rounds=1)[tool]
    return [
        word_f1(result.markdown or "", example.truth)
        for result, example in zip(results, examples, strict=True)
    ]


def summary(scores: dict[str, list[float]], examples: list[Example]) -> dict:
    kinds = sorted({example.kind for example in examples})
    numbers = {kind: [n for n, e in enumerate(examples) if e.kind == kind] for kind in kinds}
    return {
        "f1": {tool: mean(own) for tool, own in scores.items()},
        "standard_error": {tool: stdev(own) / len(own) ** 0.5 for tool, own in scores.items()},
        "pages": {kind: len(numbers[kind]) for kind in kinds},
        "by_type": {
            kind: {tool: mean(own[n] for n in numbers[kind]) for tool, own in scores.items()}
            for kind in kinds
        },
    }


def print_table(figures: dict) -> None:
    print("| Page type | Pages |", " | ".join(figures["f1"]), "|")
    print("| --- | --: |" + " --: |" * len(figures["f1"]))
    pages = {**figures["pages"], "all": sum(figures["pages"].values())}
    for kind, row in {**figures["by_type"], "all": figures["f1"]}.items():
        print(f"| {kind} | {pages[kind]:,} |", " | ".join(f"{f1:.3f}" for f1 in row.values()), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path, help="a folder with html/ and ground-truth/")
    peers = [tool for tool in TOOLS if tool != OURS]
    parser.add_argument("--peers", nargs="*", choices=peers, default=["trafilatura/main"])
    parser.add_argument("--json", type=Path, help="also write the figures here")
    args = parser.parse_args()
    examples = read_examples(args.split)
    scores = {OURS: cross_validated(examples)}
    scores |= {tool: peer_scores(tool, examples) for tool in args.peers}
    figures = summary(scores, examples)
    print_table(figures)
    if args.json:
        args.json.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
