"""URLs in the one spelling that a browser gives them, so that equal ones compare equal."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.base.chars import (
    APOSTROPHE,
    DOT,
    HASH,
    HYPHEN,
    LOWER_A,
    LOWER_Z,
    QUESTION,
    SLASH,
    is_digit,
)
from page2md.core.base.spans import find_byte, find_either, skip_space, starts_with
from page2md.core.base.word_table import WordTable, hash_span
from page2md.core.html.urls import PARSE, UrlResolver, needs_of

MAX_URLS: Final = 1_000
MAX_BYTES: Final = 256 << 10

_SCHEME: Final = re.compile(rb"[a-zA-Z][a-zA-Z0-9+.-]*:")
_HOST: Final = re.compile(rb"(?:https?:)?//(?:[^/?#]*@)?(?:www\.)?(\[[^/]*]|[^:/?#]*)")
_DOWNLOADS: Final = """
    pdf doc docx dot dotx xls xlsx xlsm ppt pptx pps ppsx odt ods odp rtf txt csv tsv epub mobi
    json xml ics vcf zip rar 7z tar gz tgz bz2 xz zst exe msi dmg pkg deb rpm apk iso jar whl
    jpg jpeg png gif webp avif svg bmp tif tiff ico eps psd mp3 wav ogg oga flac m4a aac
    mp4 m4v mov avi mkv webm wmv mpg mpeg woff woff2 ttf otf
"""
_IS_DOWNLOAD: Final = WordTable(dict.fromkeys(_DOWNLOADS.split(), 1))


@final
class Addresses:
    def __init__(self, urls: UrlResolver) -> None:
        self._urls: Final = urls
        page = (urls.page_url or "").encode(errors="replace")
        self.page = _normalized(page, needs_of(page))
        self._document = self.page.partition(b"#")[0]
        self._host: Final = _host_of(self.page)
        self._root = self.page[: _path_start(self.page) + 1] if self._host else b"/\0"

    def absolute(self, url: bytes) -> bytes:
        """Without a base, a relative URL stays as it is."""
        needs = needs_of(url)
        resolved = self._urls.resolve_needing(url, needs)
        is_parsed = needs & PARSE != 0 and len(self._urls.base) > 0
        return resolved if is_parsed else _normalized(resolved, needs)

    def kind(self, written: bytes, url: bytes) -> str:
        """That of a link to the absolute `url`."""
        start = skip_space(written, 0, len(written))
        is_fragment = start < len(written) and written[start] == HASH
        if is_fragment and (not self._document or url.partition(b"#")[0] == self._document):
            return "anchor"
        if url.startswith(self._root):
            return "internal"
        if self._host and _host_start(url) and self._host not in url:
            return "external"
        host = _host_of(url)
        if not host:
            return "special" if _SCHEME.match(url) else "internal"
        return "internal" if host == (self._host or _host_of(self.absolute(b"/"))) else "external"


@final
class UrlList:
    """Absolute URLs in page order, each once."""

    def __init__(self, name: str, addresses: Addresses) -> None:
        self.quota: Final = Quota(name, MAX_URLS, MAX_BYTES)
        self._addresses: Final = addresses
        self._urls: Final[dict[bytes, None]] = {}

    def add(self, written: bytes) -> None:
        if written:
            url = self._addresses.absolute(written)
            if url not in self._urls and self.quota.admit(len(url)):
                self._urls[url] = None

    def urls(self) -> list[str]:
        return [url.decode() for url in self._urls]


def is_download(url: bytes) -> bool:
    """Whether the path of a web address ends as the name of a document, archive or medium does."""
    start = _path_start(url)
    end = find_either(url, QUESTION, HASH, start, len(url))
    at = end
    while at > start and end - at <= 5 and url[at - 1] != DOT:
        at -= 1
    return at > start and url[at - 1] == DOT and _IS_DOWNLOAD.get(hash_span(url, at, end)) != 0


def has_scheme(url: bytes, scheme: bytes) -> bool:
    """`scheme` ends with its colon."""
    return starts_with(url, skip_space(url, 0, len(url)), len(url), scheme)


def _host_of(url: bytes) -> bytes:
    match = _HOST.match(url)
    return match[1] if match else b""


def _host_start(url: bytes) -> i64:
    """0 unless the scheme is that of the web."""
    end: i64 = len(url)
    if starts_with(url, 0, end, b"https://"):
        return 8
    return 7 if starts_with(url, 0, end, b"http://") else 0


def _path_start(url: bytes) -> i64:
    host = _host_start(url)
    return find_byte(url, SLASH, host, len(url)) if host else 0


def _normalized(url: bytes, needs: i64) -> bytes:
    """The resolver leaves a plain absolute URL as written, even `HTTP://Example.com`."""
    at = _host_start(url)
    end: i64 = len(url)
    if at == 0:
        return url
    while at < end and _is_plain_in_host(url[at]):
        at += 1
    if url.startswith(b"http") and url[at - 1] != SLASH and not needs & PARSE:
        if at == end:
            return url + b"/"
        if url[at] == SLASH and find_byte(url, APOSTROPHE, at, end) == end:
            return url
    from ada_url import normalize_url  # slow to import

    try:
        return normalize_url(url.decode()).encode()
    except ValueError:
        return url


def _is_plain_in_host(byte: i64) -> bool:
    return LOWER_A <= byte <= LOWER_Z or byte == DOT or byte == HYPHEN or is_digit(byte)
