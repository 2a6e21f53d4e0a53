"""A crawl as a source of results for any output.

One thread visits the leads in order, a request at a time, while workers convert the pages before.
The caller's thread settles each result, which adds the leads that the first thread may be awaiting.
"""

import hashlib
import json
import sqlite3
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from page2md.batch.crawling.bounds import Bounds, address_of, folder_of, key_of
from page2md.batch.crawling.frontier import Frontier, Lead
from page2md.batch.crawling.in_process import perform_here
from page2md.batch.crawling.settling import Settler
from page2md.batch.crawling.shared import FrontierError, SharedFrontier
from page2md.batch.crawling.visiting import VisitedLead, Visitor
from page2md.batch.engine import Done, perform
from page2md.batch.job import Job
from page2md.batch.plan import Position
from page2md.batch.sources.entries import Entry
from page2md.batch.sources.globs import Globs
from page2md.errors import FetchError, OptionError
from page2md.facts.settings import Leads
from page2md.guard import parse_url
from page2md.net.files import TEMPORARY, writing_to
from page2md.net.http.credentials import take_login
from page2md.net.images import open_image
from page2md.net.pages import Fetcher
from page2md.net.politeness import Politeness
from page2md.net.settings import FetchSettings, without_password
from page2md.options import Limits

MAX_PAGES = 10_000

_MOST_LOST = 10  # pages that an update may remove for each that it found


