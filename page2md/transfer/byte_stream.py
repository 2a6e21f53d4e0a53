"""A stream of bytes that can look ahead, search, and go back a little, even on a pipe."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO

from page2md.errors import InputError

CHUNK = 48 << 10
"""The size of a read."""

HISTORY = 2 << 20
"""How far `rewind` can go: a wrong length that swallows less than this costs no other record."""

_LONGEST_MATCH = 64


class Damage(InputError):
    """The input is corrupt or cut off."""


class CutOff(Damage):
    """`stream` ended too soon."""

    def __init__(self, stream: "ByteStream") -> None:
        super().__init__("the file is cut off")
        self.stream = stream


class ByteStream:
    """Reads chunks that start at `position`. Once they have raised an error, they are at an end."""

    def __init__(self, chunks: Iterable[bytes], position: int = 0) -> None:
        self._chunks = filter(None, chunks)
        self._data = b""
        self._at = 0
        self._end = position
        self._history: deque[bytes] = deque()
        self._history_size = 0
        self._mark: int | None = None

    @property
    def position(self) -> int:
        return self._end - self.buffered

    @property
    def place(self) -> str:
        return f"byte {self.position}"

    @property
    def buffered(self) -> int:
        return len(self._data) - self._at

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, left unread. Fewer only at the end."""
        while self.buffered < size and self._fill():
            pass
        return self._data[self._at : self._at + size]

    def take(self, size: int) -> bytes:
        """The next `size` bytes. Fewer only at the end."""
        data = self.peek(size)
        self._at += len(data)
        return data

    def read(self, limit: int = CHUNK) -> bytes:
        """What is at hand, up to `limit` bytes. Empty only at the end."""
        if not self.buffered:
            self._fill()
        return self.take(min(limit, self.buffered))

    def chunks(self) -> Iterator[bytes]:
        while chunk := self.read():
            yield chunk

    def exactly(self, size: int) -> Iterator[bytes]:
        while size > 0:
            if not (chunk := self.read(min(size, CHUNK))):
                raise CutOff(self)
            size -= len(chunk)
            yield chunk

    def take_through(self, pattern: re.Pattern[bytes], limit: int) -> bytes | None:
        """Read to the end of the first match. With none in `limit` bytes, read nothing."""
        while not (match := pattern.search(self._data, self._at, self._at + limit)):
            if self.buffered >= limit or not self._fill():
                return None
        return self.take(match.end() - self._at)

    def skip_to(self, pattern: re.Pattern[bytes], stop: int = sys.maxsize) -> bool:
        """Go to the first match, if one starts before the position `stop`."""
        while not (match := pattern.search(self._data, self._at)):
            self._at = max(self._at, len(self._data) - _LONGEST_MATCH)
            if self.position >= stop or not self._fill():
                self._at = len(self._data)
                return False
        self._at = match.start()
        return self.position < stop

    def unread(self, size: int) -> None:
        """Give back the end of what the last call read."""
        self._at -= size

    def mark(self) -> None:
        """Keep what is read from here on, for `rewind`."""
        self._mark = self.position
        self._history.clear()
        self._history_size = 0

    def rewind(self) -> None:
        """Go back to one byte past the mark, or as near to it as HISTORY allows."""
        if self._mark is not None:
            target = min(max(self._mark + 1, self.position - HISTORY), self._end)
            if self._history:
                self._data = b"".join([*self._history, self._data])
                self._history.clear()
            self._at = len(self._data) - (self._end - target)
            self._mark = None

    def _pull(self) -> bytes:
        return next(self._chunks, b"")

    def _fill(self) -> bool:
        chunk = self._pull()
        self._append(chunk)
        return bool(chunk)

    def _append(self, chunk: bytes) -> None:
        if self._mark is not None and self._at:
            self._history.append(self._data[: self._at])
            self._history_size += self._at
            while self._history_size - len(self._history[0]) >= HISTORY:
                self._history_size -= len(self._history.popleft())
        self._data = self._data[self._at :] + chunk
        self._at = 0
        self._end += len(chunk)


def file_chunks(file: IO[bytes], size: int = sys.maxsize) -> Iterator[bytes]:
    try:
        while chunk := file.read(min(size, CHUNK)):
            size -= len(chunk)
            yield chunk
    except OSError as error:
        raise Damage(error.strerror or str(error)) from error


def split(chunks: Iterable[bytes], separator: bytes) -> Iterator[bytes]:
    """The pieces between one-byte separators, each held whole."""
    pending: list[bytes] = []
    for chunk in chunks:
        *ends, rest = chunk.split(separator)
        for end in ends:
            yield b"".join([*pending, end])
            pending.clear()
        pending.append(rest)
    if last := b"".join(pending):
        yield last


def drain(chunks: Iterable[object]) -> None:
    for _ in chunks:
        pass
