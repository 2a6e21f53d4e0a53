"""The forms that a page is written in, for the command and for batches. Each is one class."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

from page2md.api.convert import Stream
from page2md.core.choosing import make_explainer, make_report
from page2md.options import Options
from page2md.page import Document, PageInfo, Provenance

FormatName = Literal["markdown", "json", "sections"]
Write = Callable[[bytes], object]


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
