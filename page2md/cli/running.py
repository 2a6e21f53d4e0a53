"""What `batch` and `crawl` share: from a source of pages to an output and an exit status."""

import os
import re
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from page2md.api.checking import check_options
from page2md.api.conversion import COMPILED
from page2md.batch.engine import Done
from page2md.batch.job import Job
from page2md.batch.many import why_no_page
from page2md.batch.output.addressing import Addressing, CrawledSite, Site
from page2md.batch.output.base import BatchOutput, StoredOutput
from page2md.batch.output.folder import MarkdownFolder, TreeSettings, is_folder_name
from page2md.batch.output.lines import lines_named
from page2md.batch.output.state import State
from page2md.batch.output.writing import BatchWriter, earlier_state
from page2md.batch.plan import Position
from page2md.cli import report
from page2md.cli.flags.batch import BatchFlags
from page2md.cli.flags.formats import format_named
from page2md.cli.output import Output
from page2md.cli.progress import BatchProgress
from page2md.errors import OptionError, PageWarning
from page2md.net.settings import FetchSettings
from page2md.options import Options, Want

# A full disk may call for other limits or another cache, and secrets are never stored.
_FREE_TO_CHANGE = ("limits", "cache", "page_timeout", "headers", "proxy")
# These are compared in other ways, or follow from the rest.
_DERIVED = ("options", "form", "compression", "itemizes", "maps_urls")


class PageSource(Protocol):
    @property
    def identity(self) -> str:
        """The same for two runs on the same inputs."""

    @property
    def expected(self) -> int | None:
        """What a `Done.progress` will be at the end, as far as that is known."""

    def results(
        self,
        job: Job,
        jobs: int,
        start: Position,
        store: Path | None,
        is_intact: Callable[[str], bool] | None,
    ) -> Generator[Done, None, None]:
        """It may keep records in `store`. In an update, `is_intact` tells which URLs we have."""

    def finish(self) -> None:
        """Called once the output is final."""


class CrawlSource(PageSource, Site, Protocol):
    pass


def write_crawl(
    crawler: CrawlSource,
    flags: BatchFlags,
    options: Options,
    want: list[Want],
    settings: FetchSettings,
    saves_images: bool,
) -> int:
    if saves_images and not is_folder_name(flags.output.name):
        raise OptionError("--save-images needs a folder as the output")
    addressing = CrawledSite(crawler, saves_images)
    run = BatchRun(flags, addressing, replace(options, want=want or None), settings.max_bytes)
    # A site is asked for one page at a time, which seldom keeps a second process busy.
    return run.perform(crawler, flags.jobs or 1, changed_settings(settings))


def changed_settings(*groups: Any) -> dict[str, str]:
    """Those that are not at their defaults, so that a new setting changes no stored state."""
    return {
        field.name: repr(value)
        for group in groups
        for field in fields(group)
        if field.name not in _FREE_TO_CHANGE + _DERIVED
        and (value := getattr(group, field.name)) != field.default
    }


def _check_stats_file(name: str, output: BatchOutput) -> None:
    """A summary replaces only an earlier one, so that it can never cost an input or a result."""
    path, results = Path(os.path.realpath(name)), Path(os.path.realpath(output.name))
    if path == results or (isinstance(output, StoredOutput) and str(path) in output.own_paths):
        raise OptionError(f"{name} cannot hold both the results and the summary")
    if path.is_dir() or not (path.parent.is_dir() or results.is_relative_to(path.parent)):
        raise OptionError(f"--stats needs a file in a folder that exists, not {name}")
    if name != "-" and path.is_file():
        with path.open("rb") as file:
            if not re.match(rb'\{\s*"converted"|\Z', file.read(64)):
                raise OptionError(f"{name} exists and is no summary: give --stats another name")


