"""What links call pages and images, on a disk or on a site, and what their files are named."""

import os
import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePath
from typing import ClassVar, NamedTuple, Protocol
from urllib.parse import unquote, urlsplit

from zlib_ng.zlib_ng import crc32

from page2md.batch.job import Outcome
from page2md.batch.output.archived_images import ArchivedImages
from page2md.batch.output.file_names import IMAGE_NAME, stem_of
from page2md.batch.output.page_table import FiledPage
from page2md.batch.sources.kinds import unpacked_name
from page2md.core.html.urls import UrlResolver
from page2md.errors import InputError
from page2md.page import STDIN
from page2md.transfer.byte_stream import file_chunks

_IMAGE_SUFFIXES = {
    **{f"image/{kind}": f".{kind}" for kind in ("png", "gif", "webp", "avif", "bmp", "apng")},
    **{f"image/{kind}": f".{kind}" for kind in ("tiff", "jxl", "heic")},
    "image/jpeg": ".jpg",
    "image/svg+xml": ".svg",
    "image/x-icon": ".ico",
    "image/vnd.microsoft.icon": ".ico",
}
_NOT_LOCAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_IMPLIED_ENDINGS = ("", f"{os.sep}index.html", f"{os.sep}index.htm", ".html")


class OpenImage(NamedTuple):
    """`parts` are its folders and its name less `suffix`."""

    parts: list[str]
    suffix: str
    chunks: Iterable[bytes]


class Site(Protocol):
    """What a crawl knows. Only `folder` is asked for before its last page has come."""

    @property
    def folder(self) -> str: ...

    @property
    def is_complete(self) -> bool: ...

    def is_gone(self, url: str) -> bool: ...

    def page_for(self, url: str) -> str | None: ...

    def open_image(self, url: str) -> AbstractContextManager[tuple[str, Iterable[bytes]]]: ...


class Addressing(ABC):
    """An address is what links call a page or an image. A link comes without its fragment."""

    is_site: ClassVar[bool] = False

    @abstractmethod
    def parts_of(self, outcome: Outcome) -> list[str]:
        """The folders of the page's file, and then its name less ".md"."""

    @abstractmethod
    def address_of(self, outcome: Outcome) -> str | None:
        """None for a page whose links are to stay as they are."""

    @abstractmethod
    def resolve(self, page: FiledPage, link: str) -> str | None:
        """The address that a link names; None if it cannot be in the folder."""

    @abstractmethod
    def pages_at(self, address: str) -> Iterable[str]:
        """The addresses under which the page may be known, the likeliest first."""

    @abstractmethod
    def image_at(self, address: str, is_shown: bool) -> str | None:
        """The address of the image to copy, if any. One that is not shown is only linked to."""

    @abstractmethod
    def open_image(self, page: FiledPage, address: str) -> AbstractContextManager[OpenImage]:
        """Raises an `Error` if it cannot be had."""

    def is_gone(self, address: str | None) -> bool:
        """Whether a page that the run did not meet is no longer there."""
        return True


