"""One lead's visit: its requests, and what they came to. Nothing is decided for good here."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import IO, Literal
from urllib.parse import unquote

from ada_url import URL

from page2md.batch.crawling.bounds import Bounds, address_of
from page2md.batch.crawling.frontier import KnownPage, Lead
from page2md.batch.crawling.markdown_leads import links_of
from page2md.batch.crawling.shared import SharedFrontier
from page2md.batch.crawling.sitemap_walker import FAILURES, SitemapWalker
from page2md.batch.crawling.sitemaps import HEAD_SIZE, NotASitemapError, is_sitemap
from page2md.batch.sources.entries import LEFT_OUT, NOT_HTML, Entry, Fault, Skipped, StoredPage
from page2md.errors import FetchError, FetchProtectionError
from page2md.net.files import TEMPORARY, read_chunks, writing_to
from page2md.net.http.answers import NotHtmlError, NotModified, gone_status
from page2md.net.http.client import Hop
from page2md.net.http.validators import conditions_from
from page2md.net.pages import Fetcher
from page2md.net.politeness import DisallowedError, Politeness
from page2md.options import Options
from page2md.page import Document, Provenance
from page2md.transfer.temporary import spooled_file

COPY = Skipped("another address of a page")
OUTSIDE = Skipped("redirected out of the crawl")
DISALLOWED = Skipped("disallowed by robots.txt")

_FAILURES_BEFORE_A_CHECK = 10
_SITEMAP_ENDS = (".xml", ".xml.gz", ".rss", ".atom")
_LONGEST_DAY = 36 * 3600  # a date with no time lasts until it has ended in every time zone


@dataclass(slots=True)
class VisitedLead:
    """`hops` are the lead's address and those that it redirected to.

    `links` are those of a page that came as Markdown; converting finds those of any other.
    Unless `kind` is "entry", the entry only holds the lead's place among the workers' results.
    """

    lead: Lead
    hops: list[str]
    entry: Entry = COPY
    kind: Literal["entry", "unchanged", "gone", "sitemap"] = "entry"
    validators: Mapping[str, str] = field(default_factory=dict)
    digest: bytes = b""
    links: list[str] = field(default_factory=list)
    fetched_at: float = field(default_factory=time.time)

    @property
    def url(self) -> str:
        return self.hops[-1]


class _Passed(Exception):
    """The visit ends before a request that would be of no use."""

    def __init__(self, skipped: Skipped) -> None:
        self.skipped = skipped


class Visitor:
    """`is_intact` says, in an update, whether the earlier run's output for a page can be kept."""

    def __init__(
        self,
        shared: SharedFrontier,
        fetcher: Fetcher,
        politeness: Politeness,
        options: Options,
        is_intact: Callable[[str], bool] | None,
    ) -> None:
        self.sitemaps = SitemapWalker(shared, fetcher.client, politeness)
        self._shared = shared
        self._fetcher = fetcher
        self._politeness = politeness
        self._options = options
        self._is_intact = is_intact
        self._last_served: str | None = None
        self._failures_since = 0

    def visit(self, lead: Lead, files: ExitStack) -> VisitedLead:
        """The body of a page can be read until `files` is closed."""
        visited = VisitedLead(lead, [lead.url])
        is_start = self._shared.bounds is None
        try:
            if is_start:
                self._visit_start(visited, files)
            elif self._shared.is_taken(lead.url):
                visited.entry = COPY
            elif self._has_same_lastmod(lead.url):
                visited.kind = "unchanged"
            else:
                self._fetch(visited, files)
        except NotModified:
            visited.kind = "unchanged"
        except _Passed as passed:
            visited.entry = passed.skipped
        except FAILURES as error:
            if not is_start and (status := gone_status(error)):
                visited.kind, visited.entry = "gone", Skipped(f"status {status}")
            elif not is_start and isinstance(error, DisallowedError | NotHtmlError):
                visited.entry = DISALLOWED if isinstance(error, DisallowedError) else NOT_HTML
            else:
                visited.entry = Fault(Provenance(lead.url, url=lead.url), str(error))
                self._failures_since += 1
        if visited.kind == "unchanged" or isinstance(visited.entry, StoredPage):
            self._last_served, self._failures_since = visited.url, 0
        return visited

    def outage(self) -> FetchError | None:
        """After many failures, the error of a page that was served before, if it has one now.

        Then the site is down, or a token has expired, and going on would fail every page left.
        """
        if self._failures_since >= _FAILURES_BEFORE_A_CHECK and self._last_served:
            self._failures_since = 0
            try:
                with self._fetcher.client.follow(self._last_served, self._politeness.visit):
                    pass
            except FetchError as error:
                return error
        return None

    def _visit_start(self, visited: VisitedLead, files: ExitStack) -> None:
        """It may be a page, a sitemap or a feed. Its name only says which to try first."""
        url = visited.lead.url
        if url.partition("?")[0].lower().endswith(_SITEMAP_ENDS):
            with suppress(NotASitemapError):
                return self._start_from_sitemap(visited)
        try:
            body = self._fetch(visited, files)
        except NotHtmlError as error:
            with suppress(NotASitemapError):
                return self._start_from_sitemap(visited)
            raise NotHtmlError(f"{error}, a sitemap or a feed") from error
        if is_sitemap(body.read(HEAD_SIZE)):
            return self._start_from_sitemap(visited)
        body.seek(0)
        return None

    def _fetch(self, visited: VisitedLead, files: ExitStack) -> IO[bytes]:
        body = files.enter_context(spooled_file(self._options.limits))
        provenance = self._politeness.with_retries(partial(self._save, visited, body))
        if provenance.via == "rendered" and provenance.url:  # it followed redirects on its own
            self._refuse_login(visited.lead.url, URL(provenance.url))
            self._arrive_at(visited, provenance.url)
        is_start = self._shared.bounds is None
        if provenance.via == "markdown" and visited.url.lower().endswith(".txt") and not is_start:
            raise _Passed(NOT_HTML)
        if (earlier := self._earlier(visited.url)) and earlier.digest == visited.digest:
            raise NotModified
        provenance.id = provenance.url = visited.url
        if provenance.via == "markdown":
            body.seek(0)
            visited.links = links_of(Document(read_chunks(body), provenance), self._options)
        body.seek(0)
        visited.entry = StoredPage(provenance, read_chunks(body))
        return body

    def _save(self, visited: VisitedLead, body: IO[bytes]) -> Provenance:
        del visited.hops[1:]
        digest = hashlib.sha256()
        visit = partial(self._before_request, visited)
        with (
            self._fetcher.download(visited.lead.url, self._options, visit) as (page, validators),
            writing_to(TEMPORARY),
        ):
            body.seek(0)
            body.truncate()
            for chunk in page.chunks:
                body.write(chunk)
                digest.update(chunk)
        visited.validators, visited.digest = validators, digest.digest()[:16]
        return page.provenance

    @contextmanager
    def _before_request(self, visited: VisitedLead, hop: Hop) -> Iterator[Mapping[str, str]]:
        if hop.is_temporary:
            self._refuse_login(visited.lead.url, hop.url)
        self._arrive_at(visited, hop.url.href)
        earlier = self._earlier(visited.url)
        with self._politeness.visit(hop):
            yield conditions_from(earlier.validators) if earlier else {}

    def _refuse_login(self, address: str, target: URL) -> None:
        """Fail a page of the earlier run that now leads out of the crawl, or to /login?next=/page.

        An update keeps a page that failed, and would remove one that moved.
        """
        with self._shared.frontier() as frontier:
            if address == address_of(target.href) or not frontier.earlier_page(address):
                return
            bounds = self._shared.bounds or Bounds(frontier.get("earlier_folder"))
        is_asked_back = unquote(URL(address).pathname) in unquote(unquote(target.search))
        if is_asked_back or not bounds.address_within(target.href):
            raise FetchProtectionError("it now redirects, as a page behind a login does")

    def _arrive_at(self, visited: VisitedLead, url: str) -> None:
        if url == visited.url:
            return
        bounds = self._shared.bounds
        if not (address := bounds.address_within(url) if bounds else address_of(url)):
            raise _Passed(OUTSIDE)
        visited.hops.append(address)
        if bounds and self._shared.globs.skips(address):
            raise _Passed(LEFT_OUT)
        if self._shared.is_taken(address):
            raise _Passed(COPY)

    def _earlier(self, url: str) -> KnownPage | None:
        """What the earlier run knew of this very address, if its output is still there."""
        if self._is_intact is None:
            return None
        with self._shared.frontier() as frontier:
            page = frontier.earlier_page(url)
        return page if page and page.url == url and self._is_intact(url) else None

    def _has_same_lastmod(self, url: str) -> bool:
        if self._is_intact is None:
            return False
        with self._shared.frontier() as frontier:
            now, then = frontier.lastmods(url)
        earlier = self._earlier(url) if now and now == then else None
        return earlier is not None and _end_of(now or "") < earlier.fetched_at

    def _start_from_sitemap(self, visited: VisitedLead) -> None:
        visited.hops[1:] = [self.sitemaps.read_start(visited.lead.url)]
        visited.kind, visited.entry = "sitemap", COPY


def _end_of(lastmod: str) -> float:
    """Until when the page could change again and keep this `lastmod`, in seconds since 1970."""
    try:
        moment = datetime.fromisoformat(lastmod)
        if moment.tzinfo:
            return moment.timestamp() + 60
        return moment.replace(tzinfo=UTC).timestamp() + _LONGEST_DAY
    except (ValueError, OverflowError):
        return float("inf")
