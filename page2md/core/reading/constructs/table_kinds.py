"""Tells a table of data from one that lays out a page, or numbers the lines of some code."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import LEFT_PAREN, NEWLINE, RIGHT_PAREN, SPACE
from page2md.core.base.spans import skip_space
from page2md.core.base.word_table import WordTable
from page2md.core.html import attrs, tags
from page2md.core.markdown import pipe_table
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs.code import CodeBlocks
from page2md.core.reading.constructs.gutters import skip_numbers
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe
from page2md.core.reading.probe_results import CODE, EQUATIONS, LAYOUT, ORDINARY
from page2md.core.reading.scope import ReadingScope

NAMES: Final = "table tbody td tfoot th thead tr"
RULES: Final[cues.Rules] = {cues.PRESENTATION: "role=presentation role=none"}

_ROWS_OF_PROOF: Final = 4  # this many plain rows show that a table holds data
_LONG_CELL: Final = 1000  # bytes of text
_MANY_BLOCKS: Final = 6
_LATEX_SPAN: Final = re.compile(rb"ltx_(col|row)span_([0-9]{1,3})")
_POST_ID: Final = re.compile(rb"(?:post_?message_|td_post_|msg_|postbody_?)[0-9]")
_POST_CLASSES: Final = WordTable(
    dict.fromkeys(["postbody", "post_body", "postcolor", "postmsg", "t_msgfont", "commtext"], 1)
)
_LONG_POST: Final = 60
_LONG_CODE: Final = 4  # line ends; less than this reads well enough in a cell


def _is_post(element: HtmlElement) -> bool:
    """Whether it is the message of a post, as the forums that are made of tables name one."""
    tag = element.tag
    if tag.has(attrs.ID) and _POST_ID.match(tag.source, tag.value_start(attrs.ID)):
        return True
    return element.has_class(_POST_CLASSES) != 0


@final
class _Equations:
    """Sees whether a table has only formulas, and numbers such as `(2a)` beside them."""

    def __init__(self, is_named: bool) -> None:
        self.has_words = False
        self.formulas: i64 = 0
        self.depth: i64 = 0  # of the open formula
        self._is_evident = is_named
        self._is_in_number = False

    def see(self, data: bytes, start: i64, end: i64) -> None:
        for at in range(start, end):
            byte: i64 = data[at]
            if byte == LEFT_PAREN or byte == RIGHT_PAREN:
                self._is_in_number = byte == LEFT_PAREN
                self._is_evident = True
            elif byte > SPACE and not self._is_in_number and byte != 0xC2 and byte != 0xA0:
                self.has_words = True
                return

    def are_found(self) -> bool:
        return not self.has_words and (
            self.formulas == 1 or (self.formulas > 1 and self._is_evident)
        )


@final
class TableProbe(Probe):
    """Header cells, a caption or a few plain rows mean data; a page's parts in a cell, layout."""

    def __init__(self, root: HtmlElement, is_in_callout: bool) -> None:
        super().__init__()
        classes = root.tag.value(attrs.CLASS)
        self._equations: Final = _Equations(b"eqn" in classes or b"equation" in classes)
        self._is_in_callout = is_in_callout
        self.has_title_row = False  # its first row is one cell, with a heading
        self._has_headers = False
        self._rows: i64 = 0
        self._full_rows: i64 = 0  # those with text in several cells
        self._columns: i64 = 0
        self._cells: i64 = 0  # in this row
        self._full_cells: i64 = 0
        self._has_blocks = is_in_callout  # where one row sets an icon beside the text
        self._has_lines = False  # a cell has several, as a name over a rank
        self._nested: i64 = 0  # the depth of a table inside this one
        self._cell_size: i64 = 0
        self._cell_blocks: i64 = 0
        self._code_depth: i64 = 0
        self._code_lines: i64 = 0
        self._is_numeric = True  # all the text so far
        self._has_gutter = False
        if b"ltx_eqn_table" in classes:  # it may have words between its lines, and any label
            self.settle(EQUATIONS)

    def skips(self, element: HtmlElement) -> bool:
        if element.cues & cues.GUTTER:
            self._has_gutter = True
        return super().skips(element) and element.name != tags.TD

    def enter(self, element: HtmlElement) -> None:
        name = element.name
        is_code = element.cues & (cues.CODE_BLOCK | cues.CODE_LINE) != 0
        if (name == tags.DIV or name == tags.TD or name == tags.SPAN) and _is_post(element):
            self.settle(LAYOUT)
        if self._nested or self.is_settled:
            return
        if element.cues & (cues.MATH | cues.MAYBE_MATH) and self._equations.depth == 0:
            self._equations.formulas += 1
            self._equations.depth = self.depth
        if name == tags.TD or name == tags.TH:
            self._start_cell(element)
        if self._is_numeric and self._rows == 0 and (is_code or name == tags.CODE):
            if self._cells > 1 and self._has_gutter:
                self.settle(CODE)
                return
            self._has_gutter = self._has_gutter or is_code
        if name == tags.TR:
            self._end_row()
        elif name == tags.THEAD or name == tags.CAPTION:
            self._has_headers = True
        elif name == tags.TABLE:
            self._nested = self.depth
            self._settle_as_layout()
        elif element.is_heading() or name == tags.FORM or name == tags.HR:
            if self._full_rows == 0:
                self._has_blocks = True
            if (
                self._rows == 0
                and self._cells == 1
                and self._cell_size == 0
                and element.is_heading()
            ):
                self.has_title_row = True
            if name == tags.H1:
                self._settle_as_layout()
        elif is_code:
            self._has_blocks = True
            if self._code_depth == 0:
                self._code_depth = self.depth
            self._add_code_lines(1 if element.cues & cues.CODE_LINE else 0)
        elif name == tags.P or name == tags.LI or name == tags.BR or name == tags.BLOCKQUOTE:
            self._cell_blocks += 1
            self._has_blocks = self._has_blocks or (name != tags.BR and self._cell_blocks > 1)
        elif name == tags.DIV and self._cell_size > _LONG_POST:  # a post, and the links under it
            self._has_blocks = True
        is_break = name == tags.BR or name == tags.DIV or name == tags.P
        if name == tags.LI or (is_break and self._cell_size):
            self._has_lines = True

    def leave(self, name: i64) -> None:
        if self.depth < self._nested:
            self._nested = 0
        if self.depth < self._equations.depth:
            self._equations.depth = 0
        if self.depth < self._code_depth:
            self._code_depth = 0

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if not self._equations.has_words and self._equations.depth == 0:
            self._equations.see(data, start, end)
        if self._is_numeric:
            numbers_end = skip_numbers(data, start, end)
            self._is_numeric = numbers_end == end
        else:
            numbers_end = start
        if self._code_depth:
            self._add_code_lines(data.count(NEWLINE, numbers_end, end))
        if self._cell_size == 0:
            start = skip_space(data, start, end)
            self._full_cells += 1 if start < end else 0
        self._cell_size += end - start
        if self._cell_size > _LONG_CELL and self._cell_blocks >= _MANY_BLOCKS:
            self._settle_as_layout()

    def end(self) -> None:
        self._end_row()
        is_beside_icon = self._is_in_callout and self._rows <= 2 and self._full_rows == 0
        if (self._rows == 1 and self._columns == 1) or is_beside_icon:
            self.settle(LAYOUT)
        elif self._equations.are_found() and not self._has_headers:
            self.settle(EQUATIONS)
        elif self._has_headers:
            self.settle(ORDINARY)
        elif self._columns < 2 or self._full_rows == 0 or (self._has_blocks and self._rows == 1):
            self.settle(LAYOUT)
        else:
            has_parts = self._has_blocks or (self._has_lines and self._columns == 2)
            self.settle(LAYOUT if has_parts and self._full_rows == 1 else ORDINARY)

    def _start_cell(self, element: HtmlElement) -> None:
        self._cells += 1
        self.has_title_row = self.has_title_row and self._rows > 0
        self._cell_size = self._cell_blocks = self._code_lines = 0
        if element.name == tags.TH and not element.cues & cues.PRESENTATION:
            self._has_headers = True

    def _end_row(self) -> None:
        if self._cells == 0:
            return
        self._rows += 1
        self._full_rows += 1 if self._full_cells > 1 else 0
        self._columns = max(self._columns, self._cells)
        self._cells = self._full_cells = 0
        if self._equations.are_found() and not self._has_headers:
            self.verdict = EQUATIONS
            return
        self.verdict = ORDINARY
        if self._full_rows >= (2 if self._has_headers else _ROWS_OF_PROOF):
            self.settle(ORDINARY)

    def _add_code_lines(self, count: i64) -> None:
        self._code_lines += count
        if self._code_lines > _LONG_CODE and max(self._columns, self._cells) <= 2:
            self.settle(LAYOUT)

    def _settle_as_layout(self) -> None:
        """A cell holds what no cell of data does, unless headers or earlier rows say otherwise."""
        if not self._has_headers and self._full_rows < 2:
            self.settle(LAYOUT)


