"""One GET and its answer, with no redirect followed. Every failure becomes a FetchError."""

import gzip
import http.client
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, cast

from ada_url import URL
from urllib3 import HTTPResponse
from urllib3.connection import HTTPConnection
from urllib3.exceptions import DecodeError, HTTPError, ReadTimeoutError

from page2md.errors import FetchError
from page2md.guard import Guard, port_of
from page2md.net.http.answers import TemporaryError, timed_out
from page2md.net.http.connection import connect, start_tls
from page2md.net.http.deadline import Deadline

CHUNK_SIZE = 1 << 16

_GZIP = ("gzip", "x-gzip")


class _FinalResponse(http.client.HTTPResponse):
    """Skips 102 Processing and 103 Early Hints: the standard library skips only 100."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, 100 if status in (102, 103) else status, reason


class Answer:
    def __init__(self, response: HTTPResponse, deadline: Deadline) -> None:
        self.status = response.status
        self.headers = response.headers
        self._response = response
        self._deadline = deadline

    @property
    def announced_size(self) -> int:
        """What the server says it will send; 0 if it does not say."""
        return self._response.length_remaining or 0

    def chunks(self, is_gzip_file: bool = False) -> Iterator[bytes]:
        """The body, decompressed a chunk at a time."""
        source: HTTPResponse | gzip.GzipFile = self._response
        if is_gzip_file or self.headers.get("Content-Encoding", "").lower() in _GZIP:
            # urllib3 would not notice that a gzip stream stops short of its end.
            self._response.decode_content = False
            source = gzip.GzipFile(fileobj=cast(IO[bytes], self._response), mode="rb")
        while True:
            with _waiting(self._deadline, "the body was cut short"):
                chunk = source.read1(CHUNK_SIZE)
            if not chunk:
                return
            yield chunk


@contextmanager
def get(url: URL, headers: dict[str, str], guard: Guard, deadline: Deadline) -> Iterator[Answer]:
    with ExitStack() as stack:
        with _waiting(deadline, "the server gave no valid HTTP answer"):
            sock = stack.enter_context(connect(url.hostname, port_of(url), guard, deadline))
            if url.protocol == "https:":
                sock = stack.enter_context(start_tls(sock, url.hostname, deadline))
            # Given a socket, urllib3 opens none: it looks up no name and knows of no proxy.
            connection = HTTPConnection(url.hostname, port_of(url), timeout=deadline.left())
            connection.sock = sock
            connection.response_class = _FinalResponse
            headers = {"Host": url.host, "Accept-Encoding": "gzip", **headers}
            target = url.pathname + url.search
            connection.request("GET", target, headers=headers, preload_content=False)
            response = connection.getresponse()
            stack.callback(response.close)
        yield Answer(response, deadline)


@contextmanager
def _waiting(deadline: Deadline, if_broken: str) -> Iterator[None]:
    try:
        with deadline.running():
            yield
    except (TimeoutError, ReadTimeoutError) as error:
        raise timed_out(deadline.seconds) from error
    except (DecodeError, gzip.BadGzipFile, zlib.error) as error:
        raise FetchError("the body is not compressed as the server says it is") from error
    except (OSError, EOFError, HTTPError, http.client.HTTPException) as error:
        raise TemporaryError(if_broken) from error
