"""`clean`: a page's HTML without the parts that the caller names."""

from codecs import getincrementaldecoder
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from itertools import chain
from typing import Literal, Self, get_args

from page2md.api.inputs import Html, close_chunks, document_of, slices_of
from page2md.core.cleaning.copier import Copier
from page2md.core.cleaning.editor import Editor
from page2md.core.cleaning.elements import Elements
from page2md.core.cleaning.removals import Removals
from page2md.core.collectors.addresses import Addresses
from page2md.core.context import Context
from page2md.core.html.decoder import Decoder, make_decoder
from page2md.core.html.parser import is_named_xhtml
from page2md.core.selection.matcher import Matcher
from page2md.errors import OptionError, PageWarning
from page2md.facts.settings import Links, Scope
from page2md.options import Limits, Options
from page2md.page import Document

Removal = Literal[
    "scripts",
    "styles",
    "comments",
    "cookie_consent",
    "aria_hidden",
    "images",
    "classes",
    "ids",
    "meta",
    "link_tags",
    "hyphenation",
]
REMOVALS: tuple[str, ...] = get_args(Removal)


def clean(
    html: Html,
    /,
    remove: Iterable[Removal] = (),
    *,
    links: Links | None = None,
    scope: str | None = None,
    base_url: str | None = None,
    encoding: str | None = None,
    limits: Limits | None = None,
) -> "Cleaning":
    """The page's HTML in pieces, without what `remove` names. This is no sanitiser.

    Links that `links` does not keep become their text. With `scope`, only the elements that match
    are written; the whole page, if none does.
    """
    options = Options(base_url, encoding=encoding, limits=Limits() if limits is None else limits)
    return Cleaning(document_of(html), remove, links, scope, options)


class Cleaning:
    """An iterator of `str`. `warnings` is final once it has ended."""

    def __init__(
        self,
        document: Document,
        remove: Iterable[str],
        links: Links | None,
        scope: str | None,
        options: Options,
    ) -> None:
        if not isinstance(links, Links | None):
            raise OptionError(f"links must be a page2md.facts.Links, not {links!r}")
        context = Context(options, document.provenance)
        self._warnings, urls = context.warnings, context.urls
        keeps_link = links.filter(Addresses(urls)).keeps if links else None
        removals = Removals(_kinds_of(remove), urls, keeps_link)
        self._chunks = document.chunks
        limit = None if scope is None else Scope(scope)
        decoder = make_decoder(options, document.provenance, self._warnings, keep_line_ends=True)
        self._pieces = _pieces(document.chunks, context, decoder, removals, limit)

    @property
    def warnings(self) -> list[PageWarning]:
        return self._warnings.collected()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        return next(self._pieces)

    def close(self) -> None:
        """Stop early, and free the files that are open."""
        self._pieces.close()
        close_chunks(self._chunks)  # the generator does so only if it has begun

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _kinds_of(remove: Iterable[str]) -> set[str]:
    kinds = [*remove] if isinstance(remove, Iterable) and not isinstance(remove, str) else [remove]
    for kind in kinds:
        if kind not in REMOVALS:
            raise OptionError(f"`remove` takes {', '.join(REMOVALS)}, not {kind!r}")
    return set(kinds)


def _pieces(
    chunks: Iterable[bytes | str],
    context: Context,
    decoder: Decoder,
    removals: Removals,
    scope: Scope | None,
) -> Generator[str, None, None]:
    store, warnings, is_xhtml = context.store, context.warnings, is_named_xhtml(context.provenance)
    with closing(store), ExitStack() as stack:
        stack.callback(close_chunks, chunks)
        copier = Copier(store)
        elements = Elements(removals, Matcher(scope.compiled()) if scope else None, copier)
        editor = stack.enter_context(closing(Editor(removals, elements, copier, is_xhtml)))
        decode = getincrementaldecoder("utf-8")().decode
        for chunk in chain.from_iterable(map(slices_of, chunks)):
            editor.feed(decoder.feed(chunk))
            if not elements.awaits_scope:
                yield from filter(None, map(decode, iter(copier.output.take, b"")))
        editor.feed(decoder.finish())
        editor.end()
        if scope and elements.awaits_scope:
            scope.warn_of_no_match(warnings)
        yield from filter(None, map(decode, iter(copier.output.take, b"")))
