"""Line numbers beside code: in a span, in a cell, or in a `pre` of their own."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE, is_digit, is_space
from page2md.core.conventions import inline_style
from page2md.core.html import tags
from page2md.core.reading import cues
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet, is_blank
from page2md.core.reading.probe_results import DROP, ORDINARY

RULES: Final[cues.Rules] = {
    cues.GUTTER: (
        ".linenos .lineno .linenodiv .linenum .linenumber .line-number .line-numbers .line-num"
        " .line_number .line_numbers .lineno_ .linenumber_ .line-no .linenr .ln .lnt .lnum .gl"
        " .gutter .rouge-gutter .blob-num .hljs-ln-numbers .hljs-ln-n .line-numbers-wrapper"
        " .line-numbers-rows .react-syntax-highlighter-line-number .codelinenumber_ .crayon-nums"
        " .urvanov-syntax-highlighter-nums .cm-gutters .codemirror-gutters .codemirror-linenumber"
        " .example-line-numbers .src-line-numbers .pre-numbering .code-line-number"
        " .ltx_tag_listingline .sourcelineno .source-line-no"
    ),
    inline_style.UNSELECTABLE: ".select-none .user-select-none",
}

_NUMBERS: Final = b"0123456789 \t\n\r\f.:|\xc2\xa0"
_IS_NUMERIC: Final = bytes([byte in _NUMBERS for byte in range(256)])
_LONGEST_COLUMN: Final = 32 << 10


def skip_numbers(data: bytes, start: i64, end: i64) -> i64:
    while start < end and _IS_NUMERIC[data[start]]:
        start += 1
    return start


@final
class GutterProbe(Probe):
    """Drops what holds only numbers. A cell must also have another after it."""

    def __init__(self, needs_next_cell: bool) -> None:
        super().__init__()
        self._needs_next_cell = needs_next_cell

    def enter(self, element: HtmlElement) -> None:
        if not self.is_inside:
            self.settle(DROP)

    def leave(self, name: i64) -> None:
        self.is_settled = not self.is_inside

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if skip_numbers(data, start, end) < end:
            self.settle(ORDINARY)

    def end(self) -> None:
        if not self._needs_next_cell:
            self.settle(DROP)


@final
class NumberColumnProbe(Probe):
    """Drops a `pre` that counts the lines of the `pre` right after it."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: Final = Snippet(_LONGEST_COLUMN)
        self._count: i64 = 0
        self._code_depth: i64 = 0
        self._is_in_code = False
        self._line_ends: i64 = 0
        self._lines: i64 = 0

    def enter(self, element: HtmlElement) -> None:
        if self.is_inside:
            self._numbers.space()
        elif self._is_in_code:
            self._line_ends += 1 if element.name == tags.BR else 0
        elif element.name == tags.PRE:
            self._is_in_code = True
            self._code_depth = self.depth

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self.is_inside:
            self.is_settled = not _has_only_digits(data, start, end)
            if not self.is_settled:
                self._numbers.add(data, start, end)
        elif self._is_in_code:
            for at in range(start, end):
                if data[at] == NEWLINE:
                    self._line_ends += 1
                else:
                    self._lines = self._line_ends + 1
        else:
            self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        numbers = self._numbers.value().split()
        self._count = len(numbers)
        if self._count < 2 or len(numbers[0]) > 9:
            self.is_settled = True
        else:
            first = int(numbers[0])
            self.is_settled = numbers != [str(first + n).encode() for n in range(len(numbers))]

    def leave(self, name: i64) -> None:
        if self._is_in_code and self.depth < self._code_depth:
            self.settle(DROP if self._lines == self._count else ORDINARY)


def _has_only_digits(data: bytes, start: i64, end: i64) -> bool:
    while start < end and (is_digit(data[start]) or is_space(data[start])):
        start += 1
    return start == end