@final
class Tables(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter, code: CodeBlocks) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._code: Final = code
        self._probe: TableProbe | None = None
        self._awaits_title = False

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.name != tags.TABLE or self._scope.has(s.IN_DATA_TABLE):
            return None
        is_in_callout = self._scope.has(s.IN_CALLOUT) and not self._scope.has(s.IN_HIDDEN)
        self._probe = TableProbe(element, is_in_callout)
        return self._probe

    def start(self, element: HtmlElement) -> bool:
        name = element.name
        if name == tags.TD or name == tags.TH:
            self._start_cell(element)
        elif name == tags.TABLE:
            self._start_table(element)
        elif not self._scope.has(s.HAS_DATA_ROWS):
            self._writer.end_block()
        elif name == tags.TR:
            self._writer.start_row()
            self._scope.exits |= s.END_ROW
        elif name == tags.THEAD:
            self._writer.start_row_group(pipe_table.HEAD)
        else:
            self._writer.start_row_group(pipe_table.FOOT if name == tags.TFOOT else pipe_table.BODY)
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_CELL:
            self._writer.end_cell()
        elif exits & s.END_ROW:
            self._writer.end_row()
        elif exits & s.END_TABLE:
            self._writer.end_table()

    def _start_table(self, element: HtmlElement) -> None:
        scope = self._scope
        is_layout = element.verdict == LAYOUT or element.cues & cues.PRESENTATION != 0
        scope.context &= ~s.IN_EQUATIONS
        self._awaits_title = self._probe is not None and self._probe.has_title_row
        self._probe = None
        if element.verdict == CODE:
            self._code.start(element)
        elif element.verdict == EQUATIONS:
            scope.context = scope.context & ~s.HAS_DATA_ROWS | s.IN_EQUATIONS
        elif is_layout or scope.exits & s.END_NOTE:
            scope.context &= ~s.HAS_DATA_ROWS
        else:
            self._writer.start_table()
            scope.context |= s.IN_DATA_TABLE | s.HAS_DATA_ROWS
            scope.exits |= s.END_TABLE

    def _start_cell(self, element: HtmlElement) -> None:
        scope, tag = self._scope, element.tag
        scope.context |= s.IN_CELL
        scope.exits |= s.HOLDS_LABEL
        if self._awaits_title:  # what is in no cell comes out before the table
            self._awaits_title = False
            scope.context &= ~s.HAS_DATA_ROWS
        elif scope.has(s.HAS_DATA_ROWS):
            columns, rows = tag.number(attrs.COLSPAN, 1), tag.number(attrs.ROWSPAN, 1)
            if element.cues & cues.RENAMED:
                spans = dict(_LATEX_SPAN.findall(tag.value(attrs.CLASS)))
                columns, rows = int(spans.get(b"col", columns)), int(spans.get(b"row", rows))
            self._writer.start_cell(element.name == tags.TH, columns, rows)
            scope.context &= ~s.HAS_DATA_ROWS
            scope.exits |= s.END_CELL
