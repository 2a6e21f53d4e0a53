"""The names in a tag, as numbers."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.word_table import (
    WordTable,
    fingerprint,
    fingerprint_word,
    hash_span,
    look_up,
)
from page2md.core.html import attrs, tags
from page2md.core.html.attribute_grammar import ELEMENT_NAME, skip_state

ATTRIBUTES: Final = WordTable(attrs.BY_NAME, fingerprint_word)

_ELEMENTS: Final = WordTable(tags.BY_NAME, fingerprint_word)
_ELEMENTS_BY_HASH: Final = WordTable(tags.BY_NAME)


def element_number(hashed: i64) -> i64:
    """The number of the element whose name has this hash: see `tags`."""
    known = _ELEMENTS_BY_HASH.get(hashed)
    return known if known else hashed + tags.COUNT


def read_element_name(data: bytes, start: i64, end: i64) -> tuple[i64, i64]:
    """The number of the element whose name begins at `start`, and where the name ends."""
    found = find_known_name(data, start, end, _ELEMENTS.cells)
    name_end, known = found >> 8, found & 0xFF
    return known if known else hash_span(data, start, name_end) + tags.COUNT, name_end


def find_known_name(data: bytes, start: i64, end: i64, names: vec[i64]) -> i64:
    """Where an element's name ends, times 256, plus its number in the table. A primitive."""
    name_end = skip_state(ELEMENT_NAME, data, start, end)
    return name_end << 8 | look_up(names, fingerprint(data, start, name_end, True))
