"""The formats that write JSON Lines."""

import os
from dataclasses import dataclass

from page2md.api.formats import Format, Write
from page2md.api.records import error_record, json_line, write_record
from page2md.api.section_size import DEFAULT_MAX_CHARS, SectionSize
from page2md.api.sections import Sections, failed_section
from page2md.errors import with_flags
from page2md.options import Options
from page2md.page import Document, PageInfo, Provenance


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
    tokenizer: str | os.PathLike[str] | None = None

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
