"""The settings of a fetch. Every command imports this, so it loads nothing of the network."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from page2md import __version__
from page2md.errors import OptionError
from page2md.options import ConvertOptions

Render = Literal["never", "auto", "always"]
FolderPath = str | os.PathLike[str]

MAX_TIMEOUT = 86_400  # a day: sockets and locks overflow on numbers without bound

# Any scheme, so that ftp:// gets the guard's refusal rather than "no such file".
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://")
_AUTHORITY = re.compile(r"([^:/]*:[/\\\s]*)(?:[^/\\?#]*@)?([^/\\?#]*)")
_HOST = r"(?:\[[0-9a-fA-F:.]+\]|[^\s:/\\?#@\[\]]+)(?::[0-9]{0,5})?"
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~\x80-\xff]*")
_OWN_HEADERS = ("host", "connection", "content-length", "transfer-encoding", "range", "upgrade")


class FetchOptions(ConvertOptions, total=False):
    """The keyword arguments of `fetch` and `stream_url`; `FetchSettings` has the defaults."""

    timeout: float
    user_agent: str
    max_bytes: int
    allow_hosts: Sequence[str]
    cache: FolderPath | None
    render: Render
    min_words: int
    screenshots: FolderPath | None
    headers: Mapping[str, str] | None
    header_origin: str | None
    proxy: str | None


@dataclass(frozen=True, slots=True)
class FetchSettings:
    timeout: float = 15.0
    user_agent: str = f"page2md/{__version__.rpartition('.')[0]}"
    max_bytes: int = 100_000_000
    allow_hosts: Sequence[str] = ()
    cache: FolderPath | None = None
    render: Render = "never"
    min_words: int = 200
    screenshots: FolderPath | None = None
    # These may hold secrets: they are never shown or stored, in a message or a state.
    headers: Mapping[str, str] | None = field(default=None, repr=False)
    header_origin: str | None = field(default=None, repr=False)
    proxy: str | None = field(default=None, repr=False)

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
        _check_headers({} if self.headers is None else self.headers)
        if not _is_address(self.header_origin, "http", "https"):
            raise OptionError("`header_origin` must be a URL, such as https://example.com")
        if not _is_address(self.proxy, "http", "socks5", "socks5h"):
            raise OptionError("`proxy` must be http://HOST:PORT or socks5://HOST:PORT")

    def _invalid(self, name: str, allowed: str) -> OptionError:
        return OptionError(f"`{name}` must be {allowed}, not {getattr(self, name)!r}")


def _check_headers(headers: object) -> None:
    if not isinstance(headers, Mapping):
        raise OptionError("`headers` must map the names of headers to their values")
    for name, value in headers.items():
        if not (isinstance(name, str) and _HEADER_NAME.fullmatch(name)):
            raise OptionError("`headers` has a name that no header can have")
        if name.lower() in _OWN_HEADERS:
            raise OptionError(f"`headers` cannot set {name}")
        if not (isinstance(value, str) and _HEADER_VALUE.fullmatch(value)):
            raise OptionError(f"`headers` must give {name} one line of Latin-1 text")


def _is_address(url: object, *schemes: str) -> bool:
    if not isinstance(url, str):
        return url is None
    from ada_url import URL  # 2 MiB, which a run on files does without

    try:
        parsed = URL(url)
    except ValueError:
        return False
    return parsed.protocol[:-1] in schemes and bool(parsed.hostname)


def is_url(name: str) -> bool:
    return _URL.match(name) is not None


def without_password(url: str) -> str:
    """`url` as it may be shown or stored: with no user name or password."""
    if "@" not in url or not (authority := _AUTHORITY.match(url)):
        return url
    is_valid = re.fullmatch(_HOST, authority[2])
    # In http://ann:a/b@example.com/ the password holds a "/", and leaves no valid host before it.
    return authority[1] + url[authority.start(2) if is_valid else url.rindex("@") + 1 :]
