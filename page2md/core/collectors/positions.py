"""Where an element is likely to be on a desktop screen, from what comes before it."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import CollapsedText
from page2md.core.base.chars import COLON
from page2md.core.base.spans import find_byte, skip_space, starts_with
from page2md.core.base.word_table import hash_word
from page2md.core.collectors.place import CLOSED, HIDDEN, MENU, PINNED, SLIDING, Place
from page2md.core.collectors.readable_text import ReadableText
from page2md.core.conventions.class_hints import (
    FOR_SCREEN_READERS,
    OVERLAY,
    SLIDER,
    STICKY,
    ClassHints,
)
from page2md.core.conventions.hidden import is_main_landmark
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IN_SVG, Tag
from page2md.findings import Image, Island

_MOST_ON_FIRST_SCREEN: Final = 200  # characters before the element
_LEAST_ABOVE_THE_FOLD: Final = 1_500

_BANNER: Final[i64] = hash_word("banner")
_STAYS_IN_VIEW: Final = re.compile(rb"(?<![\w-])position\s*:\s*(?:fixed|sticky)")


@final
class Screen:
    def __init__(self) -> None:
        self._text: Final = CollapsedText(0)
        self._classes: Final = ClassHints()
        self._images: i64 = 0  # visible ones, the element being opened included
        self._images_before: i64 = 0
        self._far_down: Final[list[tuple[Image | Island, int]]] = []  # with the text before each

    def open(self, tag: Tag, place: Place) -> None:
        name = tag.name
        if name == tags.BODY:  # its classes, like the root's, tell what it has and not what it is
            place.follow(ReadableText(self._text, place, HIDDEN | CLOSED | MENU))
        elif name != tags.HTML and not place.within & (HIDDEN | CLOSED) and not tag.flags & IN_SVG:
            place.within |= _behaviour(tag, self._classes)
        self._images_before = self._images
        if name == tags.IMG and not place.within & (HIDDEN | CLOSED):
            self._images += 1

    def locate(self, item: Image | Island, place: Place) -> None:
        """Give the element being opened its position, which `settle` may change."""
        before = self._text.length
        if place.within & (HIDDEN | CLOSED):
            item.position = "hidden"
        elif before < _MOST_ON_FIRST_SCREEN and not (self._images_before or place.within & SLIDING):
            item.position = "first-screen"
        else:
            item.position = "unknown"
            if before >= _LEAST_ABOVE_THE_FOLD and not place.within & (SLIDING | PINNED):
                self._far_down.append((item, before))

    def settle(self) -> None:
        """The page has ended, so its length is known."""
        for item, before in self._far_down:
            if 4 * before >= self._text.length:
                item.position = "below"
        self._far_down.clear()


def _behaviour(tag: Tag, classes: ClassHints) -> i64:
    bits: i64 = 0
    if tag.name == tags.HEADER or tag.keyword(attrs.ROLE) == _BANNER:
        bits = MENU | PINNED
    elif tag.name == tags.NAV:
        bits = MENU
    hints = classes.of(tag)
    if hints & (OVERLAY | FOR_SCREEN_READERS) and not is_main_landmark(tag):
        bits |= CLOSED
    if hints & SLIDER:
        bits |= SLIDING
    if hints & STICKY or (tag.has(attrs.STYLE) and _stays_in_view(tag)):
        bits |= PINNED
    return bits


def _stays_in_view(tag: Tag) -> bool:
    data = tag.source
    end = tag.value_end(attrs.STYLE)
    colon = find_byte(data, COLON, tag.value_start(attrs.STYLE), end)
    while colon < end:
        value = skip_space(data, colon + 1, end)
        if starts_with(data, value, end, b"fixed") or starts_with(data, value, end, b"sticky"):
            return _STAYS_IN_VIEW.search(tag.value(attrs.STYLE).lower()) is not None
        colon = find_byte(data, COLON, value, end)
    return False
