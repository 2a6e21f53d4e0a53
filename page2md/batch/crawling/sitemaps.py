"""The URLs that a sitemap or a feed lists: sitemaps.org's XML and text, RSS and Atom."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple
from xml.parsers import expat

from page2md.batch.crawling.bounds import MAX_URL
from page2md.errors import InputError
from page2md.transfer.byte_stream import ByteStream

HEAD_SIZE = 16 << 10

# Expat holds a whole tag, and the name of each open element.
_MAX_TAG = 1 << 20
_MAX_DEPTH = 1000

_XML_START = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+>)*+"
    r"<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>/]",
    re.DOTALL,
)
_TEXT_START = re.compile(r"\s*https?://\S+[ \t]*(?:[\r\n]|\Z)")
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
# Many sitemaps leave the "&" of a query unescaped. Expat gets a private character in its place.
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,30};)")
_OPEN_ENTITY = re.compile(r"&#?\w{0,30}\Z")
_STAND_IN = "\U0010fffd"
_ENTRIES = ("url", "sitemap", "item", "entry")
_ATOM_LINK = ("link", "alternate")
_FIELDS = {"loc": "url", "link": "url", "guid": "guid", "lastmod": "date", "updated": "date"}


class SitemapEntry(NamedTuple):
    url: str
    lastmod: str | None = None
    is_sitemap: bool = False


class NotASitemapError(InputError):
    def __init__(self) -> None:
        super().__init__("this is neither a page, a sitemap nor a feed")


def is_sitemap(head: bytes) -> bool:
    """Feeds count too. `head` is the first HEAD_SIZE bytes."""
    text = _decoder_for(head).decode(head)
    return bool(_XML_START.match(text) or _TEXT_START.match(text))


def read_sitemap(chunks: Iterable[bytes]) -> Iterator[SitemapEntry]:
    """What comes before any damage is given, and then InputError is raised."""
    stream = ByteStream(chunks)
    if not is_sitemap(head := stream.peek(HEAD_SIZE)):
        raise NotASitemapError
    decoder = _decoder_for(head)
    start = decoder.decode(stream.take(HEAD_SIZE)).lstrip()  # XML forbids a blank line first
    texts = chain([start], map(decoder.decode, stream.chunks()))
    return _XmlReader().read(_mended(texts)) if start.startswith("<") else _read_lines(texts)


def _decoder_for(head: bytes) -> codecs.IncrementalDecoder:
    name = "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:  # expat itself reads no charset of several bytes but UTF-8 and UTF-16
        if (declared := _ENCODING.match(head)) and b"<".decode(declared[1].decode()) == "<":
            name = declared[1].decode()
    except (LookupError, UnicodeError):
        pass
    return codecs.getincrementaldecoder(name)("replace")


def _read_lines(texts: Iterable[str]) -> Iterator[SitemapEntry]:
    rest = ""
    for text in chain(texts, ["\n"]):
        *lines, rest = re.split("[\r\n]", rest[: MAX_URL + 1] + text)
        yield from (SitemapEntry(line.strip()) for line in lines if _TEXT_START.match(line))


def _mended(texts: Iterable[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        text = rest + text
        end = entity.start() if (entity := _OPEN_ENTITY.search(text)) else len(text)
        rest = text[end:]
        yield _BARE_AMPERSAND.sub(_STAND_IN, text[:end])


class _XmlReader:
    """Only an entry's own children count, so the `image:loc` in its `image:image` does not."""

    def __init__(self) -> None:
        self._found: list[SitemapEntry] = []
        self._has_begun = False
        self._depth = 0
        self._entry_depth = 0
        self._fields: dict[str, str] = {}
        self._text = ""

    def read(self, texts: Iterable[str]) -> Iterator[SitemapEntry]:
        parser = expat.ParserCreate()
        parser.UseForeignDTD(True)  # then an entity of HTML, as feeds have, is no error
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._add_text
        try:
            fed = 0
            for text in texts:
                parser.Parse(text)
                yield from self._found
                self._found.clear()
                fed += len(text.encode())
                if fed - parser.CurrentByteIndex > _MAX_TAG or self._depth > _MAX_DEPTH:
                    raise InputError("the XML is damaged: a tag is too long, or nested too deep")
            parser.Parse("", True)
        except expat.ExpatError as error:
            if self._depth or not self._has_begun:  # what follows the root element does no harm
                yield from self._found
                raise InputError(f"the XML is damaged: {error}") from error
        yield from self._found

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._has_begun = True
        self._depth += 1
        self._text = ""
        name = name.rpartition(":")[2]
        if not self._entry_depth and name in _ENTRIES:
            self._entry_depth, self._fields = self._depth, {}
        elif self._is_in_field() and (name, attributes.get("rel", "alternate")) == _ATOM_LINK:
            self._fields.setdefault("href", attributes.get("href", "").strip())

    def _add_text(self, text: str) -> None:
        if len(self._text) <= MAX_URL:
            self._text += text

    def _end(self, name: str) -> None:
        name, fields = name.rpartition(":")[2], self._fields
        if self._depth == self._entry_depth:
            self._entry_depth = 0
            guid = fields.get("guid", "")
            if url := fields.get("url") or fields.get("href") or (_TEXT_START.match(guid) and guid):
                url = url.replace(_STAND_IN, "&")
                self._found.append(SitemapEntry(url, fields.get("date"), name == "sitemap"))
        elif name in _FIELDS and self._is_in_field() and (text := self._text.strip()):
            fields.setdefault(_FIELDS[name], text)
        self._depth -= 1

    def _is_in_field(self) -> bool:
        return self._entry_depth > 0 and self._depth == self._entry_depth + 1
