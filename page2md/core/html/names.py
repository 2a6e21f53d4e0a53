"""The names in a tag, read as numbers. The usual spellings take an octet at a time."""

from typing import Final

from librt.strings import read_i64_le
from mypy_extensions import i64

from page2md.core.base.chars import EQUALS, GREATER, QUESTION, SLASH, SPACE
from page2md.core.base.swar import ONES, below, equal, first_mark, through_first_mark
from page2md.core.base.word_table import WordTable, extend_hash
from page2md.core.html import attrs, tags

_ELEMENTS: Final = WordTable(tags.BY_NAME)
_ATTRIBUTES: Final = WordTable(attrs.BY_NAME)


def _packed(word: str) -> i64:
    return int.from_bytes(word.encode(), "little")


def _short_names(names: dict[str, int], endings: str) -> WordTable:
    """Most names are short and in lower case: one octet holds the name and what ends it."""
    words = {name + end: names[name] for name in names for end in endings if len(name) < 8}
    return WordTable(words, _packed)


_SHORT_ELEMENTS: Final = _short_names(tags.BY_NAME, "> ")
_SHORT_ATTRIBUTES: Final = _short_names(attrs.BY_NAME, "=")
_LONG_ATTRIBUTES: Final = WordTable({name[:8]: 1 for name in attrs.BY_NAME}, _packed)


def _name_bytes(terminators: bytes) -> bytes:
    """Each byte as a name holds it, or 0 for one that ends the name."""
    folded = b"\xff" + bytes(range(1, 256)).lower()
    return bytes([0 if byte in terminators else folded[byte] for byte in range(256)])


_IN_ELEMENT_NAME: Final = _name_bytes(b" \t\n\r\f/>")
_IN_ATTRIBUTE_NAME: Final = _name_bytes(b" \t\n\r\f/>=")


def _hash_name(data: bytes, at: i64, end: i64, spelling: bytes, hashed: i64) -> tuple[i64, i64]:
    """The hash of a name that goes on at `at`, and where it ends."""
    while at < end:
        byte: i64 = spelling[data[at]]
        if byte == 0:
            break
        hashed = extend_hash(hashed, byte)
        at += 1
    return hashed, at


def _ends_of_name(octet: i64) -> i64:
    """Marks what ends an attribute's name, and also `<`, `?` and control characters."""
    return below(octet, SPACE + 1) | equal(octet, SLASH) | equal(octet | 3 * ONES, QUESTION)


def _skip_unknown_name(data: bytes, at: i64, end: i64) -> i64:
    """Where a long name that `attrs` lacks ends with `=`; `at` if the name may be anything else."""
    octet = read_i64_le(data, at)
    if _ends_of_name(octet) or _LONG_ATTRIBUTES.get(octet | SPACE * ONES):  # in lower case
        return at
    stop = at + 8
    while stop + 8 <= end:
        ends = _ends_of_name(read_i64_le(data, stop))
        if ends:
            stop += first_mark(ends)
            return stop if data[stop] == EQUALS else at
        stop += 8
    return at


def element_number(hashed: i64) -> i64:
    """The number of the element whose name has this hash: see `tags`."""
    known = _ELEMENTS.get(hashed)
    return known if known else hashed + tags.COUNT


def read_element_name(data: bytes, at: i64, end: i64) -> tuple[i64, i64]:
    """The number of the element whose name begins at `at`, and where the name ends."""
    if at + 8 <= end:
        octet = read_i64_le(data, at)
        ends = equal(octet, GREATER) | equal(octet, SPACE)
        name = _SHORT_ELEMENTS.get(through_first_mark(octet, ends))
        if name:
            return name, at + first_mark(ends)
    hashed, at = _hash_name(data, at, end, _IN_ELEMENT_NAME, 0)
    return element_number(hashed), at


def read_attribute_name(data: bytes, at: i64, end: i64) -> tuple[i64, i64]:
    """The number that `attrs` has for the name that begins at `at`, or 0; and where it ends."""
    if at + 8 <= end:
        octet = read_i64_le(data, at)
        ends = equal(octet, EQUALS)
        if ends:
            attribute = _SHORT_ATTRIBUTES.get(through_first_mark(octet, ends))
            if attribute:
                return attribute, at + first_mark(ends)
        else:
            name_end = _skip_unknown_name(data, at, end)
            if name_end > at:
                return 0, name_end
    first: i64 = _IN_ELEMENT_NAME[data[at]]  # a name may begin with "="
    hashed, at = _hash_name(data, at + 1, end, _IN_ATTRIBUTE_NAME, first)
    return _ATTRIBUTES.get(hashed), at
