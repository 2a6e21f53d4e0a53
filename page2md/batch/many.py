"""`convert_many`: a batch as an iterator of records."""

import json
import os
from collections.abc import Generator, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain
from typing import Unpack

from page2md.api.checking import check_options
from page2md.api.inputs import InputTypeError
from page2md.api.keywords import takes_keywords
from page2md.api.records import Record, error_record
from page2md.batch.engine import Done, run
from page2md.batch.intake import intake
from page2md.batch.job import Job, Tally
from page2md.batch.sources.entries import MAX_BODY
from page2md.batch.sources.globs import Globs
from page2md.batch.sources.input_file import File
from page2md.batch.sources.listing import Listing
from page2md.batch.sources.opening import OpenFile
from page2md.batch.time_limit import PAGE_TIMEOUT
from page2md.errors import OptionError
from page2md.net.settings import FetchOptions, FetchSettings, is_url, without_password
from page2md.options import Options
from page2md.page import Provenance
from page2md.transfer.byte_stream import split

PathName = str | os.PathLike[str]


@takes_keywords(Options, FetchSettings)
def convert_many(
    path_or_paths: PathName | Iterable[PathName],
    jobs: int = 1,
    *,
    root_url: str | None = None,
    match: str | Iterable[str] | None = None,
    skip: str | Iterable[str] | None = None,
    page_timeout: float = PAGE_TIMEOUT,
    **options: Unpack[FetchOptions],
) -> Generator[Record, None, None]:
    """Convert the pages of archives, folders, files and URLs, and give a dict for each, in order.

    A page or file that fails gives a record whose `status` is "error". If no input holds a page,
    one such record says why.

    With more than one of `jobs`, worker processes convert; they end when the iterator is exhausted
    or closed. Under `root_url`, a file's base URL is that URL plus its relative path. `match` and
    `skip` are globs that choose pages by URL or path. A page may take `page_timeout` seconds of
    CPU time, and as many again for each full MB.
    """
    check_jobs(jobs)
    keywords = dict(options)
    settings = FetchSettings.take_from(keywords)
    job = Job(
        Options.from_keywords(keywords),
        max_bytes=options.get("max_bytes", MAX_BODY),
        globs=Globs.of(match, skip),
        page_timeout=page_timeout,
    )
    check_options(job.options)
    is_one = isinstance(path_or_paths, str | bytes) or not isinstance(path_or_paths, Iterable)
    paths = [path_or_paths] if is_one else path_or_paths
    assert isinstance(paths, Iterable)
    listing = Listing(map(_name_of, paths), root_url, limits=job.options.limits)
    return _convert(listing, job, settings, jobs)


def _name_of(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(f"a path must be a str or a Path, not {type(path).__name__}")
    return os.fsdecode(path)


def _convert(
    listing: Listing, job: Job, settings: FetchSettings, jobs: int
) -> Generator[Record, None, None]:
    names = iter(listing.names)
    if (first := next(names, None)) is None:
        return
    listing = replace(listing, names=chain([first], names))
    if jobs > 1:
        tally = yield from records_of(run(listing, job, settings, jobs))
    else:
        tally = Tally()
        with ExitStack() as resources:
            for item in intake(listing, job, settings, resources):
                entries = chain.from_iterable(OpenFile(item)) if isinstance(item, File) else item
                yield from job.records(entries, tally)
    if not tally.pages:
        name = without_password(first) if is_url(first) else first
        yield error_record(Provenance(name, name), why_no_page(tally), job.options)


def check_jobs(jobs: object) -> None:
    if type(jobs) is not int or jobs < 1:
        raise OptionError(f"`jobs` must be a whole number, 1 or more, not {jobs!r}")


def records_of(results: Generator[Done, None, None]) -> Generator[Record, None, Tally]:
    """It closes `results`, and returns their sum."""
    tally = Tally()
    with closing(results):
        for done in results:
            tally += done.report.tally
            yield from map(json.loads, split(done.output.chunks(), b"\n"))
    return tally


def why_no_page(tally: Tally) -> str:
    reason = f"skipped {counted(tally.skips)}" if tally.skips else "the input holds none"
    return f"found no page: {reason}"


def counted(counts: Mapping[str, int]) -> str:
    """As in "not HTML (12), status 404 (1)"."""
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(f"{name} ({count:,})" for name, count in ordered)
