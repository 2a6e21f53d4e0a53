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
from page2md.core.html.urls import PARSE, UrlResolver, cleaned, is_unsafe, needs_of

_REFERENCE: Final = re.compile(rb"&(#[0-9]+;|#[xX][0-9a-fA-F]+;|[a-zA-Z0-9]+;)")
_BREAKS_MARKDOWN: Final = bytes([byte <= 32 or byte in b'"<>\\`|\x7f' for byte in range(256)])
_HEX_DIGITS: Final = b"0123456789ABCDEF"


@final
class Destinations:
    def __init__(self, urls: UrlResolver) -> None:
        self.urls: Final = urls

    def of(self, url: bytes) -> bytes:
        """Empty for a script or embedded data."""
        needs = needs_of(url)
        if needs & PARSE:
            url = cleaned(url)
        if len(url) == 0 or (url[0] != SLASH and not url.startswith(b"http") and is_unsafe(url)):
            return b""
        resolved = self.urls.resolve_needing(url, needs)
        return resolved if needs == 0 and self.urls.adds_plain_text() else for_markdown(resolved)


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
