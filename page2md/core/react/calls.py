"""Finds the calls of React's runtime in a script that arrives in pieces cut at any byte.

It reads just enough JavaScript to tell a statement at the top level from text that only looks
like one: strings, templates, comments, regular expressions, brackets, and the previous token.
"""

import json
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import (
    APOSTROPHE,
    BACKSLASH,
    BACKTICK,
    COMMA,
    DELETE,
    DOLLAR,
    DOT,
    LEFT_BRACE,
    LEFT_BRACKET,
    LEFT_PAREN,
    NEWLINE,
    QUOTE,
    RIGHT_BRACE,
    RIGHT_BRACKET,
    RIGHT_PAREN,
    SEMICOLON,
    SLASH,
    STAR,
    UNDERSCORE,
    is_digit,
    is_letter,
    is_space,
)
from page2md.core.base.spans import copy_span, find_byte, find_either
from page2md.core.base.word_table import WordTable, extend_hash

MAX_ID_BYTES: Final = 128  # React's are a short prefix and a number
MAX_CALLS: Final = 10_000  # in one script, where React writes one; further ones place nothing
MAX_BRACKETS: Final = 512  # open at once; past this, the rest of the script is not read

# What is being read.
_CODE: Final = 0
_WORD: Final = 1
_STRING: Final = 2
_TEMPLATE: Final = 3
_AFTER_SLASH: Final = 4
_LINE_COMMENT: Final = 5
_BLOCK_COMMENT: Final = 6
_REGEX: Final = 7
_REGEX_CLASS: Final = 8
_NOTHING: Final = 9

# What the previous token lets follow.
_STATEMENT: Final = 0
_OPERAND: Final = 1
_OPERATOR: Final = 2  # or, after a line break, a statement
_CONDITION: Final = 3  # the parentheses of `if` and its like
_PROPERTY: Final = 4
_IN_TEMPLATE: Final = 5  # after the `}` of a `${`

# Tokens other than punctuation, which is its own byte.
_NAME: Final = 256  # or any literal but a string
_QUOTED: Final = 257

_KEYWORDS: Final = (
    "await case class const delete do else extends function in instanceof let new of return throw"
    " typeof var void yield"
)
_EXPECTED_AFTER: Final = WordTable(
    dict.fromkeys(_KEYWORDS.split(), _OPERAND)
    | dict.fromkeys(["if", "for", "while", "with"], _CONDITION)
)


def _exact_hash(word: bytes) -> i64:
    """Unlike `hash_word`, this keeps letter case."""
    hashed: i64 = 0
    for byte in word:
        hashed = extend_hash(hashed, byte)
    return hashed


_COMPLETE_BOUNDARY: Final[i64] = _exact_hash(b"$RC")
_COMPLETE_WITH_STYLES: Final[i64] = _exact_hash(b"$RR")
_COMPLETE_SEGMENT: Final[i64] = _exact_hash(b"$RS")

# A call is a function's name and these tokens, then `)` or further arguments and `)`.
_CALL_TOKENS: Final = [LEFT_PAREN, _QUOTED, COMMA, _QUOTED]
_NO_CALL: Final = -1
_AFTER_IDS: Final = 4
_IN_REST: Final = 5
_AFTER_CALL: Final = 6

_INCREMENT: Final = 0x2B2B  # ++
_DECREMENT: Final = 0x2D2D  # --
_HTML_COMMENT: Final = 0x3C212D2D  # <!--, which begins a line comment


@final
class Call:
    def __init__(self, hole: bytes, segment: bytes, fills_boundary: bool, has_failed: bool) -> None:
        self.hole = hole
        self.segment = segment
        self.fills_boundary = fills_boundary  # else a placeholder
        self.has_failed = has_failed  # the segment is dropped, and the fallback stays


