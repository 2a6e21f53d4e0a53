"""Remembers a number for each of a page's attribute values, since pages repeat them a lot."""

from typing import Final, final

from librt.strings import read_i64_le
from librt.vecs import vec
from mypy_extensions import i64

_SLOTS: Final = 512
_EMPTY: Final = vec[i64]([0] * (2 * _SLOTS))
_MASK: Final = (1 << 62) - 1
_MIXER: Final = 0x1F3779B97F4A7C15


@final
class Memo:
    """`find` a value; if that fails, work its number out and `keep` it. Then read `number`."""

    def __init__(self) -> None:
        self.number: i64 = 0
        self._cells = _EMPTY[:]  # a fingerprint and its number, in turn; a newer one evicts it
        self._fingerprint: i64 = 0

    def find(self, data: bytes, start: i64, end: i64) -> bool:
        fingerprint = self._fingerprint = _fingerprint(data, start, end)
        cell = fingerprint & 2 * _SLOTS - 2
        self.number = self._cells[cell + 1]
        return self._cells[cell] == fingerprint

    def keep(self, number: i64) -> None:
        cell = self._fingerprint & 2 * _SLOTS - 2
        self._cells[cell] = self._fingerprint
        self._cells[cell + 1] = self.number = number


def _fingerprint(data: bytes, start: i64, end: i64) -> i64:
    mixed = end - start
    if end - start < 8:
        for at in range(start, end):
            mixed = mixed << 8 | data[at]
        return _mix(0, mixed) | 1
    mixed = _mix(0, mixed)
    while start + 8 < end:
        mixed = _mix(mixed, read_i64_le(data, start))
        start += 8
    return _mix(mixed, read_i64_le(data, end - 8)) | 1


def _mix(mixed: i64, word: i64) -> i64:
    mixed = ((mixed ^ word) + (word >> 32)) * _MIXER & _MASK
    return mixed ^ mixed >> 31
