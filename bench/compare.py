"""Speed, memory and start-up of the installed page2md, as ratios to its peers in one run.

Needs the bench extra and mdream: docs/performance.md says how to install them.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from measure import (
    Sample,
    article,
    node_version,
    peak_mib,
    read_pages,
    run_tools,
    seconds_to_run,
    verdict,
)
from peers import MDREAM, TOOLS, URL, file_command

import page2md

MB = 1_000_000
RUNS = 3
NODE = 26  # mdream is half as fast again on it as on Node 20
FASTEST_PEERS = ("turbohtml", "mdream")
FAST_TOOLS = [tool for tool in TOOLS if tool.startswith(("page2md", *FASTEST_PEERS))]
STR_TOOLS = ["page2md/str", "turbohtml/str"]
# The page sizes, in MB, at which memory is taken. A tree of the next size takes too long to build.
MEMORY_SIZES = {
    "page2md/main": (0.1, 1, 10, 100, 1000),
    "mdream/main": (0.1, 1, 10, 100),
    "turbohtml/main": (0.1, 1, 10, 100),
    "html-to-markdown/main": (0.1, 1, 10),
    "trafilatura/main": (0.1, 1),
}
# -P keeps a clone's interpreted source from standing in for the installed build.
COMMAND = [sys.executable, "-P", "-m", "page2md"]
EMPTY_TYPER = "import typer; app = typer.Typer(); app.command()(lambda: None); app()"

Rates = dict[str, float]  # MB a second, by tool


class Bench:
    """Each part prints its figures, and keeps those that the chart needs."""

    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.rounds: int = arguments.rounds
        self.scale: float = arguments.scale
        self.names: list[str] = ["page2md", *arguments.peers]
        self.pages = read_pages(arguments.pages, arguments.every)
        self.file = scratch / "page.html"
        self.figures: dict[str, dict[str, object]] = {}

    def speed(self) -> None:
        """Real pages to Markdown with a base URL, on one thread"""
        runs = self._runs([*FAST_TOOLS, *STR_TOOLS], self.pages, RUNS, self.rounds)
        # The slow tools are so far behind that one pass tells.
        slow = self._runs([tool for tool in TOOLS if tool not in FAST_TOOLS], self.pages, 1, 1)
        self.figures["speed"] = {**_medians(runs), **_medians(slow)}
        _lead(runs, "all", 1.5)
        _lead(runs, "main", 1.35)
        _lead(runs, "str", 1.3)

    def dense(self) -> None:
        """A tag-dense article"""
        page = Sample(b"".join(article(int(10 * MB * self.scale))))
        runs = self._runs(FAST_TOOLS, [page], RUNS, 2)
        self.figures["dense"] = {**_medians(runs)}
        _lead(runs, "all", 1)
        _lead(runs, "main", 1)

    def facts(self) -> None:
        """Markdown with all facts, against Markdown alone"""
        runs = self._runs(["page2md/main", "page2md/facts"], self.pages, RUNS, 2)
        cost = median(rates["page2md/main"] / rates["page2md/facts"] for rates in runs)
        verdict("time with all facts", cost, at_most=2)

    def rss(self) -> None:
        """Peak RSS on the page of median size"""
        self.file.write_bytes(
            sorted((page.html for page in self.pages), key=len)[len(self.pages) // 2]
        )
        for tool in self._chosen(MEMORY_SIZES):
            peak = peak_mib(file_command(tool, self.file))
            if tool.startswith("page2md"):
                verdict("page2md library, MiB", peak, at_most=26)
            else:
                print(f"  {tool}, MiB: {peak:.2f}")
        peak = peak_mib([*COMMAND, str(self.file), "--base-url", URL])
        verdict("page2md command, MiB", peak, at_most=30)

    def growth(self) -> None:
        """Peak RSS against the size of the tag-dense article"""
        peaks: dict[str, dict[float, float]] = {tool: {} for tool in self._chosen(MEMORY_SIZES)}
        for size in MEMORY_SIZES["page2md/main"]:
            with self.file.open("wb") as file:
                file.writelines(article(int(size * MB * self.scale)))
            for tool, by_size in peaks.items():
                if size in MEMORY_SIZES[tool]:
                    by_size[size * self.scale] = peak_mib(file_command(tool, self.file))
        for tool, by_size in peaks.items():
            cells = [f"{size:g} MB: {peak:.0f} MiB" for size, peak in by_size.items()]
            print(f"  {tool:22} {', '.join(cells)}")
        self.figures["memory"] = {**peaks}
        smallest, *_, largest = peaks["page2md/main"].values()
        verdict("added by the largest page, MiB", largest - smallest, at_most=12)

    def startup(self) -> None:
        """The command on a one-line page, against an empty typer program"""
        self.file.write_text("<p>Hello, world.</p>")
        commands = [[*COMMAND, str(self.file)], [sys.executable, "-c", EMPTY_TYPER]]
        runs = [[seconds_to_run(each) for each in commands] for _ in range(4 * self.rounds)]
        ours, empty = map(min, zip(*runs, strict=True))
        verdict(f"{ours * 1000:.0f} ms to {empty * 1000:.0f} ms", ours / empty, at_most=1.5)

    def _chosen(self, tools: Iterable[str]) -> list[str]:
        return [tool for tool in tools if tool.split("/")[0] in self.names]

    def _runs(self, tools: list[str], pages: list[Sample], count: int, rounds: int) -> list[Rates]:
        """Prints each tool's median over `count` runs."""
        size = sum(len(page.html) for page in pages) / MB
        runs = []
        for _ in range(count):
            results = run_tools(self._chosen(tools), pages, rounds)
            runs.append({tool: size / sum(r.seconds for r in results[tool]) for tool in results})
        for tool, rate in _medians(runs).items():
            output = sum(len(result.markdown or "") for result in results[tool]) / MB
            failures = sum(result.markdown is None for result in results[tool])
            print(
                f"  {tool:22} {rate:6.1f} MB/s {rate / size * len(pages):7.1f} pages/s"
                f" {output:5.1f} M characters out{f', {failures} pages failed' if failures else ''}"
            )
        return runs


