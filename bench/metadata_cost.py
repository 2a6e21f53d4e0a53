"""The share of a conversion's CPU time that goes to the title and the other metadata.

That is parsing with the metadata stage and then describing the page, less parsing alone.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from measure import Sample, read_pages

import page2md
from page2md.core.html.events import EventSink
from page2md.core.html.parser import make_parser
from page2md.core.html.urls import UrlResolver
from page2md.core.metadata.description import describe
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.stage import MetadataStage
from page2md.errors import WarningLog
from page2md.options import Options
from page2md.page import Provenance

OPTIONS, PROVENANCE = Options(), Provenance()


def parse(page: Sample, sink: EventSink | None = None) -> None:
    parser = make_parser(sink or EventSink(), OPTIONS, PROVENANCE, WarningLog())
    parser.feed(page.html)
    parser.finish()


def gather(page: Sample) -> Metadata:
    metadata = Metadata(UrlResolver(page.url))
    parse(page, MetadataStage(EventSink(), metadata))
    return metadata


JOBS: dict[str, Callable[[Sample], object]] = {
    "parse": parse,
    "gather": gather,
    "describe": lambda page: describe(gather(page), "", PROVENANCE),
    "convert": lambda page: page2md.convert(page.html, base_url=page.url),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--every", type=int, default=5)
    args = parser.parse_args()
    pages = read_pages(args.pages, args.every)
    best = {name: [float("inf")] * len(pages) for name in JOBS}
    for _ in range(3):
        for name, job in JOBS.items():
            for index, page in enumerate(pages):
                start = time.process_time()
                job(page)
                best[name][index] = min(best[name][index], time.process_time() - start)
    micros = {name: 1e6 * sum(times) / len(pages) for name, times in best.items()}
    print(", ".join(f"{name} {each:.0f} µs" for name, each in micros.items()), "a page")
    print(f"metadata: {(micros['describe'] - micros['parse']) / micros['convert']:.1%}")


if __name__ == "__main__":
    main()
