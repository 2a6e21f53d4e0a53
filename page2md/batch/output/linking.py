"""Points a page's links at the files of the other pages, and of its images."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple
from urllib.parse import quote, unquote

from page2md.batch.output.addressing import Addressing
from page2md.batch.output.image_copies import ImageCopies
from page2md.batch.output.markdown_links import relinked
from page2md.batch.output.page_table import FiledPage, PageTable
from page2md.core.markdown.destinations import for_markdown

_REMEMBERED = 2048
_LONGEST_LINK = 2048  # bounds what is remembered; no file has such a name
_KEPT_AMPERSAND = re.compile(r"&amp;(?=#?\w+;)")
_NOT_LITERAL = re.compile(r"[\s%#?&()\[\]<>`^{}'\\|\"]")


class _Followed(NamedTuple):
    """Where a link leads: its address, and the way to the page there, if the folder has it."""

    address: str | None
    way: bytes = b""
    mapped_page: int | None = None  # None if its ids are not known
    is_same_file: bool = False


class Linker:
    def __init__(self, table: PageTable, addressing: Addressing, images: ImageCopies) -> None:
        self._table = table
        self._addressing = addressing
        self._images = images
        self._page_at = lru_cache(_REMEMBERED)(self._find_page)
        self._slug_at = lru_cache(_REMEMBERED)(self._find_slug)

    def markdown(self, page: FiledPage, seen_from: str) -> Iterator[bytes]:
        """The page's Markdown, as it must read in the file `seen_from`."""
        chunks = self._table.markdown(page.id)
        if page.address is None:
            return chunks
        follow = lru_cache(_REMEMBERED)(partial(self._follow, page, seen_from))

        def relink(destination: bytes, is_image: bool) -> bytes:
            if len(destination) > _LONGEST_LINK:
                return destination
            link, mark, fragment = destination.partition(b"#")
            address, way, mapped_page, is_same_file = follow(link)
            if address is None:
                return destination
            if way and not is_image:
                if fragment and mapped_page:
                    fragment = self._slug_at(mapped_page, fragment)
                return (b"#" if is_same_file else way + b"#") + fragment if fragment else way
            if file := self._images.file_for(page, address, is_image):
                return way_between(seen_from, file).encode() + mark + fragment
            if self._addressing.is_site:
                return for_markdown(address.encode()) + mark + fragment
            return destination

        return relinked(chunks, relink, is_ours=not page.about.get("is_markdown"))

    def _follow(self, page: FiledPage, seen_from: str, link: bytes) -> _Followed:
        address = self._addressing.resolve(page, _as_meant(link)) if link else page.address
        if address is None or not (found := self._page_at(address)):
            return _Followed(address)
        target, file, has_slugs = found
        way = way_between(seen_from, file).encode()
        return _Followed(address, way, target if has_slugs else None, file == seen_from)

    def _find_page(self, address: str) -> tuple[int, str, bool] | None:
        """Most links name a page by its own address, which spares asking for its others."""
        if own := self._table.at_address(address):
            return own
        others = (each for each in self._addressing.pages_at(address) if each != address)
        return next(filter(None, map(self._table.at_address, others)), None)

    def _find_slug(self, page: int, fragment: bytes) -> bytes:
        """Empty for an id that no kept text has, so that the link leads to the top of the file."""
        target = _as_meant(fragment).partition(":~:")[0]  # the rest is text for a browser to find
        slug = self._table.slug_of(page, target)
        if slug is None and "%" in target:
            slug = self._table.slug_of(page, unquote(target))
        return (slug or "").encode()


def _as_meant(written: bytes) -> str:
    text = written.decode(errors="replace")
    return _KEPT_AMPERSAND.sub("&", text) if "&" in text else text


def way_between(start: str, end: str) -> str:
    """The link from one file of the folder to another."""
    folder, up = start[: start.rfind("/") + 1], ""
    while not end.startswith(folder):
        folder, up = folder[: folder.rfind("/", 0, -1) + 1], up + "../"
    return up + _NOT_LITERAL.sub(_quoted, end[len(folder) :])


def _quoted(match: re.Match[str]) -> str:
    return quote(match[0])
