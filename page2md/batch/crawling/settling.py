"""What a visit's result means for the crawl: a record or a copy, and which leads it adds.

Results are settled in the order of their leads, and by nothing but the results before them. So a
run that is stopped and resumed decides everything as an unbroken one does.
"""

from dataclasses import replace
from functools import reduce

from page2md.batch.crawling.bounds import (
    Bounds,
    address_of,
    common_folder,
    folder_of,
    key_of,
    names_no_page,
    origin_of,
    stem_of,
)
from page2md.batch.crawling.copies import adds_nothing, sample_of
from page2md.batch.crawling.frontier import Frontier, KnownPage, LeadEnd
from page2md.batch.crawling.shared import SharedFrontier
from page2md.batch.crawling.visiting import COPY, OUTSIDE, VisitedLead
from page2md.batch.engine import Done
from page2md.batch.job import Job, Outcome, Tally
from page2md.batch.sources.entries import LEFT_OUT, Skipped
from page2md.batch.workers.messages import Payload, TaskReport
from page2md.findings import PageLeads
from page2md.net.http.client import MAX_REDIRECTS
from page2md.page import PageInfo, Provenance

# A page that moves on after a longer wait is meant to be read, unless it is as short as a notice.
_NOTICE_SECONDS = 30
_NOTICE_CHARS = 500

Verdict = Skipped | TaskReport | None
"""What stands for the visit in the output. With None, it is what the worker made."""


