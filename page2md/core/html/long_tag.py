"""Gathers a long tag that spans chunks, and drops what is past the limits on its size."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from page2md.core.base.chars import (
    APOSTROPHE,
    EQUALS,
    GREATER,
    QUOTE,
    SLASH,
    is_continuation,
    is_space,
)
from page2md.core.base.spans import copy_span, find_byte
from page2md.core.html.references import INCOMPLETE
from page2md.core.html.tag import MAX_ATTRIBUTES
from page2md.errors import WarningLog

MAX_VALUE: Final = 64 << 10
MAX_TAG: Final = 256 << 10

_OPENING: Final = 0
_ELEMENT_NAME: Final = 1
_BEFORE_NAME: Final = 2
_NAME: Final = 3
_AFTER_NAME: Final = 4
_BEFORE_VALUE: Final = 5
_QUOTED: Final = 6
_UNQUOTED: Final = 7


def warn_of_long_tag(warnings: WarningLog) -> None:
    warnings.add(
        "long-tag",
        f"a tag has over {MAX_ATTRIBUTES} attributes, over {MAX_TAG >> 10} KiB, or a value of over"
        f" {MAX_VALUE >> 10} KiB; the excess was dropped",
    )


@final
class LongTag:
    def __init__(self, warnings: WarningLog) -> None:
        self._warnings: Final = warnings
        self._source: Final = BytesWriter()
        self._state: i64 = _OPENING
        self._quote: i64 = 0
        self._attribute_start: i64 = 0
        self._value_start: i64 = 0
        self._is_value_full = False
        self._is_full = False

    def gather(self, data: bytes, at: i64, end: i64) -> i64:
        """Take the tag's bytes, from its `<` on; return where it ends, or INCOMPLETE."""
        while at < end:
            byte: i64 = data[at]
            if self._state == _QUOTED and byte != self._quote:
                stop = find_byte(data, self._quote, at, end)
                self._keep_value(data, at, stop)
                at = stop
                continue
            at += 1
            if byte == GREATER:
                self._source.append(GREATER)
                return at
            self._advance(byte)
            if self._state == _UNQUOTED:
                self._keep_value(data, at - 1, at)
            elif not self._is_full:
                self._source.append(u8(byte))
                self._check_size()
        return INCOMPLETE

    def take(self) -> bytes:
        source = self._source.getvalue()
        self._source.truncate(0)
        self._state = _OPENING
        self._attribute_start = 0
        self._is_full = False
        return source

    def _advance(self, byte: i64) -> None:
        state = self._state
        if state == _OPENING:
            if len(self._source):
                self._state = _ELEMENT_NAME
        elif state == _QUOTED:
            self._state = _BEFORE_NAME
        elif is_space(byte):
            if state == _NAME:
                self._state = _AFTER_NAME
            elif state == _ELEMENT_NAME or state == _UNQUOTED:
                self._state = _BEFORE_NAME
        elif state == _BEFORE_VALUE:
            is_quoted = byte == QUOTE or byte == APOSTROPHE
            self._state = _QUOTED if is_quoted else _UNQUOTED
            self._quote = byte
            self._value_start = len(self._source) + (1 if is_quoted else 0)
            self._is_value_full = False
        elif byte == SLASH and state != _UNQUOTED:
            self._state = _BEFORE_NAME
        elif byte == EQUALS and (state == _NAME or state == _AFTER_NAME):
            self._state = _BEFORE_VALUE
        elif state == _BEFORE_NAME or state == _AFTER_NAME:
            self._state = _NAME
            self._attribute_start = len(self._source)

    def _keep_value(self, data: bytes, start: i64, end: i64) -> None:
        if self._is_full or self._is_value_full:
            return
        limit = self._value_start + MAX_VALUE
        copy_span(self._source, data, start, min(end, start + limit + 1 - len(self._source)))
        self._check_size()
        if not self._is_full and len(self._source) > limit:
            self._is_value_full = True
            self._cut(limit)
            opening = self._source.getvalue()[self._value_start : self._value_start + 64]
            if b"data:" not in opening.lower():  # embedded files are never written anyway
                warn_of_long_tag(self._warnings)

    def _check_size(self) -> None:
        if len(self._source) > MAX_TAG:
            self._is_full = True
            self._cut(self._attribute_start if self._attribute_start else MAX_TAG)
            warn_of_long_tag(self._warnings)

    def _cut(self, length: i64) -> None:
        while is_continuation(i64(self._source[length])):
            length -= 1
        self._source.truncate(length)
