"""A URL's page as the server sends it, with no script run."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext

from page2md.guard import parse_url
from page2md.net.http.answers import ContentType, too_large
from page2md.net.http.redirects import Arrival, Visit, follow
from page2md.net.settings import FetchSettings, without_password
from page2md.page import Document, Provenance, timestamp


@contextmanager
def open_url(url: str, settings: FetchSettings, visit: Visit = nullcontext) -> Iterator[Document]:
    with follow(url, settings, visit) as arrival:
        header = arrival.answer.headers.get("Content-Type", "")
        kind = ContentType(arrival.unchanged.content_type if arrival.unchanged else header)
        is_text = kind.is_text_file(arrival.url) or kind.is_text_file(parse_url(url))
        is_gzip_file = kind.is_gzipped_page(arrival.url)
        if not is_text and not is_gzip_file:
            kind.require_html()
        if arrival.answer.announced_size > settings.max_bytes:
            raise too_large(settings.max_bytes)

        provenance = Provenance(
            id=without_password(url),
            url=arrival.url.href,
            captured_at=timestamp(),
            via="markdown" if is_text else "html",
            charset=kind.charset,
        )
        with closing(_body(arrival, is_gzip_file, settings.max_bytes)) as chunks:
            yield Document(chunks, provenance)


def _body(arrival: Arrival, is_gzip_file: bool, max_bytes: int) -> Generator[bytes, None, None]:
    if arrival.unchanged:
        yield from _limited(arrival.unchanged.chunks, max_bytes)
        return
    chunks = _limited(arrival.answer.chunks(is_gzip_file), max_bytes)
    yield from arrival.slot.keeping(arrival.answer.headers, chunks) if arrival.slot else chunks


def _limited(chunks: Iterable[bytes], max_bytes: int) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > max_bytes:
            raise too_large(max_bytes)
        yield chunk
