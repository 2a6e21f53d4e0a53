"""What can go wrong: errors, which end a page, and warnings, which travel with it.

A message names a setting by its keyword, in backticks: "raise `max_spill`", or with a value,
"pass `render="auto"`". The command prints it through `with_flags`.
"""

import re
from dataclasses import dataclass

_SETTING = re.compile(r"""`([a-z][a-z_]+)(?:=(?:True|\[?"([^"`]*)"\]?))?`""")
_IRREGULAR_FLAGS = {"allow_hosts": "allow-host", "headers": "header"}


class Error(Exception):
    """The base of every error that page2md raises. Bad HTML is never one."""


class OptionError(Error, ValueError):
    """An option is unknown, has a value that is not allowed, or needs a missing extra."""


class InputError(Error):
    """The input cannot be read, or is not a web page."""


class LimitError(Error):
    """A page needs more disk or memory than its limits allow."""


class FetchError(Error):
    """A URL did not give a page."""


class FetchProtectionError(FetchError):
    """A request or its answer was refused to protect the caller."""


def with_flags(message: str) -> str:
    """The message for a user of the command: `render="auto"` becomes --render auto."""

    def flag(setting: re.Match[str]) -> str:
        name = _IRREGULAR_FLAGS.get(setting[1], setting[1].replace("_", "-"))
        return f"--{name}" if setting[2] is None else f"--{name} {setting[2]}"

    return _SETTING.sub(flag, message)


def missing_extra(extra: str, feature: str) -> OptionError:
    return OptionError(
        f"{feature} needs the {extra} extra: in a clone of page2md, run pip install '.[{extra}]'"
    )


@dataclass(frozen=True, slots=True)
class PageWarning:
    """Something that a page survived. `code` is stable; `message` is for people."""

    code: str
    message: str


class WarningLog:
    """A page's warnings, one for each code, so that no input can make the list grow."""

    def __init__(self) -> None:
        self._by_code: dict[str, PageWarning] = {}

    def add(self, code: str, message: str) -> None:
        if code not in self._by_code:
            self._by_code[code] = PageWarning(code, message)

    def collected(self) -> list[PageWarning]:
        """Sorted by code: the order in which stages run depends on where chunks are cut."""
        return [self._by_code[code] for code in sorted(self._by_code)]
