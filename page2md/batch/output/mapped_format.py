"""How a worker sends a page to a folder: a line of JSON that maps its ids, then its Markdown."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from page2md.api.conversion import Conversion
from page2md.api.formats import MarkdownFormat
from page2md.api.records import Write
from page2md.core.base.spool import Spool
from page2md.core.markdown.front_matter import front_matter
from page2md.core.markdown.heading_map import HeadingMap
from page2md.core.markdown.layout import Layout
from page2md.options import Options
from page2md.page import Document, PageInfo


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
                slugs = next((each.slugs_by_id() for each in maps if each.output is output), None)
                write(json.dumps(slugs).encode() + b"\n")
                if options.front_matter:
                    write(front_matter(info.metadata).encode())
                for piece in iter(output.take, b""):
                    write(piece)
        return info


def split_mapped(chunks: Iterator[bytes]) -> tuple[dict[str, str] | None, Iterator[bytes]]:
    """The slug of each id, if they are known, and the Markdown."""
    line = b""
    for chunk in chunks:
        start, newline, rest = chunk.partition(b"\n")
        line += start
        if newline:
            break
    return json.loads(line), chain([rest], chunks)
