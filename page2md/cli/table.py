"""The commands: their names, and how each becomes a parser with a grouped `--help`."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand

from page2md.cli.flags.groups import headings_of

COMMANDS = {
    "batch": "Convert archives, folders and lists of pages, on all cores.",
    "crawl": "Convert the pages under a URL's folder, each once.",
    "inspect": "Print a page's links, metadata and other facts as JSON.",
    "clean": "Copy HTML without its scripts, styles or other parts.",
    "styles": "Print the colours, fonts and other values of style sheets.",
    "mcp": "Serve page2md to an MCP client.",
}


def command_named(name: str | None) -> Any:
    """The module `commands/NAME.py` has a function `command`, and may have `EXAMPLES`.

    None names the default command, which converts pages.
    """
    module = import_module(f"page2md.cli.commands.{name or 'convert'}")
    headings = headings_of(module.command)
    examples = getattr(module, "EXAMPLES", "").strip().splitlines()

    class GroupedCommand(TyperCommand):
        def format_options(self, ctx: Any, formatter: Any) -> None:
            groups: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
            for parameter in self.get_params(ctx):
                is_flag = parameter.param_type_name == "option"
                heading = headings.get(parameter.name or "", "Options") if is_flag else "Arguments"
                if row := parameter.get_help_record(ctx):
                    groups.setdefault(heading, []).append(row)
            if examples:
                with formatter.section("Examples"):
                    formatter.write("".join(f"  {line}\n" for line in examples))
            if name is None:
                groups["Other commands, each with its own --help"] = [*COMMANDS.items()]
            for heading, rows in groups.items():
                if rows:
                    with formatter.section(heading):
                        formatter.write_dl(rows)

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        name,
        cls=GroupedCommand,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )(module.command)
    return typer.main.get_command(app)
