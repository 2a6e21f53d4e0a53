"""Keeps inline styles properly nested, however the page starts and ends them.

A style is *wanted* from its start to its end, but *open* only once something visible needs it. So
empty spans vanish, touching ones merge, spaces stay outside, and a style lasts across blocks.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.markdown.inline.inserts import (
    CLOSES,
    CODE,
    LINK,
    STRIKE,
    STYLE_COUNT,
    SUB,
    SUP,
    Inserts,
)

_KEPT_APART: Final = 1 << CODE | 1 << SUB | 1 << SUP  # a space between two of these is not in them


@final
class OpenStyles:
    def __init__(self, inserts: Inserts) -> None:
        self.wanted: i64 = 0  # a bit for each style
        self.opened: i64 = 0
        self.has_changed = False
        self._inserts: Final = inserts
        self._counts: Final = zeros(STYLE_COUNT)
        self._started_at: Final = zeros(STYLE_COUNT)
        self._clock: i64 = 0
        self._ended: i64 = 0  # styles that have ended since they were opened
        # The index of each open style's insert, outermost first.
        self._stack: Final = zeros(STYLE_COUNT)
        self._depth: i64 = 0
        self._destination = b""
        self._open_destination = b""

    def start(self, style: i64) -> None:
        self._counts[style] += 1
        is_muted = style <= STRIKE and self.wanted >> CODE & 1 != 0  # code stays in one piece
        if self._counts[style] == 1 and not is_muted:
            self._want(style)

    def end(self, style: i64) -> None:
        if self._counts[style] > 0:
            self._counts[style] -= 1
        if self._counts[style] == 0:
            self._unwant(style)

    def set_link(self, destination: bytes) -> None:
        """What follows links here, or nowhere if the destination is empty."""
        self._unwant(LINK)
        self._destination = destination
        if len(destination) > 0:
            self._want(LINK)

    def close_unwanted(self, position: i64, wanted: i64, has_gap: bool) -> None:
        """Close what must end before the next visible thing, which takes the styles `wanted`."""
        stale = ~wanted | self._ended & 1 << LINK
        if has_gap:
            stale |= self._ended & _KEPT_APART
        if wanted & (stale | ~self.opened) & ~(1 << CODE):
            stale |= 1 << CODE  # nothing opens inside code
        opens_link = (wanted & (stale | ~self.opened)) >> LINK & 1 != 0
        kept: i64 = 0
        while kept < self._depth:
            if stale >> self._style(kept) & 1 and not self._swap_with_inner(kept, stale):
                break
            # A style that starts inside a link may end there, and must not cut the link in two.
            if opens_link and self._started_at[self._style(kept)] > self._started_at[LINK]:
                break
            kept += 1
        self._close_to(kept, position)

    def close_all(self, position: i64) -> None:
        self._close_to(0, position)
        self.has_changed = self.wanted != 0

    def open_wanted(self, position: i64, wanted: i64) -> None:
        while wanted & ~self.opened:
            style = self._earliest(wanted & ~self.opened)
            self._stack[self._depth] = self._inserts.count
            self._depth += 1
            self._inserts.add(position, style)
            self.opened |= i64(1) << style
            if style == LINK:
                self._open_destination = self._destination
        self._ended = 0
        self.has_changed = wanted != self.wanted

    def _want(self, style: i64) -> None:
        self._clock += 1
        self._started_at[style] = self._clock
        self.wanted |= i64(1) << style
        self.has_changed = True

    def _unwant(self, style: i64) -> None:
        if self.wanted >> style & 1:
            self.wanted &= ~(i64(1) << style)
            self._ended |= i64(1) << style
            self.has_changed = True

    def _style(self, depth: i64) -> i64:
        return self._inserts.bits(self._stack[depth])

    def _swap_with_inner(self, depth: i64, stale: i64) -> bool:
        """Of two emphases that began together, make the one that lasts longer the outer."""
        if depth + 1 == self._depth:
            return False
        inserts = self._inserts
        index = self._stack[depth]
        outer = self._style(depth)
        inner = self._style(depth + 1)
        if outer > STRIKE or inner > STRIKE or stale >> inner & 1:
            return False
        if self._stack[depth + 1] != index + 1 or inserts.position(index) != inserts.position(
            index + 1
        ):
            return False
        if index > 0 and inserts.bits(index - 1) == inner | CLOSES:
            return False
        inserts.set_bits(index, inner)
        inserts.set_bits(index + 1, outer)
        return True

    def _close_to(self, depth: i64, position: i64) -> None:
        while self._depth > depth:
            self._depth -= 1
            style = self._style(self._depth)
            self._inserts.add(position, style | CLOSES)
            self.opened &= ~(i64(1) << style)
            if style == LINK:
                self._inserts.add_payload(self._open_destination)

    def _earliest(self, styles: i64) -> i64:
        earliest: i64 = CODE  # always the innermost
        for style in range(i64(CODE)):
            if styles >> style & 1 and (
                earliest == CODE or self._started_at[style] < self._started_at[earliest]
            ):
                earliest = style
        return earliest
