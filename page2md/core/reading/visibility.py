"""What is hidden, and what of that is read after all.

- A panel that a reader can open is read, and so is prose under `aria-hidden`, which is on screen.
- A hidden wrapper or a `noscript` is read as a *fallback*, in a region that tells the chooser so.
  Once the page has shown enough text, the chooser wants no more of those.
- Anything else gives only its code blocks.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import (
    ARIA_HIDDEN,
    CLOSED_PANEL,
    HIDDEN,
    HIDDEN_MAIN,
    NOSCRIPT,
    Chooser,
)
from page2md.core.conventions import hidden, inline_style
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement, name_table
from page2md.core.reading.hidden_kinds import (
    can_be_panel,
    has_popup,
    is_copy,
    is_overlay,
    looks_like_panel,
    names_control,
)
from page2md.core.reading.probe import Probe, ProseProbe
from page2md.core.reading.scope import (
    HAS_DATA_ROWS,
    HAS_SPOKEN_COPY,
    IGNORES_TEXT,
    IN_BUTTON,
    IN_CALLOUT,
    IN_DATA_TABLE,
    IN_HEADING,
    IN_HIDDEN,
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
    cues.MAYBE_COPY: (
        ".sm:hidden .md:hidden .lg:hidden .d-sm-none .d-md-none .d-lg-none .visible-xs"
        " .visible-xs-block .show-for-small-only .elementor-hidden-desktop .hidden-desktop"
        " .slick-cloned .swiper-slide-duplicate .dark:block .dark:inline .dark:inline-block"
        " .dark:flex"
    ),
    cues.MAIN: "main role=main",
}

CUES: Final = (
    cues.SCREEN_READER
    | cues.MAYBE_COPY
    | cues.HIDING
    | cues.MAIN
    | cues.CODE_BLOCK
    | inline_style.VISIBLE
)
"""Those that `Visibility.enter` acts on."""

# The bytes of text, without spaces, that show an element to hold prose.
_SENTENCE: Final = 50
_SHORT_PARAGRAPH: Final = 16
_LONG_PARAGRAPH: Final = 120
_IS_NOT_PROSE: Final = name_table("a aside button figure iframe img input nav svg")
_OUT_OF_SIGHT: Final = inline_style.NOT_DISPLAYED | inline_style.CLIPPED
# A control is near its panel, so forgetting old ones loses little.
_MAX_CONTROLLED: Final = 256


def _is_wrapper(element: HtmlElement) -> bool:
    """Whether it could hold a page's text, and is no part of a list or a table."""
    name = element.name
    if name == tags.P or name == tags.NAV or name == tags.DIALOG or element.cues & cues.CODE_BLOCK:
        return False
    return (
        name == tags.ARTICLE or element.cues & (cues.CONTAINER | cues.STRUCTURE) == cues.CONTAINER
    )


def _is_blank_cell(element: HtmlElement) -> bool:
    """Whether it is a hidden cell that still takes its place in the row."""
    is_absent = element.cues & inline_style.NOT_DISPLAYED or element.hiding & hidden.BY_ATTRIBUTE
    return (element.name == tags.TD or element.name == tags.TH) and not is_absent


