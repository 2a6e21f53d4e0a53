"""What stands between a link's parentheses: an address, spelled so that Markdown keeps it whole."""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from page2md.core.base.chars import (
    AMPERSAND,
    HASH,
    LEFT_PAREN,
    PERCENT,
    RIGHT_PAREN,
    SEMICOLON,
    SLASH,
)
from page2md.core.base.spans import find_either
from page2md.core.html.references import named
from page2md.core.html.tracking import without_tracking
from page2md.core.html.urls import PARSE, UrlResolver, cleaned, is_unsafe, needs_of
from page2md.errors import WarningLog

_REFERENCE: Final = re.compile(rb"&(#[0-9]+;|#[xX][0-9a-fA-F]+;|[a-zA-Z0-9]+;)")
_BREAKS_MARKDOWN: Final = bytes([byte <= 32 or byte in b'"<>\\`|\x7f' for byte in range(256)])
_HEX_DIGITS: Final = b"0123456789ABCDEF"

_ORIGIN: Final = re.compile(rb"https?://[^/?#]+")

# The base URL is written again in each link, so a long one could make a small page huge. All
# links together may gain this many bytes from it, and each link adds its share to that.
_FIRST_ALLOWANCE: Final = 2 << 20
_ALLOWANCE_A_LINK: Final = 256


@final
class Destinations:
    def __init__(self, urls: UrlResolver, warnings: WarningLog, is_compact: bool) -> None:
        self.urls: Final = urls
        self._warnings: Final = warnings
        self._is_compact: Final = is_compact
        self._allowance: i64 = _FIRST_ALLOWANCE
        # The page's own URL, which relative links are read against, whatever its `<base>` was.
        self._page = urls.base if is_compact else b""
        origin = _ORIGIN.match(self._page) if is_compact else None
        self._site = b"" if origin is None else origin[0] + b"/"

    def of(self, url: bytes) -> bytes:
        """Empty for a script or embedded data."""
        needs = needs_of(url)
        if needs & PARSE:
            url = cleaned(url)
        if len(url) == 0 or (url[0] != SLASH and not url.startswith(b"http") and is_unsafe(url)):
            return b""
        if self._allowance < 0:
            return for_markdown(url)
        resolved = self.urls.resolve_needing(url, needs)
        self._charge(len(resolved) - len(url))
        if self._is_compact:
            resolved = self._within_site(without_tracking(resolved)) or b"#"
        return resolved if needs == 0 and self.urls.adds_plain_text() else for_markdown(resolved)

    def _charge(self, growth: i64) -> None:
        self._allowance += _ALLOWANCE_A_LINK - growth
        if self._allowance < 0:
            self._warnings.add(
                "long-output",
                "the base URL is so long that repeating it would swell the page;"
                " later links are left as they were written",
            )

    def _within_site(self, url: bytes) -> bytes:
        """`https://example.com/a` becomes `/a` on a page of that site, and `#b` on that page."""
        if len(self._site) == 0 or not url.startswith(self._site):
            return url
        if url.startswith(self._page + b"#"):
            return url[len(self._page) :]
        path = url[len(self._site) - 1 :]
        return url if path.startswith(b"//") else path  # `//a` would name another host


def for_markdown(url: bytes) -> bytes:
    keeps_parentheses = _has_plain_parentheses(url)
    out = BytesWriter()
    control_end: i64 = 0
    for at in range(i64(len(url))):
        byte: i64 = url[at]
        if byte == 0xC2 and url[at + 1] < 0xA0:
            control_end = at + 2
        is_stray = not keeps_parentheses and (byte == LEFT_PAREN or byte == RIGHT_PAREN)
        if _BREAKS_MARKDOWN[byte] or is_stray or at < control_end:
            out.append(PERCENT)
            out.append(_HEX_DIGITS[byte >> 4])
            out.append(_HEX_DIGITS[byte & 0xF])
        else:
            out.append(u8(byte))
    url = out.getvalue()
    return _REFERENCE.sub(_kept_literal, url) if SEMICOLON in url and AMPERSAND in url else url


def _has_plain_parentheses(url: bytes) -> bool:
    """Whether they pair up without nesting."""
    is_open = False
    at = find_either(url, LEFT_PAREN, RIGHT_PAREN, 0, len(url))
    while at < len(url):
        if is_open == (url[at] == LEFT_PAREN):
            return False
        is_open = not is_open
        at = find_either(url, LEFT_PAREN, RIGHT_PAREN, at + 1, len(url))
    return not is_open


def _kept_literal(match: re.Match[bytes]) -> bytes:
    # A backslash would not do: renderers decode a destination's references first.
    return b"&amp;" + match[1] if match[1][0] == HASH or named(match[1]) else match[0]
