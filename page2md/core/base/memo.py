"""Remembers a number for each of a page's attribute values, since pages repeat them a lot."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.base.word_table import fingerprint

_SLOTS: Final = 512


@final
class Memo:
    """`find` a value; if that fails, work its number out and `keep` it. Then read `number`."""

    def __init__(self) -> None:
        self.number: i64 = 0
        # A fingerprint and its number, in turn. A newer one takes its place.
        self._cells: Final = zeros(2 * _SLOTS)
        self._fingerprint: i64 = 0

    def find(self, data: bytes, start: i64, end: i64) -> bool:
        found = self._fingerprint = fingerprint(data, start, end, False)
        cell = found & 2 * _SLOTS - 2
        self.number = self._cells[cell + 1]
        return self._cells[cell] == found

    def keep(self, number: i64) -> None:
        cell = self._fingerprint & 2 * _SLOTS - 2
        self._cells[cell] = self._fingerprint
        self._cells[cell + 1] = self.number = number
