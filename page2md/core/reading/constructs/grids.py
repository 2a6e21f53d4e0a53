"""Javadoc's summary tables, which are one `div` with a `div` for each cell, and no rows."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.scope import ReadingScope

_GRID: Final = 1
_CELL: Final = 2
_ENDS_ROW: Final = 4
_HEADER: Final = 8
_NAMES: Final = {
    **{f"{count}-column-summary": _GRID for count in ["two", "three", "four"]},
    **{f"col-{name}-name": _CELL for name in ["constructor", "summary-item", "deprecated-item"]},
    "col-first": _CELL,
    "col-second": _CELL,
    "col-last": _CELL | _ENDS_ROW,
}
_PARTS: Final = WordTable({**_NAMES, "table-header": _HEADER})

RULES: Final[cues.Rules] = {cues.EXPORT: " ".join([f".{name}" for name in _NAMES])}


@final
class Grids(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def start(self, element: HtmlElement) -> bool:
        scope, part = self._scope, element.has_class(_PARTS)
        if part & _GRID and not scope.has(s.IN_DATA_TABLE):
            self._writer.start_table()
            scope.context |= s.IN_DATA_TABLE
            scope.exits |= s.END_TABLE
            return True
        if part & _CELL and scope.levels_to(s.END_TABLE, 1) == 1:
            self._writer.start_cell(part & _HEADER != 0, 1, 1)
            scope.context |= s.IN_CELL
            scope.exits |= s.END_CELL | (s.END_ROW if part & _ENDS_ROW else 0)
            return True
        return False

    def end(self, exits: i64) -> None:
        if exits & s.END_TABLE:
            self._writer.end_table()
        if exits & s.END_CELL:
            self._writer.end_cell()
        if exits & s.END_ROW:
            self._writer.end_row()
