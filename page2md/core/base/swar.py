"""Tests on eight bytes at once, read as one little-endian integer: an *octet*.

A test gives *marks*: the top bit of each byte that passes. Borrows may also mark bytes after the
first, so only `first_mark` has a meaning. Marks combine with `|`.
"""

from typing import Final

from mypy_extensions import i64

ONES: Final = 0x0101010101010101
_TOPS: Final = ~0x7F7F7F7F7F7F7F7F


def equal(octet: i64, byte: i64) -> i64:
    """`byte` is ASCII, here and below."""
    return below(octet ^ byte * ONES, 1)


def below(octet: i64, byte: i64) -> i64:
    return octet - byte * ONES & ~octet & _TOPS


def above(octet: i64, byte: i64) -> i64:
    return (octet + (0x7F - byte) * ONES | octet) & _TOPS


def beyond_ascii(octet: i64) -> i64:
    return octet & _TOPS


def pair(octet: i64, following: i64, first: i64, second: i64) -> i64:
    """Marks `first` if `second` comes next. `following` is the octet one byte further on."""
    return below(octet ^ first * ONES | following ^ second * ONES, 1)


def among_letters(octet: i64) -> i64:
    """Marks the signs that ASCII has around its letters, from `@` to DEL, and others beyond it."""
    return (octet - ONES & 0x1F * ONES) + (0x80 - 26) * ONES & octet << 1 & _TOPS


def first_mark(marks: i64) -> i64:
    """The number of the first marked byte: the product counts the bytes before it."""
    return ((marks - 1 & ~marks) >> 7 & ONES) * ONES >> 56 & 0xF


def through_first_mark(octet: i64, marks: i64) -> i64:
    """The bytes up to and including the first marked one; all of them if none is."""
    return octet & (marks - 1 ^ marks)
