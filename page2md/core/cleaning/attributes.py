"""Cuts attributes out of a start tag as written, of which a `Tag` may hold only a part."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import EQUALS, GREATER, is_space
from page2md.core.cleaning.copier import Copier
from page2md.core.html.attribute_grammar import (
    AFTER_NAME,
    BEFORE_VALUE,
    ELEMENT_NAME,
    ENDED,
    GAP,
    NAME,
    UNQUOTED,
    advance,
)

_LONGEST_NAME: Final = 8


def cut_attributes(copier: Copier, start: i64, names: set[str]) -> None:
    """From the whole start tag at this offset. What follows the last cut is left to the caller."""
    gap = _skip(copier, ELEMENT_NAME, start + 1)
    name = _skip(copier, GAP, gap)
    while copier.byte_at(name) != GREATER:
        name_end = _skip(copier, NAME, name + 1)
        end = _skip_value(copier, name_end)
        following = _skip(copier, GAP, end)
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
    at = _skip(copier, AFTER_NAME, name_end)
    if advance(AFTER_NAME, copier.byte_at(at)) != BEFORE_VALUE:
        return name_end
    at = _skip(copier, BEFORE_VALUE, at + 1)
    state = advance(BEFORE_VALUE, copier.byte_at(at))
    if state == ENDED:
        return at
    end = _skip(copier, state, at + 1)
    return end if state == UNQUOTED else end + 1


def _skip(copier: Copier, state: i64, at: i64) -> i64:
    while advance(state, copier.byte_at(at)) == state:
        at += 1
    return at
