"""What class names tell: how many have a prefix, and how a container is likely to behave."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import HYPHEN, SPACE, UNDERSCORE, lower
from page2md.core.base.memo import Memo
from page2md.core.base.word_table import WordTable, extend_hash
from page2md.core.collectors.place import Collector, Place
from page2md.core.conventions.hidden import SCREEN_READER_CLASSES
from page2md.core.html import attrs
from page2md.core.html.tag import Tag
from page2md.findings import Facts

# Bits of `class_hints`.
FOR_SCREEN_READERS: Final = 1
OVERLAY: Final = 2  # closed, unless the script has opened it
SLIDER: Final = 4
STICKY: Final = 8
_SHOWN: Final = 16
_ABOUT_ANOTHER: Final = 32  # as in "has-modal"

_SKIP_LINKS: Final = "skip-link skip-links skiplink skip-to-content"
_OPENED: Final = """
    open opened show active in is-open is-active is-visible
    sm:not-sr-only md:not-sr-only lg:not-sr-only xl:not-sr-only
"""
_NAMES: Final = WordTable(
    dict.fromkeys(SCREEN_READER_CLASSES + _SKIP_LINKS.split(), FOR_SCREEN_READERS)
    | dict.fromkeys(_OPENED.split(), _SHOWN)
)
_WORDS: Final = WordTable(
    {
        word: hint
        for hint, words in (
            (OVERLAY, "modal drawer offcanvas popover popup tooltip"),
            (SLIDER, "carousel slider slideshow slides slide swiper slick splide flickity marquee"),
            (STICKY, "fixed sticky"),
            (_ABOUT_ANOTHER, "has with no js open toggle trigger btn"),
        )
        for word in words.split()
    }
)


def class_hints(tag: Tag, memo: Memo) -> i64:
    start, end = tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS)
    if not memo.find(tag.source, start, end):
        memo.keep(_hints_of_names(tag.source, start, end))
    return memo.number


def _hints_of_names(data: bytes, at: i64, end: i64) -> i64:
    """An overlay's name must end in its word: "cart-drawer" is one, "drawer-content" the page."""
    hints: i64 = 0
    while at < end:
        name: i64 = 0
        word: i64 = 0
        earlier: i64 = 0
        while at < end and data[at] > SPACE:
            byte = lower(data[at])
            name = extend_hash(name, byte)
            if byte == HYPHEN or byte == UNDERSCORE:
                earlier |= _WORDS.get(word)
                word = 0
            else:
                word = extend_hash(word, byte)
            at += 1
        last = _WORDS.get(word)
        if not earlier & _ABOUT_ANOTHER:
            hints |= last & OVERLAY
        hints |= _NAMES.get(name) | (earlier | last) & (SLIDER | STICKY)
        at += 1
    return hints & (SLIDER | STICKY) if hints & _SHOWN else hints


@final
class ClassPrefixCollector(Collector):
    def __init__(self, prefixes: list[str]) -> None:
        super().__init__([], 1 << attrs.CLASS, [])
        self.is_scoped = True
        self._counts: Final = dict.fromkeys(prefixes, 0)
        self._prefixes = [(prefix, prefix.encode(errors="replace")) for prefix in self._counts]

    def open(self, tag: Tag, place: Place) -> None:
        classes = tag.value(attrs.CLASS)
        for prefix, encoded in self._prefixes:
            if encoded in classes and any(name.startswith(encoded) for name in classes.split()):
                self._counts[prefix] += 1

    def report(self, facts: Facts) -> None:
        facts.class_prefixes = self._counts
