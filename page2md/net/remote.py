"""A large file on a server, such as an archive, read as a local one would be.

A broken connection, or a seek, leads to a new request for the rest. If-Range keeps the parts of two
versions of the file from being joined.
"""

import io
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import IO, Any, cast

from page2md.errors import FetchError
from page2md.net.http.answers import TemporaryError
from page2md.net.http.client import Client, adding
from page2md.net.http.exchange import Answer
from page2md.net.settings import FetchSettings
from page2md.transfer.byte_stream import ByteStream

PAUSES = (0.0, 1.0, 3.0, 10.0)  # seconds before each further try; any progress starts them anew
MAX_PAUSE = 120.0  # seconds, whatever Retry-After says

_NEAR = 256 << 10  # reading over this much is quicker than a new request
_CONTENT_RANGE = re.compile(r"bytes[ =]([0-9]{1,18})-[0-9]+/([0-9]{1,18}|\*)", re.IGNORECASE)


@contextmanager
def open_remote(url: str, settings: FetchSettings) -> Iterator[IO[bytes]]:
    """The first request is made at once. `timeout` holds for each read, and `max_bytes` not."""
    with closing(Client(settings)) as client, RemoteFile(client, url) as file:
        file.connect()
        yield cast(IO[bytes], file)


class RemoteFile(io.RawIOBase):
    """`version` changes when the file does. It is empty if the server gives no way to tell."""

    def __init__(self, client: Client, url: str) -> None:
        self.version = ""
        self._client = client
        self._url = url
        self._size: int | None = None
        self._validator: str | None = None  # None until the first answer
        self._takes_ranges = False
        self._position = 0
        self._request = ExitStack()
        self._body: ByteStream | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._takes_ranges and self._size is not None

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if not self.seekable():
            raise io.UnsupportedOperation("the server takes no range requests")
        position = offset + (0, self._position, self._size or 0)[whence]
        if position < 0:
            raise OSError("a seek before the start of the file")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def connect(self) -> None:
        self._read(0)

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _read(self, size: int) -> bytes:
        for pause in PAUSES:
            try:
                return self._try_to_read(size)
            except TemporaryError as error:
                self._hang_up()
                if self._position and not self._validator:
                    reason = "with no ETag or date for the file, it is unsafe to go on"
                    raise FetchError(f"{error}; {reason}") from error
                time.sleep(min(max(pause, error.retry_after), MAX_PAUSE))
        return self._try_to_read(size)

    def _try_to_read(self, size: int) -> bytes:
        if self._size is not None and self._position >= self._size:
            return b""
        if self._body is None or not 0 <= self._position - self._body.position <= _NEAR:
            self._hang_up()
            self._body = self._ask()
        while (gap := self._position - self._body.position) and self._body.read(gap):
            pass
        data = self._body.read(size) if size else b""
        if size and not data and self._size is not None:
            raise TemporaryError("the body was cut short")
        return data

    def _ask(self) -> ByteStream:
        headers = {"Accept": "*/*", "Accept-Encoding": "identity"}
        if self._position:
            headers["Range"] = f"bytes={self._position}-"
            if self._validator and not self._validator.startswith("W/"):  # RFC 9110, 13.1.5
                headers["If-Range"] = self._validator
        answer = self._request.enter_context(self._client.follow(self._url, adding(headers))).answer
        start, size = _extent(answer)
        etag, date = answer.headers.first("etag"), answer.headers.first("last-modified")
        validator = date or etag if etag.startswith("W/") else etag or date
        if self._validator is None:
            self._validator, self._size = validator if validator.isprintable() else "", size
            self._takes_ranges = "bytes" in answer.headers.tokens("accept-ranges")
            self.version = validator and f"{validator} {size}"
        # A 206 need not repeat the date, and If-Range has vouched for it.
        is_vouched_for = answer.status == 206 and not validator
        has_resized = size != self._size and None not in (size, self._size)
        if has_resized or (self._validator and validator != self._validator and not is_vouched_for):
            raise FetchError("the file changed on the server while it was being read")
        if start > self._position:
            raise FetchError("the server sent another part of the file than was asked for")
        return ByteStream(_each_in_its_own_time(answer), start)

    def _hang_up(self) -> None:
        self._body = None
        self._request.close()


def _extent(answer: Answer) -> tuple[int, int | None]:
    """Where in the file the body starts, and the file's size. A server may ignore the range."""
    if answer.status != 206:
        return 0, answer.length
    if not (match := _CONTENT_RANGE.match(answer.headers.first("content-range"))):
        raise FetchError("the server sent a part of the file, and did not say which")
    return int(match[1]), None if match[2] == "*" else int(match[2])


def _each_in_its_own_time(answer: Answer) -> Iterator[bytes]:
    for chunk in answer.raw_chunks():
        answer.deadline.renew()
        yield chunk
