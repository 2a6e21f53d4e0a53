"""Facts without Markdown: the pipeline as far as React's moves."""

from collections.abc import Collection as Strings
from collections.abc import Iterable, Mapping
from contextlib import closing

from page2md.api.inputs import Html, chunks_of, mistaken_for_html
from page2md.core.base.spill import PageStore
from page2md.core.html.events import EventSink
from page2md.core.html.parser import make_parser
from page2md.core.html.urls import UrlResolver
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.stage import MetadataStage
from page2md.core.react.moves import ReactMoves
from page2md.errors import WarningLog
from page2md.facts.collection import Collection
from page2md.findings import Facts
from page2md.limits import Limits
from page2md.options import Options, ParserName
from page2md.wants import (
    ClassPrefixes,
    HiddenRule,
    MarkHidden,
    Pick,
    Positions,
    Scope,
    Want,
    settings_of,
    with_default,
)


def inspect(
    html: Html,
    /,
    want: Iterable[Want] | None = None,
    *,
    base_url: str | None = None,
    scope: str | None = None,
    pick: Mapping[str, str] | None = None,
    class_prefixes: Strings[str] | None = None,
    mark_hidden: bool | HiddenRule = False,
    positions: bool = False,
    encoding: str | None = None,
    parser: ParserName = "stream",
    limits: Limits | None = None,
) -> Facts:
    """Read the facts in `want` in one pass: all, if nothing at all is asked for.

    `scope`, `pick`, `class_prefixes`, `mark_hidden` and `positions` are short for their settings.
    """
    settings: list[Want] = [] if want is None else [*settings_of(want).values()]
    if scope is not None:
        settings.append(Scope(scope))
    if pick:
        settings.append(Pick(pick))
    if class_prefixes:
        settings.append(ClassPrefixes(class_prefixes))
    if mark_hidden:
        settings.append(MarkHidden(None if mark_hidden is True else mark_hidden))
    if positions:
        settings.append(Positions())
    if want is None:
        settings = with_default(settings)
    limits = Limits() if limits is None else limits
    options = Options(base_url, encoding=encoding, parser=parser, limits=limits, want=settings)
    return read_facts(html, options)


def read_facts(html: Html, options: Options) -> Facts:
    warnings = WarningLog()
    if mistake := mistaken_for_html(html):
        warnings.add("not-html", mistake)
    urls = UrlResolver(options.base_url)
    metadata = Metadata(urls)
    collection = Collection(options.want or (), metadata, urls, warnings)
    with closing(PageStore(options.limits, warnings)) as store, closing(chunks_of(html)) as chunks:
        moves = ReactMoves(collection.after_moves(EventSink()), store, warnings)
        sink = MetadataStage(collection.before_moves(moves), metadata)
        parser = make_parser(options.parser, options.encoding, sink, warnings)
        for chunk in chunks:
            parser.feed(chunk)
            while moves.step():
                pass
        parser.finish()
        while moves.step():
            pass
    return collection.facts()
