"""Groups of flags: each is a function, which several commands can share."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


def flag_groups(
    **groups: Callable[..., object],
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Give a command the flags of each group, and pass it what the group makes of them.

    With `@flag_groups(options=conversion_flags)`, the command takes a parameter `options`.
    A group's docstring is the heading of its flags in `--help`.
    """

    def decorate(command: Callable[..., Result]) -> Callable[..., Result]:
        flags = {name: inspect.signature(group).parameters for name, group in groups.items()}

        def run(**values: Any) -> Result:
            made = {
                name: group(**{flag: values.pop(flag) for flag in flags[name]})
                for name, group in groups.items()
            }
            return command(**values, **made)

        parameters = [
            parameter.replace(kind=parameter.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for parameter in (flags[name].values() if name in flags else [own])
        ]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        vars(run)["headings"] = {
            flag: heading
            for name, group in groups.items()
            for flag in flags[name]
            if (heading := headings_of(group).get(flag, group.__doc__))
        }
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        run.__doc__ = command.__doc__
        return run

    return decorate


def headings_of(command: Callable[..., object]) -> dict[str, str]:
    """The heading of each parameter that came from a group which has one."""
    return getattr(command, "headings", {})
