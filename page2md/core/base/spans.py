"""Searching and copying `data[start:end]` without making that slice.

Those marked as primitives have a twin in `tools/primitives.h`, which reads 16 bytes at a time.
"""

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import SPACE, is_space, lower


def find_byte(data: bytes, byte: i64, start: i64, end: i64) -> i64:
    """The index of the first `byte`, or `end`. A primitive."""
    index: i64 = data.find(byte, start, end)
    return end if index < 0 else index


def find_either(data: bytes, one: i64, other: i64, start: i64, end: i64) -> i64:
    """The index of the first of two bytes, or `end`. A primitive."""
    while start < end and data[start] != one and data[start] != other:
        start += 1
    return min(start, end)


def find_text(data: bytes, text: bytes, start: i64, end: i64, ignores_case: bool) -> i64:
    """Where `text` first begins, or `end`. To ignore case, give it in lower case. A primitive."""
    span = data[start:end]
    index: i64 = (span.lower() if ignores_case else span).find(text)
    return end if index < 0 else start + index


def has_text(data: bytes, text: bytes) -> bool:
    """`text in data`, which is slow where the text's first byte is a common one."""
    return len(text) == 0 or find_text(data, text, 0, len(data), False) < len(data)


def find_blank(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first whitespace or control character, or `end`. A primitive."""
    while start < end and data[start] > SPACE:
        start += 1
    return min(start, end)


def skip_blank(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first byte that is neither of those, or `end`. A primitive."""
    while start < end and data[start] <= SPACE:
        start += 1
    return min(start, end)


def skip_space(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first byte that is not whitespace, or `end`. A primitive."""
    while start < end and is_space(data[start]):
        start += 1
    return start


def skip_word(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first whitespace, or `end`. A primitive."""
    while start < end and not is_space(data[start]):
        start += 1
    return start


def starts_with(data: bytes, start: i64, end: i64, prefix: bytes) -> bool:
    """Whether the span begins with the lower-case `prefix`, in any letter case."""
    length: i64 = len(prefix)
    return end - start >= length and matching_length(data, start, end, prefix) == length


def matching_length(data: bytes, start: i64, end: i64, prefix: bytes) -> i64:
    """How many bytes of the lower-case `prefix` the span begins with, in any letter case."""
    most: i64 = min(end - start, i64(len(prefix)))
    count: i64 = 0
    while count < most and lower(data[start + count]) == prefix[count]:
        count += 1
    return count


def copy_span(out: BytesWriter, data: bytes, start: i64, end: i64) -> None:
    """A primitive."""
    if start < end:
        out.write(data[start:end])


def joined(first: bytes, second: bytes) -> bytes:
    """Compiled, `+` copies even if one side is empty."""
    return second if len(first) == 0 else first if len(second) == 0 else first + second


def sliced(data: bytes, start: i64, end: i64) -> bytes:
    """Compiled, a slice copies even if it is all of the data."""
    return data if start == 0 and end >= len(data) else data[start:end]
