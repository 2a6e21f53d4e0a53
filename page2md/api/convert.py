"""Convert a page: whole, as a stream of pieces, or by pushing its chunks."""

from collections.abc import Generator, Iterable, Iterator
from typing import Self, Unpack

from page2md.api.conversion import LARGEST_AT_ONCE, Conversion
from page2md.api.inputs import Chunk, Html, close_chunks, document_of, provenance_of
from page2md.api.keywords import takes_options
from page2md.core.choosing import make_chooser
from page2md.core.markdown.layout import Layout
from page2md.core.pipeline import ChooserFactory, LayoutFactory
from page2md.options import ConvertOptions, Options
from page2md.page import Document, Page, PageInfo, Provenance


class ConversionHandle:
    """What every stream and converter offers: `info`, `close`, and use in a `with`."""

    _conversion: Conversion

    @property
    def info(self) -> PageInfo:
        """A `Page`'s other fields, as known so far. Final once the last piece has been taken."""
        return self._conversion.info

    def close(self) -> None:
        """Free what the conversion holds. Pieces that were not taken are dropped."""
        self._conversion.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Stream(ConversionHandle):
    """An iterator of Markdown pieces, which reads its input only as they are taken.

    It owns the document's chunks, and closes them if they can be closed.
    """

    def __init__(
        self,
        document: Document,
        options: Options,
        make_chooser: ChooserFactory = make_chooser,
        make_layout: LayoutFactory = Layout,
    ) -> None:
        self._chunks = document.chunks
        self._conversion = Conversion(options, document.provenance, make_chooser, make_layout)
        self._pieces = _pull(document.chunks, self._conversion)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        return next(self._pieces)

    @property
    def is_empty(self) -> bool:
        """Whether the piece just taken only says that the page has no content."""
        return self._conversion.is_empty

    def page(self) -> Page:
        """Convert all that is left."""
        return Page.of("".join(self._pieces), self.info)

    def close(self) -> None:
        self._pieces.close()
        _release(self._chunks, self._conversion)


class Converter(ConversionHandle):
    """Converts a page whose chunks you push. It does no I/O but for its spill file."""

    @takes_options
    def __init__(self, **options: Unpack[ConvertOptions]) -> None:
        self._conversion = Conversion(Options.from_keywords(options), Provenance())

    def feed(self, chunk: Chunk, /) -> Iterator[str]:
        """The pieces that are ready. Those not taken come with the next call."""
        self._conversion.feed(chunk)
        return self._conversion.pieces()

    def finish(self) -> Iterator[str]:
        """End the input, and give the remaining pieces."""
        self._conversion.finish()
        return self._conversion.pieces()


@takes_options
def convert(html: Html, /, **options: Unpack[ConvertOptions]) -> Page:
    """Convert a page, and hold all of its Markdown.

    `html` is a str, bytes, a Path, an open file, or an iterable of bytes or str chunks.
    """
    if isinstance(html, bytes | str) and len(html) <= LARGEST_AT_ONCE:
        return Conversion(Options.from_keywords(options), provenance_of(html)).page_of(html)
    return stream(html, **options).page()


@takes_options
def stream(html: Html, /, **options: Unpack[ConvertOptions]) -> Stream:
    """Convert a page in flat memory, as pieces that join to `convert(html).markdown`."""
    return Stream(document_of(html), Options.from_keywords(options))


def _pull(chunks: Iterable[bytes | str], conversion: Conversion) -> Generator[str, None, None]:
    # Not a method: with no cycle through the stream, dropping one frees it at once.
    try:
        for chunk in chunks:
            conversion.feed(chunk)
            yield from conversion.pieces()
        conversion.finish()
        yield from conversion.pieces()
    finally:
        _release(chunks, conversion)


def _release(chunks: Iterable[bytes | str], conversion: Conversion) -> None:
    conversion.close()
    close_chunks(chunks)
