"""The entry point: picks the command, and turns whatever ends it into an exit status."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import NoReturn

COMMANDS = {
    "batch": "Convert archives, folders and lists of pages, on all cores.",
    "inspect": "Print a page's links, metadata and other facts as JSON.",
    "clean": "Copy HTML without its scripts, styles or other parts.",
    "styles": "Print the colours, fonts and other values of style sheets.",
    "mcp": "Serve page2md to an MCP client.",
}
_INTERRUPTED = 130


def main() -> NoReturn:
    # Loading makes no garbage, and looking for some, then and at exit, is a sixth of a short run.
    gc.disable()
    try:
        _load(_name_of(sys.argv[1:]))
        gc.freeze()
        gc.enable()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:  # the reader has all that it wants
        status = 0
    _flush_or_drop_output()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command, which ends by returning its status (None for 0) or by raising an error."""
    # Imported here, so that Ctrl-C during start-up is as quiet as it is later.
    import typer

    from page2md.cli import report
    from page2md.errors import OptionError

    name = _name_of(arguments)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        epilog=None if name else _command_list(),
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )(_load(name).command)
    command = typer.main.get_command(app)
    program = f"page2md {name}" if name else "page2md"
    try:
        with command.make_context(program, arguments[1:] if name else arguments) as context:
            return int(command.invoke(context) or report.DONE)
    except typer.Exit as ending:
        return ending.exit_code
    except typer.TyperException as error:
        report.error(f"{error.format_message().rstrip('.')}; see {program} --help")
        return report.WRONG_USAGE
    except BrokenPipeError:
        raise
    except Exception as error:
        report.error(error)
        return report.WRONG_USAGE if isinstance(error, OptionError) else report.FAILED


def _name_of(arguments: list[str]) -> str | None:
    return arguments[0] if arguments and arguments[0] in COMMANDS else None


def _load(name: str | None) -> ModuleType:
    return import_module(f"page2md.cli.commands.{name or 'convert'}")


def _command_list() -> str:
    lines = [f"page2md {name:<8} {summary}" for name, summary in COMMANDS.items()]
    return "\b\nOther commands, each with its own --help:\n" + "\n".join(lines)


def _flush_or_drop_output() -> None:
    """Python would flush a broken stream once more as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
