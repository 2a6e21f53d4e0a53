"""The URLs among a batch's inputs, fetched in their turn."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from page2md.batch.sources.entries import Entry, Fault, StoredPage
from page2md.batch.sources.input_file import File
from page2md.errors import Error, FetchError, OptionError
from page2md.net.settings import FetchSettings
from page2md.options import Options
from page2md.page import Provenance

if TYPE_CHECKING:
    from page2md.net.prefetch import Fetched

_MOST_BEFORE_A_URL = 1000  # inputs, which wait in memory


def with_header_origin(
    inputs: Iterable[File | str], settings: FetchSettings
) -> tuple[Iterable[File | str], FetchSettings]:
    """A list may mix sites, so headers go only to the origin of its first URL."""
    if not settings.headers or settings.header_origin:
        return inputs, settings
    from page2md.guard import parse_url

    remaining, passed = iter(inputs), []
    for item in islice(remaining, _MOST_BEFORE_A_URL):
        passed.append(item)
        if isinstance(item, str):
            with suppress(FetchError):  # its record reports it
                origin = parse_url(item).origin
                return chain(passed, remaining), replace(settings, header_origin=origin)
    if len(passed) == _MOST_BEFORE_A_URL:
        raise OptionError("`headers` needs `header_origin`, as no URL is among the first inputs")
    return passed, settings


def with_urls_fetched(
    items: Iterable[File | str], options: Options, settings: FetchSettings, resources: ExitStack
) -> Iterator[File | Iterator[Entry]]:
    """Each URL becomes its one entry. The network's modules are loaded only if there is a URL."""
    remaining = iter(items)
    for first in remaining:
        if isinstance(first, File):
            yield first
            continue
        from page2md.net.prefetch import Fetched, Prefetcher

        prefetcher = resources.enter_context(Prefetcher(options, settings))
        for item in prefetcher.fetch(chain([first], remaining)):
            assert isinstance(item, File | Fetched)
            yield item if isinstance(item, File) else _entry(item, options)


def _entry(fetched: "Fetched", options: Options) -> Iterator[Entry]:
    url = fetched.url
    try:
        with fetched.open() as page:
            page.provenance.url = options.base_url or page.provenance.url
            yield StoredPage(page.provenance, page.chunks)
    except Error as error:
        yield Fault(Provenance(url, None, url), str(error))
