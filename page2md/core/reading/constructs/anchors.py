"""Tells the links that are not prose from the rest: permalinks, glyphs and footnote marks."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.reading import cues
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.probe_results import (
    AROUND_HEADING,
    BRACKETED,
    NOTE_MARK,
    NOTE_NUMBER,
    ORDINARY,
    PERMALINK,
)

_LONGEST_TEXT: Final = 24
_GLYPHS: Final = "#¶§◆ⓘ🔗⚓∞⌗↩↑↵⤴^ \xa0\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff"
_LONGEST_TOOL: Final = 48
_HEADING_TOOL: Final = re.compile(
    r"\[ ?(?:edit|edit source|link|anchor|src|source) ?\]|\[? ?permalink ?\]?"
)
# These may be the heading's own text, unless some came before.
_TRAILING_TOOL: Final = re.compile(
    r"edit(?: source)?|anchor|copy|(?:link )?copied!?|(?:section titled|permalink to) .*"
    r"|(?:perma|copy |direct |anchor )?link(?: to (?:this|here)\b.*)?"
)
_NUMBER: Final = re.compile(r"[\[(]? ?(?:[0-9]{1,4}|[a-z*†‡]|(?:note|nb)\s[0-9]{1,3}) ?[\])]?\.?")
_LONGEST_NUMBER: Final = len("[ note 123 ].")
_NOTE_TARGET: Final = re.compile(rb"fn|ftn|foot|note|cite|ref|edn")


def _is_glyph(text: str) -> bool:
    """A sign, a character of an icon font, or a numbered return arrow."""
    rest = text.strip(_GLYPHS)
    if text[0] in "↩↑" and rest.isdigit():
        return True
    return rest == "" or (len(rest) == 1 and "\ue000" <= rest <= "\uf8ff")


@final
class AnchorProbe(Probe):
    """Reads a short link, or a raised element that may hold one."""

    def __init__(
        self, root: HtmlElement, is_raised: bool, is_in_heading: bool, follows_text: bool
    ) -> None:
        super().__init__()
        self._is_link = root.name == tags.A
        self._is_raised = is_raised
        self._is_in_heading = is_in_heading
        self._follows_text = follows_text
        self._may_go = self._is_link or root.cues & (cues.PERMALINK | cues.ICON) != 0
        self._is_mark = self._has_picture = False
        self.href = b""
        self.label = b""  # its text, with no spaces
        self._text: Final = Snippet(_LONGEST_TOOL if is_in_heading else _LONGEST_TEXT)
        self.enter(root)

    def skips(self, element: HtmlElement) -> bool:
        if element.name == tags.SVG and not self._is_link:
            self._has_picture = True
        return super().skips(element)

    def enter(self, element: HtmlElement) -> None:
        self._is_raised = self._is_raised or element.cues & inline_style.RAISED != 0
        self._is_mark = self._is_mark or element.cues & cues.NOTE_MARK != 0
        if element.name == tags.A and element.tag.has(attrs.HREF):
            self.is_settled = self.href != b""
            self.href = element.tag.value(attrs.HREF)
        elif element.is_heading():
            self.settle(AROUND_HEADING if self._is_link else ORDINARY)
        elif element.name == tags.IMG:
            self.is_settled = not (self._is_in_heading and self.href.startswith(b"#"))
        elif element.cues & cues.MATH:
            self.is_settled = True

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self._text.add(data, start, end)
        is_prose = not (self._is_in_heading or self._is_raised or self._is_mark)
        self.is_settled = self._text.is_cut or (is_prose and self._text.begins_with_word())

    def end(self) -> None:
        text = self._text.value()
        self.label = text.replace(b" ", b"")
        if len(text) == 0:
            self.settle(PERMALINK if self._may_go and not self._has_picture else ORDINARY)
        else:
            self.settle(self._judge(text.decode()))

    def _judge(self, text: str) -> i64:
        if self._may_go and _is_glyph(text) and not self._is_mark:
            return PERMALINK
        if self._is_in_heading and self._may_go:
            words = text.lower()
            if (words[0] in "[p" and _HEADING_TOOL.fullmatch(words)) or (
                self._follows_text and _TRAILING_TOOL.fullmatch(words)
            ):
                return PERMALINK
        is_bracketed = text[0] == "[" and text[-1] == "]"
        if b"#" in self.href:
            if self._is_mark:
                return NOTE_MARK
            if len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text):
                fragment = self.href.partition(b"#")[2].lower()
                is_note = is_bracketed and _NOTE_TARGET.search(fragment) is not None
                return NOTE_MARK if self._is_raised or is_note else NOTE_NUMBER
        elif self._is_raised and len(self.href) == 0 and text.isdigit():
            return NOTE_NUMBER
        return BRACKETED if is_bracketed and self._is_raised else ORDINARY
