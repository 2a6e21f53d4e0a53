"""The flags that `batch` and `crawl` share: where the pages go, and how the run goes."""

from dataclasses import dataclass
from typing import Annotated

import typer

from page2md.api.formats import FormatName
from page2md.api.section_size import SectionSize
from page2md.batch.output.writing import Mode
from page2md.batch.sources.globs import Globs
from page2md.batch.time_limit import PAGE_TIMEOUT
from page2md.cli.flags.formats import section_flags
from page2md.cli.flags.groups import flag_groups
from page2md.errors import OptionError


@dataclass(frozen=True, slots=True)
class OutputFlags:
    name: str
    format_name: FormatName | None
    has_llms_txt: bool
    stats_file: str | None
    mode: Mode


@dataclass(frozen=True, slots=True)
class BatchFlags:
    output: OutputFlags
    sections: SectionSize | None
    globs: Globs
    jobs: int | None
    page_timeout: float
    is_quiet: bool


def _output_flags(
    out: Annotated[
        str,
        typer.Option(
            "-o", "--output", metavar="OUT", help="x.jsonl, x.jsonl.gz, x.jsonl.zst, folder/ or -."
        ),
    ],
    format_name: Annotated[
        FormatName | None,
        typer.Option("--format", help="A JSON line for each page, or for each section."),
    ] = None,
    llms_txt: Annotated[
        bool, typer.Option("--llms-txt", help="Add llms.txt and llms-full.txt to a folder.")
    ] = False,
    stats: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the summary there, as JSON.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from where an earlier run stopped, if any did.")
    ] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Bring a folder up to date, and list what changed.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace what an earlier run wrote.")
    ] = False,
) -> OutputFlags:
    """Output"""
    if force and (resume or update):
        raise OptionError(f"use --{'resume' if resume else 'update'} or --force, not both")
    return OutputFlags(out, format_name, llms_txt, stats, Mode(resume, force, update))


def _glob_flags(
    match: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Only the pages whose URL or path fits. Repeatable."),
    ] = None,
    skip: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="No page whose URL or path fits. Repeatable."),
    ] = None,
) -> Globs:
    """Which pages"""
    return Globs.of(match, skip)


@flag_groups(output=_output_flags, sections=section_flags, globs=_glob_flags)
def batch_flags(
    output: OutputFlags,
    sections: SectionSize | None,
    globs: Globs,
    jobs: Annotated[
        int | None,
        typer.Option(
            "-j",
            "--jobs",
            min=1,
            metavar="N",
            help="Worker processes.  [default: the usable cores; 1 in a crawl]",
        ),
    ] = None,
    page_timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="CPU time for a page, and again for each MB of it."),
    ] = PAGE_TIMEOUT,
    is_quiet: Annotated[bool, typer.Option("-q", "--quiet", help="Print only errors.")] = False,
) -> BatchFlags:
    """Running"""
    return BatchFlags(output, sections, globs, jobs, page_timeout, is_quiet)
