"""How a crawl treats a host: one request at a time, robots.txt, and waiting when asked to."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

from ada_url import URL
from protego import Protego

from page2md.errors import FetchError, FetchProtectionError
from page2md.net.http.answers import NotOfferedError, TemporaryError
from page2md.net.http.redirects import follow
from page2md.net.settings import FetchSettings

T = TypeVar("T")

MAX_REQUESTS = 4  # at once, over all hosts
RETRY_PAUSES = (1.0, 3.0)  # seconds before the second and the last try
MAX_WAIT = 120.0  # seconds; while a host asks for more, its URLs fail rather than stall the run
MAX_HOSTS = 512  # remembered: far more than a crawl has under way
MAX_ROBOTS_SIZE = 500 << 10  # RFC 9309 lets a crawler ignore the rest
ROBOTS_LIFETIME = 24 * 3600.0  # RFC 9309
ROBOTS_FAILURE_LIFETIME = 60.0


@dataclass(slots=True)
class _Host:
    lock: threading.Lock = field(default_factory=threading.Lock)
    not_before: float = 0.0


@dataclass(slots=True)
class _Robots:
    lock: threading.Lock = field(default_factory=threading.Lock)
    rules: Protego | FetchError | None = None
    expires_at: float = 0.0


class Politeness:
    """Locks are taken in this order: an origin's robots.txt, a host, one of the requests."""

    def __init__(self, settings: FetchSettings) -> None:
        self._settings = settings
        self._requests = threading.Semaphore(MAX_REQUESTS)
        self._stopped = threading.Event()
        self._tables = threading.Lock()
        self._host = lru_cache(MAX_HOSTS)(lambda hostname: _Host())
        self._robots = lru_cache(MAX_HOSTS)(lambda origin: _Robots())

    def stop(self) -> None:
        """Make whatever waits, now or later, fail at once."""
        self._stopped.set()

    @contextmanager
    def visit(self, url: URL) -> Iterator[None]:
        rules, agent = self._rules_of(url.origin), self._settings.user_agent
        if not rules.can_fetch(url.href, agent):
            raise FetchProtectionError("refused: the site's robots.txt disallows this URL")
        with self._turn(url, min(rules.crawl_delay(agent) or 0.0, MAX_WAIT)):
            yield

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
    def _turn(self, url: URL, rest_after: float = 0.0) -> Iterator[None]:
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
                    yield
            except TemporaryError as error:
                rest_after = max(rest_after, error.retry_after)
                raise
            finally:
                host.not_before = time.monotonic() + rest_after

    def _wait(self, seconds: float) -> None:
        if self._stopped.wait(max(seconds, 0.0)):
            raise FetchError("the crawl was stopped")

    def _rules_of(self, origin: str) -> Protego:
        with self._tables:
            robots = self._robots(origin)
        with robots.lock:
            if robots.rules is None or time.monotonic() > robots.expires_at:
                try:
                    robots.rules = self.with_retries(lambda: self._read_robots(origin))
                    robots.expires_at = time.monotonic() + ROBOTS_LIFETIME
                except FetchError as error:
                    robots.rules = error
                    robots.expires_at = time.monotonic() + ROBOTS_FAILURE_LIFETIME
            rules = robots.rules
        if isinstance(rules, FetchProtectionError):
            raise FetchProtectionError(str(rules))
        if isinstance(rules, FetchError):  # RFC 9309: nothing may be fetched then
            raise FetchError(f"cannot read the site's robots.txt: {rules}")
        return rules

    def _read_robots(self, origin: str) -> Protego:
        text = bytearray()
        settings = replace(self._settings, cache=None)
        try:
            with follow(f"{origin}/robots.txt", settings, self._turn) as final:
                for chunk in final.answer.chunks():
                    text += chunk
                    if len(text) > MAX_ROBOTS_SIZE:
                        del text[text.rfind(b"\n", 0, MAX_ROBOTS_SIZE) + 1 :]
                        break
        except NotOfferedError:
            pass
        return Protego.parse(text.decode("utf-8-sig", errors="replace"))
