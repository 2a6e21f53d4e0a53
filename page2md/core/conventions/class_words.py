"""Reads the names in a `class` or `id` where they stand, as hashes in lower case."""

from typing import final

from mypy_extensions import i64

from page2md.core.base.chars import COLON, HYPHEN, SPACE, UNDERSCORE
from page2md.core.base.runs import find_letter, skip_letters
from page2md.core.base.spans import find_blank
from page2md.core.base.word_table import hash_span


@final
class ClassScanner:
    """Steps through the names of a value, and through the words of each.

    `postBody is-wide2` has the names `postbody` and `is-wide2`. The words of the first are `post`
    and `body`, and those of the second `is` and `wide`.
    """

    def __init__(self) -> None:
        self.name_start: i64 = 0
        self.name_end: i64 = 0
        self._data = b""
        self._end: i64 = 0
        self._word_end: i64 = 0

    def start(self, data: bytes, start: i64, end: i64) -> None:
        self._data = data
        self.name_end = start
        self._end = end

    def next_name(self) -> bool:
        """Move to the next name; false if there is none."""
        data, at, end = self._data, self.name_end, self._end
        while at < end and data[at] <= SPACE:
            at += 1
        if at == end:
            return False
        self.name_start = self._word_end = at
        self.name_end = find_blank(data, at, end)
        return True

    def name(self) -> i64:
        return hash_span(self._data, self.name_start, self.name_end)

    def opening(self, length: i64) -> i64:
        """The name's first bytes, by which most names can be ruled out cheaply."""
        return hash_span(self._data, self.name_start, min(self.name_start + length, self.name_end))

    def prefix(self) -> i64:
        """The name through its first `-`, `_` or `:`, such as `language-`; 0 if it has none."""
        for at in range(self.name_start, self.name_end):
            byte: i64 = self._data[at]
            if byte == HYPHEN or byte == UNDERSCORE or byte == COLON:
                return hash_span(self._data, self.name_start, at + 1)
        return 0

    def next_word(self) -> i64:
        """The name's next run of letters; 0 if there is none. A capital may begin a new one."""
        start = find_letter(self._data, self._word_end, self.name_end)
        self._word_end = skip_letters(self._data, start, self.name_end)
        return hash_span(self._data, start, self._word_end)
