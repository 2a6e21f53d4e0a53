"""`crawl`: a site as an iterator of records."""

import warnings
from collections.abc import Generator, Iterable
from typing import Unpack

from page2md.api.checking import check_options
from page2md.api.keywords import takes_keywords
from page2md.api.records import Record, error_record
from page2md.batch.crawling.crawler import MAX_PAGES, Crawler
from page2md.batch.job import Job
from page2md.batch.many import check_jobs, records_of, why_no_page
from page2md.batch.plan import Position
from page2md.batch.sources.globs import Globs
from page2md.batch.time_limit import PAGE_TIMEOUT
from page2md.net.settings import FetchOptions, FetchSettings
from page2md.options import Options
from page2md.page import Provenance


@takes_keywords(Options, FetchSettings)
def crawl(
    url: str,
    jobs: int = 1,
    *,
    match: str | Iterable[str] | None = None,
    skip: str | Iterable[str] | None = None,
    depth: int | None = None,
    max_pages: int = MAX_PAGES,
    page_timeout: float = PAGE_TIMEOUT,
    **options: Unpack[FetchOptions],
) -> Generator[Record, None, None]:
    """Convert the pages under a URL's folder, each once, and give a dict for each.

    `url` is a page, a sitemap or a feed. The records are those of `convert_many`. The globs in
    `match` and `skip` narrow the crawl, and `depth` is how many links it may follow in a row.
    A UserWarning says so if it stops at `max_pages`, or cannot read a sitemap.
    """
    check_jobs(jobs)
    keywords = dict(options)
    settings = FetchSettings.take_from(keywords)
    job = Job(Options.from_keywords(keywords), page_timeout=page_timeout)
    check_options(job.options)
    return _records(Crawler(url, settings, Globs.of(match, skip), depth, max_pages), job, jobs)


def _records(crawler: Crawler, job: Job, jobs: int) -> Generator[Record, None, None]:
    with crawler:
        tally = yield from records_of(crawler.results(job, jobs, Position(), None, None))
    if not tally.pages:
        start = Provenance(crawler.start, url=crawler.start)
        yield error_record(start, why_no_page(tally), job.options)
    for note in crawler.notes:
        warnings.warn(note, stacklevel=2)
