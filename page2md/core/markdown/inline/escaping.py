"""A backslash before each character that would be read as syntax, and before no other.

Whether `*` or `[` is syntax depends on what else the block holds, so its stretches of plain text
(those between inserts) are surveyed first and copied after.
"""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from page2md.core.base.chars import (
    AMPERSAND,
    BACKSLASH,
    BACKTICK,
    BANG,
    CARET,
    COLON,
    DOT,
    EQUALS,
    GREATER,
    HASH,
    HYPHEN,
    LEFT_BRACKET,
    LEFT_PAREN,
    LESS,
    PIPE,
    PLUS,
    QUESTION,
    RIGHT_BRACKET,
    RIGHT_PAREN,
    SEMICOLON,
    SLASH,
    SPACE,
    STAR,
    TILDE,
    UNDERSCORE,
    is_digit,
    is_letter,
)
from page2md.core.base.runs import skip_plain_text
from page2md.core.base.spans import copy_span, starts_with
from page2md.core.html.references import named
from page2md.core.markdown.inline.flanking import EITHER, LETTER, class_at, class_before, may_flank
from page2md.core.markdown.inline.inserts import Inserts

SYNTAX_BYTES: Final = b"\\`*_~[]<&"
NOWHERE: Final = -1

_IS_SYNTAX: Final = bytes([byte in SYNTAX_BYTES for byte in range(256)])
_FAR: Final = 1 << 40
_LONGEST_REFERENCE: Final = 40
_EMAIL_LINK: Final = re.compile(rb"<[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+@")
_BOX_OR_ALERT: Final = re.compile(rb"\[[ xX]\](?: |$)|\[![a-zA-Z]+\]$")
_RULE_OR_DELIMITER_ROW: Final = re.compile(rb"[|: ]*-[-|: ]*|\*[* ]*\*[* ]*\*|_[_ ]*_[_ ]*_")

_OPENS: Final = 1
_CLOSES: Final = 2


def has_syntax(text: bytes) -> bool:
    at: i64 = 0
    while at < len(text) and not _IS_SYNTAX[text[at]]:
        at += 1
    return at < len(text)


def block_syntax_at(text: bytes, start: i64, end: i64, is_first_line: bool) -> i64:
    """The byte that would make this line begin a list, heading or other block; or NOWHERE."""
    byte: i64 = text[start]
    if is_letter(byte) or byte >= 0x80:
        return NOWHERE
    if is_digit(byte):
        return _list_number_at(text, start, end, is_first_line)
    run = _run_end(text, start, end)
    is_spaced = run == end or text[run] == SPACE
    if byte == HASH:
        is_syntax = is_spaced and run - start <= 6
    elif byte == HYPHEN or byte == STAR or byte == PLUS or byte == UNDERSCORE:
        is_syntax = (is_spaced and run - start == 1 and byte != UNDERSCORE) or (
            _RULE_OR_DELIMITER_ROW.fullmatch(text, start, end) is not None
        )
    elif byte == PIPE or byte == COLON:
        is_syntax = not is_first_line and bool(_RULE_OR_DELIMITER_ROW.fullmatch(text, start, end))
    elif byte == EQUALS:
        is_syntax = not is_first_line and run == end
    elif byte == BACKTICK or byte == TILDE:
        is_syntax = run - start >= 3
    elif byte == LEFT_BRACKET:
        is_syntax = is_first_line and (b"]:" in text or bool(_BOX_OR_ALERT.match(text, start, end)))
    elif byte == LESS:
        is_syntax = start + 1 < end and _may_begin_tag(text[start + 1])
    else:
        is_syntax = byte == GREATER
    return start if is_syntax else NOWHERE


def closing_hashes_at(text: bytes) -> i64:
    """Where the hashes begin that a parser would strip from the end of a heading; or NOWHERE."""
    end: i64 = len(text)
    at = end
    while at > 0 and text[at - 1] == HASH:
        at -= 1
    return at if at < end and (at == 0 or text[at - 1] == SPACE) else NOWHERE


@final
class _Delimiters:
    """Where one of `*`, `_` and `~` could first open a span, and last close one."""

    def __init__(self, is_unknown: bool) -> None:
        self.first_opener: i64 = NOWHERE if is_unknown else _FAR
        self.last_closer: i64 = _FAR if is_unknown else NOWHERE


