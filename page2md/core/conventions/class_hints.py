"""What an element's classes suggest about how it shows on a screen."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.memo import UNKNOWN, Memo
from page2md.core.base.word_table import WordTable
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.conventions.hidden import SCREEN_READER_CLASSES
from page2md.core.html import attrs
from page2md.core.html.tag import Tag

# Bits of `ClassHints.of`.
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


@final
class ClassHints:
    """Remembers its answers, so one serves a whole page."""

    def __init__(self) -> None:
        self._memo: Final = Memo()
        self._scanner: Final = ClassScanner()

    def of(self, tag: Tag) -> i64:
        if not tag.has(attrs.CLASS):
            return 0
        hints = self._memo.find(tag.class_fingerprint())
        if hints == UNKNOWN:
            start, end = tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS)
            self._scanner.start(tag.source, start, end)
            hints = self._memo.keep(tag.class_fingerprint(), _hints_of_names(self._scanner))
        return hints


def _hints_of_names(scanner: ClassScanner) -> i64:
    """An overlay's name must end in its word: "cart-drawer" is one, "drawer-content" the page."""
    hints: i64 = 0
    while scanner.next_name():
        earlier: i64 = 0
        last: i64 = 0
        while word := scanner.next_word():
            earlier |= last
            last = _WORDS.get(word)
        if not earlier & _ABOUT_ANOTHER:
            hints |= last & OVERLAY
        hints |= _NAMES.get(scanner.name()) | (earlier | last) & (SLIDER | STICKY)
    return hints & (SLIDER | STICKY) if hints & _SHOWN else hints
