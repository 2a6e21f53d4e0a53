"""Draws quality, speed, and memory against page size, from the benchmarks' JSON files."""

import argparse
import json
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

COLOURS = {
    "page2md": "#0072b2",
    "turbohtml": "#d55e00",
    "mdream": "#009e73",
    "trafilatura": "#a8568a",
    "html-to-markdown": "#6b6b6b",
}
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#ececec",
    "svg.fonttype": "none",
    "svg.hashsalt": "page2md",  # the same figures give the same file
}
MEASURES = {
    "wcxb": "WCXB\nword F1",
    "fundus": "Fundus\nword F1",
    "magic-article": "Articles\nword F1",
    "magic-forum": "Forums\nword F1",
    "manuals": "Manuals\nwhole",
    "records thread": "Posts\nwith author",
    "records cards": "Cards\nwith price",
    "records product": "Products\nwith price",
}


def draw_quality(axes: Axes, quality: dict[str, dict[str, float]]) -> None:
    width = 0.8 / len(quality)
    for place, (tool, figures) in enumerate(quality.items()):
        name = tool.split("/")[0]
        places = [index - 0.4 + (place + 0.5) * width for index in range(len(MEASURES))]
        axes.bar(places, [figures[key] for key in MEASURES], width, color=COLOURS[name])
    axes.set_xticks(range(len(MEASURES)), MEASURES.values())
    axes.set(title="Main content: quality and wholeness", ylim=(0, 1))
    axes.grid(axis="x", visible=False)


def draw_speed(axes: Axes, speed: dict[str, float]) -> None:
    rates = {name: speed[f"{name}/main"] for name in reversed(COLOURS) if f"{name}/main" in speed}
    bars = axes.barh([*rates], [*rates.values()], color=[COLOURS[name] for name in rates])
    axes.bar_label(bars, fmt="{:.0f}", padding=3)
    axes.set(title="Main content: speed", xlabel="MB of HTML a second, on one thread")
    axes.grid(axis="y", visible=False)
    axes.margins(x=0.1)


def draw_memory(axes: Axes, memory: dict[str, dict[str, float]]) -> None:
    for tool, peaks in memory.items():
        name, sizes = tool.split("/")[0], [*map(float, peaks)]
        axes.plot(sizes, [*peaks.values()], "o-", color=COLOURS[name], markersize=4, label=name)
    axes.legend(frameon=False, loc="upper left")
    axes.set(title="Peak memory against page size", xscale="log", yscale="log")
    axes.set(xlabel="MB of HTML in one page", ylabel="Peak RSS, MiB")
    axes.set_ylim(bottom=10)
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="from compare.py --json, with speed and growth")
    parser.add_argument("quality", type=Path, help="from content/quality.py --json")
    parser.add_argument("-o", "--output", type=Path, default=Path("docs/chart.svg"))
    arguments = parser.parse_args()
    figures = json.loads(arguments.figures.read_bytes())
    with rc_context(STYLE):
        figure = Figure(figsize=(10, 6.4), layout="constrained")
        axes = figure.subplot_mosaic([["quality", "quality"], ["speed", "memory"]])
        draw_quality(axes["quality"], json.loads(arguments.quality.read_bytes()))
        draw_speed(axes["speed"], figures["speed"])
        draw_memory(axes["memory"], figures["memory"])
        figure.savefig(arguments.output, dpi=130, metadata={"Date": None})


if __name__ == "__main__":
    main()