@final
class Escaper:
    def __init__(self, text: bytes, inserts: Inserts, is_partial: bool) -> None:
        """`is_partial` says that the block goes on beyond `text`, so anything may pair up."""
        self._text = text
        self._has_inserts = inserts.count > 0
        self._follows_markup = is_partial or (self._has_inserts and inserts.position(0) == 0)
        self._precedes_markup = is_partial or (
            self._has_inserts and inserts.position(inserts.count - 1) == len(text)
        )
        self._is_partial = is_partial
        self._stars: Final = _Delimiters(is_partial)
        self._underscores: Final = _Delimiters(is_partial)
        self._tildes: Final = _Delimiters(is_partial)
        self._backtick_runs: i64 = 2 if is_partial else 0
        self._last_destination: i64 = _FAR if is_partial else NOWHERE  # the last "]("
        self._last_greater: i64 = text.rfind(GREATER) if LESS in text else NOWHERE

    def survey(self, at: i64, end: i64) -> None:
        text = self._text
        start = at
        while at < end:
            byte: i64 = text[at]
            if not _IS_SYNTAX[byte]:
                at = _skip_ordinary(text, at, end)
                continue
            run = _run_end(text, at, end)
            if byte == BACKTICK:
                self._backtick_runs += 1
            elif byte == RIGHT_BRACKET and run < end and text[run] == LEFT_PAREN:
                self._last_destination = max(self._last_destination, at)
            elif byte == STAR or byte == UNDERSCORE or byte == TILDE:
                powers = self._powers(at, run, start, end)
                delimiters = self._delimiters(byte)
                if powers & _OPENS:
                    delimiters.first_opener = min(delimiters.first_opener, at)
                if powers & _CLOSES:
                    delimiters.last_closer = max(delimiters.last_closer, at)
            at = run

    def survey_written(self, byte: i64, position: i64) -> None:
        """Our own markup has this delimiter here, and text could pair with it."""
        if byte == BACKTICK:
            self._backtick_runs += 1
        else:
            delimiters = self._delimiters(byte)
            delimiters.first_opener = min(delimiters.first_opener, position - 1)
            delimiters.last_closer = max(delimiters.last_closer, position)

    def copy(self, out: BytesWriter, start: i64, end: i64, is_label: bool, forced: i64) -> None:
        """Write a stretch. `is_label` is for a link's text; the byte at `forced` is escaped."""
        text = self._text
        escapes_brackets = is_label and not _has_plain_brackets(text, start, end)
        copied = at = start
        while at < end:
            byte: i64 = text[at]
            if not _IS_SYNTAX[byte] and at != forced:
                at = _skip_ordinary(text, at, forced if at < forced < end else end)
                continue
            after = at + 1
            if byte == STAR or byte == UNDERSCORE or byte == TILDE or byte == BACKTICK:
                after = _run_end(text, at, end)
                is_syntax = self._is_delimiter(at, after, start, end)
            elif is_label and (byte == LEFT_BRACKET or byte == RIGHT_BRACKET):
                is_syntax = escapes_brackets
            else:
                is_syntax = self._is_syntax(at, end)
            if is_syntax or at == forced:
                copy_span(out, text, copied, at)
                for _ in range(at, after):
                    out.append(BACKSLASH)
                    out.append(u8(byte))
                copied = after
            at = after
        copy_span(out, text, copied, end)

    def _is_delimiter(self, at: i64, after: i64, start: i64, end: i64) -> bool:
        byte: i64 = self._text[at]
        if byte == BACKTICK:
            return self._backtick_runs > 1
        is_at_edge = self._has_inserts and (at == start or after == end)
        if byte == TILDE and is_at_edge and self._stars.last_closer != NOWHERE:
            return True  # GitHub would look past it to decide what our stars flank
        delimiters = self._delimiters(byte)
        powers = self._powers(at, after, start, end)
        return (powers & _OPENS != 0 and at < delimiters.last_closer) or (
            powers & _CLOSES != 0 and at > delimiters.first_opener
        )

    def _is_syntax(self, at: i64, end: i64) -> bool:
        text = self._text
        byte: i64 = text[at]
        if at + 1 == end and byte != LEFT_BRACKET:  # markup may come next
            is_open_ended = end < len(text) or self._precedes_markup
            return is_open_ended and (
                byte == BACKSLASH or byte == LESS or (byte == AMPERSAND and self._is_partial)
            )
        if byte == BACKSLASH:
            following: i64 = text[at + 1]
            return SPACE < following < 0x80 and not is_letter(following) and not is_digit(following)
        if byte == LEFT_BRACKET:
            return at < self._last_destination or (at + 1 < end and text[at + 1] == CARET)
        if byte == LESS:
            if at > self._last_greater and not self._has_inserts and not self._is_partial:
                return False
            return _may_begin_tag(text[at + 1]) or _EMAIL_LINK.match(text, at) is not None
        return byte == AMPERSAND and self._is_reference(at, end)

    def _is_reference(self, ampersand: i64, end: i64) -> bool:
        text = self._text
        is_numeric = text[ampersand + 1] == HASH
        at = first = ampersand + (2 if is_numeric else 1)
        stop = min(end, first + _LONGEST_REFERENCE)
        while at < stop and (is_letter(text[at]) or is_digit(text[at])):
            at += 1
        if at == end:
            return self._is_partial
        if text[at] != SEMICOLON or at == first:
            return False
        if is_numeric:
            return is_digit(text[first]) or starts_with(text, first, at, b"x")
        return bool(named(text[first : at + 1]))

    def _powers(self, at: i64, after: i64, start: i64, end: i64) -> i64:
        """Whether the run from `at` to `after` could open or close a span."""
        text = self._text
        follows_markup = at == start and (at > 0 or self._follows_markup)
        precedes_markup = after == end and (after < len(text) or self._precedes_markup)
        is_underscore = text[at] == UNDERSCORE
        if (follows_markup or precedes_markup) and not is_underscore:
            return _OPENS | _CLOSES  # it could join a run of ours
        before = EITHER if follows_markup else class_before(text, at)
        behind = EITHER if precedes_markup else class_at(text, after)
        opens = may_flank(behind, before) and not (is_underscore and before == LETTER)
        closes = may_flank(before, behind) and not (is_underscore and behind == LETTER)
        return (_OPENS if opens else 0) | (_CLOSES if closes else 0)

    def _delimiters(self, byte: i64) -> _Delimiters:
        return self._stars if byte == STAR else self._tildes if byte == TILDE else self._underscores


