"""A URL's page as the server sends it, with no script run."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import NamedTuple

from page2md.guard import parse_url
from page2md.net.http.answers import is_gzipped_page, is_text_file, require_html
from page2md.net.http.client import AT_ONCE, Client, FinalAnswer, Visit
from page2md.net.http.message import Headers
from page2md.net.http.validators import validators_of
from page2md.net.settings import without_password
from page2md.page import Document, Provenance, timestamp
from page2md.transfer.body import limited
from page2md.transfer.byte_stream import ByteStream
from page2md.transfer.headers import XHTML, XML_TYPES, is_xhtml, parse_content_type, robots_rules

_XML_PROLOG = 16 << 10  # room for a licence before the root element


class Download(NamedTuple):
    """With the `validators`, a later request can ask whether the page has changed."""

    document: Document
    validators: Mapping[str, str] = {}


@contextmanager
def download(client: Client, url: str, visit: Visit = AT_ONCE) -> Iterator[Download]:
    with (
        client.follow(url, visit, uses_cache=True) as final,
        closing(_body(final, client.settings.max_bytes)) as chunks,
    ):
        headers = final.answer.headers
        if final.unchanged:  # RFC 9111: a 304 brings the stored headers up to date
            stored = final.unchanged.headers
            headers = Headers(stored | headers | {"content-type": stored.get("content-type", [])})
        media_type, charset = parse_content_type(headers.joined("content-type"))
        body = ByteStream(chunks)
        if media_type in XML_TYPES and is_xhtml(body.peek(_XML_PROLOG)):
            media_type = XHTML
        is_text = is_text_file(media_type, final.url) or is_text_file(media_type, parse_url(url))
        if not is_text and not is_gzipped_page(media_type, final.url):
            require_html(media_type)
        if not final.unchanged:
            final.answer.check_body(client.settings.max_bytes)
        provenance = Provenance(
            id=without_password(url),
            url=final.url.href,
            captured_at=timestamp(),
            via="markdown" if is_text else "html",
            charset=charset,
            media_type=media_type or None,
            robots=robots_rules(headers.get("x-robots-tag", ()), headers.joined("tdm-reservation")),
        )
        yield Download(Document(body.chunks(), provenance), validators_of(headers))


def _body(final: FinalAnswer, max_bytes: int) -> Generator[bytes, None, None]:
    if final.unchanged:
        yield from limited(final.unchanged.chunks, max_bytes)
        return
    chunks = final.answer.chunks(max_bytes)
    yield from final.slot.keeping(final.answer.headers, chunks) if final.slot else chunks
