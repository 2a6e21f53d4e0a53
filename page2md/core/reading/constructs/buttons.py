"""Buttons are controls, and go, unless they hold the page's text."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import LOWER_A, LOWER_Z, is_digit, is_letter
from page2md.core.base.spans import skip_space
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement, name_table
from page2md.core.reading.hidden_kinds import has_popup, is_region, looks_like_panel, names_panel
from page2md.core.reading.probe import Probe, Snippet, is_blank
from page2md.core.reading.probe_results import CONTROL, DROP, ORDINARY, QUESTION, WORD
from page2md.core.reading.scope import (
    HOLDS_LABEL,
    IN_BUTTON,
    IN_HEADING,
    IN_LINK,
    SPACE,
    ReadingScope,
)
from page2md.core.reading.visibility import Visibility

_LONGEST_LABEL: Final = 256
_MOST_WRAPPERS: Final = 6  # between a button and the heading or cell that it fills
_LONGEST_CONTROL: Final = 60  # more than this in a `div` is content
_COMMAND: Final = re.compile(rb"(?:Copy|Close|Edit|Share|Delete|Remove)\b")
_PUNCTUATION: Final = b".,;:!?)'"
_CONTENT: Final = name_table("blockquote dl figure img ol p pre table ul")


def _is_glyph(element: HtmlElement) -> bool:
    return element.name == tags.I and element.tag.has(attrs.CLASS)


@final
class ButtonProbe(Probe):
    """Reads the label, and then what follows, up to the first text.

    `filled` is how many levels up the heading, cell or term is that the button may fill, or -1.
    """

    def __init__(
        self, button: HtmlElement, follows_text: bool, filled: i64, is_in_heading: bool
    ) -> None:
        super().__init__()
        tag = button.tag
        self._follows_text = follows_text
        self._is_in_heading = is_in_heading
        self._filled = -1 if follows_text else filled
        self._opens_popup: Final = has_popup(button)
        self._may_ask = not follows_text and not self._opens_popup
        self._is_kept = button.cues & cues.TAB != 0 or (
            tag.has(attrs.ARIA_EXPANDED) and not self._opens_popup
        )
        self._name: Final = tag.value(attrs.ARIA_LABEL)
        self._panel: Final = tag.keyword(attrs.ARIA_CONTROLS)
        self._classes: Final = tag.value(attrs.CLASS)
        self._text: Final = Snippet(_LONGEST_LABEL)
        self._size_at_block: i64 = -1
        self._blocks: i64 = 0  # those with text of their own
        self._is_in_sentence = True

    def skips(self, element: HtmlElement) -> bool:
        if self.is_inside:
            is_icon = _is_glyph(element) or (self._is_in_heading and element.name == tags.IMG)
            return is_icon or super().skips(element)
        if self._filled >= 0 and element.tag.value(attrs.HREF).startswith(b"#"):
            return True  # the heading's permalink
        return super().skips(element) and not element.is_block()

    def enter(self, element: HtmlElement) -> None:
        if self.is_inside:
            if element.is_heading() or element.is_among(_CONTENT) or element.tag.has(attrs.HREF):
                self._is_kept = True
            elif element.is_block():
                self._size_at_block = self._text.size
        elif element.name == tags.BUTTON or element.name == tags.BR:
            self._is_in_sentence = self._may_ask = False
        elif element.is_block() and element.cues & cues.CONTAINER:
            self._is_in_sentence = False
            if self._may_ask and self._is_panel(element):
                self.settle(QUESTION)
            elif self._filled < 0:
                self.is_settled = True
            self._may_ask = False

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self.is_inside:
            self._text.add(data, start, end)
            if 0 <= self._size_at_block < self._text.size:
                self._blocks += 1
                self._size_at_block = -1
        elif not is_blank(data, start, end):
            if self._is_in_sentence and self._continues(data[skip_space(data, start, end)]):
                self.verdict = WORD
            self.is_settled = True

    def end(self) -> None:
        size = self._text.size
        if self._blocks > 1 or (self._blocks and size > _LONGEST_CONTROL):
            self._is_kept = True
        if size == 0:
            self.settle(ORDINARY if self._is_kept else DROP)
        elif not self._is_kept and self._name.find(self._text.value()) <= 0:
            self.verdict = CONTROL

    def leave(self, name: i64) -> None:
        if self.is_inside or self.depth >= 0:
            return
        if self._filled >= 0 and self.depth == -1 - self._filled:
            self.verdict = ORDINARY
            self._filled = -1
            self._is_in_sentence = False
        elif name != tags.SPAN and name != tags.B and name != tags.STRONG and name != tags.EM:
            self._is_in_sentence = False
            # A question may have a wrapper of its own; its panel is then that one's sibling.
            self._may_ask = self._may_ask and self.depth == -1
        if not (self._is_in_sentence or self._may_ask or self._filled >= 0):
            self.is_settled = True

    def _is_panel(self, element: HtmlElement) -> bool:
        if self._panel:
            return element.tag.keyword(attrs.ID) == self._panel
        label = self._text.value()
        if label.endswith((b"?", "？".encode())) or looks_like_panel(element):
            return True
        if is_region(element) or names_panel(self._classes.lower()):
            return self.depth > 0
        return element.hiding != 0 and (self._is_kept or label.count(b" ") >= 3)

    def _continues(self, byte: i64) -> bool:
        """Whether text that begins with this byte goes on with a sentence that holds the label."""
        if _COMMAND.match(self._text.value()):
            return False
        if LOWER_A <= byte <= LOWER_Z or byte in _PUNCTUATION:
            return True
        return self._follows_text and (is_letter(byte) or is_digit(byte) or byte >= 0x80)


@final
class Buttons(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter, visibility: Visibility) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._visibility: Final = visibility
        self.follows_control = False  # in the same heading, cell or term

    def probe_for(self, element: HtmlElement) -> Probe | None:
        scope = self._scope
        if scope.has(IN_LINK | IN_BUTTON):
            return None
        filled = -1 if self.follows_control else scope.levels_to(HOLDS_LABEL, _MOST_WRAPPERS)
        return ButtonProbe(element, self._writer.has_text, filled, scope.has(IN_HEADING))

    def is_glyph(self, element: HtmlElement) -> bool:
        return _is_glyph(element) or element.cues & cues.SCREEN_READER != 0

    def replaces(self, element: HtmlElement) -> bool:
        if element.verdict == CONTROL:
            self.follows_control = True
            self._writer.space()
        return element.verdict == CONTROL

    def start(self, element: HtmlElement) -> bool:
        scope = self._scope
        scope.context |= IN_BUTTON
        if element.verdict == QUESTION:
            self._visibility.expects_panel = True
        if element.verdict != WORD:
            self._writer.space()
            scope.exits |= SPACE
        return True
