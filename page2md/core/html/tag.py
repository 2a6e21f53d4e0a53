"""A start tag, read in place: its attributes stay offsets until someone asks for one."""

from typing import Final, final

from librt.strings import read_i16_le
from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.chars import (
    AMPERSAND,
    APOSTROPHE,
    EQUALS,
    GREATER,
    HYPHEN,
    NUL,
    PLUS,
    QUOTE,
    SLASH,
    SPACE,
    ZERO,
    is_digit,
    is_space,
    lowered,
)
from page2md.core.base.spans import find_byte, find_either, skip_space, skip_word, starts_with
from page2md.core.base.word_table import hash_span
from page2md.core.html import attrs
from page2md.core.html.names import read_attribute_name, read_element_name
from page2md.core.html.references import INCOMPLETE, REPLACEMENT, decode_attribute

MAX_ATTRIBUTES: Final = 256

# Bits of `Tag.flags`.
SELF_CLOSING: Final = 1
IN_SVG: Final = 2  # an element of that namespace
IN_MATHML: Final = 4
IMPLIED: Final = 8  # the page has no start tag at this place
UNPLACED_SEGMENT: Final = 16  # React content that no call moved: shown, though marked hidden

_LOWER_O: Final = 0x6F
_EQUALS_AND_QUOTE: Final = EQUALS | QUOTE << 8
_LARGEST_NUMBER: Final = 999_999_999


