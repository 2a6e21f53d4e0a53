"""A start tag, read in place: its attributes stay offsets until someone asks for one."""

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.chars import (
    AMPERSAND,
    GREATER,
    HYPHEN,
    NUL,
    PLUS,
    SLASH,
    ZERO,
    is_digit,
    lowered,
)
from page2md.core.base.numbers import zeros
from page2md.core.base.spans import (
    find_byte,
    find_either,
    find_text,
    skip_space,
    skip_word,
    starts_with,
)
from page2md.core.base.spool import Spool
from page2md.core.base.word_table import fingerprint, hash_span, hash_word, look_up
from page2md.core.html import attrs
from page2md.core.html.attribute_grammar import (
    GAP,
    read_attribute,
    skip_state,
)
from page2md.core.html.names import ATTRIBUTES, element_number, read_element_name
from page2md.core.html.references import INCOMPLETE, REPLACEMENT, decode_attribute

MAX_ATTRIBUTES: Final = 256

# Bits of `Tag.flags`.
SELF_CLOSING: Final = 1
IN_SVG: Final = 2  # an element of that namespace
IN_MATHML: Final = 4
IMPLIED: Final = 8  # the page has no start tag at this place
UNPLACED_SEGMENT: Final = 16  # React content that no call moved: shown, though marked hidden
ENDS_ITSELF: Final = 32  # an HTML element that its `/>` ends: see `xhtml`
IN_POSSIBLE_HOST: Final = 64  # a template in an element that can have a shadow root
UNFOLDED_FRAME: Final = 128  # an `iframe`, which is named `div` now that its page is in it

# An index has the start and end of each attribute's value, by its number, and then these.
_PRESENT: Final = 2 * attrs.COUNT
_COUNT: Final = _PRESENT + 1
_FLAGS: Final = _PRESENT + 2

_NAMES: Final = ["", *sorted(attrs.BY_NAME, key=attrs.BY_NAME.__getitem__)]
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
        self.long_srcdoc: Spool | None = None  # the whole value as written, if `source` cuts it
        self._index: Final = zeros(_FLAGS + 1)
        self._class_fingerprint: i64 = 0

    def scan(self, data: bytes, start: i64, end: i64) -> i64:
        """Become the start or end tag whose `<` is at `start`; return its end, or INCOMPLETE."""
        at = start + 1
        if data[at] == SLASH:
            at += 1
        name, name_end = read_element_name(data, at, end)
        self.name = name
        if self.source is not data:
            self.source = data
        self.start = start
        self.name_end = name_end
        if name_end < end and data[name_end] == GREATER:
            self.flags = self.present = self.attribute_count = 0
            self.end = name_end + 1
        else:
            self.end = index_attributes(data, name_end, end, ATTRIBUTES.cells, self._index)
            self.present = self._index[_PRESENT]
            self.attribute_count = self._index[_COUNT]
            self.flags = self._index[_FLAGS]
            self._class_fingerprint = 0
        return self.end

    def add_attribute(self, attribute: i64, value: bytes) -> None:
        """For `tag_of`. The value is put after `source`, outside the tag as written."""
        self.present |= i64(1) << attribute
        self._index[2 * attribute] = len(self.source)
        self.source += value
        self._index[2 * attribute + 1] = len(self.source)

    def is_end_tag(self) -> bool:
        return self.source[self.start + 1] == SLASH

    def has(self, attribute: i64) -> bool:
        return self.present >> attribute & 1 != 0

    def value_start(self, attribute: i64) -> i64:
        """Where the raw value begins in `source`. Only for an attribute that the tag has."""
        return self._index[2 * attribute]

    def value_end(self, attribute: i64) -> i64:
        return self._index[2 * attribute + 1]

    def class_fingerprint(self) -> i64:
        """What each stage's `Memo` knows the class by. Only for a tag that has one."""
        if self._class_fingerprint == 0:
            start, end = self.value_start(attrs.CLASS), self.value_end(attrs.CLASS)
            self._class_fingerprint = fingerprint(self.source, start, end, False)
        return self._class_fingerprint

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

    def mentions(self, attribute: i64, word: bytes) -> bool:
        """Whether the raw value has this lower-case word anywhere, in any letter case."""
        if not self.has(attribute):
            return False
        end = self.value_end(attribute)
        return find_text(self.source, word, self.value_start(attribute), end, True) < end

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
        data = self.source
        at = skip_state(GAP, data, self.name_end, self.end)
        count: i64 = 0
        while count < min(self.attribute_count, MAX_ATTRIBUTES):
            name_end, start, end, gap = read_attribute(data, at, self.end)
            if name_end - at == len(name) and starts_with(data, at, name_end, name):
                return self._decode(start, end)
            at = skip_state(GAP, data, gap, self.end)
            count += 1
        return None

    def name_text(self) -> str:
        return self._name_at(self.start + (2 if self.is_end_tag() else 1), self.name_end)

    def attributes(self) -> dict[str, str]:
        """All attributes, decoded. Of two with one name, the first counts."""
        found: dict[str, str] = {}
        data = self.source
        gap = self.name_end
        for _ in range(min(self.attribute_count, MAX_ATTRIBUTES)):
            at = skip_state(GAP, data, gap, self.end)
            name_end, start, end, gap = read_attribute(data, at, self.end)
            known = ATTRIBUTES.get(fingerprint(data, at, name_end, True))
            name = _NAMES[known] if known else self._name_at(at, name_end)
            if name not in found:
                found[name] = self._decode(start, end).decode()
        return found

    def attribute_spans(self) -> list[tuple[int, int, int, int]]:
        """The start and end in `source` of each attribute's name, and of its raw value."""
        spans: list[tuple[int, int, int, int]] = []
        gap = self.name_end
        while len(spans) < min(self.attribute_count, MAX_ATTRIBUTES):
            at = skip_state(GAP, self.source, gap, self.end)
            name_end, start, end, gap = read_attribute(self.source, at, self.end)
            spans.append((at, name_end, start, end))
        return spans

    def _decode(self, start: i64, end: i64) -> bytes:
        if find_either(self.source, AMPERSAND, NUL, start, end) == end:
            return self.source[start:end]
        return decode_attribute(self.source, start, end)

    def _name_at(self, start: i64, end: i64) -> str:
        name = lowered(self.source[start:end])
        has_nul = find_byte(name, NUL, 0, len(name)) < len(name)
        return (name.replace(b"\0", REPLACEMENT) if has_nul else name).decode()


