"""Points a page's links at the files of the other pages, and of its images."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from urllib.parse import quote, unquote

from page2md.batch.output.catalog import Catalog, Listed
from page2md.batch.output.images import ImageCopies
from page2md.batch.output.markdown_links import relinked
from page2md.batch.output.origins import Origin
from page2md.core.markdown.destinations import for_markdown

_REMEMBERED = 2048
_LONGEST_LINK = 2048  # bounds what is remembered; no file has such a name
_KEPT_AMPERSAND = re.compile(r"&amp;(?=#?\w+;)")
_NOT_LITERAL = re.compile(r"[\s%#?&()\[\]<>`^{}'\\|\"]")


class Linker:
    def __init__(self, catalog: Catalog, origin: Origin, images: ImageCopies) -> None:
        self._catalog = catalog
        self._origin = origin
        self._images = images
        self._page_at = lru_cache(_REMEMBERED)(self._find_page)
        self._way = lru_cache(_REMEMBERED)(way_between)

    def markdown(self, page: Listed, seen_from: str) -> Iterator[bytes]:
        """The page's Markdown, as it must read in the file `seen_from`."""
        chunks = self._catalog.markdown(page.id)
        if page.address is None:
            return chunks
        own = self._catalog.at_address(page.address)
        resolve = lru_cache(_REMEMBERED)(partial(self._origin.resolve, page))

        @lru_cache(_REMEMBERED)
        def relink(destination: bytes, is_image: bool) -> bytes:
            written = _KEPT_AMPERSAND.sub("&", destination.decode(errors="replace"))
            link, mark, fragment = written.partition("#")
            if (address := resolve(link)) is None:
                return destination
            if not is_image and (found := self._page_at(address) if link else own):
                return self._to_page(*found, fragment, seen_from).encode()
            if file := self._images.file_for(page, address, is_image):
                return (self._way(seen_from, file) + mark + fragment).encode()
            if self._origin.is_site and address != link:
                return for_markdown((address + mark + fragment).encode())
            return destination

        return relinked(
            chunks,
            lambda link, is_image: link if len(link) > _LONGEST_LINK else relink(link, is_image),
            is_ours=not page.about.get("is_markdown"),
        )

    def _find_page(self, address: str) -> tuple[int, str, bool] | None:
        found = map(self._catalog.at_address, self._origin.pages_at(address))
        return next(filter(None, found), None)

    def _to_page(self, page: int, file: str, has_slugs: bool, fragment: str, seen_from: str) -> str:
        """An id that no kept text has leads to the top of the file."""
        if fragment and has_slugs:
            target = fragment.partition(":~:")[0]  # the rest names text for a browser to find
            slug = self._catalog.slug_of(page, target)
            fragment = slug or self._catalog.slug_of(page, unquote(target)) or ""
        if not fragment:
            return self._way(seen_from, file)
        return f"#{fragment}" if file == seen_from else f"{self._way(seen_from, file)}#{fragment}"


def way_between(start: str, end: str) -> str:
    """The link from one file of the folder to another."""
    here, there = start.split("/")[:-1], end.split("/")
    shared = 0
    while shared < min(len(here), len(there) - 1) and here[shared] == there[shared]:
        shared += 1
    way = "/".join([".."] * (len(here) - shared) + there[shared:])
    return _NOT_LITERAL.sub(lambda match: quote(match[0]), way)
