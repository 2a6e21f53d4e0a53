"""The figures of `content="main"`, by cross-validation: no page meets a model that saw its host.

    python bench/content/quality.py ../shared/data --debian build/manuals --json quality.json

Each page is converted by the whole product, and scored by the checks that lie beside the data.
"""

import importlib
import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
from observe import Observation
from train import arguments, fit, observe_all
from word_weights import WordProblem

import page2md
from examples import PAGE_SETS, Example, read_examples
from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.core.content.main.chooser import MainChooser
from page2md.core.content.main.model import Model
from page2md.core.content.verdicts import KeptBlocks
from page2md.core.html.decoder import Decoder
from page2md.errors import WarningLog
from page2md.options import Options

FOLDS = 5
MEASURED = ("wcxb", "manuals", *PAGE_SETS)
OURS = "page2md/main"


class Measures:
    def __init__(self, checks: Path) -> None:
        sys.path.append(str(checks))
        for name in ("common", "extraction", "manuals", "pages", "records"):
            setattr(self, name, importlib.import_module(name))

    def text(self, markdown: str) -> str:
        return self.common.text_of(self.common.render(self.pages.CONTROLS.sub(" ", markdown)))

    def of_page(self, example: Example, markdown: str) -> dict[str, float]:
        """The page's score in each figure that it counts for."""
        text = self.text(markdown)
        if example.corpus == "manuals":
            words = " ".join(["", *self.records.words(text), ""])
            chrome = sum(self.records.find(words, s, 0) >= 0 for s in example.labels["without"])
            return {"manuals": not self.manuals.holes(words, example.labels["with"]) and chrome < 2}
        if example.corpus == "wcxb":
            f1 = self.extraction.word_f1(text, example.text)
            scores = {"wcxb": f1, f"wcxb {example.kind}": f1}
            if records := example.records:
                scores[f"records {records['shape']}"] = self.records.score(markdown, records)
            return scores
        if example.text:
            return {example.corpus: self.pages.word_f1(text, example.text, example.labels["title"])}
        return {}

    def figures(self, results: list[tuple[Example, str]]) -> dict[str, float]:
        scores = defaultdict(list)
        for example, markdown in results:
            for name, value in self.of_page(example, markdown).items():
                scores[name].append(value)
        figures = {name: mean(values) for name, values in sorted(scores.items())}
        snippets = [(e.labels, self.text(m), {}) for e, m in results if e.corpus == "trafilatura"]
        return figures | {"trafilatura snippets": self.pages.snippets(snippets)[0]}


def convert(example: Example, model: Model) -> page2md.Page:
    def make_chooser(context, content, layout):
        return MainChooser(context, KeptBlocks(layout), model)

    options = Options(encoding=example.encoding, base_url=example.url)
    return Stream(document_of(example.html), options, make_chooser).page()


def folds_of(pages: list[Observation]) -> np.ndarray:
    """By host. Each measured manual is a fold of its own, so that it alone is left out."""
    manuals = sorted({page.example.host for page in pages if page.example.corpus == "manuals"})
    own = {host: FOLDS + number for number, host in enumerate(manuals)}
    return np.array([own.get(page.example.host, page.example.fold(FOLDS)) for page in pages])


def cross_validated(pages: list[Observation]) -> list[tuple[Example, page2md.Page]]:
    words, folds = WordProblem(pages), folds_of(pages)
    results = []
    for fold in np.unique(folds):
        model = Model(*fit(pages, words, folds != fold))
        examples = [pages[number].example for number in np.flatnonzero(folds == fold)]
        results += [(each, convert(each, model)) for each in examples if each.corpus in MEASURED]
    return results


def confidence_figures(results: list[tuple[Example, page2md.Page]], measures: Measures) -> dict:
    pairs = [
        (page.confidence or 0, measures.of_page(example, page.markdown)[example.corpus])
        for example, page in results
        if example.text and example.corpus in ("wcxb", *PAGE_SETS)
    ]
    pairs.sort(key=lambda pair: pair[0])
    is_poor = [f1 < 0.5 for _, f1 in pairs]
    return {
        "poor pages in the least confident tenth": sum(is_poor[: len(pairs) // 10]) / sum(is_poor),
        "mean distance of confidence from F1": mean(abs(guess - f1) for guess, f1 in pairs),
    }


def peer_figures(tool: str, examples: list[Example], measures: Measures) -> dict[str, float]:
    """A peer gets UTF-8, so that it is judged on its choice of content alone."""
    sys.path.append(str(Path(__file__).resolve().parents[1]))
    measure, peers = importlib.import_module("measure"), importlib.import_module("peers")
    samples = []
    for example in examples:
        decoder = Decoder(example.encoding, WarningLog())
        html = decoder.feed(example.html) + decoder.finish()
        samples.append(measure.Sample(html, example.url or peers.URL))
    results = measure.run_tools([tool], samples, rounds=1)[tool]
    pairs = zip(examples, results, strict=True)
    return measures.figures([(example, result.markdown or "") for example, result in pairs])


def own_figures(pages: list[Observation], measures: Measures) -> dict[str, float]:
    results = cross_validated(pages)
    figures = measures.figures([(example, page.markdown) for example, page in results])
    return figures | confidence_figures(results, measures)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tools", nargs="+", default=[OURS], help="those of bench/peers.py")
    parser.add_argument("--json", type=Path, help="also write each tool's figures here")
    args = parser.parse_args()
    measures = Measures(args.data.parent / "checks")
    examples = [each for each in read_examples(args.data) if each.corpus in MEASURED]
    by_tool = {}
    for tool in args.tools:
        if tool == OURS:
            by_tool[tool] = own_figures(observe_all(args), measures)
        else:
            by_tool[tool] = peer_figures(tool, examples, measures)
        for name, figure in by_tool[tool].items():
            print(f"{tool:22} {name:42} {figure:.3f}", flush=True)
    if args.json:
        args.json.write_text(json.dumps(by_tool, indent=2) + "\n")


if __name__ == "__main__":
    main()
