"""Makes listed inputs ready to be read: pages are fetched, and archives on servers streamed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import islice
from urllib.parse import unquote

from page2md.batch.job import Job
from page2md.batch.sources.entries import LEFT_OUT, Entry
from page2md.batch.sources.input_file import File
from page2md.batch.sources.kinds import kind_by_name, suffix_of
from page2md.batch.url_inputs import with_header_origin, with_urls_fetched
from page2md.net.settings import FetchSettings, without_password

_LAST_SEGMENT = re.compile(r"[^/]*//[^/?#]*[^?#]*/([^/?#]*)")
_REFUSED_SUFFIXES = ("wet", "wat", "arc")  # opening these gives the error that says what they are


def intake(
    inputs: Iterable[File | str],
    job: Job,
    settings: FetchSettings,
    resources: ExitStack,
    start: int = 0,
) -> Iterator[File | Iterator[Entry]]:
    """From the input with the index `start`. Those before it still decide where headers go."""
    inputs, settings = with_header_origin(inputs, settings)
    items = (
        _of_file(item, job) if isinstance(item, File) else _of_url(item, job, settings)
        for item in islice(inputs, start, None)
    )
    return with_urls_fetched(items, job.options, settings, resources)


def _of_file(file: File, job: Job) -> File:
    """`skip` also leaves out a whole archive. `match` waits for the pages in it."""
    return replace(file, skipped=LEFT_OUT) if job.globs.skips(file.output_path) else file


def _of_url(url: str, job: Job, settings: FetchSettings) -> File | str:
    shown = without_password(url)
    name = unquote(segment[1]) if (segment := _LAST_SEGMENT.match(shown)) else ""
    is_archive = kind_by_name(name) or suffix_of(name) in _REFUSED_SUFFIXES
    if job.globs.skips(shown) or not (is_archive or job.globs.allows(shown)):
        return File(shown, name, skipped=LEFT_OUT)
    if not is_archive:
        return url
    from page2md.net.remote import open_remote  # the network's modules are large

    download = partial(open_remote, url, settings)
    return File(shown, name, is_pipe=True, download=download, limits=job.options.limits)
