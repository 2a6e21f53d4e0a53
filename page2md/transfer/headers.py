"""What the headers of an HTTP response say of its page, whether it is fetched or stored.

A header that was sent more than once is given here with its values joined by commas.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

XHTML = "application/xhtml+xml"
HTML_TYPES = ("text/html", XHTML)
XML_TYPES = ("application/xml", "text/xml")

_VALUE = re.compile(r'(?:[^,"]|"(?:[^"\\]|\\.?)*+"?)++')
_MEDIA_TYPE = re.compile(r"\s*([\w!#$%&'*+.^`|~-]+/[\w!#$%&'*+.^`|~-]+)(?=[\s;(]|$)", re.ASCII)
_PARAMETER = re.compile(r"""[;\s]([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*+)|'?([^\s;'"]*))""")
_LONGEST_TYPE = 2 << 10
_XHTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+<html[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_CONTENT_RANGE = re.compile(r"\s*bytes[\s=]+0-(\d{1,18})/(\d{1,18})\s*", re.IGNORECASE | re.ASCII)
_FOR_ONE_CRAWLER = re.compile(r"(?!max-|unavailable_after)[\w.-]+\s*:")
_LONGEST_RULES = 1 << 10


class ContentType(NamedTuple):
    """Both in lower case. `media_type` is "" if none is valid, which leaves it to the bytes."""

    media_type: str
    charset: str | None


def parse_content_type(header: str) -> ContentType:
    """As the Fetch standard extracts a MIME type: of several, the last valid one wins."""
    return _parse_content_type(header[-_LONGEST_TYPE:].lower())


@lru_cache(64)
def _parse_content_type(header: str) -> ContentType:
    media_type, charset = "", None
    for value in _VALUE.findall(header):
        if not (match := _MEDIA_TYPE.match(value)) or match[1] == "*/*":
            continue
        parameters = _PARAMETER.findall(value, match.end())
        own = next((quoted or bare for name, quoted, bare in parameters if name == "charset"), None)
        # In "text/html; charset=gbk, text/html" the charset carries over.
        charset = own or (charset if match[1] == media_type else None)
        media_type = match[1]
    return ContentType(media_type, charset)


def is_xhtml(head: bytes) -> bool:
    """Whether a body that was served as one of XML_TYPES has `html` as its root."""
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head[2:].replace(b"\0", b"")
    return _XHTML_START.match(head) is not None


def is_partial(status: int, content_range: str) -> bool:
    """Whether the answer holds only a part of its page. A 206 may hold all of it."""
    if status != 206:
        return False
    match = _CONTENT_RANGE.fullmatch(content_range)
    return not match or int(match[1]) + 1 != int(match[2])


def robots_rules(x_robots_tags: Iterable[str], tdm_reservation: str = "") -> str | None:
    """The value for `Provenance.robots`, such as "noai, tdm-reservation, googlebot: noindex".

    Each X-Robots-Tag comes on its own here, as a crawler's name holds to the end of its header.
    Those that name one go last, so that the name covers no rule that was meant for all.
    """
    rules = [" ".join(tag.lower().split()).strip(", ") for tag in x_robots_tags]
    if "1" in re.findall(r"\w+", tdm_reservation):
        rules.append("tdm-reservation")
    ordered = sorted(dict.fromkeys(rules), key=lambda rule: bool(_FOR_ONE_CRAWLER.match(rule)))
    return ", ".join(filter(None, ordered))[:_LONGEST_RULES] or None
