"""Prints one block's text and inserts as inline Markdown."""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import (
    BACKSLASH,
    BACKTICK,
    BANG,
    COLON,
    GREATER,
    LEFT_BRACKET,
    LEFT_PAREN,
    LESS,
    RIGHT_BRACKET,
    RIGHT_PAREN,
    SPACE,
    STAR,
    TILDE,
)
from page2md.core.base.spans import copy_span, find_byte
from page2md.core.markdown.inline.bare_addresses import guarded, has_address
from page2md.core.markdown.inline.emphasis import flag_html_spans, flag_span
from page2md.core.markdown.inline.escaping import (
    NOWHERE,
    Escaper,
    block_syntax_at,
    closing_hashes_at,
    has_syntax,
)
from page2md.core.markdown.inline.inserts import (
    AS_HTML,
    ATOM,
    BREAK,
    CLOSES,
    CODE,
    EMPHASIS,
    KIND,
    LINK,
    NOTE_MARK,
    STRIKE,
    STRONG,
    SUB,
    SUP,
    Inserts,
)

# Where the text stands, and what is known of it.
IN_HEADING: Final = 1
IN_CELL: Final = 2
HAS_SYNTAX: Final = 4  # some byte is one of SYNTAX_BYTES
HAS_MATH: Final = 8
CONTINUED: Final = 16
UNFINISHED: Final = 32

_DELIMITED: Final = 1 << STRONG | 1 << EMPHASIS | 1 << STRIKE
_DELIMITERS: Final = [b"**", b"*", b"~~", b"", b"", b"", b""]
_TAG_NAMES: Final = [b"strong", b"em", b"del", b"sub", b"sup", b"a", b"code"]
_BACKTICK_RUN: Final = re.compile(rb"`+")
_NO_INSERTS: Final = Inserts()


def escape_label(text: bytes) -> bytes:
    """An image's description, safe whatever the block around it holds."""
    if not has_syntax(text) and not text.startswith(b"^"):
        return text
    out = BytesWriter()
    forced = 0 if text.startswith(b"^") else NOWHERE  # GitHub reads no image in "![^"
    Escaper(text, _NO_INSERTS, True).copy(out, 0, len(text), True, forced)
    return out.getvalue()


