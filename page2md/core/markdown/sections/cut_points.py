"""Where a block's text can be cut without breaking its inline markup.

A *literal* is an escape, a character reference or a span of code: a cut must not fall in one
unnoticed. A *span* is a literal, a link, emphasis, a formula or a tag: a cut should not.
"""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import (
    AMPERSAND,
    BACKSLASH,
    BACKTICK,
    BANG,
    DOLLAR,
    LEFT_BRACKET,
    LEFT_PAREN,
    LESS,
    RIGHT_BRACKET,
    RIGHT_PAREN,
    SPACE,
    STAR,
    TILDE,
)

_LONGEST_NAME: Final = 34  # of a character reference or a tag, with its punctuation
_SIGNS: Final = "\\&`![*~$<"  # that may begin a span
_MAY_BEGIN_SPAN: Final = bytes([chr(code) in _SIGNS for code in range(128)])


def span_around(text: str, cut: i64, is_literal: bool) -> tuple[i64, i64]:
    """The start and end of the outermost span, or literal, that `cut` is in; else `cut` twice."""
    at = cut
    for sign in _SIGNS:  # plain text is passed much sooner by searching
        found: i64 = text.find(sign, 0, at)
        at = at if found < 0 else found
    while at < cut:
        code: i64 = ord(text[at])
        if code >= 128 or not _MAY_BEGIN_SPAN[code]:
            at += 1
            continue
        end = _literal_end(text, at) if is_literal else _span_end(text, at)
        if end > cut:
            return at, end
        at = end
    return cut, cut


def run_end(text: str, at: i64) -> i64:
    """The end of the run of equal characters that begins here."""
    end = at + 1
    while end < len(text) and ord(text[end]) == ord(text[at]):
        end += 1
    return end


def _literal_end(text: str, at: i64) -> i64:
    """The end of the literal that begins here; if none does, that of the character."""
    code: i64 = ord(text[at])
    if code == BACKSLASH:
        return min(at + 2, i64(len(text)))
    if code == AMPERSAND:
        return _name_end(text, at, ";")
    if code != BACKTICK:
        return at + 1
    end = run_end(text, at)
    ticks = end - at
    while (start := i64(text.find("`", end))) >= 0:
        end = run_end(text, start)
        if end - start == ticks:
            return end
    return len(text)


def _span_end(text: str, at: i64) -> i64:
    code: i64 = ord(text[at])
    if code == BANG and _has(text, at + 1, LEFT_BRACKET):
        return _link_end(text, at + 1)
    if code == LEFT_BRACKET:
        return _link_end(text, at)
    if code == LESS:
        return _name_end(text, at, ">")
    if code == STAR or code == TILDE or code == DOLLAR:
        end = run_end(text, at)
        closer: i64 = i64(-1) if _has(text, end, SPACE) else i64(text.find(text[at:end], end))
        return end if closer < 0 else closer + end - at
    return _literal_end(text, at)


def _link_end(text: str, at: i64) -> i64:
    depth: i64 = 0
    while at < len(text):
        code: i64 = ord(text[at])
        if code == LEFT_BRACKET:
            depth += 1
        elif code == RIGHT_BRACKET:
            depth -= 1
            if depth == 0:
                return _destination_end(text, at + 1) if _has(text, at + 1, LEFT_PAREN) else at + 1
        at = _literal_end(text, at)
    return at


def _destination_end(text: str, at: i64) -> i64:
    depth: i64 = 0
    while at < len(text) and ord(text[at]) > SPACE:
        depth += i64(ord(text[at]) == LEFT_PAREN) - i64(ord(text[at]) == RIGHT_PAREN)
        at += 1
        if depth == 0:
            break
    return at


def _name_end(text: str, at: i64, closer: str) -> i64:
    end: i64 = text.find(closer, at, at + _LONGEST_NAME)
    return end + 1 if end > 0 and text[at + 1 : end].lstrip("#/").isalnum() else at + 1


def _has(text: str, at: i64, code: i64) -> bool:
    return at < len(text) and ord(text[at]) == code
