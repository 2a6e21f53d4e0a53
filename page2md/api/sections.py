"""A page as sections for retrieval, each with its heading path and under a size."""

import os
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import Any, Self, Unpack

from page2md.api.conversion import Conversion
from page2md.api.convert import ConversionHandle
from page2md.api.inputs import Html, close_chunks, document_of
from page2md.api.keywords import takes_options
from page2md.api.records import hash_of
from page2md.api.section_size import DEFAULT_MAX_CHARS, SectionSize
from page2md.core.markdown.sections.budget import Length
from page2md.core.markdown.sections.finished import take_section
from page2md.core.markdown.sections.layout import SectionLayout
from page2md.options import ConvertOptions, Options
from page2md.page import Document, Provenance


class Section(dict[str, Any]):
    """The JSON record of a section, whose keys can also be read as attributes."""

    __slots__ = ()

    id: str | None
    index: int
    url: str | None
    title: str | None
    headings: list[str]
    anchor: str | None
    metadata: dict[str, str]
    hash: str
    markdown: str

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(f"a section has no {name!r}")


class Sections(ConversionHandle):
    """An iterator of a page's sections. Their keys take the place of front matter."""

    def __init__(self, document: Document, options: Options, size: SectionSize) -> None:
        layout = partial(SectionLayout, budget=size.budget())
        self._chunks = document.chunks
        self._conversion = Conversion(options, document.provenance, make_layout=layout)
        self._sections = _sections_of(document, self._conversion)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Section:
        return next(self._sections)

    def close(self) -> None:
        self._sections.close()
        self._conversion.close()
        close_chunks(self._chunks)


@takes_options
def sections(
    html: Html,
    /,
    *,
    max_chars: int = DEFAULT_MAX_CHARS,
    max_tokens: int | None = None,
    tokenizer: str | os.PathLike[str] | None = None,
    length: Length | None = None,
    **options: Unpack[ConvertOptions],
) -> Sections:
    """Cut a page at its headings, and again where a section would have over `max_chars`.

    Or give `max_tokens`, with a `tokenizer` (a Hugging Face name or file) or a `length` function.
    """
    size = SectionSize(max_chars, max_tokens, tokenizer, length)
    return Sections(document_of(html), Options.from_keywords(options), size)


def failed_section(provenance: Provenance, error: str) -> Section:
    """What stands for a page that failed, in a file of sections. No other has an `error`."""
    return Section(
        id=provenance.id,
        index=0,
        url=provenance.url,
        title=None,
        headings=[],
        anchor=None,
        metadata={},
        hash=None,
        status="error",
        error=error,
        markdown="",
    )


def _sections_of(document: Document, conversion: Conversion) -> Generator[Section, None, None]:
    """They wait for the end of the page, which settles its title and whether it converts."""
    with closing(conversion):
        queue = conversion.hold_all(document.chunks)
        info, provenance = conversion.info, document.provenance
        for index, strings in enumerate(iter(partial(take_section, queue), None)):
            *headings, anchor, markdown = strings
            conversion.char_count += len(markdown)
            yield Section(
                id=provenance.id or info.url,
                index=index,
                url=info.url or provenance.url,
                title=info.title,
                headings=headings,
                anchor=anchor or None,
                metadata=info.metadata.copy(),
                hash=hash_of(markdown),
                markdown=markdown,
            )
