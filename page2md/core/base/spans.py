"""Searching and copying `data[start:end]` without making that slice."""

from typing import Final

from librt.strings import BytesWriter, read_i64_le, write_i64_le
from mypy_extensions import i64

from page2md.core.base.chars import SPACE, is_space, lower
from page2md.core.base.swar import ONES, above, below, beyond_ascii, equal, first_mark

# Past this many bytes, the library's vector search repays the cost of calling it.
_SHORT_SEARCH: Final = 256
_SHORT_COPY: Final = 96


def find_byte(data: bytes, byte: i64, start: i64, end: i64) -> i64:
    """The index of the first `byte`, which is ASCII, or `end`."""
    stop = min(octets_end(data, end), start + _SHORT_SEARCH)
    while start < stop:
        found = equal(read_i64_le(data, start), byte)
        if found:
            return min(start + first_mark(found), end)
        start += 8
    return find_far(data, byte, start, end) if start < end else end


def find_far(data: bytes, byte: i64, start: i64, end: i64) -> i64:
    """`find_byte`, for one that is unlikely to be near."""
    if end - start >= 8:
        index: i64 = data.find(byte, start, end)
        return end if index < 0 else index
    while start < end and data[start] != byte:
        start += 1
    return start


def find_either(data: bytes, one: i64, other: i64, start: i64, end: i64) -> i64:
    """The index of the first of two ASCII bytes, or `end`."""
    stop = octets_end(data, end)
    while start < stop:
        octet = read_i64_le(data, start)
        found = equal(octet, one) | equal(octet, other)
        if found:
            return min(start + first_mark(found), end)
        start += 8
    while start < end and data[start] != one and data[start] != other:
        start += 1
    return min(start, end)


def octets_end(data: bytes, end: i64) -> i64:
    """An octet may begin before this index: it may reach past `end`, but not past the data."""
    return min(end, i64(len(data)) - 7)


def skip_space(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first byte that is not whitespace, or `end`."""
    while start < end and is_space(data[start]):
        start += 1
        while start + 8 <= end and read_i64_le(data, start) == SPACE * ONES:
            start += 8
    return start


def skip_blank(data: bytes, start: i64, end: i64) -> i64:
    """As `skip_space`, but past control characters too, which is quicker."""
    stop = octets_end(data, end)
    while start < stop:
        found = above(read_i64_le(data, start), SPACE)
        if found:
            return min(start + first_mark(found), end)
        start += 8
    while start < end and data[start] <= SPACE:
        start += 1
    return min(start, end)


def find_blank(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first whitespace or control character, or `end`."""
    stop = octets_end(data, end)
    while start < stop:
        found = below(read_i64_le(data, start), SPACE + 1)
        if found:
            return min(start + first_mark(found), end)
        start += 8
    while start < end and data[start] > SPACE:
        start += 1
    return min(start, end)


def skip_word(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first whitespace, or `end`."""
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
    length = end - start
    if 0 < length <= 16 and start + 16 <= len(data):
        write_i64_le(out, read_i64_le(data, start))
        write_i64_le(out, read_i64_le(data, start + 8))
        out.truncate(len(out) - (16 - length))
    elif length == len(data):
        out.write(data)
    elif length > _SHORT_COPY:
        out.write(data[start:end])
    elif length >= 8:
        while start + 8 <= end:
            write_i64_le(out, read_i64_le(data, start))
            start += 8
        write_i64_le(out, read_i64_le(data, end - 8) >> 8 * (start - end & 7))
        out.truncate(len(out) - (start + 8 - end))
    else:
        for at in range(start, end):
            out.append(data[at])


def squeeze_ascii(data: bytes) -> bytes:
    """The data with each long run of ASCII shortened, which leaves its validity as UTF-8 alone."""
    out = BytesWriter()
    last: i64 = len(data) - 64
    at: i64 = 0
    while at <= last:
        start = at
        while at <= last and _is_ascii(data, at):
            at += 64
        if at > start:
            out.append(SPACE)
        start = at
        while at <= last and not _is_ascii(data, at):
            at += 64
        copy_span(out, data, start, at)
    copy_span(out, data, at, len(data))
    return out.getvalue()


def _is_ascii(data: bytes, at: i64) -> bool:
    bits = _fold_four(data, at) | _fold_four(data, at + 32)
    return beyond_ascii(bits) == 0


def _fold_four(data: bytes, at: i64) -> i64:
    bits = read_i64_le(data, at) | read_i64_le(data, at + 8)
    return bits | read_i64_le(data, at + 16) | read_i64_le(data, at + 24)
