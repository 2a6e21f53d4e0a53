"""Shows help() and `inspect.signature` the keywords that type checkers read in a TypedDict."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from page2md.options import Options

Function = TypeVar("Function", bound=Callable[..., Any])


def takes_keywords(*settings: type) -> Callable[[Function], Function]:
    """Spell out a function's `**keywords` as the fields of these dataclasses."""
    keywords = [keyword for each in settings for keyword in _keywords_of(each)]

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        others = [keyword for keyword in keywords if keyword.name not in signature.parameters]
        vars(function)["__signature__"] = signature.replace(parameters=own + others)
        return function

    return decorate


def _keywords_of(settings: type) -> list[inspect.Parameter]:
    defaults = settings()
    return [
        parameter.replace(kind=parameter.KEYWORD_ONLY, default=getattr(defaults, name))
        for name, parameter in inspect.signature(settings).parameters.items()
    ]


takes_options = takes_keywords(Options)
