"""The entry point: picks the command, and turns whatever ends it into an exit status."""

import gc
import os
import signal
import sys
from types import FrameType
from typing import NoReturn

_KILLED_BY_SIGNAL = 128  # a shell adds the signal's number to this


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which then cleans up as Ctrl-C does."""


def main() -> NoReturn:
    gc.disable()  # until the command has loaded: importing makes no garbage
    signal.signal(signal.SIGTERM, _terminate)
    try:
        status = run(sys.argv[1:])
    except _Terminated:
        status = _KILLED_BY_SIGNAL + signal.SIGTERM
    except KeyboardInterrupt:
        status = _KILLED_BY_SIGNAL + signal.SIGINT
    except BrokenPipeError:  # the reader has all that it wants
        status = 0
    _flush_or_drop_output()
    gc.freeze()  # or Python looks for garbage as it exits, which is a tenth of a short run
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command, which ends by returning its status (None for 0) or by raising an error."""
    # Imported here, so that Ctrl-C during start-up is as quiet as it is later.
    import typer

    from page2md.cli import completion, report
    from page2md.cli.table import COMMANDS, command_named
    from page2md.errors import OptionError

    if instruction := os.environ.get(completion.VARIABLE):
        return completion.complete(instruction)
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    program = f"page2md {name}" if name else "page2md"
    try:
        command = command_named(name)
        gc.enable()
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


def _terminate(number: int, frame: FrameType | None) -> NoReturn:
    raise _Terminated


def _flush_or_drop_output() -> None:
    """Python would flush a broken stream once more as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