@final
class Tag:
    """One object serves for many tags in turn, so it is valid only during the call it is in."""

    def __init__(self) -> None:
        self.name: i64 = 0
        self.flags: i64 = 0
        self.present: i64 = 0  # bit n is set if the tag has attribute n of `attrs`
        self.attribute_count: i64 = 0
        self.source = b""
        self.start: i64 = 0  # `source[start:end]` is the tag as written
        self.end: i64 = 0
        self.name_end: i64 = 0
        self._values: Final = vec[i64]([0] * (2 * attrs.COUNT))
        self._listing: list[tuple[int, int, int, int]] | None = None

    def scan(self, data: bytes, start: i64, end: i64) -> i64:
        """Become the start or end tag whose `<` is at `start`; return its end, or INCOMPLETE."""
        at = start + 1
        if data[at] == SLASH:
            at += 1
        name, at = read_element_name(data, at, end)
        self.name = name
        self.flags = self.present = self.attribute_count = 0
        if self.source is not data:
            self.source = data
        self.start = start
        self.name_end = at
        is_bare = at < end and data[at] == GREATER
        self.end = at + 1 if is_bare else self._scan_attributes(data, at, end)
        return self.end

    def is_end_tag(self) -> bool:
        return self.source[self.start + 1] == SLASH

    def has(self, attribute: i64) -> bool:
        return self.present >> attribute & 1 != 0

    def value_start(self, attribute: i64) -> i64:
        """Where the raw value begins in `source`. Only for an attribute that the tag has."""
        return self._values[2 * attribute]

    def value_end(self, attribute: i64) -> i64:
        return self._values[2 * attribute + 1]

    def value(self, attribute: i64) -> bytes:
        """The value with its references decoded; empty if the tag lacks the attribute."""
        if not self.has(attribute):
            return b""
        return self._decode(self.value_start(attribute), self.value_end(attribute))

    def keyword(self, attribute: i64) -> i64:
        """The hash of the value's first word, or 0."""
        if not self.has(attribute):
            return 0
        end = self.value_end(attribute)
        start = skip_space(self.source, self.value_start(attribute), end)
        return hash_span(self.source, start, skip_word(self.source, start, end))

    def number(self, attribute: i64, default: i64) -> i64:
        """The integer that the value begins with, of nine digits at most."""
        if not self.has(attribute):
            return default
        data = self.source
        end = self.value_end(attribute)
        at = skip_space(data, self.value_start(attribute), end)
        is_negative = at < end and data[at] == HYPHEN
        if is_negative or (at < end and data[at] == PLUS):
            at += 1
        if at == end or not is_digit(data[at]):
            return default
        value: i64 = 0
        while at < end and is_digit(data[at]):
            value = min(value * 10 + data[at] - ZERO, _LARGEST_NUMBER)
            at += 1
        return -value if is_negative else value

    def find(self, name: bytes) -> bytes | None:
        """The value of the attribute with this lower-case name. Slow: it reads the tag again."""
        for name_start, name_end, start, end in self.attribute_spans():
            if name_end - name_start == len(name) and starts_with(
                self.source, name_start, name_end, name
            ):
                return self._decode(start, end)
        return None

    def name_text(self) -> str:
        return self._name_at(self.start + (2 if self.is_end_tag() else 1), self.name_end)

    def attributes(self) -> dict[str, str]:
        """All attributes, decoded. Of two with one name, the first counts."""
        found: dict[str, str] = {}
        for name_start, name_end, start, end in self.attribute_spans():
            found.setdefault(self._name_at(name_start, name_end), self._decode(start, end).decode())
        return found

    def attribute_spans(self) -> list[tuple[int, int, int, int]]:
        """The start and end in `source` of each attribute's name, and of its raw value."""
        listing: list[tuple[int, int, int, int]] = []
        self._listing = listing
        self._scan_attributes(self.source, self.name_end, self.end)
        self._listing = None
        return listing

    def _scan_attributes(self, data: bytes, at: i64, end: i64) -> i64:
        present: i64 = 0
        count: i64 = 0
        while at < end:
            byte: i64 = data[at]
            if byte == SPACE and at + 1 < end:
                at += 1
                byte = data[at]
            if byte == GREATER:
                self.present = present
                self.attribute_count = count
                return at + 1
            if is_space(byte) or byte == SLASH:
                at += 1
                if byte == SLASH and at < end and data[at] == GREATER:
                    self.flags |= SELF_CLOSING
                continue

            name_start = at
            attribute, at = read_attribute_name(data, at, end)
            if byte | SPACE == _LOWER_O and starts_with(data, name_start, at, b"on"):
                present |= 1 << attrs.HANDLER

            name_end = at
            if at + 2 <= end and read_i16_le(data, at) == _EQUALS_AND_QUOTE:
                value_start = at + 2
                value_end = find_byte(data, QUOTE, value_start, end)
                at = value_end + 1
            else:
                value_start, value_end, at = _scan_value(data, at, end)

            count += 1
            if count > MAX_ATTRIBUTES:
                continue
            if attribute and not present >> attribute & 1:
                present |= i64(1) << attribute
                self._values[2 * attribute] = value_start
                self._values[2 * attribute + 1] = value_end
            if self._listing is not None:
                self._listing.append((name_start, name_end, value_start, value_end))
        return INCOMPLETE

    def _decode(self, start: i64, end: i64) -> bytes:
        if find_either(self.source, AMPERSAND, NUL, start, end) == end:
            return self.source[start:end]
        return decode_attribute(self.source, start, end)

    def _name_at(self, start: i64, end: i64) -> str:
        name = lowered(self.source[start:end])
        return (name.replace(b"\0", REPLACEMENT) if NUL in name else name).decode()


def _scan_value(data: bytes, name_end: i64, end: i64) -> tuple[i64, i64, i64]:
    """The start and end of the value after a name, and where the next attribute may begin."""
    at = skip_space(data, name_end, end)
    if at == end or data[at] != EQUALS:
        return name_end, name_end, at
    start = at = skip_space(data, at + 1, end)
    if at < end and (data[at] == QUOTE or data[at] == APOSTROPHE):
        at = find_byte(data, data[at], at + 1, end)
        return start + 1, at, at + 1
    while at < end and data[at] != GREATER and not is_space(data[at]):
        at += 1
    return start, at, at


def parse_tag(source: bytes) -> Tag:
    """A tag of its own from a whole start tag, such as `b'<a href="/">'`."""
    tag = Tag()
    tag.scan(source, 0, len(source))
    return tag
