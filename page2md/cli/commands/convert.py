"""`page2md [INPUT]...`, the default command."""

import os
from dataclasses import dataclass, replace
from typing import Annotated

import typer

import page2md
from page2md.api.checking import check_options
from page2md.api.conversion import COMPILED
from page2md.api.formats import ExplainFormat, Format
from page2md.cli import completion, report
from page2md.cli.flags.conversion import OutputFile, conversion_flags
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.formats import format_flags
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import default_input, open_input, shown_name
from page2md.cli.output import Output, OutputError, refuse_overwriting
from page2md.errors import OptionError
from page2md.net.settings import FetchSettings, is_url
from page2md.options import Options
from page2md.page import PageInfo, Provenance

EXAMPLES = """
page2md page.html --base-url https://example.com/page
page2md https://example.com/page --front-matter -o page.md
cat page.html | page2md --content all
page2md a.html b.html --format sections --max-chars 2000
"""


def _print_completion(shell: str | None) -> None:
    if shell:
        raise typer.Exit(completion.complete(f"source_{shell}"))


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"page2md {page2md.__version__} ({'compiled' if COMPILED else 'interpreted'})")
        raise typer.Exit


@flag_groups(form=format_flags, options=conversion_flags, settings=fetch_settings)
def command(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...", help="Files or URLs, gzipped or not; - or none is stdin."
        ),
    ] = None,
    output_file: OutputFile = None,
    *,
    form: Format,
    explain: Annotated[
        bool, typer.Option("--explain", help="Print every block, its score, and if it was kept.")
    ] = False,
    want: Annotated[
        list[str] | None,
        typer.Option(metavar="FACTS", help="Add facts to each JSON record, as inspect gives them."),
    ] = None,
    options: Options,
    settings: FetchSettings,
    is_quiet: Annotated[bool, typer.Option("-q", "--quiet", help="Print no warnings.")] = False,
    shell: Annotated[
        completion.Shell | None,
        typer.Option(
            "--completion",
            callback=_print_completion,
            is_eager=True,
            help="Print the script that completes page2md's commands and flags in a shell.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option(
            "-V",
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version and exit.",
        ),
    ] = False,
) -> int:
    """Convert web pages to Markdown."""
    if explain and form.is_json_lines:
        raise OptionError(f"--explain cannot be used with --format {form.name}")
    if want:
        if not form.holds_facts:
            raise OptionError("--want needs --format json")
        from page2md.cli.flags.facts import fact_flags  # few conversions want facts

        options = replace(options, want=fact_flags(want))
    check_options(options)
    names = inputs or [default_input()]
    if len(names) > 1 and not form.is_json_lines:
        options = replace(options, front_matter=True)
    if output_file and (output_file.endswith(("/", os.sep)) or os.path.isdir(output_file)):
        raise OptionError(
            f"-o takes a file here, and {output_file} is a folder; for a file of Markdown"
            f" for each page, use page2md batch INPUT... -o {output_file}"
        )
    refuse_overwriting(output_file, names)
    with Output(output_file) as output:
        run = _Run(ExplainFormat() if explain else form, options, settings, output, is_quiet)
        statuses = {run.convert(name) for name in names}
    return report.FAILED if report.FAILED in statuses else max(statuses)


@dataclass
class _Run:
    form: Format
    options: Options
    settings: FetchSettings
    output: Output
    is_quiet: bool
    _separator: bytes = b""  # goes before the next page's first piece

    def convert(self, name: str) -> int:
        shown = shown_name(name)
        size = self.output.size
        self._separator = b"\n" if size and not self.form.is_json_lines else b""
        try:
            info = self._write_page(name)
        except (OptionError, OutputError, BrokenPipeError):
            raise
        except Exception as error:
            cause = report.cause_of(error)
            report.error(cause, shown)
            self.output.take_back(size)
            url = self.options.base_url or (shown if is_url(name) else None)
            provenance = Provenance(shown, None if is_url(name) else name, url)
            self.output.write(self.form.failure(provenance, cause, self.options))
            return report.FAILED
        if not self.is_quiet:
            report.warnings(info.warnings, shown)
            if info.empty and all(warning.code != "script-shell" for warning in info.warnings):
                report.warning("no content found", shown)
        return report.NO_CONTENT if info.empty else report.DONE

    def _write_page(self, name: str) -> PageInfo:
        with open_input(name, self.settings, self.options) as document:
            return self.form.write(self._write, document, self.options)

    def _write(self, data: bytes) -> None:
        self.output.write(self._separator + data)
        self._separator = b""
