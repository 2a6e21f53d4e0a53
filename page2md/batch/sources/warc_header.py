"""The fields of a WARC record's header that reading needs (ISO 28500)."""

import base64
import hashlib
import re
from collections.abc import Iterator

from page2md.net.settings import without_password
from page2md.page import Provenance
from page2md.transfer.byte_stream import Damage

SIGNATURE = b"WARC/"
BLANK_LINE = re.compile(rb"\n\r?\n")
MAX_HEADER = 256 << 10  # what browsers allow an HTTP response

Fields = dict[str, str]


def field_pattern(*names: str) -> re.Pattern[str]:
    """Finds these fields' names and values. Passing over the rest in C is what makes it quick."""
    return re.compile(rf"\n({'|'.join(names)})[ \t]*:(.*(?:\n[ \t].*)*)", re.IGNORECASE | re.ASCII)


_FIELD = field_pattern(
    "content-(?:type|length)",
    "warc-(?:type|record-id|target-uri|date|truncated|segment-number|block-digest"
    "|identified-payload-type)",
)
_DIGESTS = ("sha1", "sha256", "sha512", "md5")


def fields_of(header: bytes) -> Fields:
    """Named in lower case. The first of a name counts: a damaged header can run on into HTTP's."""
    found = _FIELD.findall(header.decode(errors="replace"))
    return {name.lower(): value.strip() for name, value in reversed(found)}


def number_of(field: str) -> int | None:
    return int(field) if field.isascii() and field.isdigit() and len(field) < 19 else None


def provenance_of(fields: Fields, input: str) -> Provenance:
    url = fields.get("warc-target-uri", "").removeprefix("<").removesuffix(">")
    id = fields.get("warc-record-id") or url or input
    if "@" in url:
        id, url = id.replace(url, without_password(url)), without_password(url)
    is_cut = "warc-truncated" in fields or "warc-segment-number" in fields
    return Provenance(id, input, url or None, fields.get("warc-date"), is_cut)


def checked(block: Iterator[bytes], fields: Fields) -> Iterator[bytes]:
    """A block that raises Damage at its end if it is not what its WARC-Block-Digest says."""
    name, _, expected = fields.get("warc-block-digest", "").partition(":")
    if (name := name.lower().replace("-", "")) not in _DIGESTS or "warc-truncated" in fields:
        yield from block
        return
    hasher = hashlib.new(name, usedforsecurity=False)
    for chunk in block:
        hasher.update(chunk)
        yield chunk
    # The standard leaves the spelling open.
    spellings = (base64.b32encode, base64.b16encode, base64.b64encode, base64.urlsafe_b64encode)
    found = (spell(hasher.digest()).decode().rstrip("=").lower() for spell in spellings)
    if expected.strip().rstrip("=").lower() not in found:
        raise Damage("the record does not match its WARC-Block-Digest")