@final
class Visibility(Construct):
    def __init__(
        self, scope: ReadingScope, writer: BlockWriter, chooser: Chooser, include_hidden: bool
    ) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._chooser: Final = chooser
        self._include_hidden = include_hidden
        self._controlled: Final[set[int]] = set()  # hashes of the ids that disclosures open
        self.expects_panel = False  # a button found that the next block is its panel
        self._scanner: Final = ClassScanner()
        self._prose_depth: i64 = -1  # of the last paragraph that was read despite `aria-hidden`
        self._fallback_progress: i64 = -1  # the writer's, when the last hidden wrapper began

    def probe_for(self, element: HtmlElement) -> Probe | None:
        scope = self._scope
        if (
            element.is_among(_IS_NOT_PROSE)
            or self._include_hidden
            or scope.has(IN_LINK | IN_BUTTON)
        ):
            return None
        if element.cues & cues.TAB_PANEL:
            return None
        if element.hiding == hidden.ARIA_HIDDEN:
            return self._probe_for_prose(element)
        # A fallback ends the open paragraph, which a tooltip in a sentence must not do.
        if self._writer.has_text and _is_wrapper(element) and self._can_fall_back():
            return ProseProbe(_LONG_PARAGRAPH, probe_results.PROSE, False)
        return None

    def note_control(self, element: HtmlElement) -> None:
        if element.tag.has(attrs.ARIA_CONTROLS) and not has_popup(element):
            if len(self._controlled) >= _MAX_CONTROLLED:
                self._controlled.clear()
            self._controlled.add(element.tag.keyword(attrs.ARIA_CONTROLS))

    def enter(self, element: HtmlElement, is_panel: bool) -> bool:
        """Set the scope's regions for an element; false if nothing in it can count."""
        scope, found = self._scope, element.cues
        is_expected = False
        if self.expects_panel and element.is_block() and not scope.has(IN_BUTTON):
            is_expected, self.expects_panel = True, False
        if found & (cues.SCREEN_READER | cues.MAYBE_COPY) and self._is_repetition(element):
            return False
        if element.hiding:
            if not self._enter_hidden(element, is_panel, is_expected):
                return False
        elif found & cues.HIDING:
            scope.set_regions(scope.regions() | ARIA_HIDDEN)
            self._prose_depth = scope.depth - 1
        elif found & inline_style.VISIBLE and scope.has(inline_style.INVISIBLE):
            self._reveal(element)
        if found & cues.MAIN:
            self._enter_main(element)
        elif element.name == tags.NOSCRIPT and not scope.has(IN_HIDDEN):
            return self._enter_noscript(element)
        elif found & cues.CODE_BLOCK or element.verdict == probe_results.CODE:
            self._enter_code(element)
        return True

    def _probe_for_prose(self, element: HtmlElement) -> Probe | None:
        name, is_block = element.name, element.is_block()
        if self._scope.has(HAS_SPOKEN_COPY) and not element.cues & (cues.ICON | cues.CONTROL):
            # An animation splits the text into pieces, and gives screen readers the whole.
            return ProseProbe(1, probe_results.ON_SCREEN, False) if name != tags.I else None
        if element.cues & cues.CONTAINER and (
            is_overlay(element.tag, self._scanner) or self._can_be_opened(element, False)
        ):
            return None
        least: i64 = _SENTENCE
        if name == tags.P or name == tags.UL or name == tags.OL or element.is_heading():
            least = i64(2) if self._prose_depth == self._scope.depth else i64(_SHORT_PARAGRAPH)
        return ProseProbe(least, probe_results.ON_SCREEN, not is_block)

    def _is_repetition(self, element: HtmlElement) -> bool:
        found = element.cues
        if found & cues.SCREEN_READER:
            is_suffix = self._scope.has(IN_LINK | IN_HEADING) and self._writer.has_text
            is_in_callout = self._scope.context & (IN_CALLOUT | IN_LINK) == IN_CALLOUT
            is_kind = is_in_callout and not self._writer.has_text
            return is_suffix or is_kind or self._scope.has(IN_NOTE_LIST)
        if self._include_hidden or found & cues.MAIN:
            return False
        return is_copy(element)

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
        is_invisible = (
            element.cues & (_OUT_OF_SIGHT | inline_style.INVISIBLE) == inline_style.INVISIBLE
        )
        if not (is_invisible or element.cues & cues.CONTAINER) or scope.has(
            IN_DATA_TABLE | IN_HEADING
        ):
            return False
        if element.name == tags.PRE and not reasons & hidden.BY_ATTRIBUTE:
            return element.cues & cues.CODE_WRAPPER != 0  # or else it is a script's data
        was_shown = not (scope.has(IN_HIDDEN) or scope.regions() & HIDDEN)
        if reasons & ~hidden.FROM_SCREEN_READERS:
            scope.context &= ~STILL_ON_SCREEN
        elif was_shown:
            scope.context |= STILL_ON_SCREEN
        if not is_invisible or reasons & ~hidden.FROM_SCREEN_READERS != hidden.BY_STYLE:
            scope.context &= ~inline_style.INVISIBLE
        elif was_shown:
            scope.context |= inline_style.INVISIBLE
        if not self._enter_wrapper(element):
            scope.context |= IN_HIDDEN
        return True

    def _enter_wrapper(self, element: HtmlElement) -> bool:
        """Begin a fallback, if it can be one. In one, only what opens it may be hidden again."""
        scope, writer = self._scope, self._writer
        if scope.has(IN_HIDDEN) or not _is_wrapper(element):
            return False
        if writer.has_text and element.verdict != probe_results.PROSE:
            return False
        if scope.regions() & (HIDDEN | HIDDEN_MAIN) and writer.progress != self._fallback_progress:
            return False
        self._fallback_progress = writer.progress
        return self._enter_fallback(element, HIDDEN)

    def _reveal(self, element: HtmlElement) -> None:
        """`visibility: visible` undoes an ancestor's `visibility: hidden`."""
        scope = self._scope
        scope.context &= ~(IN_HIDDEN | inline_style.INVISIBLE)
        if scope.regions() & HIDDEN:
            scope.set_regions(scope.regions() & ~HIDDEN)
            element.cues |= inline_style.BLOCK | cues.CONTAINER

    def _enter_noscript(self, element: HtmlElement) -> bool:
        self._scope.context |= IN_NOSCRIPT
        if element.verdict == probe_results.REAL_IMAGE:
            return True
        return not self._writer.has_text and self._enter_fallback(element, NOSCRIPT)

    def _enter_main(self, element: HtmlElement) -> None:
        """The landmark is read behind a dialog, and is the best fallback of a hidden page."""
        scope = self._scope
        is_hidden = scope.has(IN_HIDDEN) or scope.regions() & HIDDEN != 0
        if is_hidden and (scope.has(STILL_ON_SCREEN) or self._enter_fallback(element, HIDDEN_MAIN)):
            scope.context &= ~(IN_HIDDEN | STILL_ON_SCREEN | inline_style.INVISIBLE)
            scope.set_regions(scope.regions() & ~HIDDEN)
        scope.set_regions(scope.regions() & ~ARIA_HIDDEN)

    def _enter_code(self, element: HtmlElement) -> None:
        self._scope.context &= ~IN_HIDDEN
        element.cues |= inline_style.BLOCK | cues.CONTAINER

    def _can_fall_back(self) -> bool:
        if self._writer.is_in_line or self._scope.has(IN_DATA_TABLE):
            return False
        return self._chooser.wants_fallbacks

    def _enter_fallback(self, element: HtmlElement, region: i64) -> bool:
        if not self._can_fall_back():
            return False
        self._scope.set_regions(self._scope.regions() | region)
        element.cues |= inline_style.BLOCK | cues.CONTAINER
        return True

    def _can_be_opened(self, element: HtmlElement, is_expected: bool) -> bool:
        if element.hiding & hidden.UNTIL_FOUND:
            return True
        if element.hiding & hidden.CLOSED_DIALOG or not element.cues & cues.CONTAINER:
            return False
        tag = element.tag
        if not can_be_panel(element):
            return False
        is_named = (
            is_expected
            or (tag.has(attrs.ID) and tag.keyword(attrs.ID) in self._controlled)
            or looks_like_panel(element)
        )
        return is_named and not names_control(element)
