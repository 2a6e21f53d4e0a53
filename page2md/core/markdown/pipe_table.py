"""A GitHub table. It waits for its end, since the header must be as wide as the widest row.

Rows are spooled as they will be written, but with a byte 1 for each cell that a span leaves empty.
Only at the end is it known whether those are written, or the plain layout leaves them out.
"""

from typing import Final, final

from librt.strings import BytesWriter
from librt.vecs import append, vec
from mypy_extensions import i64

from page2md.core.base.chars import PIPE, SPACE
from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import TABLE, Block, BlockSink, Frame
from page2md.core.markdown.fragments import FRAGMENT_SIZE, Fragments
from page2md.errors import WarningLog

HEAD: Final = 0
BODY: Final = 1
FOOT: Final = 2

MAX_SPANNED_CELLS: Final = 100_000
_SPANNED_PER_CELL: Final = 8

_FILLER: Final = 1
_MAX_COLSPAN: Final = 1000  # as in browsers
_MAX_ROWSPAN: Final = 65534
_GROUP_END: Final = 1 << 60
_MAX_PADDING: Final = 64  # renderers pad a short row themselves; we do so only to be read easily
_MAX_NOTES: Final = 4096


@final
class SpanRoom:
    """How many more cells the spans of a page's tables may cover. Each real cell earns some."""

    def __init__(self) -> None:
        self.cells: i64 = MAX_SPANNED_CELLS


@final
class _Grid:
    """Finds each cell's column, past those that spans from the left and from above cover."""

    def __init__(self, room: SpanRoom) -> None:
        self._room: Final = room
        self.column: i64 = 0
        self.is_plain = False
        self._row: i64 = 0
        self._spanned: i64 = 0
        self._free_from = vec[i64]()  # for each column, the first row that no span covers
        self._covered: i64 = 0  # columns of this row
        self._freed_at: dict[int, int] = {}

    def start_group(self) -> None:
        self._free_from = vec[i64]()
        self._covered = 0
        self._freed_at = {}

    def start_row(self) -> None:
        self._row += 1
        self.column = 0
        if self._covered:
            self._covered -= self._freed_at.pop(self._row, 0)
            self._count(self._covered)

    def place(self, columns: i64, rows: i64) -> i64:
        """Return the column of the row's next cell."""
        while self.column < len(self._free_from) and self._free_from[self.column] > self._row:
            self.column += 1
        column = self.column
        columns = max(1, min(columns, _MAX_COLSPAN))
        self.column += columns
        self._room.cells = min(self._room.cells + _SPANNED_PER_CELL, MAX_SPANNED_CELLS)
        self._count(columns - 1)
        if (rows > 1 or rows == 0) and not self.is_plain:
            self._cover(column, _GROUP_END if rows == 0 else self._row + min(rows, _MAX_ROWSPAN))
        return column

    def _cover(self, first: i64, free_from: i64) -> None:
        if self.column > MAX_SPANNED_CELLS:
            self._count(self.column)
            return
        while len(self._free_from) < self.column:
            self._free_from = append(self._free_from, 0)
        for column in range(first, self.column):
            self._free_from[column] = max(self._free_from[column], free_from)
        self._covered += self.column - first
        self._freed_at[free_from] = self._freed_at.get(free_from, 0) + self.column - first

    def _count(self, cells: i64) -> None:
        if self.is_plain:
            return
        self._spanned += cells
        self._room.cells -= cells
        if self._room.cells < 0 or self._spanned > MAX_SPANNED_CELLS:
            self._room.cells += self._spanned  # none of them will be written
            self.is_plain = True
            self.start_group()


@final
class _Rows:
    """The rows of the head, the body or the foot, and what is known of the first."""

    def __init__(self, store: SpillStore) -> None:
        self.spool: Final = Spool(store)
        self.first_end: i64 = 0
        self.first_cells: i64 = 0
        self.first_columns: i64 = 0
        self.first_is_header = False


