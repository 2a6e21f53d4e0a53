"""The forms that a page is written in, for the command and for batches. Each is one class."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from page2md.api.convert import Stream
from page2md.api.records import Write, error_record, json_line, write_record
from page2md.api.sections import DEFAULT_MAX_CHARS, Sections, check_max_chars
from page2md.core.choosing import make_explainer
from page2md.errors import with_flags
from page2md.options import Options
from page2md.page import Document, PageInfo, Provenance

FormatName = Literal["markdown", "json", "sections"]


@dataclass(frozen=True)
class Format(ABC):
    name: ClassVar[FormatName]
    is_json_lines: ClassVar[bool] = True
    holds_facts: ClassVar[bool] = False

    @abstractmethod
    def write(self, write: Write, document: Document, options: Options) -> PageInfo:
        """Convert the page and write it, in flat memory."""

    def failure(self, provenance: Provenance, cause: str, options: Options) -> bytes:
        """What stands in the output for a page that failed."""
        return b""


@dataclass(frozen=True)
class MarkdownFormat(Format):
    """Markdown, written as it comes. An empty page writes nothing."""

    name = "markdown"
    is_json_lines = False

    def write(self, write: Write, document: Document, options: Options) -> PageInfo:
        with self._stream(document, options) as stream:
            first = next(stream)
            if not stream.is_empty:
                write(first.encode())
                for piece in stream:
                    write(piece.encode())
            return stream.info

    def _stream(self, document: Document, options: Options) -> Stream:
        return Stream(document, options)


@dataclass(frozen=True)
class ExplainFormat(MarkdownFormat):
    """A line for each block, which says whether it was kept, and why."""

    def _stream(self, document: Document, options: Options) -> Stream:
        return Stream(document, options, make_explainer)


@dataclass(frozen=True)
class RecordFormat(Format):
    """A JSON line for each page. With `names_flags`, its messages are worded for the command."""

    name = "json"
    holds_facts = True
    names_flags: bool = True

    def write(self, write: Write, document: Document, options: Options) -> PageInfo:
        return write_record(write, document, options, self.names_flags)

    def failure(self, provenance: Provenance, cause: str, options: Options) -> bytes:
        message = with_flags(cause) if self.names_flags else cause
        return json_line(error_record(provenance, message, options))


@dataclass(frozen=True)
class SectionsFormat(Format):
    """A JSON line for each section."""

    name = "sections"
    max_chars: int = DEFAULT_MAX_CHARS

    def __post_init__(self) -> None:
        check_max_chars(self.max_chars)

    def write(self, write: Write, document: Document, options: Options) -> PageInfo:
        with Sections(document, options, self.max_chars) as sections:
            for section in sections:
                write(json_line(section))
            return sections.info
