"""Gathers a long tag that spans chunks, and drops what is past the limits on its size.

An iframe's `srcdoc` holds a whole page, so a long one goes to a spool, if there is a store for it.
"""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from page2md.core.base.chars import GREATER, is_continuation
from page2md.core.base.spans import copy_span
from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.html.attribute_grammar import (
    ELEMENT_NAME,
    ENDED,
    NAME,
    UNQUOTED,
    advance,
    is_in_value,
    skip_state,
)
from page2md.core.html.references import INCOMPLETE
from page2md.core.html.tag import MAX_ATTRIBUTES, Tag, parse_tag
from page2md.errors import WarningLog

MAX_VALUE: Final = 64 << 10
MAX_TAG: Final = 256 << 10

_IFRAME: Final = re.compile(rb"(?i)<iframe[\s/]")
_SRCDOC: Final = re.compile(rb"(?i)srcdoc\s*=")


def warn_of_long_tag(warnings: WarningLog) -> None:
    warnings.add(
        "long-tag",
        f"a tag has over {MAX_ATTRIBUTES} attributes, over {MAX_TAG >> 10} KiB, or a value of over"
        f" {MAX_VALUE >> 10} KiB; the excess was dropped",
    )


@final
class LongTag:
    def __init__(self, warnings: WarningLog, store: SpillStore | None) -> None:
        self._store: Final = store
        self._srcdoc: Spool | None = None
        self._is_in_srcdoc = False
        self._warnings: Final = warnings
        self._source: Final = BytesWriter()
        self._state: i64 = ELEMENT_NAME
        self._attribute_start: i64 = 0
        self._value_start: i64 = 0
        self._is_value_full = False
        self._is_full = False

    def gather(self, data: bytes, at: i64, end: i64) -> i64:
        """Take the tag's bytes, from its `<` on; return where it ends, or INCOMPLETE."""
        while at < end:
            if is_in_value(self._state):
                stop = skip_state(self._state, data, at, end)
                self._keep_value(data, at, stop)
                at = stop
                if at == end:
                    break
            byte: i64 = data[at]
            if len(self._source) > 1:  # past the "</" of an end tag
                self._enter(advance(self._state, byte))
            if self._state == ENDED:
                self._source.append(GREATER)
                return at + 1
            if self._state != UNQUOTED:
                self._keep_byte(byte)
                at += 1
        return INCOMPLETE

    def tag(self) -> Tag:
        tag = parse_tag(self._source.getvalue())
        tag.long_srcdoc = self._srcdoc
        return tag

    def _enter(self, state: i64) -> None:
        if state == NAME and self._state != NAME:
            self._attribute_start = len(self._source)
        elif is_in_value(state):
            self._value_start = len(self._source) + (0 if state == UNQUOTED else 1)
            self._is_value_full = self._is_in_srcdoc = False
        self._state = state

    def _keep_byte(self, byte: i64) -> None:
        if not self._is_full:
            self._source.append(u8(byte))
            self._check_size()

    def _keep_value(self, data: bytes, start: i64, end: i64) -> None:
        if not (self._is_full or self._is_value_full):
            limit = self._value_start + MAX_VALUE
            stop = min(end, start + limit + 1 - len(self._source))
            copy_span(self._source, data, start, stop)
            start = stop
            self._check_size()
            if not self._is_full and len(self._source) > limit:
                self._cut_value(limit)
        if self._is_in_srcdoc and self._srcdoc is not None:
            self._srcdoc.write(data[start:end])

    def _cut_value(self, limit: i64) -> None:
        self._is_value_full = True
        source = self._source.getvalue()
        value = source[self._value_start :]
        is_srcdoc = _IFRAME.match(source) and _SRCDOC.match(source, self._attribute_start)
        if is_srcdoc and self._store is not None and self._srcdoc is None:
            self._is_in_srcdoc = True
            self._srcdoc = Spool(self._store)
            self._srcdoc.write(value)
        elif b"data:" not in value[:64].lower():  # embedded files are never written anyway
            warn_of_long_tag(self._warnings)
        self._cut(limit)

    def _check_size(self) -> None:
        if len(self._source) > MAX_TAG:
            self._is_full = True
            self._cut(self._attribute_start if self._attribute_start else MAX_TAG)
            warn_of_long_tag(self._warnings)

    def _cut(self, length: i64) -> None:
        while is_continuation(i64(self._source[length])):
            length -= 1
        self._source.truncate(length)
