"""How a worker sends a page to a folder: where its ids lead, and then its Markdown."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice

from page2md.api.conversion import Conversion
from page2md.api.formats import MarkdownFormat, Write
from page2md.core.base.spool import Spool
from page2md.core.markdown.front_matter import front_matter
from page2md.core.markdown.heading_map import HeadingMap
from page2md.core.markdown.layout import Layout
from page2md.options import Options
from page2md.page import Document, PageInfo

_IDS_A_LINE = 256


@dataclass(frozen=True)
class MappedFormat(MarkdownFormat):
    """Links lead to a page with a URL only in a crawl, so only there does it need a map."""

    maps_urls: bool = False

    def write(self, write: Write, document: Document, options: Options) -> PageInfo:
        maps: list[HeadingMap] = []  # with `select` there are two, of which one is used

        def make_map(output: Spool) -> HeadingMap:
            maps.append(HeadingMap(output))
            return maps[-1]

        source = document.provenance
        is_mapped = source.via != "markdown" and (self.maps_urls or not source.url)
        conversion = Conversion(options, source, make_layout=make_map if is_mapped else Layout)
        with closing(conversion):
            output = conversion.hold_all(document.chunks)
            info = conversion.info
            if not info.empty:
                for each in maps:
                    if each.output is output:
                        _write_slugs(write, each.slugs_by_id())
                write(b"\n")
                if options.front_matter:
                    write(front_matter(info.metadata).encode())
                for piece in iter(output.take, b""):
                    write(piece)
        return info


def _write_slugs(write: Write, slugs: dict[str, str]) -> None:
    """As lines of JSON, at least one. A blank line follows them."""
    pairs = iter(slugs.items())
    for _ in range(len(slugs) // _IDS_A_LINE + 1):
        write(json.dumps([*islice(pairs, _IDS_A_LINE)]).encode() + b"\n")


def read_slugs(chunks: Iterator[bytes], take: Callable[[list[list[str]]], None]) -> Iterator[bytes]:
    """Hand over the pairs of an id and its slug, a few at a time. Gives the Markdown."""
    rest = b""
    while True:
        while b"\n" not in rest:
            rest += next(chunks)
        line, _, rest = rest.partition(b"\n")
        if not line:
            return chain([rest], chunks)
        take(json.loads(line))