class Crawler:
    """`expected` is the number of leads so far, and `notes` what to tell the user at the end."""

    def __init__(
        self, url: str, settings: FetchSettings, globs: Globs, depth: int | None, max_pages: int
    ) -> None:
        if depth is not None and (type(depth) is not int or depth < 0):
            raise OptionError(f"`depth` must be a whole number, 0 or more, not {depth!r}")
        if type(max_pages) is not int or max_pages < 1:
            raise OptionError(f"`max_pages` must be a whole number, 1 or more, not {max_pages!r}")
        self.start, self._settings = _start_of(url, settings)
        self._globs = globs
        self._depth = depth
        self._max_pages = max_pages
        self._records = 0
        self._resources = ExitStack()
        self._shared: SharedFrontier
        self._limits: Limits
        self.expected = 1
        chosen = json.dumps([self.start, depth, globs.match, globs.skip])
        self.identity = hashlib.sha256(chosen.encode()).hexdigest()

    def __enter__(self) -> Self:
        self._fetcher = self._resources.enter_context(Fetcher(self._settings))
        self._politeness = Politeness(self._fetcher.client)
        self._resources.callback(self._politeness.stop)
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def results(
        self,
        job: Job,
        jobs: int,
        start: Position,
        store: Path | None,
        is_intact: Callable[[str], bool] | None,
    ) -> Generator[Done, None, None]:
        """A Done for each lead after `start`. With one of `jobs`, this process converts.

        `store` is the frontier's file. `is_intact` makes the run an update: it says whether the
        earlier run's output for a page is there to be kept.
        """
        if job.options.base_url:
            raise OptionError("`base_url` cannot be used in a crawl: each page has its own")
        options = replace(job.options, want=[*(job.options.want or ()), Leads()])
        job = replace(job, options=options, globs=Globs(), itemizes=True)
        self._limits = options.limits
        try:
            frontier = Frontier(store or self._temporary_store(), start.file)
        except sqlite3.DatabaseError as error:
            raise FrontierError(error) from error
        self._shared = shared = SharedFrontier(frontier, self._globs)
        self._resources.callback(shared.close)
        with shared.frontier():
            if start.file:
                frontier.cut_back(start.file)
            else:
                frontier.begin(self.start, is_update=is_intact is not None)
            shared.bounds = Bounds(folder) if (folder := frontier.get("folder")) else None
            self._records = frontier.count_records()
        visitor = Visitor(shared, self._fetcher, self._politeness, options, is_intact)
        settler = Settler(shared, frontier, job, self._depth)
        under_way: deque[VisitedLead] = deque()
        items = self._visits(visitor, settler, start.file, under_way, is_intact is not None)
        converted = (
            perform_here(items, job, start) if jobs == 1 else perform(items, job, jobs, start)
        )
        with closing(converted), ExitStack() as ending:
            ending.callback(shared.stop)
            for done in converted:
                yield self._settled(settler, under_way.popleft(), done)

    def _temporary_store(self) -> Path:
        with writing_to(TEMPORARY):
            folder = tempfile.TemporaryDirectory(prefix="page2md-", dir=self._limits.spill_dir)
        return Path(self._resources.enter_context(folder), "frontier")

    def _settled(self, settler: Settler, visited: VisitedLead, done: Done) -> Done:
        with self._shared.frontier() as frontier:
            done = settler.settle(visited, done)
            self._records += len(done.report.outcomes)
            self.expected = frontier.count_leads()
            self._shared.settle_oldest()
            if self._shared.bounds is None and done.report.outcomes:
                return replace(done, position=Position())  # the start failed, so nothing has begun
            frontier.commit()
        return done

    def _visits(
        self,
        visitor: Visitor,
        settler: Settler,
        position: int,
        under_way: deque[VisitedLead],
        is_update: bool,
    ) -> Iterator[Iterator[Entry]]:
        shared, are_sitemaps_due = self._shared, self._depth is None
        while True:
            lead = self._next_lead(position)
            if (
                are_sitemaps_due
                and shared.bounds
                and (not lead or self._is_sitemaps_turn(position))
            ):
                self._read_sitemaps(visitor)
                with shared.frontier():
                    settler.follow_listed(position)
                are_sitemaps_due = False
            elif lead:
                if is_update:  # which needs their dates
                    self._read_sitemaps(visitor)
                if reason := self._reason_to_stop(visitor, lead):
                    break
                with ExitStack() as files:
                    under_way.append(visited := visitor.visit(lead, files))
                    with shared.frontier():
                        shared.unsettled.append(set(map(key_of, visited.hops)))
                    yield iter([visited.entry])
                position += 1
            else:
                reason = self._reason_to_doubt()
                break
        shared.notes += [reason] if reason else []
        with shared.frontier() as frontier:
            frontier.set("is_cut", bool(reason))

    def _is_sitemaps_turn(self, position: int) -> bool:
        """Their pages come right after the first page's links, so no trap can crowd them out.

        If those links alone reach the limit, the sitemaps wait until the links run out.
        """
        with self._shared.frontier() as frontier:
            return position == frontier.get("first_page") and (
                frontier.count_leads() <= self._max_pages
            )

    def _reason_to_stop(self, visitor: Visitor, lead: Lead) -> str | None:
        if self._records >= self._max_pages and not self._shared.is_taken(lead.url):
            return f"stopped at {self._max_pages:,} pages; raise `max_pages` for the rest"
        if outage := visitor.outage():
            return f"stopped before the end, as the site no longer serves its pages: {outage}"
        return None

    def _reason_to_doubt(self) -> str | None:
        """A login or maintenance page in the start's place must not empty the folder."""
        with self._shared.frontier() as frontier:
            lost = frontier.count_lost_pages()
        if self._shared.bounds and lost > _MOST_LOST * max(self._records, 1):
            return f"kept {lost:,} pages that the site no longer leads to; --force drops them"
        return None

    def _next_lead(self, position: int) -> Lead | None:
        """It waits for results while they may bring a lead, or may reach the limit."""
        with self._shared.frontier() as frontier:
            while True:
                lead, unsettled = frontier.lead(position + 1), len(self._shared.unsettled)
                if not unsettled or (lead and self._records + unsettled < self._max_pages):
                    return lead
                self._shared.wait()

    def _read_sitemaps(self, visitor: Visitor) -> None:
        with self._shared.frontier() as frontier:
            if not self._shared.bounds or frontier.get("has_read_sitemaps"):
                return
        visitor.sitemaps.read_site(self._shared.bounds.folder)
        with self._shared.frontier() as frontier:
            frontier.set("has_read_sitemaps", True)

    @property
    def notes(self) -> list[str]:
        return self._shared.notes

    @property
    def folder(self) -> str:
        return self._shared.bounds.folder if self._shared.bounds else folder_of(self.start)

    @property
    def is_complete(self) -> bool:
        """Whether a page that the crawl did not come to is no longer part of the site."""
        with self._shared.frontier() as frontier:
            return bool(self._shared.bounds) and not any(map(frontier.get, ("is_cut", "has_gaps")))

    def is_gone(self, url: str) -> bool:
        with self._shared.frontier() as frontier:
            return frontier.is_gone(url)

    def page_for(self, url: str) -> str | None:
        """The URL of the page that a link leads to, if the crawl has it."""
        if not (bounds := self._shared.bounds) or not (address := bounds.address_within(url)):
            return None
        with self._shared.frontier() as frontier:
            # An update that did not come to a page keeps it, and so the links to it.
            return frontier.page_named(address) or (
                None if self.is_complete else frontier.page_named(address, is_earlier=True)
            )

    @contextmanager
    def open_image(self, url: str) -> Iterator[tuple[str, Iterable[bytes]]]:
        """Its media type and its bytes."""
        with ExitStack() as files:
            opened = partial(
                open_image, self._fetcher.client, url, self._politeness.visit, self._limits
            )
            yield self._politeness.with_retries(lambda: files.enter_context(opened()))

    def finish(self) -> None:
        """Note that the output now holds what the frontier says."""
        if self._shared.bounds:
            with self._shared.frontier() as frontier:
                frontier.set("is_complete", self.is_complete)
                frontier.set("is_finished", True)
                frontier.commit()


def _start_of(url: str, settings: FetchSettings) -> tuple[str, FetchSettings]:
    """The start's password becomes a header, which serves the whole crawl and is never stored."""
    if not isinstance(url, str):
        raise OptionError(f"the URL must be a str, not {type(url).__name__}")
    try:
        start = parse_url(url)
    except FetchError as error:
        raise OptionError(f"cannot crawl {without_password(url)}: {error}") from error
    login = take_login(start)
    if not (address := address_of(start.href)):
        raise OptionError("cannot crawl from a URL that is so long")
    origin = settings.header_origin or start.origin
    if login and parse_url(origin).origin != start.origin:
        raise OptionError("a password in the URL cannot go with another `header_origin`")
    headers = {**(login.headers if login else {}), **(settings.headers or {})}
    return address, replace(settings, headers=headers, header_origin=origin)
