"""Bounded room for what a page can grow. Where its text is cut into pieces changes nothing."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, mypyc_attr

from page2md.core.base.chars import SPACE, is_continuation, is_space
from page2md.core.base.runs import skip_ascii_words
from page2md.core.base.spans import copy_span, skip_space

MAX_TEXT: Final = 2_000  # characters of one title, link, heading, label or picked element

_FIRST_LEAD: Final = 0xC2


@final
class Quota:
    """The room in one list of the result: for so many items, and so many bytes in them."""

    def __init__(self, name: str, items: i64, size: i64) -> None:
        self.name = name
        self.size = size
        self.is_cut = False
        self._items = items

    def has_room(self) -> bool:
        """Asked on behalf of an item, which is lost if the answer is no."""
        if self._items == 0:
            self.is_cut = True
        return self._items > 0

    def admit(self, size: i64) -> bool:
        if not self.has_room() or not self.admit_bytes(size):
            return False
        self._items -= 1
        return True

    def admit_bytes(self, size: i64) -> bool:
        """For more of an item that has its place."""
        if size > self.size:
            self.is_cut = True
            return False
        self.size -= size
        return True

    def admit_text(self, words: "CollapsedText") -> str:
        self.is_cut = self.is_cut or words.is_cut
        return words.kept() if self.admit_bytes(words.kept_size) else ""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class CollapsedText:
    """Text with its whitespace collapsed and trimmed. Counts all characters, keeps the first."""

    def __init__(self, max_chars: i64) -> None:
        self.length: i64 = 0
        self._max_chars = max_chars
        self._kept: Final = BytesWriter()
        self._has_pending_space = False

    @property
    def is_cut(self) -> bool:
        return self.length > self._max_chars

    @property
    def kept_size(self) -> i64:
        return len(self._kept)

    def add(self, data: bytes, start: i64, end: i64) -> None:
        while start < end:
            byte: i64 = data[start]
            if is_space(byte):
                self._has_pending_space = True
                start = skip_space(data, start + 1, end)
            elif byte >= _FIRST_LEAD and _is_wide_space(data, start):
                self._has_pending_space = True
                start += 2 if byte == _FIRST_LEAD else 3
            else:
                start = self._add_run(data, start, end)

    def _add_run(self, data: bytes, start: i64, end: i64) -> i64:
        """Add one character, and the ASCII after it that needs no collapsing; return their end."""
        if self._has_pending_space and self.length:
            self.length += 1
            if self.length <= self._max_chars:
                self._kept.append(SPACE)
        self._has_pending_space = False
        first = start + 1
        while first < end and is_continuation(data[first]):
            first += 1
        at = _end_of_words(data, first, end)
        room = self._max_chars - self.length
        if room > 0:
            copy_span(self._kept, data, start, min(at, first + room - 1))
        self.length += 1 + at - first
        return at

    def add_space(self) -> None:
        self._has_pending_space = True

    def kept(self) -> str:
        return self._kept.getvalue().decode()


def _end_of_words(data: bytes, start: i64, end: i64) -> i64:
    """Past ASCII words and the single spaces between them."""
    at = skip_ascii_words(data, start, end)
    return at - 1 if at > start and data[at - 1] == SPACE else at


def _is_wide_space(data: bytes, at: i64) -> bool:
    """Whether a no-break space begins here, or another of Unicode's."""
    first: i64 = data[at]
    second: i64 = data[at + 1]
    if not 0xE1 <= first <= 0xE3:
        return first == _FIRST_LEAD and second == 0xA0
    code = (first & 0xF) << 12 | (second & 0x3F) << 6 | i64(data[at + 2]) & 0x3F
    return 0x2000 <= code <= 0x200A or code in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)


@final
class RawText:
    """Text exactly as written. Counts all bytes, keeps the first."""

    def __init__(self, max_bytes: i64) -> None:
        self.size: i64 = 0
        self._max_bytes = max_bytes
        self._first = b""  # most texts come in one piece, and are copied only once
        self._rest: BytesWriter | None = None

    def add(self, data: bytes, start: i64, end: i64) -> None:
        stop = min(end, start + self._max_bytes - self.size)
        if start < stop and self.size == 0:
            self._first = data[start:stop]
        elif start < stop:
            if self._rest is None:
                self._rest = BytesWriter()
            copy_span(self._rest, data, start, stop)
        self.size += end - start

    def kept(self) -> bytes:
        """If the text was cut, this may end inside a character."""
        return self._first if self._rest is None else self._first + self._rest.getvalue()


def collapsed(value: bytes) -> str:
    is_tidy = _end_of_words(value, 0, len(value)) == len(value) and not value.startswith(b" ")
    return value.decode() if is_tidy else " ".join(value.decode().split())
