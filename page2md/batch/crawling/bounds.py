"""Which URLs belong to a crawl, and which of them name the same page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ada_url import normalize_url

from page2md.core.html.tracking import without_tracking

MAX_URL = 4096  # servers refuse longer ones, which come from links that grow at each step

_MOST_ABOVE = 16

_PARTS = re.compile(r"(https?://)(?:[^/]*@)?([^/]*)([^?#]*)(?:\?([^#]*))?")
_PLAIN_PATH = re.compile(r"(?!\.)(?:[\w.~-]|/(?!\.)){0,1000}+", re.ASCII)
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_NEEDS_ESCAPE = b"%/?#&=+;"
# Index.html and default.html are not among them: manuals have such pages beside their index.html.
_FOLDER_PAGE = re.compile(r"index\.(?:[sx]?html?|php|aspx?|jsp)|[Dd]efault\.aspx?")
_ENDING = re.compile(r"(?:/index|/default)?(?:\.html?)?(?:\.md)?/?\Z")
# Only names that no page has: node.js, stats.norm.pdf and File:Tide.png may well be pages.
_NO_PAGE = re.compile(
    r"[^.:]*\.(?:png|jpe?g|gif|webp|avif|ico|pdf|epub|mp[34]|webm|woff2?)"
    r"|.*\.(?:tgz|tar\.(?:gz|bz2|xz|zst)|(?:rst|md)\.txt)"
)


def address_of(url: str) -> str | None:
    """The URL as it is requested and recorded: with no fragment, password or tracking."""
    try:
        parts = _PARTS.match(normalize_url(url))
    except ValueError:
        return None
    if not parts or parts.end() > MAX_URL:
        return None
    scheme, host, path, query = parts.groups()
    if not query:
        return scheme + host + path
    return without_tracking(f"{scheme}{host}{path}?{query}".encode()).decode()


def key_of(address: str) -> str:
    """The same for all spellings of a page: /%7Ea/index.html?y=1&x=2 and /~a/?x=2&y=1."""
    path, mark, query = _unescaped(address).partition("?")
    if "&" in query:
        query = "&".join(sorted(query.split("&"), key=lambda pair: pair.partition("=")[0]))
    folder, slash, name = path.rpartition("/")
    return (folder + slash if _FOLDER_PAGE.fullmatch(name) else path) + mark + query


def stem_of(address: str) -> str:
    """The same for addresses that often, but not always, serve one page: /a, /A/ and /a.html?x."""
    return _ENDING.sub("", re.sub("//+", "/", key_of(address).partition("?")[0].lower()), 1)


def stems_above(stem: str) -> list[str]:
    """The stem itself, and those of its nearest folders: /a/b, /a and the top."""
    names = stem.split("/")
    return ["/".join(names[:count]) for count in range(len(names), 1, -1)[:_MOST_ABOVE]]


def _unescaped(address: str) -> str:
    return _ESCAPE.sub(_plain, address) if "%" in address else address


def _plain(escape: re.Match[str]) -> str:
    code = int(escape[0][1:], 16)
    return chr(code) if 32 < code < 127 and code not in _NEEDS_ESCAPE else escape[0].upper()


def names_no_page(address: str) -> bool:
    return "?" not in address and _NO_PAGE.fullmatch(address.rpartition("/")[2]) is not None


def origin_of(address: str) -> str:
    return address[: address.index("/", len("https://"))]


def folder_of(address: str) -> str:
    return address.partition("?")[0].rpartition("/")[0] + "/"


def common_folder(folder: str, address: str) -> str:
    """Both must have the same origin."""
    while not address.startswith(folder):
        folder = folder_of(folder[:-1])
    return folder


@dataclass(frozen=True, slots=True)
class Bounds:
    """The pages under `folder`, and the folder's own address without its last slash."""

    folder: str

    @classmethod
    def of_page(cls, given: str, final: str, links: Iterable[str]) -> "Bounds":
        """For a crawl that was `given` one address, and found its first page at `final`."""
        # After example.com/docs/ led to www.example.com/docs/v2/, it is www.example.com/docs/.
        moved = origin_of(final) + given.removeprefix(origin_of(given))
        links = [final, *links]
        bounds = cls._around(moved, links)
        return bounds if bounds.holds(final) else cls._around(final, links)

    @classmethod
    def _around(cls, address: str, links: list[str]) -> "Bounds":
        """/docs is a folder if something lies under it, and otherwise a page in /."""
        below = address.partition("?")[0] + "/"
        is_folder = not below.endswith("//") and any(link.startswith(below) for link in links)
        return cls(below if is_folder else folder_of(address))

    def holds(self, address: str) -> bool:
        folder, path = _unescaped(self.folder), _unescaped(address.partition("?")[0])
        return (path + "/").startswith(folder)

    def address_within(self, url: str) -> str | None:
        """Old links to a site that has moved to https still say http, and the other way round."""
        if url.startswith(self.folder) and _PLAIN_PATH.fullmatch(url, len(self.folder)):
            return url  # as nearly every link is
        if not (address := address_of(url)):
            return None
        address = self.folder.partition(":")[0] + address[address.index(":") :]
        return address if self.holds(address) else None