def _skip_ordinary(text: bytes, at: i64, end: i64) -> i64:
    """Past the byte at `at`, and in ASCII text many more that are no syntax."""
    return skip_plain_text(text, at + 1, end) if text[at] < 0x80 else at + 1


def _run_end(text: bytes, start: i64, end: i64) -> i64:
    at = start + 1
    while at < end and text[at] == text[start]:
        at += 1
    return at


def _list_number_at(text: bytes, start: i64, end: i64, is_first_line: bool) -> i64:
    at = start
    while at < end and is_digit(text[at]):
        at += 1
    if at == end or at - start > 9 or (text[at] != DOT and text[at] != RIGHT_PAREN):
        return NOWHERE
    if at + 1 < end and text[at + 1] != SPACE:
        return NOWHERE
    # Inside a paragraph, only a list that starts at 1 can begin.
    return at if is_first_line or int(text[start:at]) == 1 else NOWHERE


def _may_begin_tag(byte: i64) -> bool:
    return is_letter(byte) or byte == SLASH or byte == BANG or byte == QUESTION


def _has_plain_brackets(text: bytes, start: i64, end: i64) -> bool:
    """Whether the brackets in a link's text pair up, and form no link or note mark."""
    depth: i64 = 0
    for at in range(start, end):
        following: i64 = text[at + 1] if at + 1 < end else SPACE
        if text[at] == LEFT_BRACKET:
            depth += 1
            if following == CARET or (at > start and text[at - 1] == BANG):
                return False
        elif text[at] == RIGHT_BRACKET:
            depth -= 1
            if depth < 0 or following == LEFT_PAREN:
                return False
    return depth == 0
