"""The names in a tag, as numbers."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable, fingerprint, fingerprint_word, hash_span
from page2md.core.html import attrs, tags

ATTRIBUTES: Final = WordTable(attrs.BY_NAME, fingerprint_word)

_ELEMENTS: Final = WordTable(tags.BY_NAME, fingerprint_word)
_ELEMENTS_BY_HASH: Final = WordTable(tags.BY_NAME)


def element_number(hashed: i64) -> i64:
    """The number of the element whose name has this hash: see `tags`."""
    known = _ELEMENTS_BY_HASH.get(hashed)
    return known if known else hashed + tags.COUNT


def read_element_name(data: bytes, start: i64, end: i64) -> i64:
    known = _ELEMENTS.get(fingerprint(data, start, end, True))
    return known if known else hash_span(data, start, end) + tags.COUNT
