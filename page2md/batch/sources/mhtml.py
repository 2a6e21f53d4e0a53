"""A page that a browser saved as one MHTML file. The standard library reads it whole."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from email.utils import parsedate_to_datetime

from page2md.batch.sources.entries import StoredPage
from page2md.errors import InputError
from page2md.transfer.body import limited
from page2md.transfer.compression import unpacked
from page2md.transfer.headers import HTML_TYPES

_MAX_SIZE = 256 << 20  # parsing takes about five times this in memory


def html_of_mhtml(document: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    try:
        message = message_from_bytes(b"".join(limited(unpacked(body), _MAX_SIZE)))
        pages = [part for part in message.walk() if part.get_content_type() in HTML_TYPES]
    except RecursionError as error:
        raise InputError("the MHTML parts are nested too deeply") from error
    if not pages:
        raise InputError("the MHTML file has no HTML part")
    start = message.get_param("start")
    root = next((part for part in pages if start and part["Content-ID"] == start), pages[0])
    location = root["Content-Location"] or message["Snapshot-Content-Location"] or ""
    url = "".join(str(location).split()) or document.provenance.url
    document.provenance = replace(document.provenance, url=url, captured_at=_saved_at(message))
    document.provenance.charset = root.get_content_charset()
    is_cut = any(isinstance(each, CloseBoundaryNotFoundDefect) for each in message.defects)
    if is_cut and root is [*message.walk()][-1]:
        document.mark_truncated()
    html = root.get_payload(decode=True)
    return iter([html] if isinstance(html, bytes) else [])


def _saved_at(message: Message) -> str | None:
    with suppress(ValueError, OverflowError):
        time = parsedate_to_datetime(str(message["Date"]))
        time = time.astimezone(UTC) if time.tzinfo else time
        return time.strftime("%Y-%m-%dT%H:%M:%SZ")
    return None