class BatchRun:
    """Making one checks the flags, and writes nothing."""

    def __init__(
        self, flags: BatchFlags, addressing: Addressing, options: Options, max_bytes: int
    ) -> None:
        self._flags = flags
        self._progress = BatchProgress(flags.is_quiet)
        self.output = self._output_for(addressing, options)
        name = flags.output.format_name or self.output.default_format
        if not (form := self.output.format_for(format_named(name, flags.sections))):
            needed = "a folder" if self.output.default_format == "json" else "JSON Lines"
            raise OptionError(f"--format {name} needs {needed} as the output")
        if options.want and not form.holds_facts:
            raise OptionError("facts need JSON Lines of pages: not a folder, and not sections")
        compression = self.output.compression
        self._job = Job(options, form, max_bytes, compression, flags.globs, flags.page_timeout)
        check_options(options)
        if flags.output.stats_file:
            _check_stats_file(flags.output.stats_file, self.output)
        self.earlier = earlier_state(self.output, flags.output.mode)

    def perform(self, source: PageSource, jobs: int, settings: dict[str, str]) -> int:
        """`settings` are the source's own that a resumed run must share."""
        job, output, progress = self._job, self.output, self._progress
        chosen = changed_settings(job.options, job.form, job) | settings
        if job.form.is_json_lines:
            chosen["format"] = repr(job.form.name)
        fresh = State(source.identity, chosen)
        store = output.crawl_path if isinstance(output, StoredOutput) else None
        with BatchWriter(output, fresh, self.earlier, self._flags.output.mode) as writer:
            if not COMPILED:
                progress.warn("this install is interpreted, which is 60 times slower than compiled")
            is_intact = None
            if isinstance(output, MarkdownFolder) and writer.is_update:
                is_intact = partial(output.is_current, chosen)
            results = source.results(job, jobs, writer.start, store, is_intact)
            earlier_pages = writer.tally.pages
            with progress.shown(writer.tally), closing(results):
                for done in results:
                    writer.add(done)
                    progress.show(writer.tally, done.progress, source.expected)
                    progress.report_failures(outcome for outcome, _ in done.report.outcomes)
                writer.finish()
                if writer.has_begun:
                    source.finish()
                self._report_end(writer, earlier_pages)
        if stats_file := self._flags.output.stats_file:
            with Output(stats_file) as stats:
                stats.write(progress.stats())
        return self._status(writer)

    def _output_for(self, addressing: Addressing, options: Options) -> BatchOutput:
        flags = self._flags.output
        if is_folder_name(flags.name):
            tree = TreeSettings(addressing, flags.has_llms_txt, options.limits, self._warn_of_file)
            return MarkdownFolder(flags.name, tree)
        if flags.has_llms_txt or flags.mode.updates:
            flag = "--llms-txt" if flags.has_llms_txt else "--update"
            raise OptionError(f"{flag} needs a folder as the output, such as -o out/")
        return lines_named(flags.name)

    def _warn_of_file(self, name: str, warning: PageWarning) -> None:
        self._progress.warn_of_file(os.path.join(self.output.name, name), warning)

    def _report_end(self, writer: BatchWriter, earlier_pages: int) -> None:
        output, progress = self.output, self._progress
        had_finished = writer.is_resumed and self.earlier and self.earlier.is_finished
        if had_finished and writer.tally.pages == earlier_pages:
            progress.say("the run had already finished")
        if not isinstance(output, MarkdownFolder) or not writer.has_begun:
            return
        if writer.is_resumed and output.restored:
            progress.say(f"missing or damaged files written again: {output.restored:,}")
        if writer.is_update:
            changes = ((os.path.join(output.name, name), how) for name, how in output.changes())
            progress.report_changes(changes)

    def _status(self, writer: BatchWriter) -> int:
        tally = writer.tally
        if not tally.pages:
            report.error(why_no_page(tally))
        if not writer.has_begun:
            report.error(f"no page converted, so {self.output.name} is left as it was")
        return report.FAILED if tally.failed or not tally.pages else report.DONE
