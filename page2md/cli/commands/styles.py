"""`page2md styles`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Annotated

import typer
from tinycss2.bytes import decode_stylesheet_bytes

from page2md.api.checking import check_options
from page2md.api.inspect import read_facts
from page2md.cli import report
from page2md.cli.flags.conversion import OutputFile
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import default_input, shown_name
from page2md.cli.one_page import page_flags, read_input, write_json
from page2md.cli.output import Output
from page2md.core.html.binary import refuse_binary
from page2md.css import Source, read_styles, sources_of
from page2md.css.style_map import MAX_SHEET
from page2md.net.settings import FetchSettings
from page2md.options import Options
from page2md.page import Document

_MOST_BYTES = 4 * MAX_SHEET  # a character takes four at most


@flag_groups(options=page_flags, settings=fetch_settings)
def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CSS_OR_HTML]...", help="Files, or the URLs of pages; - or none is stdin."
        ),
    ] = None,
    output_file: OutputFile = None,
    *,
    options: Options,
    settings: FetchSettings,
) -> int:
    """Print the variables, colours and fonts of style sheets and pages, as one JSON map.

    A page's linked sheets are listed under "stylesheets", and not fetched.
    """
    options = replace(options, want=["styles"])
    check_options(options)
    linked: list[str] = []
    cut: list[str] = []

    def sources() -> Iterator[Source]:
        for name in names or [default_input()]:
            with read_input(name, settings, options, takes_css=True) as document:
                yield from _sources_in(document, shown_name(name), options, linked, cut)

    with Output(output_file) as output:
        styles = read_styles(sources())
        styles.truncated += dict.fromkeys(cut)
        write_json(styles.parts() | {"stylesheets": list(dict.fromkeys(linked))}, output)
    return report.DONE


def _sources_in(
    document: Document, name: str, options: Options, linked: list[str], cut: list[str]
) -> list[Source]:
    """Adds a page's linked sheets to `linked`, and what its caps left out to `cut`."""
    chunks = iter(document.chunks)
    start = bytearray()
    while len(start) <= _MOST_BYTES and (chunk := next(chunks, None)) is not None:
        start += chunk.encode() if isinstance(chunk, str) else chunk
    label = options.encoding or document.provenance.charset
    css, encoding = decode_stylesheet_bytes(bytes(start), label)
    if not (css.lstrip().startswith("<") or name.lower().endswith((".html", ".htm"))):
        if not encoding.name.startswith("utf-16"):
            refuse_binary(bytes(start))
        return [Source(css, name)]
    facts = read_facts(Document(chain([start], chunks), document.provenance), options)
    assert facts.styles is not None
    report.warnings(facts.warnings, name)
    linked += facts.styles.stylesheets
    cut += facts.truncated
    return sources_of(facts.styles)
