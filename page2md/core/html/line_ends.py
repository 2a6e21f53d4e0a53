"""Makes each line end `\\n` (WHATWG 13.2.3.5)."""

from typing import final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE, RETURN
from page2md.core.base.spans import copy_span, find_byte


@final
class LineEnds:
    """`bytes.replace` would do, but its search for two bytes is several times slower."""

    def __init__(self) -> None:
        self._follows_return = False

    def unify(self, data: bytes) -> bytes:
        end: i64 = len(data)
        if end == 0:
            return data
        start: i64 = 1 if self._follows_return and data[0] == NEWLINE else 0
        self._follows_return = data[end - 1] == RETURN
        at = find_byte(data, RETURN, start, end)
        if at == end:
            return data[start:] if start else data
        out = BytesWriter()
        while at < end:
            copy_span(out, data, start, at)
            start = at + 1
            if start == end or data[start] != NEWLINE:
                out.append(NEWLINE)
            at = find_byte(data, RETURN, start, end)
        copy_span(out, data, start, end)
        return out.getvalue()
