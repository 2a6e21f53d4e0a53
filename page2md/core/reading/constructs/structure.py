"""The other elements whose names say what they are: headings, terms, quotes, breaks and ruby."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.scope import ReadingScope

NAMES: Final = "article blockquote br dd dt h1 h2 h3 h4 h5 h6 hr input q rt summary"

_OPENING_QUOTE: Final = "“".encode()
_CLOSING_QUOTE: Final = "”".encode()


@final
class Structure(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def start(self, element: HtmlElement) -> bool:
        name, tag = element.name, element.tag
        scope, writer = self._scope, self._writer
        if name == tags.BR:
            writer.line_break()
        elif element.is_heading():
            self._start_heading(element)
        elif name == tags.DT:
            writer.start_term()
            scope.exits |= s.END_TERM | s.HOLDS_LABEL
        elif name == tags.DD and not scope.exits & s.END_NOTE:
            writer.start_definition()
            scope.exits |= s.END_DEFINITION
        elif name == tags.BLOCKQUOTE:
            writer.start_quote(b"")
            scope.exits |= s.END_QUOTE
        elif name == tags.INPUT and tag.value(attrs.TYPE).lower() == b"checkbox":
            writer.task_box(tag.has(attrs.CHECKED))
        elif name == tags.HR and not scope.has(s.IN_NOTE_LIST):
            writer.rule()
        elif name == tags.SUMMARY:
            scope.exits |= s.HOLDS_LABEL
        elif name == tags.ARTICLE:
            scope.context |= s.IN_LANDMARK if scope.regions() == 0 else 0
        elif name == tags.Q:
            writer.write(_OPENING_QUOTE)
            scope.exits |= s.END_QUOTATION
        elif name == tags.RT:
            writer.write(b"(")
            scope.exits |= s.END_RUBY_TEXT
        return True

    def end(self, exits: i64) -> None:
        writer = self._writer
        if exits & s.END_HEADING:
            writer.end_heading()
        elif exits & s.END_TERM:
            writer.end_term()
        elif exits & s.END_DEFINITION:
            writer.end_definition()
        elif exits & s.END_QUOTE:
            writer.end_quote()
        elif exits & s.END_QUOTATION:
            writer.write(_CLOSING_QUOTE)
        elif exits & s.END_RUBY_TEXT:
            writer.write(b")")

    def _start_heading(self, element: HtmlElement) -> None:
        tag = element.tag
        level = element.name - tags.H1 + 1
        if tag.name != element.name:
            level = tag.number(attrs.ARIA_LEVEL, level)
        self._writer.start_heading(level, tag.value(attrs.ID))
        self._scope.context |= s.IN_HEADING
        self._scope.exits |= s.END_HEADING | s.HOLDS_LABEL
