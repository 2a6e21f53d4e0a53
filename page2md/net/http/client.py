"""From a URL to the answer at the end of its redirects. Each hop passes the guard."""

import string
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from ada_url import URL

from page2md.errors import FetchError
from page2md.guard import parse_url
from page2md.net.http.answers import NotModified, check_status
from page2md.net.http.cache import CacheEntry, CacheSlot
from page2md.net.http.connection import Connections
from page2md.net.http.credentials import Credentials, take_login
from page2md.net.http.deadline import Deadline
from page2md.net.http.exchange import Answer, get
from page2md.net.http.validators import is_conditional
from page2md.net.settings import FetchSettings, without_password
from page2md.transfer.body import ACCEPT_ENCODING

MAX_REDIRECTS = 20  # as in browsers

# A browser's, so that a site that also offers Markdown sends the page that people see.
ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

_REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT = (301, 308)


class Hop(NamedTuple):
    """A request to come. `is_temporary` says that a redirect such as 302 led to it."""

    url: URL
    credentials: Credentials
    is_temporary: bool = False


Visit = Callable[[Hop], AbstractContextManager[Mapping[str, str]]]
"""Entered around each request, and gives headers to add. It may wait its turn, or refuse."""


def adding(headers: Mapping[str, str]) -> Visit:
    return lambda hop: nullcontext(headers)


AT_ONCE = adding({})


@dataclass(frozen=True, slots=True)
class FinalAnswer:
    """Where the redirects ended. `unchanged` is the cache's entry, if the server confirmed it."""

    url: URL
    answer: Answer
    slot: CacheSlot | None
    unchanged: CacheEntry | None


class Client:
    """Any threads may share it."""

    def __init__(self, settings: FetchSettings) -> None:
        self.settings = settings
        self._connections = Connections(settings)
        self.close = self._connections.close
        self._headers = {
            "User-Agent": settings.user_agent,
            "Accept-Encoding": ACCEPT_ENCODING,
        }

    @contextmanager
    def follow(
        self,
        url: str,
        visit: Visit = AT_ONCE,
        *,
        accept: str = ACCEPT,
        credentials: Credentials | None = None,
        uses_cache: bool = False,
    ) -> Iterator[FinalAnswer]:
        """Raises NotModified if the server confirms the conditions that `visit` added."""
        deadline = Deadline(self.settings.timeout)
        cache = self.settings.cache if uses_cache else None
        target = parse_url(url)
        credentials = credentials or Credentials.of(target, self.settings)
        login, is_temporary = None, False
        for redirects in range(MAX_REDIRECTS + 1):
            login = take_login(target) or login
            private = {
                **(login.headers_for(target) if login else {}),
                **credentials.headers_for(target),
            }
            with ExitStack() as stack:
                with _naming(target.href if redirects else None):
                    added = stack.enter_context(visit(Hop(target, credentials, is_temporary)))
                    headers = self._merged({"Accept": accept}, private, added)
                    # What needs a password or a token is not left on disk.
                    slot = None if cache is None or private else CacheSlot(cache, target, headers)
                    has_copy = is_conditional(added)
                    entry = stack.enter_context(slot.open()) if slot and not has_copy else None
                    headers |= entry.conditions if entry else {}
                    answer = stack.enter_context(get(target, headers, self._connections, deadline))
                    if answer.status == 304 and has_copy:
                        raise NotModified
                    unchanged = entry if answer.status == 304 else None
                    location = (
                        answer.headers.only("location") if answer.status in _REDIRECTS else ""
                    )
                    if not location and not unchanged:
                        check_status(answer.status, answer.headers.first("retry-after"))
                if not location:
                    yield FinalAnswer(target, answer, slot, unchanged)
                    return
            target = _redirected(target, location)
            is_temporary = is_temporary or answer.status not in _PERMANENT
        raise FetchError(f"too many redirects (over {MAX_REDIRECTS})")

    def _merged(self, *others: Mapping[str, str]) -> dict[str, str]:
        """A later header replaces an earlier one of its name, in any letter case."""
        pairs = (pair for headers in (self._headers, *others) for pair in headers.items())
        return dict({name.lower(): (name, value) for name, value in pairs}.values())


def _redirected(url: URL, location: str) -> URL:
    # Headers arrive as Latin-1; browsers percent-code their bytes.
    location = quote(location, safe=string.punctuation, encoding="latin-1")
    with _naming(location):
        return parse_url(location if "#" in location else location + url.hash, url.href)


@contextmanager
def _naming(redirected_to: str | None) -> Iterator[None]:
    """Say where a failure happened, if not at the URL that the caller knows."""
    try:
        yield
    except FetchError as error:
        if redirected_to:
            shown = without_password(redirected_to)
            error.args = (f"after a redirect to {shown:.200}: {error}",)
        raise
