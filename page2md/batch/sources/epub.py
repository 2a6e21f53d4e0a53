"""The reading order of an EPUB 2 or 3 book: the spine of the package that its container names."""

import posixpath
from collections.abc import Iterator, Mapping
from unicodedata import normalize
from urllib.parse import unquote
from xml.parsers import expat

from page2md.batch.sources.zip import ZipMember
from page2md.transfer.byte_stream import Damage
from page2md.transfer.headers import HTML_TYPES

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_MAX_XML = 8 << 20
_MAX_FALLBACKS = 8

_Attributes = dict[str, str]


class Book:
    """Raises Damage if the reading order cannot be found."""

    def __init__(self, members: list[ZipMember]) -> None:
        # Books that are made on macOS or Windows spell a name in more than one way.
        self._members = {_folded(each.name): each for each in members}
        self._members |= {each.name: each for each in members}
        roots = [each for name, each in self._elements(_CONTAINER) if name == "rootfile"]
        if not roots:
            raise Damage(f"{_CONTAINER} names no package")
        package = roots[0].get("full-path", "")
        self._folder = posixpath.dirname(package)
        elements = self._elements(package)
        self._items = {each.get("id"): each for name, each in elements if name == "item"}
        self._spine = [each.get("idref", "") for name, each in elements if name == "itemref"]
        if not self._spine:
            raise Damage(f"{package} has no spine")
        locks = self._elements(_ENCRYPTION) if self._member(_ENCRYPTION) else []
        self._encrypted = {
            _folded(unquote(each.get("URI", "")))
            for name, each in locks
            if name == "CipherReference"
        }

    def chapters(self) -> Iterator[tuple[str, str, ZipMember | Damage]]:
        """The name and media type of each, with its member or why it cannot be read."""
        for id in dict.fromkeys(self._spine):
            item = self._as_html(self._items.get(id, {}))
            href = unquote(item.get("href", id).partition("#")[0])
            name = posixpath.normpath(posixpath.join(self._folder, href)).lstrip("/")
            found = self._member(name) or Damage("the book lacks this chapter")
            if _folded(name) in self._encrypted:
                found = Damage("the chapter is encrypted (DRM)")
            yield name, item.get("media-type", "").lower(), found

    def _as_html(self, item: _Attributes) -> _Attributes:
        """An item that is a picture, say, may name an XHTML one to fall back on."""
        for _ in range(_MAX_FALLBACKS):
            if item.get("media-type") in HTML_TYPES:
                break
            item = self._items.get(item.get("fallback", ""), item)
        return item

    def _member(self, name: str) -> ZipMember | None:
        return self._members.get(name) or self._members.get(_folded(name))

    def _elements(self, name: str) -> list[tuple[str, _Attributes]]:
        if not (member := self._member(name) or self._member(unquote(name))):
            raise Damage(f"it has no {name}")
        found: list[tuple[str, _Attributes]] = []

        def add(tag: str, attributes: Mapping[str, str]) -> None:
            found.append((tag.rpartition(":")[2], {**attributes}))

        parser = expat.ParserCreate()
        parser.StartElementHandler = add
        parser.UseForeignDTD()  # so that an entity such as &nbsp; is no error
        size = 0
        try:
            for chunk in member.chunks():
                parser.Parse(chunk if size else chunk.lstrip())
                if (size := size + len(chunk)) > _MAX_XML:
                    raise Damage(f"it is over {_MAX_XML:,} bytes")
            parser.Parse(b"", True)
        except (Damage, expat.ExpatError, ValueError, LookupError) as error:
            raise Damage(f"{name}: {error}") from error
        return found


def _folded(name: str) -> str:
    return normalize("NFC", name).lower()
