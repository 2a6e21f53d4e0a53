"""The forms that a page is written in, for the command and for batches."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from page2md.api.convert import Stream
from page2md.api.records import LateProvenance, Write, json_line, write_record
from page2md.api.sections import DEFAULT_MAX_CHARS, section_layout, section_options, sections_of
from page2md.options import Options
from page2md.page import Origin, PageInfo

FormatName = Literal["markdown", "json", "sections"]


@dataclass(frozen=True, slots=True)
class Format:
    """`stream` begins a page's conversion, and `write` runs it, in flat memory."""

    name: FormatName = "markdown"
    max_chars: int = DEFAULT_MAX_CHARS
    explain: bool = False

    def __post_init__(self) -> None:
        if self.name == "sections":
            section_layout(self.max_chars)  # refuses a bad size before any page is read

    def stream(self, chunks: Iterable[bytes | str], options: Options, origin: Origin) -> Stream:
        if self.name == "sections":
            return Stream(chunks, section_options(options), origin, section_layout(self.max_chars))
        return Stream(chunks, options, origin, explain=self.explain)

    def write(self, write: Write, stream: Stream, provenance: LateProvenance) -> PageInfo:
        """Markdown is written as it comes; JSON only once the page has been converted."""
        with stream:
            if self.name == "json":
                return write_record(write, stream, provenance)
            if self.name == "markdown":
                return write_markdown(write, stream)
            for section in sections_of(stream, provenance):
                write(json_line(section))
            return stream.info


def write_markdown(write: Write, stream: Stream) -> PageInfo:
    """An empty page writes nothing."""
    first = next(stream)
    if not stream.info.empty:
        write(first.encode())
        for piece in stream:
            write(piece.encode())
    return stream.info