@final
class Table(BlockSink):
    """Its `add` takes the content of the open cell."""

    def __init__(self, store: SpillStore, room: SpanRoom) -> None:
        self._groups = [_Rows(store), _Rows(store), _Rows(store)]
        self._group: i64 = BODY
        self._grid: Final = _Grid(room)
        self._totals: Final = Block(TABLE, b"", None)
        self._notes: list[bytes] = []
        self._width: i64 = 0
        self._plain_width: i64 = 0
        self._row: Final = BytesWriter()
        self._is_in_row = False
        self._row_cells: i64 = 0
        self._row_columns: i64 = 0  # cells and fillers
        self._row_has_text = False
        self._row_is_header = False
        self._cell_is_header = False

    def start_group(self, group: i64) -> None:
        self.end_row()
        self._group = group
        self._grid.start_group()

    def start_row(self) -> None:
        self.end_row()
        self._grid.start_row()
        self._row.write(b"\n|")
        self._is_in_row = True
        self._row_cells = self._row_columns = 0
        self._row_has_text = False
        self._row_is_header = True

    def start_cell(self, is_header: bool, columns: i64, rows: i64) -> None:
        if not self._is_in_row:
            self.start_row()
        self._fill_to(self._grid.place(columns, rows))
        self._row_cells += 1
        self._row_columns += 1
        self._cell_is_header = is_header

    def add(self, block: Block) -> None:
        if not block.continued:
            self._row.append(SPACE)
        markdown = block.markdown
        self._row.write(markdown.replace(b"|", b"\\|") if PIPE in markdown else markdown)
        self._row_has_text = True
        if not self._cell_is_header and block.strong_chars < max(block.chars, 1):
            self._row_is_header = False
        totals = self._totals
        totals.chars += block.chars
        totals.link_chars += block.link_chars
        totals.strong_chars += block.strong_chars
        totals.links += block.links
        totals.images += block.images
        totals.has_paging_link = totals.has_paging_link or block.has_paging_link
        if block.notes and len(self._notes) < _MAX_NOTES:
            self._notes.extend(block.notes)
        self._flush_long_row()

    def end_cell(self) -> None:
        self._row.write(b" |")
        self._flush_long_row()

    def end_row(self) -> None:
        if self._is_in_row and self._row_has_text:
            self._width = max(self._width, self._row_columns)
            self._plain_width = max(self._plain_width, self._row_cells)
            rows = self._groups[self._group]
            if self._width - self._row_columns <= _MAX_PADDING:
                self._fill_to(self._width)
            rows.spool.write(self._row.getvalue())
            if rows.first_end == 0:
                rows.first_end = rows.spool.size
                rows.first_cells = self._row_cells
                rows.first_columns = self._row_columns
                rows.first_is_header = self._row_is_header or self._group == HEAD
        self._row.truncate(0)
        self._is_in_row = False

    def write_to(self, sink: BlockSink, frame: Frame | None, warnings: WarningLog) -> None:
        self.end_row()
        groups = [rows for rows in self._groups if rows.first_end]
        if not groups:
            return
        is_plain = self._grid.is_plain
        if is_plain:
            warnings.add(
                "table-spans",
                f"the spans of the tables cover over {MAX_SPANNED_CELLS:,} cells;"
                " a table's cells are written in source order",
            )
        width = self._plain_width if is_plain else self._width
        filler = b"" if is_plain else b" |"
        self._totals.frame = frame
        self._totals.notes = self._notes
        fragments = Fragments(sink, self._totals)
        top = groups[0]
        fragments.write(b"|")
        if top.first_is_header:
            fragments.copy(top.spool, 2, top.first_end, filler)
            fragments.repeat(b" |", width - (top.first_cells if is_plain else top.first_columns))
        else:
            fragments.repeat(b" |", width)
        fragments.write(b"\n|")
        fragments.repeat(b" --- |", width)
        for rows in groups:
            fragments.copy(rows.spool, rows.spool.released, rows.spool.size, filler)
        fragments.finish()

    def _fill_to(self, column: i64) -> None:
        while self._row_columns < column and not self._grid.is_plain:
            self._row.append(_FILLER)
            self._row_columns += 1

    def _flush_long_row(self) -> None:
        if len(self._row) > FRAGMENT_SIZE:
            self._groups[self._group].spool.write(self._row.getvalue())
            self._row.truncate(0)
            self._row_has_text = True  # too late to drop it as empty
