"""`page2md clean`."""

from typing import Annotated

import typer

from page2md.api.clean import REMOVALS, Cleaning
from page2md.api.inputs import document_of
from page2md.cli import report
from page2md.cli.flags.conversion import OutputFile
from page2md.cli.flags.facts import LinkKindsFlag, NoDownloadsFlag, ScopeFlag, link_filter, listed
from page2md.cli.flags.fetching import fetch_settings
from page2md.cli.flags.groups import flag_groups
from page2md.cli.inputs import default_input, shown_name
from page2md.cli.one_page import InputName, page_flags, read_input
from page2md.cli.output import Output
from page2md.net.settings import FetchSettings
from page2md.options import Options


@flag_groups(options=page_flags, settings=fetch_settings)
def command(
    name: InputName = None,
    output_file: OutputFile = None,
    *,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="KINDS", help=f"With commas between: {', '.join(REMOVALS)}."),
    ] = None,
    scope: ScopeFlag = None,
    link_kinds: LinkKindsFlag = None,
    no_downloads: NoDownloadsFlag = False,
    options: Options,
    settings: FetchSettings,
) -> int:
    """Copy HTML, as UTF-8, without its scripts, styles or other parts. This is no sanitiser."""
    kinds = [kind.replace("-", "_") for kind in listed(remove)]
    links = link_filter(link_kinds, no_downloads)
    # Refuses bad options before anything is read.
    Cleaning(document_of(b""), kinds, links, scope, options)
    name = name or default_input()
    with Output(output_file) as output, read_input(name, settings, options) as document:
        cleaning = Cleaning(document, kinds, links, scope, options)
        for piece in cleaning:
            output.write(piece.encode())
    report.warnings(cleaning.warnings, shown_name(name))
    return report.DONE
