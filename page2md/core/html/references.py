"""Character references, such as `&amp;` and `&#233;` (WHATWG 13.2.5.72 to 13.2.5.80)."""

from html.entities import html5
from typing import Final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import (
    AMPERSAND,
    EQUALS,
    HASH,
    LOWER_A,
    LOWER_F,
    LOWER_X,
    NUL,
    SEMICOLON,
    ZERO,
    is_digit,
    is_letter,
)
from page2md.core.base.spans import copy_span, find_byte
from page2md.core.base.word_table import WordTable, fingerprint, fingerprint_word

INCOMPLETE: Final = -1
REPLACEMENT: Final = "\ufffd".encode()

_LONGEST_NAME: Final = 32
_LONGEST_BARE_NAME: Final = 6  # of those that need no semicolon
_PAST_UNICODE: Final = 0x110000
_NAMED: Final = {name.encode(): text.encode() for name, text in html5.items()}

# Nearly all references are one of these, which are found with no copy of the name.
_COMMON_NAMES: Final = ["", "amp", "nbsp", "quot", "lt", "gt", "rsquo", "ldquo", "rdquo", "mdash"]
_COMMON: Final = WordTable({name: at for at, name in enumerate(_COMMON_NAMES)}, fingerprint_word)
_COMMON_TEXTS: Final = [html5.get(f"{name};", "").encode() for name in _COMMON_NAMES]


def read_reference(data: bytes, start: i64, end: i64, is_last: bool) -> tuple[bytes, i64]:
    """The text that the `&` at `start` stands for, and where the reference ends.

    The end is INCOMPLETE if it depends on bytes after `end` and the span is not the last.
    """
    if start + 1 < end and data[start + 1] == HASH:
        return _read_numeric(data, start, end, is_last)
    at = start + 1
    while at < end and at - start <= _LONGEST_NAME and _is_alphanumeric(data[at]):
        at += 1
    if at == end and not is_last:
        return b"", INCOMPLETE
    if at < end and data[at] == SEMICOLON:
        text = _COMMON_TEXTS[_COMMON.get(fingerprint(data, start + 1, at, False))]
        if len(text) == 0:
            text = named(data[start + 1 : at + 1])
        if len(text) > 0:
            return text, at + 1
    at = min(at, start + 1 + _LONGEST_BARE_NAME)
    while at > start + 2:
        text = named(data[start + 1 : at])
        if len(text) > 0:
            return text, at
        at -= 1
    return b"&", start + 1


def named(name: bytes) -> bytes:
    """The text of a name such as `copy;`, or nothing."""
    return _NAMED.get(name, b"")


def shorten_incomplete(reference: bytes) -> bytes:
    """An unfinished reference with the same meaning and a bounded length."""
    if len(reference) <= _LONGEST_NAME + 1:
        return reference
    is_hex = reference[2] | 0x20 == LOWER_X
    value, _ = _read_digits(reference, 3 if is_hex else 2, len(reference), is_hex)
    return (f"&#x{value:x}" if is_hex else f"&#{value}").encode()


def decode_attribute(data: bytes, start: i64, end: i64) -> bytes:
    """An attribute's value, in which `&copy=1` is left alone, as in a query string."""
    out = BytesWriter()
    while start < end:
        ampersand = find_byte(data, AMPERSAND, start, end)
        copy_span(out, data, start, ampersand)
        if ampersand == end:
            break
        text, start = read_reference(data, ampersand, end, True)
        is_bare_name = start < end and data[start - 1] != SEMICOLON and data[ampersand + 1] != HASH
        if is_bare_name and (data[start] == EQUALS or _is_alphanumeric(data[start])):
            copy_span(out, data, ampersand, start)
        else:
            out.write(text)
    value = out.getvalue()
    has_nul = find_byte(value, NUL, 0, len(value)) < len(value)
    return value.replace(b"\0", REPLACEMENT) if has_nul else value


def _read_numeric(data: bytes, start: i64, end: i64, is_last: bool) -> tuple[bytes, i64]:
    is_hex = start + 2 < end and data[start + 2] | 0x20 == LOWER_X
    first = start + 3 if is_hex else start + 2
    value, at = _read_digits(data, first, end, is_hex)
    if at == end and not is_last:
        return b"", INCOMPLETE
    if at == first:
        return b"&", start + 1
    if at < end and data[at] == SEMICOLON:
        at += 1
    return _character(value), at


def _read_digits(data: bytes, at: i64, end: i64, is_hex: bool) -> tuple[i64, i64]:
    value: i64 = 0
    while at < end:
        byte: i64 = data[at]
        if is_digit(byte):
            digit = byte - ZERO
        elif is_hex and LOWER_A <= byte | 0x20 <= LOWER_F:
            digit = (byte | 0x20) - LOWER_A + 10
        else:
            break
        value = min(value * (16 if is_hex else 10) + digit, _PAST_UNICODE)
        at += 1
    return value, at


def _character(value: i64) -> bytes:
    if value == 0 or value == _PAST_UNICODE or 0xD800 <= value <= 0xDFFF:
        return REPLACEMENT
    if 0x80 <= value <= 0x9F:
        return (bytes([value]).decode("cp1252", "ignore") or chr(value)).encode()
    return chr(value).encode()


def _is_alphanumeric(byte: i64) -> bool:
    return is_letter(byte) or is_digit(byte)
