"""A URL's page as the server sends it, with no script run."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, nullcontext

from page2md.guard import parse_url
from page2md.net.http.answers import ContentType
from page2md.net.http.redirects import FinalAnswer, Visit, follow
from page2md.net.settings import FetchSettings, without_password
from page2md.page import Document, Provenance, timestamp
from page2md.transfer.body import limited, too_large


@contextmanager
def open_url(url: str, settings: FetchSettings, visit: Visit = nullcontext) -> Iterator[Document]:
    with follow(url, settings, visit) as final:
        header = final.answer.headers.get("Content-Type", "")
        kind = ContentType(final.unchanged.content_type if final.unchanged else header)
        is_text = kind.is_text_file(final.url) or kind.is_text_file(parse_url(url))
        is_gzip_file = kind.is_gzipped_page(final.url)
        if not is_text and not is_gzip_file:
            kind.require_html()
        if final.answer.announced_size > settings.max_bytes:
            raise too_large(settings.max_bytes)

        provenance = Provenance(
            id=without_password(url),
            url=final.url.href,
            captured_at=timestamp(),
            via="markdown" if is_text else "html",
            charset=kind.charset,
        )
        with closing(_body(final, is_gzip_file, settings.max_bytes)) as chunks:
            yield Document(chunks, provenance)


def _body(final: FinalAnswer, is_gzip_file: bool, max_bytes: int) -> Generator[bytes, None, None]:
    if final.unchanged:
        yield from limited(final.unchanged.chunks, max_bytes)
        return
    chunks = limited(final.answer.chunks(is_gzip_file), max_bytes)
    yield from final.slot.keeping(final.answer.headers, chunks) if final.slot else chunks
