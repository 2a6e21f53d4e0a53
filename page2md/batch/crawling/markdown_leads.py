"""Where a crawler can go from a page that the site serves as Markdown."""

import html
import re

from page2md.api.convert import Stream
from page2md.batch.output.markdown_links import Scanner
from page2md.core.base.buffers import Quota
from page2md.core.collectors.leads import MAX_BYTES, MAX_LEADS
from page2md.core.html.urls import UrlResolver
from page2md.errors import PageWarning
from page2md.options import Options
from page2md.page import Document
from page2md.transfer.byte_stream import drain

_ENTITY = re.compile(r"&#?\w+;")  # unlike HTML, Markdown needs the semicolon


def links_of(document: Document, options: Options) -> list[str]:
    """Each once, absolute. If there are too many, the document gets a warning."""
    finder = _Finder(document.provenance.url)
    with Stream(document, Options(encoding=options.encoding, limits=options.limits)) as pieces:
        drain(finder.changed(map(str.encode, pieces)))
    if finder.quota.is_cut:
        message = "the page has too many links; the rest are not followed"
        document.provenance.warnings += (PageWarning("too-many-links", message),)
    return [url.decode(errors="replace") for url in finder.urls]


class _Finder(Scanner):
    def __init__(self, url: str | None) -> None:
        super().__init__(is_ours=False)
        self.urls: dict[bytes, None] = {}
        self.quota = Quota("leads", MAX_LEADS, MAX_BYTES)
        self._resolver = UrlResolver(url)

    def link(self, destination: bytes, is_image: bool) -> bytes:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), destination.decode())
        if not is_image and (link := text.partition("#")[0]):
            url = self._resolver.resolve(link.encode())
            if url not in self.urls and self.quota.admit(len(url)):
                self.urls[url] = None
        return destination

    def other(self, token: re.Match[bytes]) -> bytes:
        if token.lastgroup in ("address", "href", "bracketed"):
            self.link(token[token.lastgroup], is_image=False)
        return token[0]