@final
class CallScanner:
    """Reads one script."""

    def __init__(self) -> None:
        self._state: i64 = _CODE
        self._expects: i64 = _STATEMENT
        self._has_line_break = False  # since the previous token
        self._brackets: list[i64] = []  # for each open one, what may follow it once closed
        self._word: i64 = 0
        self._quote: i64 = 0
        self._last_byte: i64 = 0  # in a literal or comment; 0 if it was escaped
        self._signs: i64 = 0  # the last four bytes of a run of punctuation
        self._before_signs: i64 = _STATEMENT
        self._function: i64 = 0
        self._progress: i64 = _NO_CALL
        self._string: Final = BytesWriter()
        self._ids: list[bytes] = []
        self._has_failed = False
        self._calls: list[Call] = []

    def feed(self, data: bytes, at: i64, end: i64) -> None:
        while at < end:
            state = self._state
            if state == _CODE:
                at = self._read_code(data, at)
            elif state == _WORD:
                at = self._read_word(data, at, end)
            elif state == _STRING:
                at = self._read_string(data, at, end)
            elif state == _AFTER_SLASH:
                at = self._read_after_slash(data, at)
            elif state == _LINE_COMMENT:
                at = find_byte(data, NEWLINE, at, end)
                if at < end:
                    self._state = _CODE
            elif state == _NOTHING:
                return
            else:
                self._read_enclosed(data[at])
                at += 1

    def finish(self) -> list[Call]:
        self.feed(b"\n;", 0, 2)
        return self._calls

    def _read_code(self, data: bytes, at: i64) -> i64:
        byte: i64 = data[at]
        signs = self._signs
        self._signs = 0
        self._last_byte = 0
        if _is_in_word(byte):
            self._state = _WORD
            self._word = 0
            return at
        if is_space(byte):
            self._has_line_break = self._has_line_break or byte == NEWLINE
        elif byte == QUOTE or byte == APOSTROPHE:
            self._state = _STRING
            self._quote = byte
            self._string.truncate(0)
        elif byte == BACKTICK:
            self._state = _TEMPLATE
        elif byte == SLASH:
            self._state = _AFTER_SLASH
        elif byte == LEFT_PAREN or byte == LEFT_BRACKET or byte == LEFT_BRACE:
            self._open_bracket(byte)
        elif byte == RIGHT_PAREN or byte == RIGHT_BRACKET or byte == RIGHT_BRACE:
            self._close_bracket(byte)
        elif byte == SEMICOLON:
            self._token(byte, _STATEMENT)
        else:
            self._read_sign(byte, signs)
        return at + 1

    def _read_sign(self, byte: i64, earlier: i64) -> None:
        if not earlier:
            self._before_signs = self._expects
        self._signs = (earlier << 8 | byte) & 0xFFFFFFFF
        self._token(byte, _PROPERTY if byte == DOT else _OPERAND)
        if self._signs == _INCREMENT or self._signs == _DECREMENT:
            self._expects = _OPERATOR
        elif self._signs == _HTML_COMMENT:
            self._expects = self._before_signs
            self._state = _LINE_COMMENT

    def _open_bracket(self, byte: i64) -> None:
        if byte == LEFT_BRACE:
            self._push(_STATEMENT)
        else:
            self._push(_OPERAND if self._expects == _CONDITION else _OPERATOR)
        self._token(byte, _OPERAND)

    def _push(self, expected_after: i64) -> None:
        self._brackets.append(expected_after)
        if len(self._brackets) > MAX_BRACKETS:
            self._state = _NOTHING

    def _close_bracket(self, byte: i64) -> None:
        expects: i64 = self._brackets.pop() if self._brackets else _OPERAND
        if expects == _IN_TEMPLATE:
            self._state = _TEMPLATE
        else:
            self._token(byte, expects)

    def _read_word(self, data: bytes, at: i64, end: i64) -> i64:
        while at < end and _is_in_word(data[at]):
            self._word = extend_hash(self._word, data[at])
            at += 1
        if at < end:
            self._state = _CODE
            self._end_word()
        return at

    def _end_word(self) -> None:
        expects, word = self._expects, self._word
        after_keyword: i64 = i64(0) if expects == _PROPERTY else _EXPECTED_AFTER.get(word)
        begins_statement = not self._brackets and (
            expects == _STATEMENT or (expects == _OPERATOR and self._has_line_break)
        )
        self._token(_NAME, after_keyword or _OPERATOR)
        if begins_statement and (
            word == _COMPLETE_BOUNDARY or word == _COMPLETE_WITH_STYLES or word == _COMPLETE_SEGMENT
        ):
            self._function = word
            self._progress = 0
            self._ids = []
            self._has_failed = False

    def _read_string(self, data: bytes, start: i64, end: i64) -> i64:
        quote = self._quote
        at = start + 1 if self._last_byte == BACKSLASH else start
        while at < end:
            at = find_either(data, quote, BACKSLASH, at, end)
            if at == end or data[at] == quote:
                break
            at += 2
        self._last_byte = BACKSLASH if at > end else 0
        if self._progress != _NO_CALL:
            room: i64 = MAX_ID_BYTES + 1 - len(self._string)
            copy_span(self._string, data, start, min(min(at, end), start + room))
        if at >= end:
            return end
        self._state = _CODE
        self._token(_QUOTED, _OPERATOR)
        return at + 1

    def _read_after_slash(self, data: bytes, at: i64) -> i64:
        if data[at] == SLASH or data[at] == STAR:
            self._state = _LINE_COMMENT if data[at] == SLASH else _BLOCK_COMMENT
            return at + 1
        self._state = _CODE if self._expects == _OPERATOR else _REGEX
        self._token(SLASH, _OPERAND)
        return at

    def _read_enclosed(self, byte: i64) -> None:
        """One byte of a block comment, a template or a regular expression."""
        state, last = self._state, self._last_byte
        self._last_byte = byte
        if state == _BLOCK_COMMENT:
            self._has_line_break = self._has_line_break or byte == NEWLINE
            if last == STAR and byte == SLASH:
                self._state = _CODE
        elif last == BACKSLASH:
            self._last_byte = 0
        elif state == _TEMPLATE:
            if byte == BACKTICK:
                self._end_literal()
            elif last == DOLLAR and byte == LEFT_BRACE:
                self._state = _CODE
                self._push(_IN_TEMPLATE)
                self._token(byte, _OPERAND)
        elif byte == NEWLINE or (byte == SLASH and state == _REGEX):
            self._end_literal()  # at a line's end, the slash was a division after all
        elif byte == LEFT_BRACKET or byte == RIGHT_BRACKET:
            self._state = _REGEX_CLASS if byte == LEFT_BRACKET else _REGEX

    def _end_literal(self) -> None:
        self._state = _CODE
        self._token(_NAME, _OPERATOR)

    def _token(self, token: i64, expects: i64) -> None:
        if self._progress != _NO_CALL:
            self._follow_call(token)
        self._expects = expects
        self._has_line_break = False

    def _follow_call(self, token: i64) -> None:
        progress = self._progress
        if progress < _AFTER_IDS:
            self._progress = progress + 1 if token == _CALL_TOKENS[progress] else _NO_CALL
            if token == _QUOTED:
                self._ids.append(_unescape(self._string.getvalue()))
        elif progress == _AFTER_CALL:
            self._progress = _NO_CALL
            if (token == SEMICOLON or self._has_line_break) and len(self._calls) < MAX_CALLS:
                self._calls.append(self._call())
        elif not self._brackets:
            self._progress = _AFTER_CALL
        elif progress == _AFTER_IDS:
            self._progress = _IN_REST if token == COMMA else _NO_CALL
        elif token == _QUOTED and len(self._string) and self._function == _COMPLETE_BOUNDARY:
            self._has_failed = True

    def _call(self) -> Call:
        first, second = self._ids
        if self._function == _COMPLETE_SEGMENT:
            return Call(second, first, False, False)
        return Call(first, second, True, self._has_failed)


def _is_in_word(byte: i64) -> bool:
    return (
        is_letter(byte) or is_digit(byte) or byte == DOLLAR or byte == UNDERSCORE or byte > DELETE
    )


def _unescape(literal: bytes) -> bytes:
    """React writes an id as JSON, with escapes for characters such as `<`."""
    if BACKSLASH not in literal:
        return literal
    try:
        text: str = json.loads(b'"' + literal + b'"')
        return text.encode()
    except ValueError:
        return literal