@final
class InlinePrinter:
    def __init__(self, inserts: Inserts) -> None:
        self._inserts: Final = inserts
        self._out: Final = BytesWriter()
        self._text = b""
        self._context: i64 = 0
        self._escaper: Escaper | None = None
        self._forced: i64 = NOWHERE
        self._is_in_link = False

    def markdown_of(self, text: bytes, context: i64) -> bytes:
        inserts = self._inserts
        self._text = text
        self._context = context
        self._forced = NOWHERE
        if context & IN_HEADING:
            self._forced = closing_hashes_at(text)
        elif not context & CONTINUED:
            self._begin_line(0, 0, True)
        if inserts.count == 0 and self._forced == NOWHERE and context & ~IN_HEADING & ~IN_CELL == 0:
            return text

        if inserts.kinds_seen & (_DELIMITED | 1 << CODE):
            self._flag_html()
        self._escaper = self._survey() if context & HAS_SYNTAX else None
        self._write()
        markdown = self._out.getvalue()
        self._out.truncate(0)
        return markdown

    def _flag_html(self) -> None:
        inserts = self._inserts
        if self._context & (CONTINUED | UNFINISHED):
            # What lies past a fragment's edge is unknown, and a tag works beside anything.
            for index in range(inserts.count):
                bits = inserts.bits(index)
                position = inserts.position(index)
                is_at_edge = (position == 0 and self._context & CONTINUED != 0) or (
                    position == len(self._text) and self._context & UNFINISHED != 0
                )
                if is_at_edge and not bits & AS_HTML and _is_delimited(bits & KIND):
                    flag_span(inserts, index)
        if inserts.kinds_seen & _DELIMITED:
            flag_html_spans(self._text, inserts)

    def _survey(self) -> Escaper:
        inserts = self._inserts
        escaper = Escaper(
            self._text, inserts, self._context & (CONTINUED | UNFINISHED | HAS_MATH) != 0
        )
        start: i64 = 0
        for index in range(inserts.count):
            bits = inserts.bits(index)
            position = inserts.position(index)
            if bits == CODE | CLOSES:
                escaper.survey_written(BACKTICK, position)
            else:
                escaper.survey(start, position)
                if bits & ~CLOSES <= STRIKE:
                    escaper.survey_written(TILDE if bits & KIND == STRIKE else STAR, position)
            start = position
        escaper.survey(start, len(self._text))
        for index in range(inserts.payload_count):
            if BACKTICK in inserts.payload(index):
                escaper.survey_written(BACKTICK, 0)
        return escaper

    def _write(self) -> None:
        inserts = self._inserts
        out = self._out
        start: i64 = 0
        payload: i64 = 0
        index: i64 = 0
        while index < inserts.count:
            bits = inserts.bits(index)
            position = inserts.position(index)
            if position > start:
                self._write_text(start, position, index)
            start = position
            index += 1
            if bits == LINK:
                if self._is_autolink(index, start, inserts.payload(payload)):
                    out.append(LESS)
                    out.write(inserts.payload(payload))
                    out.append(GREATER)
                    start = inserts.position(index)
                    index += 1
                    payload += 1
                else:
                    out.append(LEFT_BRACKET)
                    self._is_in_link = True
            elif bits == LINK | CLOSES:
                out.append(RIGHT_BRACKET)
                out.append(LEFT_PAREN)
                out.write(inserts.payload(payload))
                out.append(RIGHT_PAREN)
                payload += 1
                self._is_in_link = False
            elif bits == ATOM or bits == NOTE_MARK:
                out.write(inserts.payload(payload))
                payload += 1
                if bits == NOTE_MARK:
                    self._guard_note_mark(index, start)
            elif bits == BREAK:
                out.write(b"<br>" if self._context & IN_CELL else b"\\\n")
                self._begin_line(index, start, False)
            elif bits == CODE:
                self._write_code(start, inserts.position(index))
                start = inserts.position(index)
                index += 1
            else:
                self._write_delimiter(bits)
        self._write_text(start, len(self._text), index)

    def _write_text(self, start: i64, end: i64, index: i64) -> None:
        """Write a stretch of text, which the insert at `index` follows, if there is one."""
        inserts = self._inserts
        is_last = index == inserts.count
        bits: i64 = i64(-1) if is_last else inserts.bits(index)
        precedes_bracket = bits == LINK or bits == NOTE_MARK
        precedes_bracket = precedes_bracket or (is_last and self._context & UNFINISHED != 0)
        is_at_risk = not self._is_in_link and not (is_last and self._escaper is None)
        if is_at_risk and has_address(self._text, start, end):
            escaped = BytesWriter()
            self._escape(escaped, start, end, precedes_bracket)
            is_break = bits == BREAK and not self._context & IN_CELL
            precedes_markup = bits != BREAK and not self._ends_address(index, end)
            self._out.write(guarded(escaped.getvalue(), precedes_markup, is_break))
        else:
            self._escape(self._out, start, end, precedes_bracket)

    def _ends_address(self, index: i64, position: i64) -> bool:
        """Whether an address before these inserts ends there. Stars and stops are not in one."""
        inserts = self._inserts
        while index < inserts.count and inserts.position(index) == position:
            bits = inserts.bits(index)
            if bits & AS_HTML or bits & KIND == SUB or bits & KIND == SUP:
                return True
            if not (bits & CLOSES and bits & KIND <= STRIKE):
                return False
            index += 1
        text = self._text
        while position < len(text) and text[position] in b".,:?!":
            position += 1
        is_followed = index < inserts.count and inserts.position(index) <= position
        return not is_followed and (position == len(text) or text[position] == SPACE)

    def _escape(self, out: BytesWriter, start: i64, end: i64, precedes_bracket: bool) -> None:
        text = self._text
        forced = self._forced
        if self._escaper is not None:
            self._escaper.copy(out, start, end, self._is_in_link, forced)
        elif start <= forced < end:
            copy_span(out, text, start, forced)
            out.append(BACKSLASH)
            copy_span(out, text, forced, end)
        else:
            copy_span(out, text, start, end)
        if precedes_bracket and end > start and text[end - 1] == BANG:  # it would make an image
            out.truncate(len(out) - 1)
            out.write(b"\\!")

    def _write_delimiter(self, bits: i64) -> None:
        style = bits & KIND
        if bits & AS_HTML or style > STRIKE:
            self._out.write(b"</" if bits & CLOSES else b"<")
            self._out.write(_TAG_NAMES[style])
            self._out.append(GREATER)
        else:
            self._out.write(_DELIMITERS[style])

    def _write_code(self, start: i64, end: i64) -> None:
        text = self._text
        out = self._out
        if self._is_in_link and b"]:" in text[start:end]:  # it could end a link definition's label
            out.write(b"<code>" + escape_label(text[start:end]) + b"</code>")
        elif find_byte(text, BACKTICK, start, end) == end:
            out.append(BACKTICK)
            copy_span(out, text, start, end)
            out.append(BACKTICK)
        else:
            out.write(_fenced_span(text[start:end]))

    def _begin_line(self, index: i64, start: i64, is_first: bool) -> None:
        """Note what must be escaped in the line at `start`, whose first insert would be `index`."""
        inserts = self._inserts
        end: i64 = len(self._text)
        if self._context & IN_CELL or (index < inserts.count and inserts.position(index) == start):
            return
        while index < inserts.count and inserts.bits(index) != BREAK:
            index += 1
        if index < inserts.count:
            end = inserts.position(index)
        self._forced = block_syntax_at(self._text, start, end, is_first)

    def _guard_note_mark(self, index: i64, position: i64) -> None:
        """`[^1](` would be a link, and `[^1]:` at the start of a line the note itself."""
        inserts = self._inserts
        if position < len(self._text):
            byte: i64 = self._text[position]
            begins_line = position == 0 or (index > 1 and inserts.bits(index - 2) == BREAK)
            if byte == LEFT_PAREN or (byte == COLON and begins_line):
                self._forced = position

    def _is_autolink(self, index: i64, start: i64, destination: bytes) -> bool:
        end = self._inserts.position(index)
        return (
            end - start == len(destination)
            and self._inserts.bits(index) == LINK | CLOSES
            and self._text[start:end] == destination
            and destination.startswith((b"https://", b"http://"))
            and b";" not in destination
        )


def _is_delimited(style: i64) -> bool:
    return style <= STRIKE or style == CODE


def _fenced_span(code: bytes) -> bytes:
    taken = {len(run) for run in _BACKTICK_RUN.findall(code)}
    length = 1
    while length in taken:
        length += 1
    padding = b" " if code.startswith(b"`") or code.endswith(b"`") else b""
    return b"`" * length + padding + code + padding + b"`" * length
