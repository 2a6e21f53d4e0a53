"""The flags of every command that takes a URL."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from page2md.cli.flags.conversion import size_option
from page2md.errors import OptionError
from page2md.net import settings
from page2md.net.settings import FetchSettings

DEFAULTS = FetchSettings()


def _flag(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


Timeout = Annotated[float, _flag("--timeout", "SECONDS", "The time for a whole request.")]
UserAgent = Annotated[str, _flag("--user-agent", "TEXT", "The User-Agent header to send.")]
MaxBytes = Annotated[int, size_option("The largest page to fetch, after decompression.", "100MB")]
AllowHost = Annotated[
    list[str] | None,
    _flag("--allow-host", "HOST_OR_CIDR", "Open a host or range that is not public. Repeatable."),
]
Cache = Annotated[Path | None, _flag("--cache", "DIR", "Keep pages here, and revalidate them.")]
RenderFlag = Annotated[
    settings.Render,
    _flag("--render", "never|auto|always", "Run the page in Chromium; auto does if it must."),
]
MinWords = Annotated[int, _flag("--min-words", "N", "--render auto renders a page with fewer.")]
Screenshots = Annotated[
    Path | None, _flag("--screenshots", "DIR", "Save a picture of each page here.")
]
Header = Annotated[
    list[str] | None,
    _flag("--header", "'NAME: VALUE'", "Send this only to the first URL's origin. Repeatable."),
]
HeaderOrigin = Annotated[
    str | None, _flag("--header-origin", "URL", "Send --header to this origin, and to no other.")
]
ProxyUrl = Annotated[
    str | None, _flag("--proxy", "URL", "Connect through http://HOST:PORT or socks5://HOST:PORT.")
]


def fetch_settings(
    timeout: Timeout = DEFAULTS.timeout,
    user_agent: UserAgent = DEFAULTS.user_agent,
    max_bytes: MaxBytes = DEFAULTS.max_bytes,
    allow_host: AllowHost = None,
    cache: Cache = None,
    render: RenderFlag = DEFAULTS.render,
    min_words: MinWords = DEFAULTS.min_words,
    screenshots: Screenshots = None,
    header: Header = None,
    header_origin: HeaderOrigin = None,
    proxy: ProxyUrl = None,
) -> FetchSettings:
    """Fetching"""
    return FetchSettings(
        timeout=timeout,
        user_agent=user_agent,
        max_bytes=max_bytes,
        allow_hosts=tuple(allow_host or ()),
        cache=cache,
        render=render,
        min_words=min_words,
        screenshots=screenshots,
        headers=dict(map(_parse_header, header)) if header else None,
        header_origin=header_origin,
        proxy=proxy,
    )


def _parse_header(line: str) -> tuple[str, str]:
    """The value is sent as the bytes that were typed."""
    name, colon, value = os.fsencode(line).decode("latin-1").partition(":")
    if not colon:
        raise OptionError("--header must be a name, a colon and a value: 'Authorization: Bearer X'")
    return name.strip(), value.strip(" \t\r\n")
