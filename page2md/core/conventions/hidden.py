"""The rules by which markup hides an element. No style sheet is read."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.word_table import hash_word
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.html.tag import UNPLACED_SEGMENT, Tag

# Why an element is hidden.
BY_ATTRIBUTE: Final = 1
UNTIL_FOUND: Final = 2  # `hidden="until-found"`, in place of BY_ATTRIBUTE
TEMPLATE: Final = 4
CLOSED_DIALOG: Final = 8
BY_STYLE: Final = 16
ARIA_HIDDEN: Final = 32
INERT: Final = 64
FROM_SCREEN_READERS: Final = ARIA_HIDDEN | INERT  # these two leave it on the screen

_FOR_SCREEN_READERS: Final = """
    sr-only sr-only-focusable screen-reader-text screen-reader-only screenreader-only
    visually-hidden visually-hidden-focusable visuallyhidden u-visually-hidden element-invisible
    show-for-sr assistive-text elementor-screen-only govuk-visually-hidden usa-sr-only
"""
SCREEN_READER_CLASSES: Final = _FOR_SCREEN_READERS.split()

_ATTRIBUTES: Final = 1 << attrs.HIDDEN | 1 << attrs.ARIA_HIDDEN | 1 << attrs.INERT
_MAIN: Final[i64] = hash_word("main")
_TRUE: Final[i64] = hash_word("true")
_UNTIL_FOUND: Final[i64] = hash_word("until-found")


def hiding(tag: Tag) -> i64:
    """Why the element itself is hidden, as bits; 0 if it is not."""
    return hiding_with_style(tag, inline_style.read_style(tag))


def hiding_with_style(tag: Tag, style: i64) -> i64:
    """`hiding`, for a caller that has read the style already."""
    name = tag.name
    reasons: i64 = BY_STYLE if style & (inline_style.NOT_DISPLAYED | inline_style.INVISIBLE) else 0
    if name == tags.TEMPLATE:
        reasons |= TEMPLATE
    elif name == tags.DIALOG and not tag.has(attrs.OPEN):
        reasons |= CLOSED_DIALOG
    if tag.present & _ATTRIBUTES:
        if tag.has(attrs.HIDDEN):
            reasons |= UNTIL_FOUND if tag.keyword(attrs.HIDDEN) == _UNTIL_FOUND else BY_ATTRIBUTE
        if is_true(tag, attrs.ARIA_HIDDEN):
            reasons |= ARIA_HIDDEN
        if tag.has(attrs.INERT):
            reasons |= INERT
        if reasons & FROM_SCREEN_READERS and is_main_landmark(tag):
            reasons &= ~FROM_SCREEN_READERS
    if reasons and (name == tags.HTML or name == tags.BODY or tag.flags & UNPLACED_SEGMENT):
        return 0
    return reasons


def is_main_landmark(tag: Tag) -> bool:
    return tag.name == tags.MAIN or (tag.has(attrs.ROLE) and tag.keyword(attrs.ROLE) == _MAIN)


def is_true(tag: Tag, attribute: i64) -> bool:
    return tag.keyword(attribute) == _TRUE
