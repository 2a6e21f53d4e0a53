"""Tells a table of data from one that lays out a page, or numbers the lines of some code."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE
from page2md.core.base.spans import skip_space
from page2md.core.html import tags
from page2md.core.reading import flags
from page2md.core.reading.constructs.gutters import skip_numbers
from page2md.core.reading.element import Element
from page2md.core.reading.probe import Probe
from page2md.core.reading.verdicts import CODE, LAYOUT, ORDINARY

RULES: Final[flags.Rules] = {flags.PRESENTATION: "role=presentation role=none"}

_ROWS_OF_PROOF: Final = 4  # this many plain rows show that a table holds data
_LONG_CELL: Final = 1000  # bytes of text
_MANY_BLOCKS: Final = 6
_LONG_CODE: Final = 4  # line ends; less than this reads well enough in a cell


@final
class TableProbe(Probe):
    """Header cells, a caption or a few plain rows mean data; a page's parts in a cell, layout."""

    def __init__(self, is_in_callout: bool) -> None:
        super().__init__()
        self._has_headers = False
        self._rows: i64 = 0
        self._full_rows: i64 = 0  # those with text in several cells
        self._columns: i64 = 0
        self._cells: i64 = 0  # in this row
        self._full_cells: i64 = 0
        self._has_blocks = is_in_callout  # where one row sets an icon beside the text
        self._nested: i64 = 0  # the depth of a table inside this one
        self._cell_size: i64 = 0
        self._cell_blocks: i64 = 0
        self._code_depth: i64 = 0
        self._code_lines: i64 = 0
        self._is_numeric = True  # all the text so far
        self._has_gutter = False

    def skips(self, element: Element) -> bool:
        if element.marks & flags.GUTTER:
            self._has_gutter = True
        return super().skips(element) and element.name != tags.TD

    def enter(self, element: Element) -> None:
        name = element.name
        is_code = element.marks & (flags.CODE_BLOCK | flags.CODE_LINE) != 0
        if self._nested:
            return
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
            self._suspect()
        elif element.is_heading() or name == tags.FORM or name == tags.HR:
            if self._full_rows == 0:
                self._has_blocks = True
            if name == tags.H1:
                self._suspect()
        elif is_code:
            self._has_blocks = True
            if self._code_depth == 0:
                self._code_depth = self.depth
            self._add_code_lines(1 if element.marks & flags.CODE_LINE else 0)
        elif name == tags.P or name == tags.LI or name == tags.BR or name == tags.BLOCKQUOTE:
            self._cell_blocks += 1
            self._has_blocks = self._has_blocks or (name != tags.BR and self._cell_blocks > 1)

    def leave(self, name: i64) -> None:
        if self.depth < self._nested:
            self._nested = 0
        if self.depth < self._code_depth:
            self._code_depth = 0

    def see(self, data: bytes, start: i64, end: i64) -> None:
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
            self._suspect()

    def end(self) -> None:
        self._end_row()
        if self._rows == 1 and self._columns == 1:
            self.settle(LAYOUT)
        elif self._has_headers:
            self.settle(ORDINARY)
        elif self._columns < 2 or self._full_rows == 0 or (self._has_blocks and self._rows == 1):
            self.settle(LAYOUT)
        else:
            self.settle(LAYOUT if self._has_blocks and self._full_rows == 1 else ORDINARY)

    def _start_cell(self, element: Element) -> None:
        self._cells += 1
        self._cell_size = self._cell_blocks = self._code_lines = 0
        if element.name == tags.TH and not element.marks & flags.PRESENTATION:
            self._has_headers = True

    def _end_row(self) -> None:
        if self._cells == 0:
            return
        self._rows += 1
        self._full_rows += 1 if self._full_cells > 1 else 0
        self._columns = max(self._columns, self._cells)
        self._cells = self._full_cells = 0
        if self._full_rows >= (2 if self._has_headers else _ROWS_OF_PROOF):
            self.settle(ORDINARY)

    def _add_code_lines(self, count: i64) -> None:
        self._code_lines += count
        if self._code_lines > _LONG_CODE and max(self._columns, self._cells) <= 2:
            self.settle(LAYOUT)

    def _suspect(self) -> None:
        """A cell holds what no cell of data does, unless headers or earlier rows say otherwise."""
        if not self._has_headers and self._full_rows < 2:
            self.settle(LAYOUT)
