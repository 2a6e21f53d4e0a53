"""The stage that fills in a page's `Metadata`, and tells its URL resolver of `<base>`."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import MAX_TEXT, CollapsedText, RawText
from page2md.core.base.chars import lowered
from page2md.core.base.word_table import hash_word
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventFilter, EventSink
from page2md.core.html.script_types import CLASSIC, JSON_LD, MODULE, script_type
from page2md.core.html.tag import IN_MATHML, IN_SVG, Tag
from page2md.core.metadata.fields import Metadata

MAX_BLOCKS: Final = 1_000
MAX_JSON_LD: Final = 1 << 20  # in all blocks
_CONTAINER_SIZE: Final = 16  # charged on top: parsed, `{},` takes thirty times its room

_NOTHING: Final = -1
_CANONICAL: Final = hash_word("canonical")
_DATE_PUBLISHED: Final = hash_word("datepublished")
_WATCHED: Final = "html title base meta link script time template noscript"
_WATCHED_NUMBERS: Final = {tags.BY_NAME[name] for name in _WATCHED.split()}
_IS_WATCHED: Final = bytes([number in _WATCHED_NUMBERS for number in range(tags.COUNT)])


@final
class MetadataStage(EventFilter):
    def __init__(self, sink: EventSink, metadata: Metadata) -> None:
        super().__init__(sink)
        self._metadata: Final = metadata
        self._has_title = False
        self._title: Final = CollapsedText(MAX_TEXT)
        self._block = RawText(0)
        self._json_ld_room: i64 = MAX_JSON_LD
        self._inside: i64 = _NOTHING  # the element being read, or an inert one being skipped
        self._nesting: i64 = 0

    def open(self, tag: Tag) -> None:
        name = tag.name
        if name < tags.COUNT and _IS_WATCHED[name]:
            self._read(tag)
        self.sink.open(tag)

    def close(self, name: i64) -> None:
        if name == self._inside:
            self._leave(name)
        self.sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._inside == tags.SCRIPT:
            self._block.add(data, start, end)
        elif self._inside == tags.TITLE:
            self._title.add(data, start, end)
        self.sink.text(data, start, end)

    def _read(self, tag: Tag) -> None:
        name = tag.name
        if self._inside != _NOTHING:
            if name == self._inside:
                self._nesting += 1
        elif name == tags.SCRIPT:
            self._read_script(tag)
        elif tag.flags & (IN_SVG | IN_MATHML):
            return
        elif name == tags.META:
            self._read_meta(tag)
        elif name == tags.LINK:
            if not self._metadata.canonical_href and tag.keyword(attrs.REL) == _CANONICAL:
                self._metadata.canonical_href = tag.value(attrs.HREF).strip()
        elif name == tags.TIME:
            if tag.keyword(attrs.ITEMPROP) == _DATE_PUBLISHED:
                self._metadata.keep(_DATE_PUBLISHED, tag.find(b"datetime") or b"")
        elif name == tags.BASE:
            if tag.has(attrs.HREF):
                self._metadata.urls.set_base_element(tag.value(attrs.HREF))
        elif name == tags.HTML:
            self._metadata.language_tag = tag.value(attrs.LANG) or tag.find(b"xml:lang") or b""
        elif name != tags.TITLE or not self._has_title:
            self._inside = name

    def _read_script(self, tag: Tag) -> None:
        kind = script_type(tag)
        if kind == CLASSIC or kind == MODULE:
            self._metadata.has_scripts = True
        elif kind == JSON_LD and len(self._metadata.blocks) == MAX_BLOCKS:
            self._metadata.is_json_ld_cut = True
        elif kind == JSON_LD:
            self._inside = tags.SCRIPT
            self._block = RawText(self._json_ld_room)

    def _read_meta(self, tag: Tag) -> None:
        if not tag.has(attrs.CONTENT):
            return
        content = tag.value(attrs.CONTENT)
        self._metadata.keep(tag.keyword(attrs.NAME), content)
        if tag.keyword(attrs.ITEMPROP) == _DATE_PUBLISHED:
            self._metadata.keep(_DATE_PUBLISHED, content)
        if tag.has(attrs.PROPERTY):
            self._metadata.keep(tag.keyword(attrs.PROPERTY), content)
            self._metadata.keep_property(lowered(tag.value(attrs.PROPERTY).strip()), content)

    def _leave(self, name: i64) -> None:
        if self._nesting:
            self._nesting -= 1
            return
        self._inside = _NOTHING
        if name == tags.TITLE:
            self._has_title = True
            self._metadata.is_meta_cut = self._metadata.is_meta_cut or self._title.is_cut
            self._metadata.title = self._title.kept()
        elif name == tags.SCRIPT:
            block = self._block.kept()
            size = self._block.size + _CONTAINER_SIZE * (block.count(b"{") + block.count(b"["))
            if size > self._json_ld_room:
                self._metadata.is_json_ld_cut = True
                self._metadata.keep_block(None)
            else:
                self._json_ld_room -= size
                self._metadata.keep_block(block)
