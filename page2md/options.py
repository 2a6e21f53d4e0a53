"""The options of a conversion: their names, defaults and allowed values."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, TypedDict, get_args

from page2md.errors import OptionError

Content = Literal["main", "landmark", "all"]
ParserName = Literal["stream", "html5"]


class Setting:
    """A kind of fact to collect, with its arguments. `page2md.facts` has a subclass for each."""

    name: ClassVar[str]
    """What stands for it in `want`, where it needs no arguments."""


Want = str | Setting


@dataclass(frozen=True, slots=True)
class Limits:
    """Where a page waits when an answer comes late, such as a table's width.

    Up to `spool_memory` bytes wait in memory, and up to `max_spill` more in an anonymous
    temporary file in `spill_dir` (by default the system's temporary folder).
    """

    spool_memory: int = 4 << 20
    max_spill: int = 4 << 30
    spill_dir: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        for name in ("spool_memory", "max_spill"):
            size = getattr(self, name)
            if type(size) is not int or size < 0:
                raise OptionError(f"`{name}` must be a number of bytes, 0 or more, not {size!r}")
        if not isinstance(self.spill_dir, str | os.PathLike | None):
            raise OptionError(f"`spill_dir` must be a path, not {self.spill_dir!r}")


_DEFAULT_LIMITS = Limits()


class ConvertOptions(TypedDict, total=False):
    """The keyword arguments of every function that converts; `Options` has their defaults."""

    base_url: str | None
    content: Content
    select: str | None
    exclude: str | None
    include_hidden: bool
    images: bool
    table_images: bool
    links: bool
    citations: bool
    comments: bool
    compact: bool
    front_matter: bool
    encoding: str | None
    parser: ParserName
    limits: Limits
    want: Sequence[Want] | None


class UnknownOptionError(OptionError, TypeError):
    """Also what Python raises for a keyword that a function does not take."""


@dataclass(frozen=True, slots=True)
class Options:
    base_url: str | None = None
    content: Content = "main"
    select: str | None = None
    exclude: str | None = None
    include_hidden: bool = False
    images: bool = True
    table_images: bool = False
    links: bool = True
    citations: bool = True
    comments: bool = False
    compact: bool = False
    front_matter: bool = False
    encoding: str | None = None
    parser: ParserName = "stream"
    limits: Limits = _DEFAULT_LIMITS
    want: Sequence[Want] | None = None

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> "Options":
        for name in keywords:
            if name not in _NAMES:
                raise UnknownOptionError(f"unknown option {name!r}; use {', '.join(_NAMES)}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
            if (value := getattr(self, name)) not in allowed:
                raise OptionError(f"`{name}` must be one of {', '.join(allowed)}, not {value!r}")
        for name in ("base_url", "select", "exclude", "encoding"):
            if not ((value := getattr(self, name)) is None or isinstance(value, str)):
                raise OptionError(f"`{name}` must be a str or None, not {value!r}")
        for name in _SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise OptionError(f"`{name}` must be True or False, not {value!r}")
        if not isinstance(self.limits, Limits):
            raise OptionError(f"`limits` must be a page2md.Limits, not {self.limits!r}")


_NAMES = [option.name for option in fields(Options)]
_SWITCHES = [option.name for option in fields(Options) if option.type is bool]
_CHOICES = {"content": get_args(Content), "parser": get_args(ParserName)}
