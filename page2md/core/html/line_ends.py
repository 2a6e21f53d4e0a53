"""Makes each line end `\\n` (WHATWG 13.2.3.5)."""

from typing import final

from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE, RETURN
from page2md.core.base.spans import find_byte, sliced


@final
class LineEnds:
    def __init__(self) -> None:
        self._follows_return = False

    def unify(self, data: bytes) -> bytes:
        end: i64 = len(data)
        if end == 0:
            return data
        start: i64 = 1 if self._follows_return and data[0] == NEWLINE else 0
        self._follows_return = data[end - 1] == RETURN
        if find_byte(data, RETURN, start, end) == end:
            return sliced(data, start, end)
        return without_returns(data, start, end)


def without_returns(data: bytes, start: i64, end: i64) -> bytes:
    """A primitive."""
    return data[start:end].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
