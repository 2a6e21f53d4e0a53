"""Web pages to clean Markdown: streaming, DOM-free, in flat memory.

`convert` gives a whole `Page`; `stream` and `Converter` give its Markdown in pieces.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from page2md.errors import (
    Error,
    FetchError,
    FetchProtectionError,
    InputError,
    LimitError,
    OptionError,
    PageWarning,
)
from page2md.findings import Facts
from page2md.options import Limits
from page2md.page import Page, PageInfo

__version__ = "0.2.0"
__all__ = [
    "COMPILED",
    "AsyncConverter",
    "AsyncStream",
    "Cleaning",
    "Converter",
    "Error",
    "Facts",
    "FetchError",
    "FetchProtectionError",
    "InputError",
    "LimitError",
    "Limits",
    "OptionError",
    "Page",
    "PageInfo",
    "PageWarning",
    "Section",
    "Sections",
    "Stream",
    "aconvert",
    "astream",
    "clean",
    "convert",
    "convert_many",
    "crawl",
    "fetch",
    "inspect",
    "sections",
    "stream",
    "stream_url",
]

# Each name is loaded on first use, so that a program pays only for what it calls.
_HOMES = {
    "api.aio": ("AsyncConverter", "AsyncStream", "aconvert", "astream"),
    "api.convert": ("Converter", "Stream", "convert", "stream"),
    "batch.crawling.site": ("crawl",),
    "batch.many": ("convert_many",),
    "api.conversion": ("COMPILED",),
    "api.clean": ("Cleaning", "clean"),
    "api.inspect": ("inspect",),
    "net.pages": ("fetch", "stream_url"),
    "api.sections": ("Section", "Sections", "sections"),
}
_SUBMODULES = ("css", "facts", "guard")

if TYPE_CHECKING:
    from page2md.api.aio import AsyncConverter, AsyncStream, aconvert, astream
    from page2md.api.clean import Cleaning, clean
    from page2md.api.conversion import COMPILED
    from page2md.api.convert import Converter, Stream, convert, stream
    from page2md.api.inspect import inspect
    from page2md.api.sections import Section, Sections, sections
    from page2md.batch.crawling.site import crawl
    from page2md.batch.many import convert_many
    from page2md.net.pages import fetch, stream_url
else:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return import_module(f"page2md.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = value = getattr(import_module(f"page2md.{home}"), name)
                return value
        raise AttributeError(f"module 'page2md' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
