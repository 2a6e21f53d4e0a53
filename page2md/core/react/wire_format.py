"""The markup that React writes for streamed content, and the scripts that a browser runs."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import COLON, LOWER_A, LOWER_F, is_digit
from page2md.core.html import attrs, tags
from page2md.core.html.script_types import CLASSIC, script_type
from page2md.core.html.tag import IN_MATHML, IN_SVG, Tag
from page2md.core.react.calls import MAX_ID_BYTES

# The letter in an id such as `app-S:1f`.
BOUNDARY_ID: Final = 0x42
PLACEHOLDER_ID: Final = 0x50
SEGMENT_ID: Final = 0x53

# The comments around a boundary, as `extend_mark` gives them.
OPEN_MARK: Final = 0x0124  # $
PENDING_MARK: Final = 0x01243F  # $?
FAILED_MARK: Final = 0x012421  # $!
QUEUED_MARK: Final = 0x01247E  # $~
CLOSE_MARK: Final = 0x012F24  # /$
EMPTY_MARK: Final = 0x01
_TOO_LONG: Final = 0x01000000

_ID_OR_HIDDEN: Final = 1 << attrs.ID | 1 << attrs.HIDDEN


def extend_mark(mark: i64, data: bytes, start: i64, end: i64) -> i64:
    """The first bytes of a comment as one number, given those of its earlier pieces."""
    while start < end and mark < _TOO_LONG:
        mark = mark << 8 | i64(data[start])
        start += 1
    return mark


def id_letter(tag: Tag) -> i64:
    """The byte before the colon, if the id ends in a colon and a hexadecimal number; else 0."""
    if not tag.has(attrs.ID):
        return 0
    data, start, end = tag.source, tag.value_start(attrs.ID), tag.value_end(attrs.ID)
    at = end - 1
    while at > start and (is_digit(data[at]) or LOWER_A <= data[at] <= LOWER_F):
        at -= 1
    if start < at < end - 1 and data[at] == COLON and end - start <= MAX_ID_BYTES:
        return data[at - 1]
    return 0


def is_streamed(tag: Tag) -> bool:
    """Whether the element may be a hole, a segment or its wrapper."""
    if not tag.present & _ID_OR_HIDDEN:
        return False
    letter = id_letter(tag)
    return letter in (BOUNDARY_ID, PLACEHOLDER_ID, SEGMENT_ID) or is_wrapper(tag)


def is_container(tag: Tag) -> bool:
    """Whether the element is hidden in the way that React hides a segment of its kind."""
    if tag.name == tags.SVG or tag.name == tags.MATH:
        return tag.has(attrs.ARIA_HIDDEN)
    return (tag.name == tags.DIV or tag.name == tags.TABLE) and tag.has(attrs.HIDDEN)


def is_wrapper(tag: Tag) -> bool:
    """Whether this may be the table around a segment of rows, cells or columns."""
    return tag.name == tags.TABLE and tag.attribute_count == 1 and tag.has(attrs.HIDDEN)


def is_wrapped_container(tag: Tag) -> bool:
    return tag.name == tags.TBODY or tag.name == tags.TR or tag.name == tags.COLGROUP


def runs_inline(script: Tag) -> bool:
    """Whether a browser runs the element's text as a classic script."""
    if script.has(attrs.SRC) or script.has(attrs.NOMODULE) or script.flags & (IN_SVG | IN_MATHML):
        return False
    return script_type(script) == CLASSIC


def holds_math(script: Tag) -> bool:
    return script.value(attrs.TYPE).lstrip().lower().startswith(b"math/")
