"""Cuts attributes out of a start tag as written, of which a `Tag` may hold only a part."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import APOSTROPHE, EQUALS, GREATER, QUOTE, is_space
from page2md.core.cleaning.copier import Copier

_SPACES: Final = b" \t\n\r\f"
_LONGEST_NAME: Final = 8


def _only(members: bytes) -> bytes:
    return bytes([byte in members for byte in range(256)])


def _all_but(members: bytes) -> bytes:
    return bytes([byte not in members for byte in range(256)])


_SPACE: Final = _only(_SPACES)
_GAP: Final = _only(_SPACES + b"/")
_ELEMENT_NAME: Final = _all_but(_SPACES + b"/>")
_NAME: Final = _all_but(_SPACES + b"/>=")
_UNQUOTED: Final = _all_but(_SPACES + b">")
_IN_QUOTES: Final = _all_but(b'"')
_IN_APOSTROPHES: Final = _all_but(b"'")


def cut_attributes(copier: Copier, start: i64, names: set[str]) -> None:
    """From the whole start tag at this offset. What follows the last cut is left to the caller."""
    gap = _skip(copier, _ELEMENT_NAME, start)
    name = _skip(copier, _GAP, gap)
    while copier.byte_at(name) != GREATER:
        name_end = _skip(copier, _NAME, name + 1)
        end = _skip_value(copier, name_end)
        following = _skip(copier, _GAP, end)
        if (
            name_end - name <= _LONGEST_NAME
            and copier.peek(name, name_end).lower().decode() in names
        ):
            copier.keep(gap)
            copier.cut(end)
            if copier.byte_at(following) == EQUALS:  # a name, which would become a value
                copier.insert(b" /")
            elif not (is_space(copier.byte_at(end)) or copier.byte_at(end) == GREATER):
                copier.insert(b" ")
        gap, name = end, following


def _skip_value(copier: Copier, name_end: i64) -> i64:
    at = _skip(copier, _SPACE, name_end)
    if copier.byte_at(at) != EQUALS:
        return name_end
    at = _skip(copier, _SPACE, at + 1)
    first = copier.byte_at(at)
    if first == QUOTE or first == APOSTROPHE:
        return _skip(copier, _IN_QUOTES if first == QUOTE else _IN_APOSTROPHES, at + 1) + 1
    return _skip(copier, _UNQUOTED, at)


def _skip(copier: Copier, members: bytes, at: i64) -> i64:
    while members[copier.byte_at(at)]:
        at += 1
    return at
