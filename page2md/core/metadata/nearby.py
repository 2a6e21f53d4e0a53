"""The recorded clues and lines, in the order of their distance from the headline."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import COLON
from page2md.core.base.spans import find_byte, find_either
from page2md.core.metadata.byline import LINE_END, Clue
from page2md.core.metadata.dates import may_hold_date
from page2md.core.metadata.evidence import Evidence

# Distances are bytes of recorded text, in which a paragraph counts as 200 to 400.
BESIDE: Final = 450
NEAR: Final = 1_200
ANYWHERE: Final = 1 << 20
_LONGEST_LABEL: Final = 80
_WIDE_COLON_START: Final = 0xEF  # of U+FF1A in UTF-8
_BEFORE: Final = 4  # a byline above the headline stands closer to it than one below may


@final
class Nearby:
    """Without a headline, distances count from the first `h1`, or else from the page's start."""

    def __init__(self, evidence: Evidence) -> None:
        byline = evidence.metadata.byline
        heading = evidence.headline
        for other in evidence.metadata.headings:
            if heading is None and other.key not in evidence.site_keys:
                heading = other
        self.has_heading: Final = heading is not None
        self.recorded: Final = b"" if byline is None else byline.text()
        self._clues: Final = [] if byline is None else byline.clues
        size: i64 = len(self.recorded)
        self._start: Final[i64] = min(heading.start, size) if heading else i64(0)
        self._end: Final[i64] = min(heading.end, size) if heading else i64(0)

    def distance(self, start: i64, end: i64) -> i64:
        if end <= self._start and start < self._start:
            return _BEFORE * (self._start - end) + 50
        return max(start - self._end, i64(0))

    def clues(self, roles: i64) -> list[Clue]:
        found = [
            (self.distance(clue.start, clue.end), index)
            for index, clue in enumerate(self._clues)
            if clue.roles & roles
        ]
        return [self._clues[index] for _, index in sorted(found)]

    def inside(self, outer: Clue, roles: i64) -> list[Clue]:
        return [
            clue
            for clue in self._clues
            if clue.roles & roles
            and clue.depth > outer.depth
            and outer.start <= clue.start
            and clue.end <= outer.end
        ]

    def lines(self, reach: i64, with_dates: bool) -> list[tuple[int, int, int]]:
        """The distance, start and end of each line within `reach`, but for the headline's."""
        data = self.recorded
        found: list[tuple[int, int, int]] = []
        at = find_byte(data, LINE_END, max(self._start - reach // _BEFORE - 400, i64(0)), len(data))
        while at < len(data) and at <= self._end + reach:
            end = find_byte(data, LINE_END, at + 1, len(data))
            distance = self.distance(at, end)
            if (
                distance <= reach
                and not self._start <= at < self._end
                and (not with_dates or may_hold_date(data, at, end))
            ):
                found.append((distance, at, end))
            at = end
        return sorted(found)

    def text(self, start: i64, end: i64) -> str:
        return self.recorded[start:end].decode(errors="ignore")

    def labelled_lines(self, reach: i64) -> list[tuple[int, int]]:
        """The start and end of each line from the headline on that may have a colon so early."""
        data = self.recorded
        found: list[tuple[int, int]] = []
        at = find_byte(data, LINE_END, self._end, len(data))
        while at < len(data):
            end = find_byte(data, LINE_END, at + 1, len(data))
            stop = min(end, at + reach)
            if find_either(data, COLON, _WIDE_COLON_START, at, stop) < stop:
                found.append((at, end))
            at = end
        return found

    def words(self, start: i64, end: i64) -> str:
        return " ".join(self.text(start, end).split())

    def line_before(self, end: i64) -> str:
        """The last words before this place in its line."""
        data, start = self.recorded, end
        if end == len(data) or data[end] == LINE_END:
            return ""
        while start > max(end - _LONGEST_LABEL, i64(0)) and data[start] != LINE_END:
            start -= 1
        return self.words(start, end)
