"""Runs of bytes that need no work, so that a careful loop can jump over them. All are primitives.

Each function gives the index of the first byte that is not part of the run, or `end`.
"""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import DOT, LOWER_A, PERCENT, SLASH, SPACE, is_digit, lower

ARABIC_LEAD: Final = 0xD9


def _printable_ascii_but(others: bytes) -> bytes:
    return bytes([SPACE <= byte < 0x7F and byte not in others for byte in range(256)])


_ASCII: Final = _printable_ascii_but(b"")
_PLAIN_TEXT: Final = _printable_ascii_but(b"&*<@[\\]^_`{|}~")
_PLAIN_URL: Final = _printable_ascii_but(b" \"'();<>@[\\]^`{|}")


def skip_ascii_words(data: bytes, start: i64, end: i64) -> i64:
    """Past printable ASCII, up to a space that follows a space."""
    return _skip_single_spaced(data, start, end, _ASCII)


def skip_plain_text(data: bytes, start: i64, end: i64) -> i64:
    """As `skip_ascii_words`, but only up to a sign that may be Markdown's syntax in a line."""
    return _skip_single_spaced(data, start, end, _PLAIN_TEXT)


def skip_plain_url(data: bytes, start: i64, end: i64) -> i64:
    """Past what a URL can hold as it is. It also stops after the `/` of `/.` or `/%`."""
    while start < end and _PLAIN_URL[data[start]]:
        if (data[start] == DOT or data[start] == PERCENT) and _follows(data, start, SLASH):
            break
        start += 1
    return min(start, end)


def find_letter(data: bytes, start: i64, end: i64) -> i64:
    """Past what is no letter. Each byte above `z` counts as a small one, in whatever script."""
    while start < end and lower(data[start]) < LOWER_A:
        start += 1
    return min(start, end)


def skip_letters(data: bytes, start: i64, end: i64) -> i64:
    """Past one byte and the letters after it, up to a capital that follows a small one."""
    start += 1
    while start < end and lower(data[start]) >= LOWER_A:
        if data[start] < LOWER_A <= data[start - 1]:
            break
        start += 1
    return min(start, end)


def find_numeral(data: bytes, start: i64, end: i64) -> i64:
    """Up to a digit, or the byte that each Arabic-Indic digit begins with."""
    while start < end and not is_digit(data[start]) and data[start] != ARABIC_LEAD:
        start += 1
    return min(start, end)


def _skip_single_spaced(data: bytes, at: i64, end: i64, members: bytes) -> i64:
    while at < end and members[data[at]] and not (data[at] == SPACE and _follows(data, at, SPACE)):
        at += 1
    return min(at, end)


def _follows(data: bytes, at: i64, byte: i64) -> bool:
    return at > 0 and data[at - 1] == byte
