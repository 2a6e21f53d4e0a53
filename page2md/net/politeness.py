"""How a long run treats a host: one request at a time, robots.txt, and waiting when asked to."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from ada_url import URL

from page2md.errors import FetchError, FetchProtectionError
from page2md.net.http.answers import NotOfferedError, TemporaryError
from page2md.net.http.client import Client, Hop
from page2md.net.http.credentials import Credentials
from page2md.net.robots import Robots

T = TypeVar("T")

MAX_REQUESTS = 4  # at once, over all hosts
RETRY_PAUSES = (1.0, 3.0)  # seconds before the second and the last try
MAX_WAIT = 120.0  # seconds; while a host asks for more, its URLs fail rather than stall the run
MAX_HOSTS = 512  # remembered: far more than a run has under way
ROBOTS_LIFETIME = 24 * 3600.0  # RFC 9309
ROBOTS_FAILURE_LIFETIME = 60.0


class DisallowedError(FetchProtectionError):
    """The site's robots.txt asks us to stay away from the URL."""


@dataclass(slots=True)
class _Host:
    lock: threading.Lock = field(default_factory=threading.Lock)
    not_before: float = 0.0


@dataclass(slots=True)
class _KnownRobots:
    lock: threading.Lock = field(default_factory=threading.Lock)
    robots: Robots | FetchError | None = None
    expires_at: float = 0.0


class Politeness:
    """Locks are taken in this order: an origin's robots.txt, a host, one of the requests."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._requests = threading.Semaphore(MAX_REQUESTS)
        self._stopped = threading.Event()
        self._tables = threading.Lock()
        self._host = lru_cache(MAX_HOSTS)(lambda hostname: _Host())
        self._robots = lru_cache(MAX_HOSTS)(lambda origin: _KnownRobots())

    def stop(self) -> None:
        """Make whatever waits, now or later, fail at once."""
        self._stopped.set()

    @contextmanager
    def visit(self, hop: Hop) -> Iterator[Mapping[str, str]]:
        robots = self.robots_of(hop.url.origin, hop.credentials)
        if not robots.allows(hop.url.href.partition("#")[0]):
            raise DisallowedError("refused: the site's robots.txt disallows this URL")
        with self._turn(hop.url, min(robots.delay, MAX_WAIT)) as headers:
            yield headers

    def with_retries(self, attempt: Callable[[], T]) -> T:
        for pause in RETRY_PAUSES:
            try:
                return attempt()
            except TemporaryError as error:
                if error.retry_after > MAX_WAIT:
                    raise
                if not error.retry_after:  # else the host's next turn waits
                    self._wait(pause)
        return attempt()

    @contextmanager
    def _turn(self, url: URL, rest_after: float = 0.0) -> Iterator[Mapping[str, str]]:
        with self._tables:
            host = self._host(url.hostname)
        with host.lock:
            wait = host.not_before - time.monotonic()
            if wait > MAX_WAIT:
                raise FetchError(f"{url.hostname} asked for no requests in the next {wait:.0f} s")
            self._wait(wait)
            try:
                with self._requests:
                    self._wait(0)
                    yield {}
            except TemporaryError as error:
                rest_after = max(rest_after, error.retry_after)
                raise
            finally:
                host.not_before = time.monotonic() + rest_after

    def _wait(self, seconds: float) -> None:
        if self._stopped.wait(seconds) if seconds > 0 else self._stopped.is_set():
            raise FetchError("the run was stopped")

    def robots_of(self, origin: str, credentials: Credentials) -> Robots:
        with self._tables:
            known = self._robots(origin)
        with known.lock:
            if known.robots is None or time.monotonic() > known.expires_at:
                try:
                    known.robots = self.with_retries(lambda: self._read_robots(origin, credentials))
                    known.expires_at = time.monotonic() + ROBOTS_LIFETIME
                except FetchError as error:
                    known.robots = error
                    known.expires_at = time.monotonic() + ROBOTS_FAILURE_LIFETIME
            robots = known.robots
        if isinstance(robots, FetchProtectionError):
            raise FetchProtectionError(str(robots))
        if isinstance(robots, FetchError):  # RFC 9309: nothing may be fetched then
            raise FetchError(f"cannot read the site's robots.txt: {robots}")
        return robots

    def _read_robots(self, origin: str, credentials: Credentials) -> Robots:
        url, agent = f"{origin}/robots.txt", self._client.settings.user_agent
        try:
            with self._client.follow(
                url, lambda hop: self._turn(hop.url), credentials=credentials
            ) as final:
                return Robots(final.answer.chunks(sys.maxsize), agent)
        except NotOfferedError:
            return Robots((), agent)
