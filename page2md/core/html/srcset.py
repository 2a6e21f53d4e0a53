"""The images that a `srcset` offers (WHATWG 4.8.4.3.10). Data URLs are left out."""

from mypy_extensions import i64

from page2md.core.base.chars import COMMA
from page2md.core.base.spans import find_blank, find_byte, skip_blank, starts_with


def srcset_urls(srcset: bytes) -> list[bytes]:
    return [url for url, _ in _candidates(srcset)]


def largest_candidate(srcset: bytes) -> bytes:
    best, best_size = b"", 0.0
    for url, descriptor in _candidates(srcset):
        number = descriptor.strip()[:-1]
        size = float(number) if number.replace(b".", b"", 1).isdigit() else 1.0
        if size > best_size:
            best, best_size = url, size
    return best


def _candidates(srcset: bytes) -> list[tuple[bytes, bytes]]:
    """Each address and its descriptor. An address may hold commas, so only whitespace ends it."""
    candidates: list[tuple[bytes, bytes]] = []
    end: i64 = len(srcset)
    at = skip_blank(srcset, 0, end)
    while at < end:
        stop = after = find_blank(srcset, at, end)
        url = srcset[at:stop]
        if srcset[at] == COMMA or srcset[stop - 1] == COMMA:
            url = url.strip(b",")
        if srcset[stop - 1] != COMMA:
            after = find_byte(srcset, COMMA, stop, end)
        if len(url) > 0 and not starts_with(url, 0, len(url), b"data:"):
            candidates.append((url, srcset[stop:after]))
        at = skip_blank(srcset, min(after + 1, end), end)
    return candidates
