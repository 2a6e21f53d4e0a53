"""Copies a page's bytes up to an offset, or skips them, and keeps the seams from meaning anything.

The bytes wait in a spool, since what a tag is becomes known only at its end, and one tag can hold
a data URL of any size.
"""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import (
    AMPERSAND,
    HASH,
    LESS,
    NEWLINE,
    RETURN,
    SLASH,
    is_digit,
    is_letter,
)
from page2md.core.base.spans import copy_span
from page2md.core.base.spill import SLAB_SIZE, SpillStore
from page2md.core.base.spool import Spool

# What the output ends in, which the bytes after a seam could complete.
_PLAIN: Final = 0
_TAG_START: Final = 1  # "<", or "</tit" in a title
_REFERENCE_START: Final = 2  # "&", "&am", "&#6"
_PRE_TAG: Final = 3  # parsers skip a line end after it

_CONTINUES_TAG: Final = re.compile(rb"[a-zA-Z0-9/!?>\s]")
_CONTINUES_REFERENCE: Final = re.compile(rb"[a-zA-Z0-9#;]")
_SOFT_HYPHEN: Final = re.compile(
    rb"\xc2\xad|&shy;?|&#0{0,8}173(?![0-9]);?|&#[xX]0{0,8}[aA][dD](?![0-9a-fA-F]);?"
)
_LONGEST_SOFT_HYPHEN: Final = 16
_SOFT_HYPHEN_LEAD: Final = 0xC2


@final
class Copier:
    def __init__(self, store: SpillStore) -> None:
        self.output: Final = Spool(store)
        self._input: Final = Spool(store)
        self._at: i64 = 0  # what lies before this is settled
        self._copied: i64 = 0  # what lies between this and `_at` is kept, and has yet to be copied
        self._slab = b""
        self._slab_start: i64 = 0
        self._written: Final = BytesWriter()
        self._ending: i64 = _PLAIN
        self._is_at_seam = False

    @property
    def size(self) -> i64:
        """How much has been added."""
        return self._input.size

    def add(self, data: bytes) -> None:
        self._input.write(data)

    def peek(self, start: i64, end: i64) -> bytes:
        return self._input.read(start, end)

    def byte_at(self, offset: i64) -> i64:
        if not 0 <= offset - self._slab_start < len(self._slab):
            self._load(offset)
        return self._slab[offset - self._slab_start]

    def keep(self, end: i64) -> None:
        self._at = max(self._at, end)

    def keep_pre_tag(self, end: i64) -> None:
        self.keep(end)
        self._copy()
        self._ending = _PRE_TAG

    def keep_unhyphenated(self, end: i64, is_whole: bool) -> None:
        """Keep text, less its soft hyphens. Unless it `is_whole`, its last bytes may wait."""
        while self._at < end:
            start = self._at
            text = self._input.read(start, min(end, start + SLAB_SIZE))
            if start + len(text) < end or not is_whole:
                text = text[: _whole_length(text)]
            if not text:
                return
            for hyphen in _SOFT_HYPHEN.finditer(text):
                self.keep(start + hyphen.start())
                self.drop(start + hyphen.end())
            self.keep(start + len(text))

    def drop(self, end: i64) -> None:
        """Skip markup or text, so that what is on both sides of it meets."""
        if end > self._at:
            self.cut(end)
            self._is_at_seam = True

    def cut(self, end: i64) -> None:
        """Skip part of a tag."""
        self._copy()
        self._at = self._copied = end

    def insert(self, markup: bytes) -> None:
        self._copy()
        self._write(markup, 0, len(markup))

    def start_over(self) -> None:
        self._copied = self._at
        self._written.truncate(0)
        self._ending = _PLAIN
        self.output.discard()

    def flush(self) -> None:
        self._copy()
        self._hand_on()
        self._input.release(self._at)

    def _load(self, offset: i64) -> None:
        self._slab_start = offset - offset % SLAB_SIZE
        self._slab = self._input.read(self._slab_start, self._slab_start + SLAB_SIZE)

    def _copy(self) -> None:
        if self._is_at_seam and self._copied < self._at:
            self._guard_seam(self.byte_at(self._copied))
        while self._copied < self._at:
            self.byte_at(self._copied)
            end: i64 = min(self._at - self._slab_start, i64(len(self._slab)))
            self._write(self._slab, self._copied - self._slab_start, end)
            self._copied = self._slab_start + end

    def _guard_seam(self, following: i64) -> None:
        ending = self._ending
        self._is_at_seam = False
        if ending == _PRE_TAG:
            if following == NEWLINE or following == RETURN or following == AMPERSAND:
                self._write(b"\n", 0, 1)
        elif ending != _PLAIN:
            continues = _CONTINUES_TAG if ending == _TAG_START else _CONTINUES_REFERENCE
            if continues.match(bytes([following])):
                reference = f"&#{following};".encode()
                self._write(reference, 0, len(reference))
                self._copied += 1

    def _write(self, data: bytes, start: i64, end: i64) -> None:
        self._is_at_seam = False
        copy_span(self._written, data, start, end)
        if len(self._written) >= SLAB_SIZE:
            self._hand_on()
        while end > start and _is_in_name(data[end - 1]):
            end -= 1
        if end > start:
            last: i64 = data[end - 1]
            self._ending = (
                _TAG_START if last == LESS else _REFERENCE_START if last == AMPERSAND else _PLAIN
            )
        elif self._ending == _PRE_TAG:
            self._ending = _PLAIN

    def _hand_on(self) -> None:
        self.output.write(self._written.getvalue())
        self._written.truncate(0)


def _is_in_name(byte: i64) -> bool:
    return is_letter(byte) or is_digit(byte) or byte == HASH or byte == SLASH


def _whole_length(text: bytes) -> i64:
    """How much of the text is sure not to end inside a soft hyphen."""
    end: i64 = len(text)
    at = end - 1
    while at >= 0 and end - at <= _LONGEST_SOFT_HYPHEN:
        if text[at] == AMPERSAND or text[at] == _SOFT_HYPHEN_LEAD:
            return at
        at -= 1
    return end
