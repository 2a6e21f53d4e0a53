"""The forms that a page is written in, for the command and for batches. Each is one class."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from page2md.api.convert import Stream
from page2md.api.records import Write, error_record, json_line, write_record
from page2md.api.section_size import DEFAULT_MAX_CHARS, SectionSize
from page2md.api.sections import Sections, failed_section
from page2md.core.choosing import make_explainer, make_report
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
        return Stream(document, options, make_explainer, make_report)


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
    max_tokens: int | None = None
    tokenizer: str | None = None

    def __post_init__(self) -> None:
        self._size().budget()  # refuses a bad size before any page is read

    def write(self, write: Write, document: Document, options: Options) -> PageInfo:
        with Sections(document, options, self._size()) as sections:
            for section in sections:
                write(json_line(section))
            return sections.info

    def failure(self, provenance: Provenance, cause: str, options: Options) -> bytes:
        return json_line(failed_section(provenance, with_flags(cause)))

    def _size(self) -> SectionSize:
        return SectionSize(self.max_chars, self.max_tokens, self.tokenizer)
