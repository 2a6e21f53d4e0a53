"""Shell completion, by typer's scripts. They run the command again with VARIABLE set."""

from typing import Literal

from typer import completion
from typer.core import TyperGroup

from page2md.cli.table import COMMANDS, command_named

Shell = Literal["bash", "zsh", "fish", "powershell"]

VARIABLE = "_PAGE2MD_COMPLETE"


def complete(instruction: str) -> int:
    """Print a shell's script, for "source_bash", or its suggestions, for "complete_bash"."""
    completion.get_completion_inspect_parameters()  # which registers the shells
    flags = [each for each in command_named(None).params if each.param_type_name == "option"]
    commands = {name: command_named(name) for name in COMMANDS}
    group = TyperGroup(name="page2md", commands=commands, params=flags)
    return completion.shell_complete(group, {}, "page2md", VARIABLE, instruction)
