"""An HTTP/1.1 answer as browsers read it: its head, and where its body ends.

The strict parsers (h11, llhttp) refuse a whole answer for one odd header line, and the standard
library's drops every header after it. Browsers skip that line alone, so sites keep sending them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from page2md.errors import FetchError
from page2md.transfer.byte_stream import ByteStream

MAX_HEAD = 512 << 10  # twice what Chromium takes

_MAX_CHUNK_LINE = 16 << 10
_MAX_STRAY_BYTES = 4  # before the status line, as in Chromium
_HEAD_END = re.compile(rb"\n\r?\n")
_LINE_END = re.compile(rb"\n")
_STATUS_LINE = re.compile(r"HTTP/?([0-9.]*) +([0-9]{3})(?![0-9])", re.IGNORECASE)
_FOLD = re.compile(r"\r?\n[ \t]+")
_CHUNK_SIZE = re.compile(rb"[ \t]*([0-9a-fA-F]{1,16})[ \t]*(?:;.*)?\r?\n")
_LENGTH = re.compile(r"[0-9]{1,18}")


class Malformed(Exception):
    """What came is not HTTP, or ended too soon."""


class Headers(dict[str, list[str]]):
    """The values of each header, by its name in lower case. Their bytes are read as Latin-1."""

    def joined(self, name: str) -> str:
        return ", ".join(self.get(name, ()))

    def first(self, name: str) -> str:
        return self.get(name, [""])[0]

    def tokens(self, name: str) -> list[str]:
        return self.joined(name).lower().replace(",", " ").split()

    def only(self, name: str) -> str:
        """It may be repeated, but values that differ are a sign of a forged answer."""
        if len(set(self.get(name, ()))) > 1:
            raise FetchError(f"the server sent {name.title()} headers that disagree")
        return self.first(name)


@dataclass(frozen=True, slots=True)
class AnswerHead:
    """A body that has no `length` and is not chunked ends with the connection."""

    status: int
    headers: Headers
    length: int | None
    is_chunked: bool
    keeps_alive: bool


def read_head(stream: ByteStream) -> AnswerHead:
    """The final answer's head. Interim ones, such as 103 Early Hints, are passed over."""
    while True:
        start = stream.peek(_MAX_STRAY_BYTES + 4).upper().find(b"HTTP")
        if start < 0:
            raise Malformed
        stream.take(start)
        if (block := stream.take_through(_HEAD_END, MAX_HEAD)) is None:
            if stream.buffered >= MAX_HEAD:
                raise FetchError(f"the server sent over {MAX_HEAD:,} bytes of headers")
            raise Malformed
        status_line, _, fields = block.decode("latin-1").partition("\n")
        if not (match := _STATUS_LINE.match(status_line)):
            raise Malformed
        if not 100 <= (status := int(match[2])) < 200 or status == 101:
            return _head_of(match[1], status, _parse_headers(fields))


def _parse_headers(fields: str) -> Headers:
    headers = Headers()
    for line in _FOLD.sub(" ", fields).split("\n"):
        name, colon, value = line.partition(":")
        if colon:
            headers.setdefault(name.strip(" \t").lower(), []).append(value.strip(" \t\r"))
    return headers


def _head_of(version: str, status: int, headers: Headers) -> AnswerHead:
    """RFC 9112, sections 6.3 and 9.3."""
    connection = headers.tokens("connection")
    keeps_alive = "close" not in connection and (version == "1.1" or "keep-alive" in connection)
    if status in (101, 204, 304):
        return AnswerHead(status, headers, 0, False, keeps_alive and status != 101)
    if "chunked" in headers.tokens("transfer-encoding"):
        return AnswerHead(status, headers, None, True, keeps_alive)
    lengths = set(headers.tokens("content-length"))
    if len(lengths) > 1:
        raise FetchError("the server sent Content-Length headers that disagree")
    length = next(map(int, filter(_LENGTH.fullmatch, lengths)), None)
    return AnswerHead(status, headers, length, False, keeps_alive and length is not None)


def read_body(stream: ByteStream, head: AnswerHead) -> Iterator[bytes]:
    """The body, still in its content coding. It raises Malformed or CutOff if it is not whole."""
    if head.is_chunked:
        return _read_chunked(stream)
    return stream.chunks() if head.length is None else stream.exactly(head.length)


def _read_chunked(stream: ByteStream) -> Iterator[bytes]:
    while size := _chunk_size(stream):
        yield from stream.exactly(size)
        if _line(stream).strip():
            raise Malformed
    while _line(stream).strip():  # trailers
        pass


def _chunk_size(stream: ByteStream) -> int:
    if not (match := _CHUNK_SIZE.fullmatch(_line(stream))):
        raise Malformed
    return int(match[1], 16)


def _line(stream: ByteStream) -> bytes:
    return stream.take_through(_LINE_END, _MAX_CHUNK_LINE) or b""
