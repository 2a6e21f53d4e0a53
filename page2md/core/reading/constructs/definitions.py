"""Terms and their definitions.

GitHub's Markdown has none, so a term is bold. A definition of one paragraph follows a colon, and a
longer one stands in a quote, which shows where it ends and can hold entries of its own.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import tags
from page2md.core.markdown.inline import inserts
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import probe_results
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement, name_table
from page2md.core.reading.probe import Probe, is_blank
from page2md.core.reading.scope import ReadingScope

NAMES: Final = "dd dl dt"

_WHOLE_BLOCKS: Final = name_table("ul ol pre table blockquote")


@final
class DefinitionProbe(Probe):
    """Finds a second block, or a nested term."""

    def __init__(self) -> None:
        super().__init__()
        self._has_block = False
        self._is_in_paragraph = False
        self._breaks: i64 = 0
        self._paragraph_depth: i64 = 0

    def skips(self, element: HtmlElement) -> bool:
        if super().skips(element):
            return True
        if element.is_among(_WHOLE_BLOCKS):
            self._add_block()
            self._is_in_paragraph = False
        return element.is_among(_WHOLE_BLOCKS)

    def enter(self, element: HtmlElement) -> None:
        name = element.name
        if name == tags.H1 or name == tags.H2:  # the list lays out a page
            self.is_settled = True
        elif name == tags.DT:
            self.settle(probe_results.SEVERAL_BLOCKS)
        elif element.is_block():
            self._is_in_paragraph = False
            self._paragraph_depth = self.depth
        elif name == tags.BR:
            self._breaks += 1
            self._is_in_paragraph = self._is_in_paragraph and self._breaks < 2

    def leave(self, name: i64) -> None:
        if self.depth < self._paragraph_depth:
            self._is_in_paragraph = False
            self._paragraph_depth = 0

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if not is_blank(data, start, end):
            self._breaks = 0
            if not self._is_in_paragraph:
                self._is_in_paragraph = True
                self._add_block()

    def _add_block(self) -> None:
        if self._has_block:
            self.settle(probe_results.SEVERAL_BLOCKS)
        self._has_block = True


@final
class Definitions(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.name != tags.DD or self._writer.is_in_line:
            return None
        if self._writer.follows_term:
            self._scope.context |= s.HAS_TERM
        return DefinitionProbe() if self._scope.has(s.HAS_TERM) else None

    def start(self, element: HtmlElement) -> bool:
        scope, writer = self._scope, self._writer
        if element.name == tags.DL:
            scope.context &= ~s.HAS_TERM
        elif element.name == tags.DT:
            writer.start_term(inserts.STRONG, b"")
            scope.exits |= s.END_TERM | s.HOLDS_LABEL
        elif scope.exits & s.END_NOTE or not scope.has(s.HAS_TERM):
            pass
        elif element.verdict == probe_results.SEVERAL_BLOCKS:
            writer.start_quote(b"")
            scope.exits |= s.END_QUOTE
        else:
            writer.start_definition()
            scope.exits |= s.END_DEFINITION
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_TERM:
            self._writer.end_term(inserts.STRONG)
        elif exits & s.END_DEFINITION:
            self._writer.end_definition()
        elif exits & s.END_QUOTE:
            self._writer.end_quote()
