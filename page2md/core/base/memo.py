"""Remembers a number for each of a page's attribute values, since pages repeat them a lot."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.base.word_table import scattered

UNKNOWN: Final = -1

_SLOTS: Final = 512


@final
class Memo:
    """`find` a value by its fingerprint; if that fails, work its number out and `keep` it."""

    def __init__(self) -> None:
        # A fingerprint and its number, in turn. A newer one takes its place.
        self._cells: Final = zeros(2 * _SLOTS)

    def find(self, fingerprint: i64) -> i64:
        """The number, or UNKNOWN."""
        cell = scattered(fingerprint) & 2 * _SLOTS - 2
        return self._cells[cell + 1] if self._cells[cell] == fingerprint else i64(UNKNOWN)

    def keep(self, fingerprint: i64, number: i64) -> i64:
        cell = scattered(fingerprint) & 2 * _SLOTS - 2
        self._cells[cell] = fingerprint
        self._cells[cell + 1] = number
        return number
