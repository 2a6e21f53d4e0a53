"""The settings of a fetch. Every command imports this, so it loads nothing of the network."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from page2md import __version__
from page2md.errors import OptionError
from page2md.options import ConvertOptions

Render = Literal["never", "auto", "always"]
Folder = str | os.PathLike[str]

MAX_TIMEOUT = 86_400  # a day: sockets and locks overflow on numbers without bound

# Any scheme, so that ftp:// gets the guard's refusal rather than "no such file".
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://")
_CREDENTIALS = re.compile(rf"\A({_URL.pattern})[^/\\?#]*@")


class FetchOptions(ConvertOptions, total=False):
    """The keyword arguments of `fetch` and `stream_url`; `FetchSettings` has the defaults."""

    timeout: float
    user_agent: str
    max_bytes: int
    allow_hosts: Sequence[str]
    cache: Folder | None
    render: Render
    min_words: int
    screenshots: Folder | None


@dataclass(frozen=True, slots=True)
class FetchSettings:
    timeout: float = 15.0
    user_agent: str = f"page2md/{__version__.rpartition('.')[0]}"
    max_bytes: int = 100_000_000
    allow_hosts: Sequence[str] = ()
    cache: Folder | None = None
    render: Render = "never"
    min_words: int = 200
    screenshots: Folder | None = None

    @classmethod
    def take_from(cls, keywords: dict[str, Any]) -> "FetchSettings":
        """Remove the fetch settings from `keywords`, leaving the options of the conversion."""
        names = [setting.name for setting in fields(cls)]
        return cls(**{name: keywords.pop(name) for name in names if name in keywords})

    def __post_init__(self) -> None:
        if type(self.timeout) not in (int, float) or not 0 < self.timeout <= MAX_TIMEOUT:
            raise self._invalid("timeout", f"a number of seconds over 0, up to {MAX_TIMEOUT}")
        agent = self.user_agent
        if not (isinstance(agent, str) and agent.strip() and re.fullmatch("[ -~]+", agent)):
            raise self._invalid("user_agent", "one line of ASCII text")
        for name in ("max_bytes", "min_words"):
            if type(count := getattr(self, name)) is not int or count < 0:
                raise self._invalid(name, "a whole number, 0 or more")
        for name in ("cache", "screenshots"):
            if not isinstance(getattr(self, name), str | os.PathLike | None):
                raise self._invalid(name, "the path of a folder")
        if self.render not in get_args(Render):
            raise self._invalid("render", f"one of {', '.join(get_args(Render))}")
        if self.allow_hosts != ():
            from page2md.guard import Guard

            Guard(self.allow_hosts)  # a bad entry is reported now, not once for each URL

    def _invalid(self, name: str, allowed: str) -> OptionError:
        return OptionError(f"`{name}` must be {allowed}, not {getattr(self, name)!r}")


def is_url(name: str) -> bool:
    return _URL.match(name) is not None


def without_password(url: str) -> str:
    """`url` as it may be shown or stored: with no user name or password."""
    return _CREDENTIALS.sub(r"\1", url)
