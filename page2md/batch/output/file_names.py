"""The relative path of a page's Markdown file. Whatever a page is called, the path is harmless."""

import re
import unicodedata
from urllib.parse import unquote

from page2md.batch.sources.kinds import unpacked_name

OWN_PREFIX = ".page2md-"
LLMS_INDEX = "llms.txt"
LLMS_FULL = "llms-full.txt"
IMAGE_NAME = re.compile(
    r"\.(a?png|gif|webp|avif|bmp|tiff?|jxl|heic|jpe?g|jfif|svgz?|ico)(\?.*)?\Z", re.IGNORECASE
)

_MAX_NAME = 100  # bytes; with _MAX_FOLDERS, a path stays within every system's limit
_MAX_FOLDERS = 7
_URL = re.compile(r"[a-zA-Z][\w+.-]*:/*(?:[^/?#]*@)?([^/?#]*)([^?#]*)(\?[^#]*)?")
_PAGE_SUFFIX = re.compile(r"\.([sx]?html?|mht(ml)?|md)\Z", re.IGNORECASE)
_UNSAFE = re.compile(
    r'[\0-\x1f\x7f-\x9f<>:"/\\|?*\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]'
)
_DEVICE = re.compile(r"(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|\Z)", re.IGNORECASE)


def stem_of(path: str | None, url: str | None) -> list[str]:
    """The folders, and then the file's name less ".md", from a file's path or else from a URL."""
    if path is None and (match := _URL.match(url or "")):
        host, route, query = match.groups("")
        *folders, name = [host, *map(unquote, (route or "/").split("/"))]
    else:
        route, mark, query = unpacked_name(path or "").partition("?")
        *folders, name = route.split("/")
        query = mark + query
    folders = [_folder(each) for each in folders if each not in ("", ".", "..")]
    return [*folders[:_MAX_FOLDERS], _harmless((_PAGE_SUFFIX.sub("", name) or "index") + query)]


def folded(name: str) -> str:
    """The same for all names that macOS or Windows takes for one, such as `Café` and `café`."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).upper().casefold())


def _folder(name: str) -> str:
    """No folder ends as a file does, so the two never want the same name."""
    name = _harmless(name)
    return name + "_" if folded(name).endswith((".md", LLMS_INDEX, LLMS_FULL)) else name


def _harmless(name: str) -> str:
    name = _UNSAFE.sub("_", name).encode()[:_MAX_NAME].decode(errors="ignore").rstrip(". ")
    return "_" + name if not name or name[0] in ".-~ " or _DEVICE.match(name) else name
