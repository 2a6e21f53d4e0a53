"""Words as hashes, so that a name in the page can be looked up where it stands.

A *hash* can be extended a byte at a time. A *fingerprint* is quicker for a span whose end is known.
Both are masked, so that compiled integers, which wrap, give the same as interpreted ones.
"""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.chars import LOWER_CASE, lower
from page2md.core.base.numbers import zeros

_HASH_MASK: Final = (1 << 55) - 1
_FINGERPRINT_MASK: Final = (1 << 62) - 1
_MIXER: Final = 0x1F3779B97F4A7C15
_OTHER_MIXER: Final = 0x2545F4914F6CDD1D
_SAME_CASE: Final = bytes(range(256))


def extend_hash(hashed: i64, byte: i64) -> i64:
    """The hash of a word, from that of all but its last byte. The empty word's is 0."""
    return (hashed * 251 + byte) & _HASH_MASK


def hash_span(data: bytes, start: i64, end: i64) -> i64:
    """The hash of `data[start:end]` in lower case. A primitive."""
    hashed: i64 = 0
    while start < end:
        hashed = extend_hash(hashed, lower(data[start]))
        start += 1
    return hashed


def hash_word(word: str) -> i64:
    data = word.encode()
    return hash_span(data, 0, len(data))


def fingerprint(data: bytes, start: i64, end: i64, ignores_case: bool) -> i64:
    """A number for `data[start:end]` that is never 0. A primitive."""
    spelling = LOWER_CASE if ignores_case else _SAME_CASE
    mixed = end - start
    if mixed < 8:  # most names are so short that they can stand for themselves
        return _packed(data, start, end, spelling) << 4 | mixed << 1 | 1
    while start < end:
        first = _mixed(_packed(data, start, min(start + 8, end), spelling), _MIXER)
        second = _mixed(_packed(data, start + 8, min(start + 16, end), spelling), _OTHER_MIXER)
        mixed = mixed * _MIXER + first + second & _FINGERPRINT_MASK
        start += 16
    return mixed | 1


def fingerprint_word(word: str) -> i64:
    data = word.encode()
    return fingerprint(data, 0, len(data), True)


def _packed(data: bytes, start: i64, end: i64, spelling: bytes) -> i64:
    """Up to eight bytes, as a little-endian number."""
    number: i64 = 0
    while end > start:
        end -= 1
        number = number << 8 | spelling[data[end]]
    return number


def _mixed(number: i64, mixer: i64) -> i64:
    number = (number ^ number >> 32 & 0xFFFFFFFF) * mixer & _FINGERPRINT_MASK
    return number ^ number >> 31


def scattered(key: i64) -> i64:
    """A number whose low bits depend on all of the key's, to pick a slot with."""
    return key * _MIXER >> 40


@final
class WordTable:
    """A fixed table from the hashes of words to numbers. A word that it lacks gives 0."""

    def __init__(self, words: dict[str, int], key: Callable[[str], i64] = hash_word) -> None:
        # Each slot is a hash and its number. Most are empty, so a search seldom tries two.
        self.cells: Final = zeros(16 << len(words).bit_length())
        for word, number in words.items():
            hashed = key(word)
            cell = _find_cell(self.cells, hashed)
            self.cells[cell] = hashed
            self.cells[cell + 1] = number

    def get(self, hashed: i64) -> i64:
        return look_up(self.cells, hashed)


def look_up(cells: vec[i64], hashed: i64) -> i64:
    """`WordTable.get`. A primitive."""
    return cells[_find_cell(cells, hashed) + 1]


def _find_cell(cells: vec[i64], hashed: i64) -> i64:
    mask: i64 = len(cells) - 2
    cell = scattered(hashed) & mask
    while cells[cell] != hashed and cells[cell] != 0:
        cell = cell + 2 & mask
    return cell
