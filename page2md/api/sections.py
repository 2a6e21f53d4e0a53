"""A page as sections for retrieval, each with its heading path and under a size."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self, Unpack

from page2md.api.convert import Converting, Stream, open_stream
from page2md.api.inputs import Html, source_of
from page2md.api.records import LateProvenance, Provenance, settled, spooled
from page2md.api.signatures import takes_options
from page2md.core.pipeline import LayoutFactory
from page2md.errors import OptionError
from page2md.options import ConvertOptions, Options

DEFAULT_MAX_CHARS = 4000
_LEAST_MAX_CHARS = 10  # room for a code fence around a character


class Section(dict[str, Any]):
    """The JSON record of a section, whose keys can also be read as attributes."""

    __slots__ = ()

    id: str | None
    index: int
    url: str | None
    title: str | None
    headings: list[str]
    anchor: str | None
    markdown: str

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(f"a section has no {name!r}")


class Sections(Converting):
    """An iterator of a page's sections."""

    def __init__(self, stream: Stream, provenance: Provenance) -> None:
        self._conversion = stream._conversion
        self._stream = stream
        self._sections = sections_of(stream, provenance)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Section:
        return next(self._sections)

    def close(self) -> None:
        self._sections.close()
        self._stream.close()


@takes_options
def sections(
    html: Html, /, *, max_chars: int = DEFAULT_MAX_CHARS, **options: Unpack[ConvertOptions]
) -> Sections:
    """Cut a page at its headings, and again where a section would have over `max_chars`."""
    settings = section_options(Options.from_keywords(options))
    stream = open_stream(html, settings, section_layout(max_chars))
    return Sections(stream, Provenance(id=source_of(html) or settings.base_url))


def section_options(options: Options) -> Options:
    """A section's keys take the place of front matter."""
    return replace(options, front_matter=False)


def section_layout(max_chars: int) -> LayoutFactory:
    if type(max_chars) is not int or max_chars < _LEAST_MAX_CHARS:
        raise OptionError(f"max_chars must be {_LEAST_MAX_CHARS} or more, not {max_chars!r}")
    from page2md.core.markdown.sections.layout import (
        SectionLayout,  # its patterns take a while to compile
    )

    return partial(SectionLayout, max_chars=max_chars)


def sections_of(stream: Stream, provenance: LateProvenance) -> Generator[Section, None, None]:
    """They wait for the end of the page, which settles its title and whether it converts."""
    import json  # the command starts without it

    with spooled((piece.encode() for piece in stream), stream.options.limits) as pieces:
        info, known = stream.info, settled(provenance)
        for index, line in enumerate(() if info.empty else _lines(pieces)):
            headings, anchor, markdown = json.loads(line)
            yield Section(
                id=known.id,
                index=index,
                url=known.url or info.url,
                title=info.title,
                headings=headings,
                anchor=anchor or None,
                markdown=markdown,
            )


def _lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    begun: list[bytes] = []
    for piece in pieces:
        *ends, rest = piece.split(b"\n")
        for end in ends:
            yield b"".join([*begun, end])
            begun.clear()
        begun.append(rest)
