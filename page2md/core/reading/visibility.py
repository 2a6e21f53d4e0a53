"""Hidden regions: which are read after all, which only as a fallback, and which for their code."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import hash_word
from page2md.core.content.chooser import CLOSED_PANEL, HIDDEN_MAIN, NOSCRIPT, VEILED, Chooser
from page2md.core.conventions import hidden, inline_style
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, verdicts
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.scope import (
    HAS_DATA_ROWS,
    IGNORES_TEXT,
    IN_BUTTON,
    IN_DATA_TABLE,
    IN_HEADING,
    IN_HIDDEN,
    IN_LANDMARK,
    IN_LINK,
    IN_NOSCRIPT,
    IN_NOTE_LIST,
    STILL_ON_SCREEN,
    ReadingScope,
)

RULES: Final[cues.Rules] = {
    cues.DROPPED: (
        "title script style link meta select datalist textarea noembed noframes rp xml"
        " canvas map progress meter"
    ),
    cues.SCREEN_READER: " ".join([f".{name}" for name in hidden.SCREEN_READER_CLASSES]),
    # What a page shows only on phones, or in its dark theme, it has twice.
    cues.SMALL_SCREEN: (
        ".sm:hidden .md:hidden .lg:hidden .d-sm-none .d-md-none .d-lg-none .visible-xs"
        " .visible-xs-block .show-for-small-only .elementor-hidden-desktop .hidden-desktop"
        " .only-dark .dark-image .dark-only .slick-cloned .swiper-slide-duplicate"
    ),
    cues.MAIN: "main role=main",
    cues.HIDDEN_CLASS: ".hidden",
    cues.DARK_THEME: ".dark:block .dark:inline .dark:inline-block .dark:flex",
}

# Searching for each of a few words is several times faster than one pattern for all.
_PANEL: Final = b"accordion collaps faq answer spoiler disclosure expand".split()
_NOT_A_PANEL: Final = (
    b"menu nav modal popup popover dropdown tooltip drawer search icon arrow button btn".split()
)
_COMPOUND_HINTS: Final = b"tab toggle more".split()
_COMPOUND_PANEL: Final = re.compile(
    rb"tabs?[-_]*(?:pane|content|body)|toggle[-_]*(?:content|body)|(?:read|show)[-_]?more"
)
_REGION: Final[i64] = hash_word("region")
_FALSE: Final[i64] = hash_word("false")
_SECOND_THEME: Final = cues.HIDDEN_CLASS | cues.DARK_THEME
_CLASS_RULES: Final = cues.SCREEN_READER | cues.SMALL_SCREEN | cues.DARK_THEME
# A control is near its panel, so forgetting old ones loses little.
_MAX_CONTROLLED: Final = 256


def has_popup(element: HtmlElement) -> bool:
    tag = element.tag
    return tag.has(attrs.ARIA_HASPOPUP) and tag.keyword(attrs.ARIA_HASPOPUP) != _FALSE


def is_region(element: HtmlElement) -> bool:
    return element.tag.keyword(attrs.ROLE) == _REGION


def names_panel(names: bytes) -> bool:
    if _has_any(names, _PANEL):
        return True
    return _has_any(names, _COMPOUND_HINTS) and _COMPOUND_PANEL.search(names) is not None


def _has_any(names: bytes, words: list[bytes]) -> bool:
    return any(word in names for word in words)


def looks_like_panel(element: HtmlElement) -> bool:
    if is_region(element) and element.tag.has(attrs.ARIA_LABELLEDBY):
        return True
    return names_panel(element.names())


def _is_blank_cell(element: HtmlElement) -> bool:
    """Whether it is a hidden cell that still takes its place in the row."""
    is_absent = element.cues & inline_style.NOT_DISPLAYED or element.hiding & hidden.BY_ATTRIBUTE
    return (element.name == tags.TD or element.name == tags.TH) and not is_absent


@final
class Visibility:
    def __init__(
        self, scope: ReadingScope, writer: BlockWriter, chooser: Chooser, include_hidden: bool
    ) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._chooser: Final = chooser
        self._include_hidden = include_hidden
        self._controlled: Final[set[int]] = set()  # hashes of the ids that disclosures open
        self._expects_panel = False  # a button found that the next block is its panel

    def note_control(self, element: HtmlElement) -> None:
        if element.tag.has(attrs.ARIA_CONTROLS) and not has_popup(element):
            if len(self._controlled) >= _MAX_CONTROLLED:
                self._controlled.clear()
            self._controlled.add(element.tag.keyword(attrs.ARIA_CONTROLS))

    def expect_panel(self) -> None:
        self._expects_panel = True

    def enter(self, element: HtmlElement, is_panel: bool) -> bool:
        """Set the scope's regions for an element; false if nothing in it can count."""
        scope, found = self._scope, element.cues
        is_expected = False
        if self._expects_panel and element.is_block() and not scope.has(IN_BUTTON):
            is_expected, self._expects_panel = True, False
        if found & _CLASS_RULES and self._is_repetition(element):
            return False
        if element.hiding and not self._enter_hidden(element, is_panel, is_expected):
            return False
        if found & cues.MAIN:
            self._enter_main(element)
        elif element.name == tags.NOSCRIPT and not scope.has(IN_HIDDEN):
            return self._enter_noscript(element)
        elif found & cues.CODE_BLOCK or element.verdict == verdicts.CODE:
            self._enter_code(element)
        return True

    def _is_repetition(self, element: HtmlElement) -> bool:
        found = element.cues
        if found & cues.SCREEN_READER:
            is_suffix = self._scope.has(IN_LINK | IN_HEADING) and self._writer.has_text
            return is_suffix or self._scope.has(IN_NOTE_LIST)
        if self._include_hidden or found & cues.MAIN:
            return False
        return found & cues.SMALL_SCREEN != 0 or found & _SECOND_THEME == _SECOND_THEME

    def _enter_hidden(self, element: HtmlElement, is_panel: bool, is_expected: bool) -> bool:
        scope = self._scope
        reasons = element.hiding
        if scope.has(IN_LINK):
            return False
        if self._include_hidden:
            return True
        if reasons & hidden.TEMPLATE:
            return False
        if not scope.has(IN_HIDDEN) and (is_panel or self._can_be_opened(element, is_expected)):
            scope.set_regions(scope.regions() | CLOSED_PANEL)
            return True
        if scope.has(HAS_DATA_ROWS) and _is_blank_cell(element):
            scope.context |= IGNORES_TEXT
            return True
        if not element.cues & cues.CONTAINER or scope.has(IN_DATA_TABLE | IN_HEADING):
            return False
        if element.name == tags.PRE and not reasons & hidden.BY_ATTRIBUTE:
            return element.cues & cues.CODE_WRAPPER != 0  # or else it is a script's data
        if reasons & ~hidden.FROM_SCREEN_READERS:
            scope.context = scope.context & ~STILL_ON_SCREEN | IN_HIDDEN
        elif not scope.has(IN_HIDDEN) and not self._enter_fallback(element, VEILED):
            scope.context |= IN_HIDDEN | STILL_ON_SCREEN
        return True

    def _enter_noscript(self, element: HtmlElement) -> bool:
        self._scope.context |= IN_NOSCRIPT
        if element.verdict == verdicts.REAL_IMAGE:
            return True
        return not self._writer.has_text and self._enter_fallback(element, NOSCRIPT)

    def _enter_main(self, element: HtmlElement) -> None:
        scope = self._scope
        scope.set_regions(scope.regions() & ~VEILED)
        if scope.has(IN_HIDDEN) and (
            scope.has(STILL_ON_SCREEN) or self._enter_fallback(element, HIDDEN_MAIN)
        ):
            scope.context &= ~(IN_HIDDEN | STILL_ON_SCREEN)
        if not scope.has(IN_HIDDEN):
            scope.context |= IN_LANDMARK

    def _enter_code(self, element: HtmlElement) -> None:
        """A hidden block gives its code. So does one under `aria-hidden`, in a landmark."""
        scope = self._scope
        scope.context &= ~(IN_HIDDEN | STILL_ON_SCREEN)
        if scope.has(IN_LANDMARK):
            scope.set_regions(scope.regions() & ~VEILED)
        element.cues |= inline_style.BLOCK | cues.CONTAINER

    def _enter_fallback(self, element: HtmlElement, region: i64) -> bool:
        scope = self._scope
        if not self._chooser.wants_fallbacks or self._writer.is_in_line or scope.has(IN_DATA_TABLE):
            return False
        if region == VEILED and not element.is_block() and self._writer.has_text:
            return False
        scope.set_regions(scope.regions() | region)
        element.cues |= inline_style.BLOCK | cues.CONTAINER
        return True

    def _can_be_opened(self, element: HtmlElement, is_expected: bool) -> bool:
        if element.hiding & hidden.UNTIL_FOUND:
            return True
        if element.hiding & hidden.CLOSED_DIALOG or not element.cues & cues.CONTAINER:
            return False
        tag = element.tag
        role = tag.keyword(attrs.ROLE)
        if element.name == tags.NAV or (role and role != _REGION):
            return False
        is_named = (
            is_expected
            or (tag.has(attrs.ID) and tag.keyword(attrs.ID) in self._controlled)
            or looks_like_panel(element)
        )
        return is_named and not _has_any(element.names(), _NOT_A_PANEL)
