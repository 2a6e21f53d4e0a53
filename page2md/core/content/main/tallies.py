"""Totals for the blocks of a window that have a key in common."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.content.main.model import slot_of


@final
class Tallies:
    """Items are added in order. Those with one key are of one kind, and kinds are numbered."""

    def __init__(self, most: i64) -> None:
        slots: i64 = 16
        while slots < 2 * most:
            slots *= 2
        self.kinds = vec[i64](capacity=most)  # of each item
        self.counts: Final = zeros(most + 1)  # of each kind
        self.sizes: Final = zeros(most + 1)
        self.sums: Final = zeros(most + 1)
        self.top_sum: i64 = 0
        self._keys: Final = zeros(most + 1)
        self._table: Final = zeros(slots)
        self._last_kind: i64 = 0

    def add(self, key: i64, size: i64, amount: i64) -> i64:
        """Return how many items of its kind came before."""
        table = self._table
        slot = slot_of(key) & (len(table) - 1)
        while table[slot] and self._keys[table[slot]] != key:
            slot = (slot + 1) & (len(table) - 1)
        if table[slot] == 0:
            self._last_kind += 1
            table[slot] = self._last_kind
            self._keys[self._last_kind] = key
        kind = table[slot]
        self.kinds = append(self.kinds, kind)
        self.counts[kind] += 1
        self.sizes[kind] += size
        self.sums[kind] += amount
        self.top_sum = max(self.top_sum, self.sums[kind])
        return self.counts[kind] - 1

    def count_like(self, item: i64) -> i64:
        return self.counts[self.kinds[item]]