class Settler:
    def __init__(
        self, shared: SharedFrontier, frontier: Frontier, job: Job, depth: int | None
    ) -> None:
        self._shared = shared
        self._frontier = frontier
        self._job = job
        self._max_depth = depth

    def settle(self, visited: VisitedLead, done: Done) -> Done:
        verdict = self._judge(visited, done)
        if isinstance(verdict, Skipped):
            tally = Tally()
            tally.count_skip(verdict)
            verdict = TaskReport(tally)
        if verdict:
            done = replace(done, report=verdict, output=Payload(self._job.options.limits, 0))
        result: LeadEnd = "gone" if visited.kind == "gone" else "passed"
        self._frontier.close_lead(visited.lead, "record" if done.report.outcomes else result)
        return replace(done, progress=visited.lead.number)

    def _judge(self, visited: VisitedLead, done: Done) -> Verdict:
        if visited.kind == "sitemap":
            self._set_bounds(self._bounds_of_listed(visited.url), visited)
            self._frontier.set("has_read_sitemaps", True)
            self.follow_listed(visited.lead.number)
            return TaskReport()
        if visited.kind == "unchanged":
            earlier = self._frontier.earlier_page(visited.url)
            assert earlier
            earlier.fetched_at = visited.fetched_at
            earlier.validators = dict(visited.validators) or earlier.validators
            kept = Outcome(Provenance(earlier.url, url=earlier.url), "unchanged")
            verdict = self._judge_page(visited, earlier, is_markdown=False)
            return verdict or TaskReport(Tally(unchanged=1), [(kept, 0)])
        if not done.report.outcomes:
            self._name_hops(visited, visited.url)
            return None
        [(outcome, _)] = done.report.outcomes
        if outcome.info is None:
            return self._judge_failure(visited)
        leads = _take_leads(outcome.info)
        if target := _refresh_target(visited.url, leads, outcome.info):
            return self._move_on(visited, target)
        canonical = address_of(leads.canonical) if leads.canonical else None
        page = KnownPage(
            url=visited.url,
            title=outcome.info.title or "",
            canonical=canonical if canonical and key_of(canonical) != key_of(visited.url) else None,
            digest=visited.digest,
            sample=b"" if outcome.info.empty else sample_of(done.output.chunks(), self._job),
            fetched_at=visited.fetched_at,
            validators=dict(visited.validators),
            links=[*leads.links, *visited.links, *filter(None, [leads.refresh])],
        )
        return self._judge_page(visited, page, outcome.info.via == "markdown")

    def _judge_page(self, visited: VisitedLead, page: KnownPage, is_markdown: bool) -> Verdict:
        frontier, lead = self._frontier, visited.lead
        bounds = self._shared.bounds or self._set_bounds(
            Bounds.of_page(frontier.get("start"), page.url, page.links), visited
        )
        page.links = list(filter(None, map(bounds.address_within, page.links)))
        if original := self._original_of(page, is_markdown):
            self._name_hops(visited, original)
            # A copy can link to more than its original, but copies of copies can be endless.
            if lead.detours < MAX_REDIRECTS:
                self._follow(page.links, visited, MAX_REDIRECTS)
            return COPY
        if not lead.is_repeat and (canonical := self._unseen_canonical(page, bounds)):
            # The page is to be recorded under its canonical address, if it is the same there.
            frontier.add_leads([canonical], lead.depth, lead.detours, lead.number)
            frontier.add_leads([lead.url], lead.depth, lead.detours, lead.number, is_repeat=True)
            return TaskReport()
        self._follow(page.links, visited, 0)
        self._name_hops(visited, page.url)
        if not self._shared.globs.allows(page.url):
            frontier.add_name(page.url, "", lead.number)
            return LEFT_OUT
        frontier.add_page(page, lead.number)
        return None

    def _original_of(self, page: KnownPage, is_markdown: bool) -> str | None:
        frontier = self._frontier
        if twin := frontier.twin_of(page) or self._other_form_of(page, is_markdown):
            return twin
        rivals = frontier.rivals_of(page, page.canonical and frontier.page_named(page.canonical))
        return next((url for url, sample in rivals if adds_nothing(page.sample, sample)), None)

    def _other_form_of(self, page: KnownPage, is_markdown: bool) -> str | None:
        """Many sites offer guide.md beside guide.html, and either may be found first."""
        if not page.title or "?" in page.url:
            return None
        if is_markdown:
            return self._frontier.namesake_of(page, "")
        return None if page.url.endswith(".md") else self._frontier.namesake_of(page, ".md")

    def _unseen_canonical(self, page: KnownPage, bounds: Bounds) -> str | None:
        canonical = page.canonical and bounds.address_within(page.canonical)
        if not canonical or self._frontier.has_name(canonical):
            return None
        is_as_good = "?" not in page.url and stem_of(canonical) == stem_of(page.url)
        return canonical if not is_as_good and self._shared.globs.allows(canonical) else None

    def _judge_failure(self, visited: VisitedLead) -> Verdict:
        """In an update the page's file is kept, so its links of last time still count."""
        frontier, url = self._frontier, visited.lead.url
        if self._shared.bounds is None:
            return None
        earlier_url = frontier.page_named(url, is_earlier=True)
        if earlier_url and earlier_url != url and not visited.lead.detours:
            return self._move_on(replace(visited, hops=[url]), earlier_url)
        if earlier := frontier.earlier_page(url):
            self._follow(earlier.links, visited, 0)
            # The sitemap's date may now be that of a version which we do not have.
            frontier.add_page(replace(earlier, fetched_at=0), visited.lead.number)
        elif not frontier.has_earlier_pages():
            frontier.set("has_gaps", True)
        return None

    def _move_on(self, visited: VisitedLead, url: str) -> Skipped:
        lead, bounds = visited.lead, self._shared.bounds
        if not (target := bounds.address_within(url) if bounds else address_of(url)):
            return OUTSIDE
        self._name_hops(visited, target)
        if bounds and self._shared.globs.skips(target):
            return LEFT_OUT
        # One step is allowed from any lead, and so from a copy's links too.
        if lead.detours <= MAX_REDIRECTS:
            self._frontier.add_leads([target], lead.depth, lead.detours + 1, lead.number)
        return COPY

    def _name_hops(self, visited: VisitedLead, target: str) -> None:
        for hop in visited.hops:
            if key_of(hop) != key_of(target):
                self._frontier.add_name(hop, target, visited.lead.number)

    def _follow(self, addresses: list[str], visited: VisitedLead, detours: int) -> None:
        lead = visited.lead
        if self._max_depth is None or lead.depth < self._max_depth:
            wanted = filter(self._is_wanted, addresses)
            self._frontier.add_leads(wanted, lead.depth + 1, detours, lead.number)

    def _is_wanted(self, address: str) -> bool:
        return not names_no_page(address) and self._shared.globs.allows(address)

    def follow_listed(self, position: int) -> None:
        bounds = self._shared.bounds
        assert bounds
        addresses = filter(None, map(bounds.address_within, self._frontier.listed()))
        self._frontier.add_leads(filter(self._is_wanted, addresses), 0, 0, position)

    def _bounds_of_listed(self, sitemap: str) -> Bounds:
        """A feed is often kept in a folder, or on a host, where none of its pages are."""
        own = Bounds(folder_of(sitemap))
        if any(map(own.address_within, self._frontier.listed())):
            return own
        site = Bounds(origin_of(sitemap) + "/")
        if not any(map(site.address_within, self._frontier.listed())):
            site = Bounds(origin_of(next(self._frontier.listed(), sitemap)) + "/")
        addresses = filter(None, map(site.address_within, self._frontier.listed()))
        return Bounds(reduce(common_folder, addresses, folder_of(next(addresses, sitemap))))

    def _set_bounds(self, bounds: Bounds, visited: VisitedLead) -> Bounds:
        self._frontier.set("first_page", visited.lead.number)
        self._frontier.set("folder", bounds.folder)
        self._shared.bounds = bounds
        return bounds


def _take_leads(info: PageInfo) -> PageLeads:
    leads = None
    if info.facts:
        leads, info.facts.leads = info.facts.leads, None
    return leads or PageLeads([])


def _refresh_target(url: str, leads: PageLeads, info: PageInfo) -> str | None:
    """Where the page sends its visitor at once, by `<meta http-equiv=refresh>`."""
    target = address_of(leads.refresh) if leads.refresh else None
    is_notice = leads.refresh_delay <= _NOTICE_SECONDS and info.char_count <= _NOTICE_CHARS
    return target if target != url and (leads.refresh_delay == 0 or is_notice) else None
