"""`page2md batch`."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from page2md.batch.engine import Done, run
from page2md.batch.job import Job
from page2md.batch.output.addressing import LocalFiles
from page2md.batch.output.base import StoredOutput
from page2md.batch.output.folder import MarkdownFolder
from page2md.batch.output.inventory import Inventory, weight_of
from page2md.batch.plan import Position
from page2md.batch.sources.entries import MAX_BODY
from page2md.batch.sources.listing import Listing
from page2md.batch.sources.name_list import NameList
from page2md.batch.workers.messages import Payload, TaskReport
from page2md.batch.workers.pool import usable_cores
from page2md.cli.flags.batch import BatchFlags, batch_flags
from page2md.cli.flags.conversion import conversion_flags
from page2md.cli.flags.facts import fact_flags
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import default_input
from page2md.cli.output import refuse_overwriting
from page2md.cli.running import BatchRun, changed_settings
from page2md.errors import InputError, OptionError
from page2md.net.settings import FetchSettings, is_url, without_password
from page2md.options import Options, Want
from page2md.page import STDIN

EXAMPLES = """
page2md batch crawl.warc.gz -o pages.jsonl.zst --resume
page2md batch manual/ -o kb/ --llms-txt --update
page2md batch --files-from urls.txt -o sections.jsonl --format sections
"""


@dataclass(frozen=True)
class _Names:
    given: Sequence[str]
    root_url: str | None
    list_name: str | None = None
    is_nul_ended: bool = False
    listed: NameList | None = None

    def __iter__(self) -> Iterator[str]:
        yield from self.given
        yield from self.listed or ()


def _name_flags(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...",
            help="WARC, WACZ, tar, zip, JSON Lines, MHTML, pages, folders or URLs; - is stdin.",
        ),
    ] = None,
    files_from: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Also the paths and URLs in LIST, one a line."),
    ] = None,
    is_nul_ended: Annotated[
        bool, typer.Option("-0", help="The names in LIST end in NUL, as from find -print0.")
    ] = False,
    root_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A file's base URL is this plus its relative path."),
    ] = None,
) -> _Names:
    """Inputs"""
    if files_from is None:
        if is_nul_ended:
            raise OptionError("-0 needs --files-from")
        return _Names(inputs or [default_input()], root_url)
    if files_from == STDIN and STDIN in (inputs or ()):
        raise OptionError("stdin cannot be both an input and the list")
    return _Names(inputs or (), root_url, files_from, is_nul_ended)


@flag_groups(
    names=_name_flags,
    flags=batch_flags,
    options=conversion_flags,
    want=fact_flags,
    settings=fetch_settings,
)
def command(
    context: typer.Context,
    names: _Names,
    flags: BatchFlags,
    options: Options,
    want: list[Want],
    settings: FetchSettings,
) -> int:
    """Convert archives, folders and lists of pages, on all cores."""
    source = context.get_parameter_source("max_bytes")
    max_bytes = settings.max_bytes if source and source.name != "DEFAULT" else MAX_BODY
    with ExitStack() as resources:
        if names.list_name is not None:
            listed = NameList(names.list_name, names.is_nul_ended, options.limits)
            names = replace(names, listed=resources.enter_context(closing(listed)))
        addressing = resources.enter_context(closing(LocalFiles(names)))
        batch = BatchRun(flags, addressing, replace(options, want=want or None), max_bytes)
        _protect_inputs(names, flags, batch)
        output, stats_file = batch.output, flags.output.stats_file
        ignored = output.own_paths if isinstance(output, StoredOutput) else frozenset()
        listing = Listing(
            names,
            names.root_url,
            ignored | {os.path.realpath(stats_file)} if stats_file else ignored,
            options.limits,
            names_folders=isinstance(output, MarkdownFolder),
            is_version_1=batch.earlier is not None and batch.earlier.is_version_1,
        )
        compared = changed_settings(settings)
        if names.root_url is not None:
            compared["root_url"] = repr(without_password(names.root_url))
        pages = _ListedPages(listing, settings)
        return batch.perform(pages, flags.jobs or usable_cores(), compared)


def _protect_inputs(names: _Names, flags: BatchFlags, batch: BatchRun) -> None:
    """Before anything is replaced: each input is there, and none is among the results."""
    output = batch.output
    refuse_overwriting(output.name, [names.list_name] if names.list_name else ())
    refuse_overwriting(output.name, names)
    if not isinstance(output, StoredOutput) or not output.exists():
        return
    for name in names:
        if name == STDIN or is_url(name):
            continue
        if flags.output.mode.replaces and not os.path.exists(name):
            raise InputError(f"{name}: No such file or directory; {output.name} is left as it was")
        if output.could_replace(Path(os.path.realpath(name))):
            raise OptionError(f"{name} cannot be an input, as {output.name} could replace it")


class _ListedPages:
    def __init__(self, listing: Listing, settings: FetchSettings) -> None:
        self._listing = listing
        self._settings = settings
        self._inventory = Inventory.of(listing)
        self.identity = self._inventory.digest
        self.expected = self._inventory.size

    def results(
        self,
        job: Job,
        jobs: int,
        start: Position,
        store: Path | None,
        is_intact: Callable[[str], bool] | None,
    ) -> Generator[Done, None, None]:
        before = sum(map(weight_of, islice(self._listing, start.file)))
        with closing(run(self._listing, job, self._settings, jobs, start)) as results:
            for done in results:
                yield replace(done, progress=before + done.progress)
        # A pipe is read again by the next run, to see that it is the same.
        if self.expected is not None:
            end = Position(self._inventory.count)
            yield Done(TaskReport(), Payload(job.options.limits, 0), end, self.expected)

    def finish(self) -> None:
        pass