def _medians(runs: list[Rates]) -> Rates:
    return {tool: median(rates[tool] for rates in runs) for tool in runs[0]}


def _lead(runs: list[Rates], mode: str, goal: float) -> None:
    """The median ratio to the fastest peer, each taken within one run."""
    rates = _medians(runs)
    if peers := [tool for peer in FASTEST_PEERS if (tool := f"{peer}/{mode}") in rates]:
        peer = max(peers, key=rates.__getitem__)
        ratios = [run[f"page2md/{mode}"] / run[peer] for run in runs]
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        verdict(f"to {peer}, the median of {each}", median(ratios), at_least=goal)


def main() -> None:
    parts = ["speed", "dense", "facts", "rss", "growth", "startup"]
    peers = sorted({tool.split("/")[0] for tool in TOOLS} - {"page2md"})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of .html or .html.gz files, in UTF-8")
    parser.add_argument("--every", type=int, default=5, help="take every Nth page (default: 5)")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--peers", nargs="*", choices=peers, default=peers)
    parser.add_argument("--rounds", type=int, default=3, help="of each page in a run (default: 3)")
    parser.add_argument("--scale", type=float, default=1, help="shrink the made-up pages by this")
    parser.add_argument("--json", type=Path, help="save the figures here, for chart.py")
    arguments = parser.parse_args()
    if "mdream" in arguments.peers and not (MDREAM.parent / "node_modules").is_dir():
        parser.error("run npm install --prefix bench, or leave mdream out of --peers")
    if "mdream" in arguments.peers and node_version() < NODE:
        parser.error(f"put Node {NODE} or later on PATH, or leave mdream out of --peers")
    print(f"page2md {page2md.__version__}, {'compiled' if page2md.COMPILED else 'INTERPRETED'}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        if not bench.pages:
            parser.error(f"no .html or .html.gz files under {arguments.pages}")
        print(
            f"{len(bench.pages)} pages, {sum(len(page.html) for page in bench.pages) / MB:.1f} MB"
        )
        for name in arguments.parts:
            part = getattr(bench, name)
            print(f"\n{part.__doc__}", flush=True)
            part()
    if arguments.json:
        arguments.json.write_text(json.dumps(bench.figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
