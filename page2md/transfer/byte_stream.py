"""A stream of bytes that can look ahead, search, and go back a little, even on a pipe."""

import codecs
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from page2md.errors import Error, InputError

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
        self.postponed: Damage | None = None
        self._chunks: Iterator[bytes] = filter(None, chunks)
        self._data = b""
        self._at = 0
        self._end = position
        self._history: deque[bytes] = deque()
        self._history_size = 0
        self._mark: int | None = None

    @property
    def position(self) -> int:
        return self._end - len(self._data) + self._at

    @property
    def place(self) -> str:
        return f"byte {self.position}"

    @property
    def buffered(self) -> int:
        return len(self._data) - self._at

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, left unread. Fewer only at the end."""
        while len(self._data) - self._at < size and self._fill():
            pass
        return self._data[self._at : self._at + size]

    def glance(self, size: int) -> bytes:
        """As `peek`, but damage only makes it fewer, and waits until reading gets there."""
        try:
            return self.peek(size)
        except Damage as damage:
            self.postponed, self._chunks = damage, _raising(damage)
            return self._data[self._at :]

    def take(self, size: int) -> bytes:
        """The next `size` bytes. Fewer only at the end."""
        data = self.peek(size)
        self._at += len(data)
        return data

    def read(self, limit: int = CHUNK) -> bytes:
        """What is at hand, up to `limit` bytes. Empty only at the end."""
        if self._at == len(self._data):
            self._fill()
        data = self._data[self._at : self._at + limit]
        self._at += len(data)
        return data

    def chunks(self) -> Iterator[bytes]:
        """The rest, in the chunks that it comes in."""
        while self._at < len(self._data) or self._fill():
            chunk, self._at = self._data[self._at :], len(self._data)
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

    def mark(self) -> int:
        """Keep what is read from this position on, for `rewind`."""
        self._mark = self.position
        self._history.clear()
        self._history_size = 0
        return self._mark

    def rewind(self, past: int) -> None:
        """Go back to `past` bytes after the mark, or as near to it as HISTORY allows."""
        if self._mark is not None:
            target = min(max(self._mark + past, self.position - HISTORY), self._end)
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


def _raising(damage: Damage) -> Iterator[bytes]:
    yield from ()
    raise damage


@contextmanager
def reading() -> Iterator[None]:
    """To those who read a file, a failure of its disk or its server is damage at that place."""
    try:
        yield
    except (OSError, Error) as error:
        raise Damage(getattr(error, "strerror", None) or str(error)) from error


def file_chunks(file: IO[bytes], size: int = sys.maxsize) -> Iterator[bytes]:
    with reading():
        while chunk := file.read(min(size, CHUNK)):
            size -= len(chunk)
            yield chunk


def utf_8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A text file without its byte order mark, and in UTF-8 if that says UTF-16."""
    stream = ByteStream(chunks)
    if stream.peek(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return map(str.encode, codecs.iterdecode(stream.chunks(), "utf-16", "replace"))
    if stream.peek(3) == codecs.BOM_UTF8:
        stream.take(3)
    return stream.chunks()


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
