"""Making, checking and counting UTF-8."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import is_continuation

_NOT_ASCII: Final = re.compile(rb"[\x80-\xff]")


def skip_ascii(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first byte that is not ASCII, or `end`. A primitive."""
    found = _NOT_ASCII.search(data, start, end)
    return end if found is None else i64(found.start())


def is_utf8(data: bytes) -> bool:
    """Whether the data is valid, and ends with a whole character. A primitive."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def to_utf8(text: str) -> bytes:
    """A primitive: a page is mostly ASCII, which Python encodes a character at a time."""
    return text.encode()


def count_characters(data: bytes, start: i64, end: i64) -> i64:
    """How many characters begin in the span. A primitive."""
    count: i64 = 0
    while start < end:
        if not is_continuation(data[start]):
            count += 1
        start += 1
    return count


def whole_length(data: bytes) -> i64:
    """The length of the data, less the start of a character that it may end with."""
    end: i64 = len(data)
    lead = end - 1
    while lead >= 0 and end - lead < 3 and is_continuation(data[lead]):
        lead -= 1
    if lead < 0:
        return end
    byte: i64 = data[lead]
    needed: i64 = 4 if byte >= 0xF0 else 3 if byte >= 0xE0 else 2 if byte >= 0xC0 else 1
    return lead if end - lead < needed else end
