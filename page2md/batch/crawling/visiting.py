"""One lead's visit: its requests, and what they came to. Nothing is decided for good here."""

import hashlib
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Literal

from ada_url import URL

from page2md.batch.crawling.frontier import KnownPage, Lead
from page2md.batch.crawling.scope import address_of, key_of, origin_of
from page2md.batch.crawling.shared import SharedFrontier
from page2md.batch.crawling.sitemaps import HEAD_SIZE, NotASitemapError, is_sitemap, read_sitemap
from page2md.batch.sources.entries import LEFT_OUT, NOT_HTML, Entry, Fault, Skipped, StoredPage
from page2md.errors import Error, FetchError, InputError, LimitError
from page2md.guard import parse_url
from page2md.net.files import TEMPORARY, read_chunks, writing_to
from page2md.net.http.answers import NotHtmlError, NotModified, NotOfferedError
from page2md.net.http.credentials import Credentials
from page2md.net.http.validators import conditions_from
from page2md.net.pages import Fetcher
from page2md.net.politeness import DisallowedError, Politeness
from page2md.options import Options
from page2md.page import Provenance

MAX_SITEMAPS = 1000

COPY = Skipped("another address of a page")
OUTSIDE = Skipped("redirected out of the crawl")
DISALLOWED = Skipped("disallowed by robots.txt")

_FAILURES = (FetchError, InputError, LimitError)
_FAILURES_BEFORE_A_CHECK = 10
_GONE = (404, 410)
_SITEMAP_ENDS = (".xml", ".xml.gz", ".rss", ".atom")
_BODY_MEMORY = 1 << 20
_LONGEST_DAY = 36 * 3600  # a date with no time lasts until it has ended in every time zone


