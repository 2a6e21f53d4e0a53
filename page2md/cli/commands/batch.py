"""`page2md batch`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Annotated, Any

import typer

from page2md.api.checking import check_options
from page2md.api.formats import FormatName, SectionsFormat
from page2md.batch.engine import run
from page2md.batch.job import Job
from page2md.batch.output.state import Inventory, State, weight_of
from page2md.batch.output.targets import Folder, Lines, StoredLines, output_named
from page2md.batch.output.writing import Mode, Writer
from page2md.batch.plan import Position
from page2md.batch.sources.entries import MAX_BODY
from page2md.batch.sources.listing import Listing
from page2md.batch.sources.name_list import NameList
from page2md.batch.workers.pool import usable_cores
from page2md.cli import report
from page2md.cli.flags.conversion import conversion_flags
from page2md.cli.flags.facts import fact_flags
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.formats import format_named, section_flags
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import default_input
from page2md.cli.progress import Progress
from page2md.errors import OptionError
from page2md.net.settings import FetchSettings
from page2md.options import Options, Want
from page2md.page import STDIN

# A full disk may call for other limits or another cache. The rest is compared in other ways.
_NOT_COMPARED = ("limits", "cache", "options", "form", "compression", "names", "ignored")


def _mode_flags(
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from where an earlier run stopped, if any did.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing output.")] = False,
) -> Mode:
    if resume and force:
        raise OptionError("use --resume or --force, not both")
    return "resume" if resume else "force" if force else "new"


@dataclass(frozen=True)
class _Names:
    given: Sequence[str]
    listed: NameList | None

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
) -> _Names:
    if files_from is None:
        if is_nul_ended:
            raise OptionError("-0 needs --files-from")
        return _Names(inputs or [default_input()], None)
    if files_from == STDIN and STDIN in (inputs or ()):
        raise OptionError("stdin cannot be both an input and the list")
    return _Names(inputs or (), NameList(files_from, is_nul_ended))


@flag_groups(
    names=_name_flags,
    mode=_mode_flags,
    sections=section_flags,
    options=conversion_flags,
    want=fact_flags,
    settings=fetch_settings,
)
def command(
    context: typer.Context,
    names: _Names,
    out: Annotated[
        str,
        typer.Option(
            "-o", "--output", metavar="OUT", help="x.jsonl, x.jsonl.gz, x.jsonl.zst, folder/ or -."
        ),
    ],
    *,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Worker processes.  [default: the usable cores]"),
    ] = None,
    mode: Mode,
    root_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A file's base URL is this plus its relative path."),
    ] = None,
    format_name: Annotated[
        FormatName | None,
        typer.Option("--format", help="A JSON line for each page, or for each section."),
    ] = None,
    sections: SectionsFormat | None,
    options: Options,
    want: list[Want],
    settings: FetchSettings,
) -> int:
    """Convert archives, folders and lists of pages, on all cores."""
    output = output_named(out)
    form = format_named(_format_for(output, format_name), sections)
    if want and not form.holds_facts:
        raise OptionError("facts need JSON Lines of pages: not a folder, and not --format sections")
    source = context.get_parameter_source("max_bytes")
    max_bytes = settings.max_bytes if source and source.name != "DEFAULT" else MAX_BODY
    job = Job(replace(options, want=want or None), form, max_bytes, output.compression)
    check_options(job.options)
    with ExitStack() as resources:
        if names.listed:
            resources.enter_context(closing(names.listed))
        listing = _listing(names, root_url, output)
        return _convert(listing, job, settings, jobs or usable_cores(), output, mode)


def _format_for(output: Lines, name: FormatName | None) -> FormatName:
    is_folder = isinstance(output, Folder)
    if name and (name == "markdown") != is_folder:
        needed = "JSON Lines" if is_folder else "a folder"
        raise OptionError(f"--format {name} needs {needed} as the output")
    return name or ("markdown" if is_folder else "json")


def _listing(names: _Names, root_url: str | None, output: Lines) -> Listing:
    if not isinstance(output, StoredLines):
        return Listing(names, root_url)
    if os.path.exists(output.name):
        for name in filter(os.path.exists, names):
            if os.path.samefile(name, output.name):
                raise OptionError(f"{name} cannot be both an input and the output")
    return Listing(names, root_url, output.own_paths)


def _convert(
    listing: Listing, job: Job, settings: FetchSettings, jobs: int, output: Lines, mode: Mode
) -> int:
    inventory = Inventory.of(listing)
    chosen = _chosen(job.options, settings, job.form, job, listing)
    if job.form.name != "markdown":
        chosen["format"] = repr(job.form.name)
    with Writer(output, State(inventory.digest, chosen), mode) as writer:
        start = writer.state.position
        before = sum(map(weight_of, islice(listing, start.file)))
        with (
            Progress(inventory.size, writer.state.tally) as progress,
            closing(run(listing, job, settings, jobs, start)) as results,
        ):
            for done in results:
                writer.add(done)
                progress.show(writer.state.tally, before + done.progress)
                progress.report_failures(outcome for outcome, _ in done.report.outcomes)
            # A pipe is read again by the next run, to see that it is the same.
            end = writer.state.position if inventory.size is None else Position(inventory.count)
            writer.finish(end)
    return report.FAILED if writer.state.tally.failed else report.DONE


def _chosen(*groups: Any) -> dict[str, str]:
    """The settings that are not at their defaults, so that a new one changes no stored state."""
    return {
        field.name: repr(value)
        for group in groups
        for field in fields(group)
        if field.name not in _NOT_COMPARED
        and (value := getattr(group, field.name)) != field.default
    }
