"""Running text on its way to the writer: kept line ends, labels to omit, and TeX left raw."""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE, is_continuation, is_space
from page2md.core.base.spans import copy_span, find_byte
from page2md.core.html import attrs
from page2md.core.html.tag import Tag
from page2md.core.markdown.writer import BlockWriter

# A price is no formula: single dollars hug their TeX, and no digit follows the second.
_RAW_TEX: Final = re.compile(
    rb"\$\$(?P<A>(?:[^$]|(?<=\\)\$)++)\$\$"
    rb"|\\\[(?P<B>(?:[^\\]|\\[^][])++)\\\]"
    rb"|\\\((?P<a>(?:[^\\]|\\[^()])++)\\\)"
    rb"|(?P<C>\\begin\{(?P<name>(?:equation|align|gather|multline|eqnarray)\*?)\}"
    rb"(?:(?!\\begin\{(?P=name)\}).)+?\\end\{(?P=name)\})"
    rb"|(?<![\\\w])\$(?P<b>[^\s$][^$]*+)(?<![\s\\])\$(?!\w)",
    re.DOTALL,
)
# A note's own number, or the dot after a number that was a link. The dot of ".5 mg" is neither.
_NOTE_NUMBER: Final = re.compile(rb"\s*(?:\[(\w+)\]|(\w+)[.)]|\.)(?=\s|\xc2\xa0|$)|\.(?![0-9.])")
_LONGEST_RUN: Final = 16 << 10  # of text that is searched for TeX at once


def _names_typesetter(tag: Tag, attribute: i64) -> bool:
    return tag.mentions(attribute, b"mathjax") or tag.mentions(attribute, b"katex")


@final
class Prose:
    def __init__(self, writer: BlockWriter) -> None:
        self._writer: Final = writer
        self.is_plain = True  # text may go straight to the writer
        self.is_holding = False
        self._has_typesetter = False
        self._held: Final = BytesWriter()
        self._omitted = b""
        self._number: bytes | None = None

    def note_script(self, tag: Tag) -> None:
        """On a page that loads a typesetter, text between its delimiters is math."""
        if _names_typesetter(tag, attrs.SRC) or _names_typesetter(tag, attrs.TYPE):
            self._has_typesetter = True
            self.is_plain = False

    def omit(self, label: bytes) -> None:
        """Leave out these bytes, and whitespace among them, if the text goes on with them."""
        self._omitted = label
        self._update()

    def omit_number(self, number: bytes | None) -> None:
        """Leave out `1.`, `[1]` or a lone dot, if the next text begins so. None calls that off."""
        self._number = number
        self._update()

    def text(self, data: bytes, start: i64, end: i64, is_code: bool, keeps_lines: bool) -> None:
        while self._omitted and start < end:
            if data[start] == self._omitted[0]:
                self.omit(self._omitted[1:])
            elif not is_space(data[start]):
                self.omit(b"")
                break
            start += 1
        if self._number is not None and (is_code or keeps_lines):
            self.omit_number(None)
        if keeps_lines:
            self._write_lines(data, start, end)
        elif (self._has_typesetter and not is_code) or self._number is not None:
            self._hold(data, start, end)
        else:
            self._writer.text(data, start, end)

    def flush(self) -> None:
        data = self._held.getvalue()
        self._held.truncate(0)
        self.is_holding = False
        at: i64 = 0
        if self._number is not None and len(data.strip()) > 0:
            number = _NOTE_NUMBER.match(data)
            if number is not None and (number[1] or number[2]) in (None, self._number):
                at = number.end()
            self.omit_number(None)
        if self._has_typesetter and (b"$" in data or b"\\" in data):
            for match in _RAW_TEX.finditer(data, at):
                group = match.lastgroup or ""
                self._writer.text(data, at, match.start())
                self._writer.math(match[group].strip(), group.isupper())
                at = match.end()
        self._writer.text(data, at, len(data))

    def _update(self) -> None:
        self.is_plain = not (self._omitted or self._has_typesetter or self._number is not None)

    def _hold(self, data: bytes, start: i64, end: i64) -> None:
        while start < end:
            stop = min(end, start + _LONGEST_RUN - i64(len(self._held)))
            while stop < end and is_continuation(data[stop]):
                stop += 1
            copy_span(self._held, data, start, stop)
            self.is_holding = True
            if len(self._held) >= _LONGEST_RUN:
                self.flush()
            start = stop

    def _write_lines(self, data: bytes, start: i64, end: i64) -> None:
        while start < end:
            line_end = find_byte(data, NEWLINE, start, end)
            self._writer.text(data, start, line_end)
            if line_end < end:
                self._writer.line_break()
            start = line_end + 1
