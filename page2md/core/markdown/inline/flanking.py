"""The classes of character that decide whether `*`, `_` or `~` can open or close a span."""

from typing import Final
from unicodedata import category

from mypy_extensions import i64

from page2md.core.base.chars import SPACE, TILDE, is_continuation, is_digit, is_letter

WHITESPACE: Final = 0
PUNCTUATION: Final = 1
LETTER: Final = 2
# Punctuation to some parsers and not to others: symbols since CommonMark 0.31, and the tilde,
# which GitHub's parser looks past.
EITHER: Final = 3


def class_at(text: bytes, at: i64) -> i64:
    """The class of the character that begins at `at`; past the end, whitespace."""
    if at >= len(text):
        return WHITESPACE
    byte: i64 = text[at]
    if byte >= 0x80:
        length: i64 = 2 if byte < 0xE0 else 3 if byte < 0xF0 else 4
        group = category(text[at : at + length].decode())
        if group.startswith("P"):
            return PUNCTUATION
        return EITHER if group.startswith("S") or group == "Cn" else LETTER
    if is_letter(byte) or is_digit(byte):
        return LETTER
    return WHITESPACE if byte == SPACE else EITHER if byte == TILDE else PUNCTUATION


def class_before(text: bytes, at: i64) -> i64:
    if at == 0:
        return WHITESPACE
    at -= 1
    while is_continuation(text[at]):
        at -= 1
    return class_at(text, at)


def surely_flanks(inner: i64, outer: i64) -> bool:
    """Whether every parser lets a delimiter bound a span that lies on its `inner` side."""
    return inner == LETTER or (inner != WHITESPACE and outer <= PUNCTUATION)


def may_flank(inner: i64, outer: i64) -> bool:
    """Whether any parser does."""
    return inner != WHITESPACE and (inner != PUNCTUATION or outer != LETTER)
