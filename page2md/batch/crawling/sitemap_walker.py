"""Fetches sitemaps, and those that they name, and lists their pages in the frontier."""

from collections import deque
from collections.abc import Container, Iterable
from functools import partial

from ada_url import join_url

from page2md.batch.crawling.bounds import address_of, origin_of
from page2md.batch.crawling.shared import SharedFrontier
from page2md.batch.crawling.sitemaps import NotASitemapError, read_sitemap
from page2md.errors import FetchError, InputError, LimitError
from page2md.guard import parse_url
from page2md.net.http.answers import NotOfferedError, gone_status
from page2md.net.http.client import Client
from page2md.net.http.credentials import Credentials
from page2md.net.politeness import DisallowedError, Politeness

MAX_SITEMAPS = 1000

FAILURES = (FetchError, InputError, LimitError)
"""The errors that cost one address, and not the run."""


class SitemapWalker:
    def __init__(self, shared: SharedFrontier, client: Client, politeness: Politeness) -> None:
        self._shared = shared
        self._client = client
        self._politeness = politeness

    def read_start(self, url: str) -> str:
        """Gives the sitemap's final address. Its own failure is raised."""
        final, nested = self._read(url)
        self._read_all(nested, guesses=())
        return final

    def read_site(self, folder: str) -> None:
        """The sitemaps that robots.txt names, and those in the usual places."""
        origin = origin_of(folder)
        credentials = Credentials.of(parse_url(folder), self._client.settings)
        try:
            robots = self._politeness.robots_of(origin, credentials)
        except FetchError as error:
            self._shared.report_gap(f"no sitemap was read: {error}")
            return
        named = [address for url in robots.sitemaps if (address := _resolved(url, origin))]
        usual = [f"{folder}sitemap.xml", f"{origin}/sitemap.xml"]
        self._read_all([*named, *usual], guesses=set(usual) - set(named))

    def _read_all(self, urls: Iterable[str], guesses: Container[str]) -> None:
        waiting, seen = deque(urls), set[str]()
        while waiting:
            if (url := waiting.popleft()) in seen:
                continue
            if len(seen) == MAX_SITEMAPS:
                self._shared.report_gap(f"only the first {MAX_SITEMAPS:,} sitemaps were read")
                return
            seen.add(url)
            try:
                _, nested = self._read(url)
                waiting += nested if len(waiting) <= MAX_SITEMAPS else ()
            except FAILURES as error:
                if not (url in guesses and self._is_absent(url, error)):
                    message = f"cannot read the sitemap {url}: {error}"
                    self._shared.report_gap(message, hides_pages=not gone_status(error))

    def _is_absent(self, url: str, error: Exception) -> bool:
        """Sites refuse a wrong guess in many ways. Where a sitemap was, only 404 and 410 count."""
        with self._shared.frontier() as frontier:
            if frontier.has_sitemap(url):
                return gone_status(error) is not None
        return isinstance(error, NotOfferedError | NotASitemapError | DisallowedError)

    def _read(self, url: str) -> tuple[str, list[str]]:
        """Lists its pages, and gives its final address and the sitemaps that it names."""
        return self._politeness.with_retries(partial(self._try_to_read, url))

    def _try_to_read(self, url: str) -> tuple[str, list[str]]:
        bounds = self._shared.bounds
        nested: list[str] = []
        with self._client.follow(url, self._politeness.visit) as final:
            base = final.url.href
            for entry in read_sitemap(final.answer.chunks(self._client.settings.max_bytes)):
                address = _resolved(entry.url, base)
                if address and entry.is_sitemap:
                    nested += [address] if len(nested) <= MAX_SITEMAPS else []
                elif address and (page := bounds.address_within(address) if bounds else address):
                    with self._shared.frontier() as frontier:
                        frontier.add_listed(page, entry.lastmod)
        with self._shared.frontier() as frontier:
            frontier.add_sitemap(url)
        return address_of(base) or url, nested


def _resolved(url: str, base: str) -> str | None:
    try:
        return address_of(join_url(base, url))
    except ValueError:
        return None