@dataclass(slots=True)
class Finding:
    """`hops` are the lead's address and those that it redirected to.

    Unless `kind` is "entry", the entry only holds the lead's place among the workers' results.
    """

    lead: Lead
    hops: list[str]
    entry: Entry = COPY
    kind: Literal["entry", "unchanged", "gone", "sitemap"] = "entry"
    validators: Mapping[str, str] = field(default_factory=dict)
    digest: bytes = b""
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
        self._shared = shared
        self._fetcher = fetcher
        self._politeness = politeness
        self._options = options
        self._is_intact = is_intact
        self._last_served: str | None = None
        self._failures_since = 0

    def visit(self, lead: Lead, files: ExitStack) -> Finding:
        """The body of a page can be read until `files` is closed."""
        finding = Finding(lead, [lead.url])
        is_start = self._shared.scope is None
        try:
            if is_start:
                self._visit_start(finding, files)
            elif self._shared.is_taken(lead.url):
                finding.entry = COPY
            elif self._has_same_lastmod(lead.url):
                finding.kind = "unchanged"
            else:
                self._fetch(finding, files)
        except NotModified:
            finding.kind = "unchanged"
        except _Passed as passed:
            finding.entry = passed.skipped
        except _FAILURES as error:
            if not is_start and (status := _gone_status(error)):
                finding.kind, finding.entry = "gone", Skipped(f"status {status}")
            elif not is_start and isinstance(error, DisallowedError | NotHtmlError):
                finding.entry = DISALLOWED if isinstance(error, DisallowedError) else NOT_HTML
            else:
                finding.entry = Fault(Provenance(lead.url, url=lead.url), str(error))
                self._failures_since += 1
        if finding.kind == "unchanged" or isinstance(finding.entry, StoredPage):
            self._last_served, self._failures_since = finding.url, 0
        return finding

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

    def _visit_start(self, finding: Finding, files: ExitStack) -> None:
        """It may be a page, a sitemap or a feed. Its name only says which to try first."""
        url = finding.lead.url
        if url.partition("?")[0].lower().endswith(_SITEMAP_ENDS):
            with suppress(NotASitemapError):
                return self._start_from_sitemap(finding)
        try:
            body = self._fetch(finding, files)
        except NotHtmlError as error:
            with suppress(NotASitemapError):
                return self._start_from_sitemap(finding)
            raise NotHtmlError(f"{error}, a sitemap or a feed") from error
        if is_sitemap(body.read(HEAD_SIZE)):
            return self._start_from_sitemap(finding)
        body.seek(0)
        return None

    def _fetch(self, finding: Finding, files: ExitStack) -> IO[bytes]:
        folder = os.fspath(self._options.limits.spill_dir or "") or None
        body = files.enter_context(SpooledTemporaryFile(_BODY_MEMORY, dir=folder))  # noqa: SIM115
        provenance = self._politeness.with_retries(partial(self._save, finding, body))
        self._arrive_at(finding, provenance.url or "")  # a browser follows redirects on its own
        is_start = self._shared.scope is None
        if provenance.via == "markdown" and finding.url.lower().endswith(".txt") and not is_start:
            raise _Passed(NOT_HTML)
        provenance.id = provenance.url = finding.url
        body.seek(0)
        finding.entry = StoredPage(provenance, read_chunks(body))
        return body

    def _save(self, finding: Finding, body: IO[bytes]) -> Provenance:
        del finding.hops[1:]
        digest = hashlib.sha256()
        visit = partial(self._before_request, finding)
        with (
            self._fetcher.download(finding.lead.url, self._options, visit) as (page, validators),
            writing_to(TEMPORARY),
        ):
            body.seek(0)
            body.truncate()
            for chunk in page.chunks:
                body.write(chunk)
                digest.update(chunk)
        finding.validators, finding.digest = validators, digest.digest()[:16]
        return page.provenance

    @contextmanager
    def _before_request(
        self, finding: Finding, url: URL, credentials: Credentials
    ) -> Iterator[Mapping[str, str]]:
        self._arrive_at(finding, url.href)
        earlier = self._earlier(finding.url)
        with self._politeness.visit(url, credentials):
            yield conditions_from(earlier.validators) if earlier else {}

    def _arrive_at(self, finding: Finding, url: str) -> None:
        if url == finding.url:
            return
        scope = self._shared.scope
        if not (address := scope.address_within(url) if scope else address_of(url)):
            raise _Passed(OUTSIDE)
        finding.hops.append(address)
        if scope and self._shared.globs.skips(address):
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

    def _start_from_sitemap(self, finding: Finding) -> None:
        del finding.hops[1:]
        url, nested = self._read_sitemap(finding.lead.url)
        self._read_sitemaps(nested, is_guess=lambda url: False)
        finding.hops.append(url)
        finding.kind, finding.entry = "sitemap", COPY

    def find_sitemaps(self, folder: str) -> None:
        """List the pages of the sitemaps in robots.txt, and of those in the usual places."""
        origin = origin_of(folder)
        credentials = Credentials.of(parse_url(folder), self._fetcher.client.settings)
        try:
            named = self._politeness.robots_of(origin, credentials).sitemaps
        except FetchError as error:
            self._shared.report_gap(f"no sitemap was read: {error}")
            return
        guessed = [f"{folder}sitemap.xml", f"{origin}/sitemap.xml"]
        urls = [*_resolved(named, origin), *guessed]
        self._read_sitemaps(urls, is_guess=lambda url: url in guessed and url not in named)

    def _read_sitemaps(self, urls: list[str], is_guess: Callable[[str], bool]) -> None:
        waiting, seen = deque(urls), set[str]()
        while waiting:
            if key_of(url := waiting.popleft()) in seen:
                continue
            if len(seen) == MAX_SITEMAPS:
                self._shared.report_gap(f"only the first {MAX_SITEMAPS:,} sitemaps were read")
                return
            seen.add(key_of(url))
            try:
                waiting += self._read_sitemap(url)[1][: 2 * MAX_SITEMAPS - len(waiting)]
            except _FAILURES as error:
                is_absent = isinstance(error, NotOfferedError | NotASitemapError | DisallowedError)
                if not (is_absent and is_guess(url)):
                    message = f"cannot read the sitemap {url}: {error}"
                    self._shared.report_gap(message, hides_pages=not _gone_status(error))

    def _read_sitemap(self, url: str) -> tuple[str, list[str]]:
        """Lists its pages, and gives its final address and the sitemaps that it names."""
        return self._politeness.with_retries(partial(self._try_sitemap, url))

    def _try_sitemap(self, url: str) -> tuple[str, list[str]]:
        client, scope = self._fetcher.client, self._shared.scope
        within = scope.address_within if scope else address_of
        nested: list[str] = []
        with client.follow(url, self._politeness.visit) as final:
            base = final.url.href
            entries = read_sitemap(final.answer.chunks(client.settings.max_bytes))
            for entry in entries:
                if entry.is_sitemap:
                    nested += _resolved([entry.url], base) if len(nested) <= MAX_SITEMAPS else []
                elif address := next(map(within, _resolved([entry.url], base)), None):
                    with self._shared.frontier() as frontier:
                        frontier.add_listed(address, entry.lastmod)
        return address_of(base) or url, nested


def _gone_status(error: Error) -> int | None:
    return error.status if isinstance(error, NotOfferedError) and error.status in _GONE else None


def _resolved(urls: Iterable[str], base: str) -> Iterator[str]:
    for url in urls:
        with suppress(FetchError):
            if address := address_of(parse_url(url, base).href):
                yield address


def _end_of(lastmod: str) -> float:
    """Until when the page could change again and keep this `lastmod`, in seconds since 1970."""
    try:
        moment = datetime.fromisoformat(lastmod)
        if moment.tzinfo:
            return moment.timestamp() + 60
        return moment.replace(tzinfo=UTC).timestamp() + _LONGEST_DAY
    except (ValueError, OverflowError):
        return float("inf")
