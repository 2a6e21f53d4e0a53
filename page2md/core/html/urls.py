"""Addresses, made absolute as a browser would."""

import re
from collections.abc import Callable
from functools import cache
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import (
    COLON,
    HASH,
    QUESTION,
    SLASH,
)
from page2md.core.base.runs import skip_plain_url
from page2md.core.base.spans import starts_with
from page2md.errors import OptionError

_EDGE_BYTES: Final = bytes(range(33))
_ORDINARY_BASE: Final = re.compile(rb"((https?:)//[a-z0-9-]+(?:\.[a-z][a-z0-9-]*)+)(/[^?#]*)")

# What a byte of an address calls for. With neither, it is joined and written as it stands.
PARSE: Final = 1
RECODE: Final = 2
# A slash, and then a dot or a percent sign, may begin a dot segment, which must be parsed.
_IS_SLASH: Final = 4
_AFTER_SLASH: Final = 8


def _byte_needs(byte: int) -> int:
    if byte <= 32 or byte >= 127 or byte in b'"<>\\`^{}':
        return PARSE | RECODE
    if byte in b"()|;":
        return RECODE
    return _IS_SLASH if byte == SLASH else _AFTER_SLASH if byte in b".%" else 0


_NEEDS: Final = bytes([_byte_needs(byte) for byte in range(256)])


@final
class UrlResolver:
    """Resolves against the page's URL, or its first `<base href>`. Plain cases skip the parser."""

    def __init__(self, page_url: str | None) -> None:
        self.page_url = page_url
        self.base = b""
        self._scheme = b""
        self._origin = b""
        self._folder = b""
        self._has_base_element = False
        if page_url is not None:
            self._set_base(page_url.encode(errors="replace"))
            if not self.base:
                raise OptionError(
                    f"`base_url` must be a full URL, such as https://example.com/, not {page_url!r}"
                )

    def set_base_element(self, href: bytes) -> None:
        if not self._has_base_element:
            self._has_base_element = True
            if not is_unsafe(cleaned(href)):
                self._set_base(self.resolve(href))

    def adds_plain_text(self) -> bool:
        """Whether a URL that needs nothing still needs nothing once it is resolved."""
        return len(self._origin) > 0 or len(self.base) == 0

    def resolve(self, url: bytes) -> bytes:
        """The absolute URL; as written if there is no base, or if it cannot be parsed."""
        return self.resolve_needing(url, needs_of(url))

    def resolve_needing(self, url: bytes, needs: i64) -> bytes:
        """`resolve`, for a caller that has worked out `needs_of(url)`."""
        if needs & PARSE:
            return self._parse(cleaned(url))
        if len(self.base) == 0 or url.startswith(b"https://") or url.startswith(b"http://"):
            return url
        if len(self._origin) > 0 and len(url) > 0:
            first: i64 = url[0]
            if first == SLASH and len(url) > 1 and url[1] == SLASH:
                return self._parse(url) if url.startswith(b"///") else self._scheme + url
            if first == SLASH:
                return self._origin + url
            if first == HASH:
                return self.base + url
            if first != QUESTION and COLON not in url:
                folder, rest = self._climb(url)
                if not rest.startswith(b".") and not rest.startswith(b"%"):
                    return folder + rest
        if url.startswith(b"mailto:") or url.startswith(b"tel:"):
            return url
        return self._parse(url)

    def _climb(self, url: bytes) -> tuple[bytes, bytes]:
        """Apply the `./` and `../` that a relative URL begins with to the page's folder."""
        folder = self._folder
        start = _leading_dots(url)
        if start == 0:
            return folder, url
        end: i64 = len(folder)
        for _ in range(start // 3):
            if end > len(self._origin) + 1:
                end -= 1
                while folder[end - 1] != SLASH:
                    end -= 1
        return folder[:end], url[start:]

    def _parse(self, url: bytes) -> bytes:
        if not self.base:
            return url
        return _join(self.base, url) or url

    def _set_base(self, url: bytes) -> None:
        match = _ORDINARY_BASE.match(url)
        if not match or needs_of(url) & PARSE:
            url = _join(url, b"") or _join(url, b"#")
            match = _ORDINARY_BASE.match(url)
        if not url or is_unsafe(url):
            return
        self.base = url.partition(b"#")[0]
        if match and not needs_of(self.base):
            self._origin, self._scheme, path = match.groups()
            self._folder = self._origin + path[: path.rindex(b"/") + 1]
        else:
            self._origin = b""


def needs_of(url: bytes) -> i64:
    needs: i64 = 0
    pairs: i64 = 0
    previous: i64 = 0
    plain_end = max(skip_plain_url(url, 0, len(url)) - 1, i64(0))
    for at in range(plain_end, i64(len(url))):
        need: i64 = _NEEDS[url[at]]
        needs |= need
        pairs |= need & previous << 1
        previous = need
    if pairs & _AFTER_SLASH and _has_dot_segment(url):
        needs |= PARSE
    return needs & (PARSE | RECODE)


def _has_dot_segment(url: bytes) -> bool:
    """Whether it may have one, besides those that it begins with."""
    rest = url[max(_leading_dots(url) - 1, i64(0)) :]
    return b"/." in rest or b"/%2" in rest


def _leading_dots(url: bytes) -> i64:
    """The length of a `./` at the start, and of each `../` after that."""
    at: i64 = 2 if url.startswith(b"./") else 0
    while starts_with(url, at, len(url), b"../"):
        at += 3
    return at


def cleaned(url: bytes) -> bytes:
    return url.strip(_EDGE_BYTES).translate(None, b"\t\n\r")


def is_unsafe(url: bytes) -> bool:
    end: i64 = len(url)
    return (
        starts_with(url, 0, end, b"javascript:")
        or starts_with(url, 0, end, b"data:")
        or starts_with(url, 0, end, b"vbscript:")
    )


def _join(base: bytes, url: bytes) -> bytes:
    try:
        return _url_parser()(base.decode(), url.decode()).encode()
    except ValueError:
        return b""


@cache
def _url_parser() -> Callable[[str, str], str]:
    from ada_url import join_url  # slow to import, and many pages do without

    return join_url


def is_base_url(url: str) -> bool:
    try:
        UrlResolver(url)
    except OptionError:
        return False
    return True
