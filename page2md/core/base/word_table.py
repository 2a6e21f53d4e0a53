"""Words as hashes, so that a name in the page can be looked up where it stands."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.chars import lower

# 55 bits never overflow when multiplied, so compiled and interpreted hashes agree.
_HASH_MASK: Final = (1 << 55) - 1
_MIXER: Final = 0x1F3779B97F4A7C15


def extend_hash(hashed: i64, byte: i64) -> i64:
    """The hash of a word, from that of all but its last byte. The empty word's is 0."""
    return (hashed * 251 + byte) & _HASH_MASK


def hash_span(data: bytes, start: i64, end: i64) -> i64:
    """The hash of `data[start:end]` in lower case."""
    hashed: i64 = 0
    while start < end:
        hashed = extend_hash(hashed, lower(data[start]))
        start += 1
    return hashed


def hash_word(word: str) -> i64:
    data = word.encode()
    return hash_span(data, 0, len(data))


@final
class WordTable:
    """A fixed table from the hashes of words to numbers. A word that it lacks gives 0."""

    def __init__(self, words: dict[str, int], key: Callable[[str], i64] = hash_word) -> None:
        slots = 4 << len(words).bit_length()
        self._mask: i64 = 2 * slots - 2
        self._cells: Final = vec[i64]([0] * (2 * slots))  # a hash and its number, in turn
        for word, number in words.items():
            hashed = key(word)
            cell = self._first_cell(hashed)
            while self._cells[cell] != hashed and self._cells[cell] != 0:
                cell = (cell + 2) & self._mask
            self._cells[cell] = hashed
            self._cells[cell + 1] = number

    def get(self, hashed: i64) -> i64:
        cell = self._first_cell(hashed)
        while (key := self._cells[cell]) != hashed:
            if key == 0:
                return 0
            cell = (cell + 2) & self._mask
        return self._cells[cell + 1]

    def _first_cell(self, hashed: i64) -> i64:
        return (hashed * _MIXER >> 48) & self._mask