def index_attributes(data: bytes, gap: i64, end: i64, names: vec[i64], index: vec[i64]) -> i64:
    """Fill the index of a tag whose name ends at `gap`; return its end, or INCOMPLETE.

    A primitive. Names that are unknown, or repeated, all go to the unused place of attribute 0.
    """
    present: i64 = 0
    count: i64 = 0
    at = skip_state(GAP, data, gap, end)
    while at < end and data[at] != GREATER:
        name_end, value_start, value_end, gap = read_attribute(data, at, end)
        count += 1
        attribute = look_up(names, fingerprint(data, at, name_end, True))
        if count > MAX_ATTRIBUTES or present >> attribute & 1:
            attribute = 0
        index[2 * attribute] = value_start
        index[2 * attribute + 1] = value_end
        if attribute or starts_with(data, at, name_end, b"on"):
            present |= i64(1) << attribute
        at = skip_state(GAP, data, gap, end)
    if at >= end:
        return INCOMPLETE
    index[_PRESENT] = present
    index[_COUNT] = count
    index[_FLAGS] = SELF_CLOSING if at > gap and data[at - 1] == SLASH else 0
    return at + 1


def parse_tag(source: bytes) -> Tag:
    """A tag of its own from a whole start tag, such as `b'<a href="/">'`."""
    tag = Tag()
    tag.scan(source, 0, len(source))
    return tag


def tag_of(name: str, attributes: Mapping[str, str | None]) -> Tag:
    """A tag from decoded parts. It has only the attributes that `attrs` names."""
    tag = Tag()
    tag.name = element_number(hash_word(name))
    for key, value in attributes.items():
        attribute = attrs.BY_NAME.get(key.lower(), 0)
        if attribute and not tag.has(attribute):
            tag.add_attribute(
                attribute, (value or "").replace("&", "&amp;").encode(errors="replace")
            )
    return tag
