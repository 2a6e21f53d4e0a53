"""Chooses pages by their URL or path: `match` and `skip`, for batches and crawls."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import translate
from functools import lru_cache
from itertools import product
from urllib.parse import unquote

from page2md.errors import OptionError

_URL = re.compile(r"([a-zA-Z][\w+.-]*://[^/?#]*)([^?#]*)(\?[^#]*)?")
_MAX_DOUBLE_STARS = 4


@dataclass(frozen=True, slots=True)
class Globs:
    """A page is taken if a glob in `match` fits it, or there is none, and none in `skip` does.

    `*` also spans folders. A glob that begins with a scheme or `/` fits from the start of the URL
    or of its path; any other from any `/` on. One that fits a folder fits all that is in it. So
    `api`, `api/*` and `/docs/**/*.html` all fit `https://example.com/docs/api/a.html?x=1`.
    """

    match: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()

    @classmethod
    def of(cls, match: str | Iterable[str] | None, skip: str | Iterable[str] | None) -> "Globs":
        return cls(_checked("match", match), _checked("skip", skip))

    def __bool__(self) -> bool:
        return bool(self.match or self.skip)

    def allows(self, *names: str) -> bool:
        """`names` are those of one page: its URL, its relative path, or both."""
        return (not self.match or _fits(self.match, names)) and not self.skips(*names)

    def skips(self, *names: str) -> bool:
        return bool(self.skip) and _fits(self.skip, names)


def _checked(keyword: str, given: object) -> tuple[str, ...]:
    if given is None:
        return ()
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    globs = tuple(given) if is_many and isinstance(given, Iterable) else (given,)
    if not all(isinstance(glob, str) and glob for glob in globs):
        raise OptionError(f"`{keyword}` must be a glob such as 'docs/*', or a list of them")
    return tuple(map(str, globs))


def _fits(globs: tuple[str, ...], names: Iterable[str]) -> bool:
    pattern = _pattern_of(globs)
    return any(pattern.match(each) for name in names for each in _spellings(name))


def _spellings(name: str) -> list[str]:
    """A URL counts with and without its host, and with and without its query."""
    if not (url := _URL.match(name)):
        return ["/" + name.lstrip("/")]
    origin, path, query = url[1].lower(), unquote(url[2]) or "/", unquote(url[3] or "")
    return [start + path + end for start in ("", origin) for end in ("", query)]


@lru_cache(8)
def _pattern_of(globs: tuple[str, ...]) -> re.Pattern[str]:
    forms = []
    for glob in map(unquote, globs):
        glob = glob.removeprefix(".") if glob.startswith("./") else glob
        first, *rest = (glob if glob[0] == "/" or _URL.match(glob) else "*/" + glob).split(
            "/**/", _MAX_DOUBLE_STARS
        )
        for joints in product(("/", "/*/"), repeat=len(rest)):  # `/**/` may be no folder at all
            form = first + "".join(map(str.__add__, joints, rest))
            forms += [form, form.removesuffix("/") + "/*"]
    return re.compile("|".join(map(translate, forms)))
