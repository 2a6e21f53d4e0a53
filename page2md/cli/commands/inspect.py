"""`page2md inspect`."""

from dataclasses import replace
from typing import Annotated

import typer

from page2md.api.checking import check_options
from page2md.api.inspect import read_facts
from page2md.cli import report
from page2md.cli.flags.conversion import OutputFile
from page2md.cli.flags.facts import fact_flags
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import default_input, shown_name
from page2md.cli.one_page import InputName, page_flags, read_input, write_json
from page2md.cli.output import Output
from page2md.facts.settings import with_default
from page2md.net.settings import FetchSettings
from page2md.options import Options, ParserName, Want


@flag_groups(want=fact_flags, options=page_flags, settings=fetch_settings)
def command(
    name: InputName = None,
    output_file: OutputFile = None,
    *,
    want: list[Want],
    options: Options,
    parser: Annotated[
        ParserName, typer.Option(help="html5 builds a tree, and needs the html5 extra.")
    ] = "stream",
    settings: FetchSettings,
) -> int:
    """Print a page's links, metadata and other facts as JSON; all of them, unless told which."""
    options = replace(options, parser=parser, want=with_default(want))
    check_options(options)
    name = name or default_input()
    with Output(output_file) as output, read_input(name, settings, options) as document:
        facts = read_facts(document, options)
        write_json(facts.to_dict(), output)
    report.warnings(facts.warnings, shown_name(name))
    return report.DONE
