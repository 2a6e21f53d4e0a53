"""One GET and its answer, with no redirect followed. Every failure becomes a FetchError."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NoReturn

from ada_url import URL

from page2md.errors import FetchError
from page2md.net.http.answers import TemporaryError, require_whole, timed_out
from page2md.net.http.connection import Connection, Connections
from page2md.net.http.deadline import Deadline
from page2md.net.http.message import Malformed, read_body, read_head
from page2md.transfer.body import decoded, limited, too_large
from page2md.transfer.byte_stream import ByteStream, CutOff, Damage, drain

_CUT_SHORT = "the body was cut short"

# The body of a redirect or an error is read, to keep the connection, only if that is this cheap.
_UNWANTED_SECONDS = 0.05
_UNWANTED_CHUNKS = 8


class Answer:
    def __init__(self, stream: ByteStream, deadline: Deadline) -> None:
        self._head = head = read_head(stream)
        self.status = head.status
        self.headers = head.headers
        self.length = head.length
        self.deadline = deadline
        self._stream = stream
        self._body = read_body(stream, head)
        self._is_read = head.length == 0

    def raw_chunks(self) -> Iterator[bytes]:
        """The body as it was sent."""
        while True:
            with _waiting(self.deadline, _CUT_SHORT):
                chunk = next(self._body, b"")
            if not chunk:
                self._is_read = True
                return
            yield chunk

    def check_body(self, max_bytes: int) -> None:
        """Raise if the head already shows that the body will not do."""
        require_whole(self.status, self.headers.joined("content-range"))
        if (self.length or 0) > max_bytes:
            raise too_large(max_bytes)

    def chunks(self, max_bytes: int) -> Iterator[bytes]:
        """The whole body, decompressed a chunk at a time."""
        self.check_body(max_bytes)
        return limited(self._decoded(limited(self.raw_chunks(), max_bytes)), max_bytes)

    def _decoded(self, raw: Iterator[bytes]) -> Iterator[bytes]:
        try:
            yield from decoded(raw, self.headers.joined("content-encoding"), _cut_short)
        except Damage as error:
            raise FetchError(f"the body cannot be decompressed: {error}") from error
        self.pass_over_rest()

    def pass_over_rest(self) -> None:
        if self._head.keeps_alive and not self._is_read:
            with suppress(OSError, Malformed, CutOff), self.deadline.running(_UNWANTED_SECONDS):
                drain(islice(self._body, _UNWANTED_CHUNKS))
                self._is_read = not next(self._body, b"")

    @property
    def frees_connection(self) -> bool:
        return self._is_read and self._head.keeps_alive and not self._stream.buffered


@contextmanager
def get(
    url: URL, headers: Mapping[str, str], connections: Connections, deadline: Deadline
) -> Iterator[Answer]:
    connection: Connection | None = None
    answer: Answer | None = None
    try:
        with _waiting(deadline, "the server gave no valid HTTP answer"):
            if connection := connections.take_idle(url.origin):
                try:
                    answer = Answer(connection.request(url, headers, deadline), deadline)
                except (OSError, Malformed):  # the server closed it just as we asked
                    connection.close()
            if answer is None:
                connection = connections.new(url, deadline)
                answer = Answer(connection.request(url, headers, deadline), deadline)
        if answer.status >= 300:
            answer.pass_over_rest()
        yield answer
    finally:
        if connection and answer and answer.frees_connection:
            connections.keep(connection)
        elif connection:
            connection.close()


def _cut_short() -> NoReturn:
    raise TemporaryError(_CUT_SHORT)


@contextmanager
def _waiting(deadline: Deadline, if_broken: str) -> Iterator[None]:
    try:
        with deadline.running():
            yield
    except TimeoutError as error:
        raise timed_out(deadline.seconds) from error
    except (OSError, Malformed, CutOff) as error:
        raise TemporaryError(if_broken) from error
