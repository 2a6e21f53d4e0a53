"""Looks among a page's headings for its headline: the one that the head's titles repeat."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from page2md.core.base.buffers import CollapsedText
from page2md.core.base.chars import SLASH, is_digit, is_letter, lower
from page2md.core.base.spans import find_byte, has_text, skip_space, starts_with
from page2md.core.conventions.hidden import hiding
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.html.traits import CLOSES_P, traits_of

MAX_HEADINGS: Final = 8
MAX_HEADING: Final = 300  # characters

_PERMALINK_SIGNS: Final = " ¶§🔗\u200b\uf0c1"
_SHORTEST_KEY: Final = 3
_PART_END: Final = b"\x1f"


@final
class PageHeading:
    def __init__(
        self, level: i64, parts: list[str], key: bytes, links_home: bool, is_repeated: bool
    ) -> None:
        self.level = level
        self.parts = parts  # its text, cut where an element in it begins or ends
        self.text = " ".join("".join(parts).split()).strip(_PERMALINK_SIGNS)
        self.key = key
        self.links_home = links_home  # as a site's name in its banner does
        self.is_repeated = is_repeated  # by one of the head's titles
        self.start: i64 = 0  # its place in `Byline.text`
        self.end: i64 = 0


@final
class HeadingReader:
    """Gathers the text of one heading, less its icons, buttons and hidden parts."""

    def __init__(self, level: i64, links_home: bool) -> None:
        self._level = level
        self._links_home = links_home
        self._text: Final = CollapsedText(MAX_HEADING)
        self._depth: i64 = 0
        self._skipped_depth: i64 = 0
        self._is_at_tag = False

    def open(self, tag: Tag) -> None:
        name = tag.name
        self._depth += 1
        if self._skipped_depth:
            return
        self._is_at_tag = True
        if name in (tags.SVG, tags.BUTTON, tags.SCRIPT, tags.STYLE, tags.NOSCRIPT) or hiding(tag):
            self._skipped_depth = self._depth
        elif name == tags.A:
            self._links_home = self._links_home or is_home_link(tag)
        elif name == tags.BR or traits_of(name) & CLOSES_P:
            self._text.add_space()

    def close(self, name: i64) -> bool:
        """Whether the heading itself has ended."""
        if self._depth == self._skipped_depth:
            self._skipped_depth = 0
        elif traits_of(name) & CLOSES_P:
            self._text.add_space()
        self._is_at_tag = True
        self._depth -= 1
        return self._depth < 0

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._skipped_depth or self._text.is_cut:
            return
        if self._is_at_tag:
            first = skip_space(data, start, end)
            self._text.add(data, start, first)
            start = first
            self._is_at_tag = first == end
            if first < end and self._text.length:
                self._text.add(_PART_END, 0, 1)
        self._text.add(data, start, end)

    def heading(self, title_keys: list[bytes]) -> PageHeading | None:
        """None unless it is an `h1`, or a good part of one of the titles."""
        text = self._text.kept()
        key = key_of(text)
        if self._text.is_cut or len(key) < _SHORTEST_KEY:
            return None
        is_repeated = False
        for title in title_keys:
            is_large = self._level == 1 or 5 * len(key) > len(title)
            is_repeated = is_repeated or (is_large and has_text(title, key))
        if not is_repeated and self._level > 1:
            return None
        parts = text.split(_PART_END.decode())
        return PageHeading(self._level, parts, key, self._links_home, is_repeated)


def key_of(text: str) -> bytes:
    """The letters and digits, in lower case: what stays when a title's punctuation varies."""
    data = (text if text.isascii() else text.lower()).encode("utf-8", "replace")
    key = BytesWriter()
    at: i64 = 0
    end: i64 = len(data)
    while at < end:
        byte: i64 = data[at]
        if byte == 0xC2:  # U+0080 to U+00BF are signs
            at += 1
        elif _begins_wide_sign(byte, data, at):
            at += 2
        elif byte >= 0x80 or is_letter(byte) or is_digit(byte):
            key.append(u8(lower(byte)))
        at += 1
    return key.getvalue()


def _begins_wide_sign(byte: i64, data: bytes, at: i64) -> bool:
    """U+2000 to U+303F, and the full-width forms from U+FF00."""
    if byte == 0xE3:
        return data[at + 1] == 0x80
    return byte == 0xE2 or (byte == 0xEF and 0xBC <= data[at + 1] <= 0xBD)


def is_home_link(tag: Tag) -> bool:
    """Whether it leads to `/` or `https://host/`."""
    if not tag.has(attrs.HREF):
        return False
    data, start, end = tag.source, tag.value_start(attrs.HREF), tag.value_end(attrs.HREF)
    if not starts_with(data, start, end, b"http"):
        return end - start == 1 and data[start] == SLASH
    return find_byte(data, SLASH, min(start + len(b"https://"), end), end) >= end - 1