class LocalFiles(Addressing):
    """An address is a full path, which may go on inside an archive: `/in/book.epub/one.html`."""

    def __init__(self, inputs: Iterable[str]) -> None:
        self._folders = {os.path.abspath(name) for name in inputs if os.path.isdir(name)}
        self._real_folders = {os.path.realpath(folder) for folder in self._folders}
        self._archive: ArchivedImages | None = None

    def parts_of(self, outcome: Outcome) -> list[str]:
        return stem_of(outcome.path, outcome.provenance.url)

    def address_of(self, outcome: Outcome) -> str | None:
        source = outcome.provenance
        if source.url or outcome.path is None or not source.input or source.id in (None, STDIN):
            return None
        path = os.path.abspath(source.input)
        if source.id != source.input:
            path = os.path.normpath(f"{path}/{source.id}")
        return unpacked_name(path)

    def resolve(self, page: FiledPage, link: str) -> str | None:
        if _NOT_LOCAL.match(link) or not page.address:
            return None
        route, mark, query = unquote(link, errors="surrogateescape").partition("?")
        if route.startswith("/"):
            route = self._top_of(page) + posixpath.normpath(route)
        else:
            folder, slash, name = page.address.rpartition(os.sep)
            route = folder + slash + (route or name.partition("?")[0])
        return os.path.normpath(route) + mark + query

    def pages_at(self, address: str) -> Iterable[str]:
        """wget keeps a query in the file's name, and may add `.html` to that."""
        routes = dict.fromkeys([address, address.partition("?")[0]])
        return [route + ending for route in routes for ending in _IMPLIED_ENDINGS]

    def image_at(self, address: str, is_shown: bool) -> str | None:
        if not IMAGE_NAME.search(address):
            return None
        return address if os.path.lexists(address) else address.partition("?")[0]

    @contextmanager
    def open_image(self, page: FiledPage, address: str) -> Iterator[OpenImage]:
        """It keeps its place beside the page."""
        way = PurePath(os.path.relpath(address, os.path.dirname(page.address or ""))).as_posix()
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page.file), way))
        if not (suffix := IMAGE_NAME.search(path)):
            raise InputError("it is not named as an image")
        is_member = page.about["id"] != page.about["input"]
        chunks = self._member(page, address) if is_member else self._file(page, address)
        yield OpenImage(stem_of(path[: suffix.start()], None), f".{suffix[1]}", chunks)

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def _file(self, page: FiledPage, path: str) -> Iterator[bytes]:
        """A page that is an input by itself may use the images in its own folder and below."""
        try:
            real = Path(os.path.realpath(path))
            allowed = self._real_folders | {os.path.realpath(self._top_of(page))}
            if allowed.isdisjoint(map(str, real.parents)):
                raise InputError("it lies outside the input")
            if not real.is_file() or not IMAGE_NAME.search(real.name):
                raise InputError("there is no such image")
            with real.open("rb") as file:
                yield from file_chunks(file)
        except (OSError, ValueError) as error:
            raise InputError(getattr(error, "strerror", error)) from error

    def _member(self, page: FiledPage, path: str) -> Iterator[bytes]:
        top = self._top_of(page)
        if not path.startswith(top + os.sep):
            raise InputError("it lies outside the input")
        if self._archive is None or self._archive.path != top:
            self.close()
            self._archive = ArchivedImages(top)
        return self._archive.chunks(PurePath(path).relative_to(top).as_posix())

    def _top_of(self, page: FiledPage) -> str:
        """What a link that begins with `/` starts from: the archive, or the folder given."""
        if page.about["id"] != page.about["input"]:
            return os.path.abspath(str(page.about["input"]))
        folders = [*map(str, PurePath(page.address or "").parents)]
        return next((each for each in reversed(folders) if each in self._folders), folders[0])


class CrawledSite(Addressing):
    """An address is a URL."""

    is_site = True

    def __init__(self, site: Site, saves_images: bool) -> None:
        self._site = site
        self._saves_images = saves_images

    def parts_of(self, outcome: Outcome) -> list[str]:
        url, folder = outcome.provenance.url or "", self._site.folder
        if not (url + "/").startswith(folder):
            return stem_of(None, url)
        return stem_of(None, "http://site/" + url[len(folder) :])[1:]

    def address_of(self, outcome: Outcome) -> str | None:
        return outcome.provenance.url

    def resolve(self, page: FiledPage, link: str) -> str | None:
        if link.startswith(("https://", "http://")):
            return link
        url = UrlResolver(page.address).resolve(link.encode()).decode()
        return url if url.startswith(("https://", "http://")) else None

    def pages_at(self, address: str) -> Iterable[str]:
        return [self._site.page_for(address) or address]

    def image_at(self, address: str, is_shown: bool) -> str | None:
        return address if self._saves_images and is_shown else None

    @contextmanager
    def open_image(self, page: FiledPage, address: str) -> Iterator[OpenImage]:
        """Its name tells it from the images of the same name elsewhere on the site."""
        with self._site.open_image(address) as (media_type, chunks):
            name = unquote(urlsplit(address).path.rpartition("/")[2])
            own = IMAGE_NAME.search(name)
            suffix = _IMAGE_SUFFIXES.get(media_type) or (f".{own[1].lower()}" if own else ".img")
            stem = stem_of(IMAGE_NAME.sub("", name) or "image", None)[-1]
            yield OpenImage(["images", f"{stem}-{crc32(address.encode()):08x}"], suffix, chunks)

    def is_gone(self, address: str | None) -> bool:
        return self._site.is_complete or (address is not None and self._site.is_gone(address))
