"""The other elements whose names say what they are: headings, quotes, breaks and ruby."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.probe_results import ORDINARY, PROSE
from page2md.core.reading.scope import ReadingScope

NAMES: Final = "blockquote br h1 h2 h3 h4 h5 h6 hr q rt summary"

_LONGEST_HEADING: Final = 300
_SHORTEST_SENTENCE: Final = 5  # words
_OPENING_QUOTE: Final = "“".encode()
_CLOSING_QUOTE: Final = "”".encode()


@final
class HeadingProbe(Probe):
    """Finds that an element with the role of a heading holds paragraphs."""

    def __init__(self) -> None:
        super().__init__()
        self._text: Final = Snippet(_LONGEST_HEADING)
        self._has_paragraph = False

    def enter(self, element: HtmlElement) -> None:
        is_content = element.name in (tags.P, tags.LI, tags.PRE, tags.TABLE)
        if (is_content and self._text.size > 0) or (element.is_block() and self._ends_sentence()):
            self.settle(PROSE)
        self._has_paragraph = self._has_paragraph or element.name == tags.P

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self._text.add(data, start, end)
        if self._text.is_cut:
            self.settle(PROSE)

    def end(self) -> None:
        self.settle(PROSE if self._has_paragraph and self._ends_sentence() else ORDINARY)

    def _ends_sentence(self) -> bool:
        text = self._text.value()
        return text.endswith(b".") and text.count(b" ") >= _SHORTEST_SENTENCE - 1


@final
class Structure(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def probe_for(self, element: HtmlElement) -> Probe | None:
        return HeadingProbe() if element.name != element.tag.name and element.is_heading() else None

    def replaces(self, element: HtmlElement) -> bool:
        element.name = element.tag.name
        return False

    def start(self, element: HtmlElement) -> bool:
        name = element.name
        scope, writer = self._scope, self._writer
        if name == tags.BR:
            writer.line_break()
        elif element.is_heading():
            self._start_heading(element)
        elif name == tags.BLOCKQUOTE:
            writer.start_quote(b"")
            scope.exits |= s.END_QUOTE
        elif name == tags.HR and not scope.has(s.IN_NOTE_LIST):
            writer.rule()
        elif name == tags.SUMMARY:
            scope.exits |= s.HOLDS_LABEL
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
        if self._scope.has(s.IN_SECTION):
            self._writer.dissolve_item()  # the list only holds the page's sections
        self._writer.start_heading(level)
        self._scope.context |= s.IN_HEADING
        self._scope.exits |= s.END_HEADING | s.HOLDS_LABEL
