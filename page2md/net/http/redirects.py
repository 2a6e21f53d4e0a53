"""From a URL to the answer at the end of its redirects. Each hop passes the guard."""

import string
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from urllib.parse import quote, unquote_to_bytes

from ada_url import URL

from page2md.errors import FetchError
from page2md.guard import Guard, parse_url
from page2md.net.http.answers import check_status
from page2md.net.http.cache import CacheEntry, CacheSlot
from page2md.net.http.deadline import Deadline
from page2md.net.http.exchange import Answer, get
from page2md.net.settings import FetchSettings

MAX_REDIRECTS = 20  # as in browsers

# A browser's, so that a site that also offers Markdown sends the page that people see.
ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

_REDIRECTS = (301, 302, 303, 307, 308)

Visit = Callable[[URL], AbstractContextManager[object]]
"""Entered around each request. A crawl waits its turn there, or refuses."""


@dataclass(frozen=True, slots=True)
class FinalAnswer:
    """Where the redirects ended. `unchanged` is the cache's entry, if the server confirmed it."""

    url: URL
    answer: Answer
    slot: CacheSlot | None
    unchanged: CacheEntry | None


@contextmanager
def follow(url: str, settings: FetchSettings, visit: Visit = nullcontext) -> Iterator[FinalAnswer]:
    guard = Guard(settings.allow_hosts)
    deadline = Deadline(settings.timeout)
    hop = parse_url(url)
    login = _take_login(hop)
    for redirects in range(MAX_REDIRECTS + 1):
        with ExitStack() as stack:
            headers = {"Accept": ACCEPT, "User-Agent": settings.user_agent, **login}
            # What needs a password is not left on disk.
            slot = (
                CacheSlot(settings.cache, hop) if settings.cache is not None and not login else None
            )
            with _naming(hop.href if redirects else None):
                stack.enter_context(visit(hop))
                entry = stack.enter_context(slot.open()) if slot else None
                headers |= entry.conditions if entry else {}
                answer = stack.enter_context(get(hop, headers, guard, deadline))
                unchanged = entry if answer.status == 304 else None
                location = answer.headers.get("Location") if answer.status in _REDIRECTS else None
                if not location and not unchanged:
                    check_status(answer.status, answer.headers.get("Retry-After"))
            if not location:
                yield FinalAnswer(hop, answer, slot, unchanged)
                return
        # Headers arrive as Latin-1; browsers percent-code their bytes.
        location = quote(location.strip(), safe=string.punctuation, encoding="latin-1")
        with _naming(location):
            origin, hop = hop.origin, parse_url(location, hop.href)
        stays = hop.origin in (origin, origin.replace("http:", "https:", 1))
        login = _take_login(hop) or (login if stays else {})
    raise FetchError(f"too many redirects (over {MAX_REDIRECTS})")


def _take_login(url: URL) -> dict[str, str]:
    """Move the user name and password out of `url`, which ends up in links, into a header."""
    if not url.username and not url.password:
        return {}
    pair = unquote_to_bytes(f"{url.username}:{url.password}")
    url.username = url.password = ""
    return {"Authorization": f"Basic {b64encode(pair).decode()}"}


@contextmanager
def _naming(redirected_to: str | None) -> Iterator[None]:
    """Say where a failure happened, if not at the URL that the caller knows."""
    try:
        yield
    except FetchError as error:
        if redirected_to:
            error.args = (f"after a redirect to {redirected_to:.200}: {error}",)
        raise
