"""Facts without Markdown: the pipeline as far as React's moves."""

from collections.abc import Collection as Strings
from collections.abc import Iterable, Mapping

from page2md.api.inputs import Html, close_chunks, document_of, slices_of
from page2md.core.context import Context
from page2md.core.front import Front
from page2md.core.html.events import EventSink
from page2md.facts.collection import Collection
from page2md.facts.settings import (
    ClassPrefixes,
    HiddenRule,
    MarkHidden,
    Pick,
    Positions,
    Scope,
    settings_of,
    with_default,
)
from page2md.findings import Facts
from page2md.options import Limits, Options, ParserName, Want
from page2md.page import Document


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
    return read_facts(document_of(html), options)


def read_facts(document: Document, options: Options) -> Facts:
    context = Context(options, document.provenance)
    collection = Collection(options.want or (), context.metadata, context.urls, context.warnings)
    try:
        front = Front(context, EventSink(), collection)
        for chunk in document.chunks:
            for piece in slices_of(chunk):
                front.feed(piece)
                while front.step():
                    pass
        front.finish()
        while front.step():
            pass
    finally:
        context.store.close()
        close_chunks(document.chunks)
    return collection.facts()
