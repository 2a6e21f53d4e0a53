"""`crawl`: a site as an iterator of records."""

import json
import warnings
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Unpack

from page2md.api.checking import check_options
from page2md.api.keywords import takes_keywords
from page2md.api.records import Record
from page2md.batch.crawling.crawler import MAX_PAGES, Crawler
from page2md.batch.job import Job
from page2md.batch.plan import Position
from page2md.batch.sources.globs import Globs
from page2md.batch.time_limit import PAGE_TIMEOUT
from page2md.errors import OptionError
from page2md.net.settings import FetchOptions, FetchSettings
from page2md.options import Options
from page2md.transfer.byte_stream import split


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
    if type(jobs) is not int or jobs < 1:
        raise OptionError(f"`jobs` must be a whole number, 1 or more, not {jobs!r}")
    keywords = dict(options)
    settings = FetchSettings.take_from(keywords)
    job = Job(Options.from_keywords(keywords), page_timeout=page_timeout)
    check_options(job.options)
    return _records(Crawler(url, settings, Globs.of(match, skip), depth, max_pages), job, jobs)


def _records(crawler: Crawler, job: Job, jobs: int) -> Generator[Record, None, None]:
    with crawler, closing(crawler.results(job, jobs, Position(), None, None)) as results:
        for done in results:
            yield from map(json.loads, split(done.output.chunks(), b"\n"))
    for note in crawler.notes:
        warnings.warn(note, stacklevel=2)
