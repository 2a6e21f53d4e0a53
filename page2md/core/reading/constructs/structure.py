"""The elements whose names say what they are: headings, lists, quotes, tables, media, ruby."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import attrs, tags
from page2md.core.markdown import table
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import flags
from page2md.core.reading import scope as s
from page2md.core.reading.constructs.images import Images
from page2md.core.reading.element import Element
from page2md.core.reading.scope import Scope
from page2md.core.reading.verdicts import COUNTED_LIST, LAYOUT

RULES: Final[flags.Rules] = {
    flags.STRUCTURE: (
        "a article audio blockquote br button dd dir dt embed frame h1 h2 h3 h4 h5 h6 hr iframe img"
        " input li menu noscript ol picture q rt script source summary svg table tbody td tfoot"
        " th thead tr ul video"
    ),
}

_OPENING_QUOTE: Final = "“".encode()
_CLOSING_QUOTE: Final = "”".encode()


@final
class Structure:
    def __init__(self, scope: Scope, writer: BlockWriter, images: Images) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._images: Final = images

    def start(self, element: Element) -> bool:
        """False if the element's content is not to be read."""
        name = element.name
        scope, writer = self._scope, self._writer
        if name == tags.LI:
            self._start_item(element)
        elif name == tags.UL or name == tags.OL or name == tags.MENU or name == tags.DIR:
            self._start_list(element)
        elif name == tags.BR:
            writer.line_break()
        elif name == tags.IMG:
            self._images.image(element, scope.has(s.IN_CELL), scope.has(s.IN_NOSCRIPT))
        elif element.is_heading():
            self._start_heading(element)
        elif name == tags.TD or name == tags.TH:
            self._start_cell(element)
        elif name == tags.TR and scope.has(s.HAS_DATA_ROWS):
            writer.start_row()
            scope.exits |= s.END_ROW
        elif name == tags.TABLE:
            self._start_table(element)
        elif name == tags.TBODY or name == tags.THEAD or name == tags.TFOOT:
            self._start_row_group(name)
        elif name == tags.DT:
            writer.start_term()
            scope.exits |= s.END_TERM | s.END_LABEL
        elif name == tags.DD and not scope.exits & s.END_NOTE:
            writer.start_definition()
            scope.exits |= s.END_DEFINITION
        elif name == tags.BLOCKQUOTE and not scope.exits & s.END_QUOTE:
            writer.start_quote(b"")
            scope.exits |= s.END_QUOTE
        else:
            return self._start_other(element)
        return True

    def end(self, exits: i64) -> None:
        writer = self._writer
        if exits & s.END_ITEM:
            writer.end_item()
        elif exits & s.END_LIST:
            writer.end_list()
        elif exits & s.END_HEADING:
            writer.end_heading()
        elif exits & s.END_CELL:
            writer.end_cell()
        elif exits & s.END_ROW:
            writer.end_row()
        elif exits & s.END_TABLE:
            writer.end_table()
        elif exits & s.END_TERM:
            writer.end_term()
        elif exits & s.END_DEFINITION:
            writer.end_definition()
        elif exits & s.END_QUOTATION:
            self._write(_CLOSING_QUOTE)
        elif exits & s.END_RUBY_TEXT:
            self._write(b")")
        elif exits & s.END_PICTURE:
            self._images.picture_source = b""
        if exits & s.END_QUOTE:
            writer.end_quote()

    def draws_text(self, element: Element) -> bool:
        """Whether an element of SVG is, or may hold, text that is drawn."""
        name = element.name
        if element.hiding:
            return False
        if name == tags.TEXT or name == tags.FOREIGNOBJECT:
            self._scope.context &= ~s.MUTED
        return name not in (tags.PATH, tags.DEFS, tags.SYMBOL, tags.DESC, tags.METADATA)

    def _start_other(self, element: Element) -> bool:
        name = element.name
        scope, tag = self._scope, element.tag
        if name == tags.SVG:
            self._start_drawing(element)
        elif name == tags.INPUT and tag.value(attrs.TYPE).lower() == b"checkbox":
            self._writer.task_box(tag.has(attrs.CHECKED))
        elif name == tags.HR and not scope.has(s.IN_NOTE_LIST):
            self._writer.rule()
        elif name == tags.SUMMARY:
            scope.exits |= s.END_LABEL
        elif name == tags.ARTICLE:
            scope.context |= s.IN_LANDMARK if scope.regions() == 0 else 0
        elif name == tags.PICTURE:
            scope.exits |= s.END_PICTURE
        elif name == tags.SOURCE and scope.levels_to(s.END_PICTURE, 2) > 0:
            self._images.source(tag)
        elif name == tags.Q:
            self._write(_OPENING_QUOTE)
            scope.exits |= s.END_QUOTATION
        elif name == tags.RT:
            self._write(b"(")
            scope.exits |= s.END_RUBY_TEXT
        elif name in (tags.IFRAME, tags.VIDEO, tags.AUDIO, tags.EMBED, tags.FRAME):
            if not scope.has(s.IN_LINK):
                self._images.embed(element)
            return False
        return True

    def _start_heading(self, element: Element) -> None:
        tag = element.tag
        level = element.name - tags.H1 + 1
        if tag.name != element.name:
            level = tag.number(attrs.ARIA_LEVEL, level)
        self._writer.start_heading(level, tag.value(attrs.ID))
        self._scope.context |= s.IN_HEADING
        self._scope.exits |= s.END_HEADING | s.END_LABEL

    def _start_list(self, element: Element) -> None:
        is_numbered = element.name == tags.OL
        first: i64 = 1
        step: i64 = 1
        if is_numbered and element.tag.has(attrs.REVERSED):
            is_counted = element.verdict == COUNTED_LIST
            first = int(element.label) if is_counted else 1
            step = -1 if is_counted or element.tag.has(attrs.START) else 1
        self._writer.start_list(is_numbered, element.tag.number(attrs.START, first), step)
        self._scope.exits |= s.END_LIST
        self._scope.context &= ~s.IN_TASK_LIST
        if element.marks & flags.TASK_LIST:
            self._scope.context |= s.IN_TASK_LIST

    def _start_item(self, element: Element) -> None:
        scope = self._scope
        if not scope.exits & s.END_NOTE:
            self._writer.start_item(element.tag.number(attrs.VALUE, -1))
            scope.exits |= s.END_ITEM
            if scope.has(s.IN_TASK_LIST):
                self._writer.task_box(element.marks & flags.CHECKED != 0)

    def _start_table(self, element: Element) -> None:
        scope = self._scope
        is_layout = element.verdict == LAYOUT or element.marks & flags.PRESENTATION != 0
        if is_layout or scope.exits & s.END_NOTE:
            scope.context &= ~s.HAS_DATA_ROWS
        else:
            self._writer.start_table()
            scope.context |= s.IN_DATA_TABLE | s.HAS_DATA_ROWS
            scope.exits |= s.END_TABLE

    def _start_row_group(self, name: i64) -> None:
        if self._scope.has(s.HAS_DATA_ROWS):
            self._writer.start_row_group(
                table.HEAD
                if name == tags.THEAD
                else table.FOOT
                if name == tags.TFOOT
                else table.BODY
            )

    def _start_cell(self, element: Element) -> None:
        scope, tag = self._scope, element.tag
        scope.context |= s.IN_CELL
        scope.exits |= s.END_LABEL
        if scope.has(s.HAS_DATA_ROWS):
            columns, rows = tag.number(attrs.COLSPAN, 1), tag.number(attrs.ROWSPAN, 1)
            self._writer.start_cell(element.name == tags.TH, columns, rows)
            scope.context &= ~s.HAS_DATA_ROWS
            scope.exits |= s.END_CELL

    def _start_drawing(self, element: Element) -> None:
        """An icon's label counts where it stands for a value or a word."""
        scope = self._scope
        scope.context |= s.MUTED
        is_control = scope.has(s.IN_LINK | s.IN_BUTTON | s.IN_HEADING)
        if not is_control and (scope.has(s.IN_DATA_TABLE) or self._writer.has_text):
            self._images.describe(element.tag.value(attrs.ARIA_LABEL))

    def _write(self, text: bytes) -> None:
        self._writer.text(text, 0, len(text))
