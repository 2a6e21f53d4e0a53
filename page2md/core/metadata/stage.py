"""The stage that fills in a page's `Metadata`, and tells its URL resolver of `<base>`."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import MAX_TEXT, CollapsedText, RawText
from page2md.core.base.chars import LEFT_BRACE, LEFT_BRACKET, lowered
from page2md.core.base.spans import find_either, has_text
from page2md.core.base.word_table import hash_word
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventFilter, EventSink
from page2md.core.html.script_types import CLASSIC, JSON_LD, MODULE, script_type
from page2md.core.html.tag import IN_MATHML, IN_SVG, Tag
from page2md.core.metadata.author import declared_author
from page2md.core.metadata.byline import Byline
from page2md.core.metadata.evidence import Evidence
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.headings import MAX_HEADINGS, HeadingReader, PageHeading, is_home_link
from page2md.core.metadata.meta_names import BY_HASH, ITEMS_BY_HASH
from page2md.core.metadata.published import declared_published

MAX_BLOCKS: Final = 1_000
MAX_JSON_LD: Final = 1 << 20  # in all blocks
_CONTAINER_SIZE: Final = 16  # charged on top: parsed, `{},` takes thirty times its room

_MOST_REVIEWS: Final = 8  # of the head, each for a block of JSON-LD in the body

_AUTHOR: Final = b'"author"'
_NOTHING: Final = -1
_CANONICAL: Final = hash_word("canonical")
_LICENSE: Final = hash_word("license")
_DEEPEST_HEADLINE: Final = tags.H4
_WATCHED: Final = "html body title base meta link script template noscript a h1 h2 h3 h4"
_WATCHED_NUMBERS: Final = {tags.BY_NAME[name] for name in _WATCHED.split()}
_IS_WATCHED: Final = bytes([number in _WATCHED_NUMBERS for number in range(tags.COUNT)])


@final
class MetadataStage(EventFilter):
    def __init__(self, sink: EventSink, metadata: Metadata) -> None:
        super().__init__(sink)
        self._metadata: Final = metadata
        self._scanner: Final = ClassScanner()
        self._has_title = False
        self._title: Final = CollapsedText(MAX_TEXT)
        self._block = RawText(0)
        self._json_ld_room: i64 = MAX_JSON_LD
        self._inside: i64 = _NOTHING  # the element being read, or an inert one being skipped
        self._nesting: i64 = 0
        self._is_in_body = False
        self._title_keys: list[bytes] = []
        self._site_keys: list[bytes] = []
        self._deepest_sought: i64 = _DEEPEST_HEADLINE
        self._is_in_home_link = False
        self._heading: HeadingReader | None = None
        self._byline: Byline | None = None

    def open(self, tag: Tag) -> None:
        name = tag.name
        if self._heading is not None:
            self._heading.open(tag)
        if name < tags.COUNT and _IS_WATCHED[name]:
            self._read(tag)
        if self._byline is not None:
            self._byline.open(tag)
        self.sink.open(tag)

    def close(self, name: i64) -> None:
        if name == self._inside:
            self._leave(name)
        elif name == tags.A:
            self._is_in_home_link = False
        if self._heading is not None and self._heading.close(name):
            self._end_heading(self._heading.heading(self._title_keys))
        if self._byline is not None and not self._byline.close(name):
            self._byline = None
        self.sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._inside == tags.SCRIPT:
            self._block.add(data, start, end)
        elif self._inside == tags.TITLE:
            self._title.add(data, start, end)
        if self._heading is not None:
            self._heading.text(data, start, end)
        if self._byline is not None:
            self._byline.add_text(data, start, end)
        self.sink.text(data, start, end)

    def _read(self, tag: Tag) -> None:
        name = tag.name
        if self._inside != _NOTHING:
            if name == self._inside:
                self._nesting += 1
        elif name == tags.A or name == tags.LINK:
            if tag.has(attrs.REL):
                self._read_link(tag)
            if name == tags.A and len(self._metadata.headings) == 0:
                self._is_in_home_link = is_home_link(tag)
        elif name == tags.SCRIPT:
            self._read_script(tag)
        elif tag.flags & (IN_SVG | IN_MATHML):
            return
        elif name == tags.META:
            self._read_meta(tag)
        elif tags.H1 <= name <= _DEEPEST_HEADLINE:
            if name <= self._deepest_sought and self._heading is None:
                self._heading = HeadingReader(name - tags.H1 + 1, self._is_in_home_link)
        elif name == tags.BODY:
            self._begin_body()
        elif name == tags.BASE:
            if tag.has(attrs.HREF):
                self._metadata.urls.set_base_element(tag.value(attrs.HREF))
        elif name == tags.HTML:
            self._metadata.language_tag = tag.value(attrs.LANG) or tag.find(b"xml:lang") or b""
        elif name != tags.TITLE or not self._has_title:
            self._inside = name

    def _begin_body(self) -> None:
        self._is_in_body = True
        self._byline = self._metadata.byline = Byline()
        self._review_head()

    def _review_head(self) -> None:
        """Learn what to look for in the body. Most news pages need nothing but their headline."""
        evidence = Evidence(self._metadata)
        self._title_keys, self._site_keys = evidence.declared.title_keys, evidence.site_keys
        if declared_published(evidence) and declared_author(evidence)[1]:
            self._byline = None

    def _end_heading(self, heading: PageHeading | None) -> None:
        self._heading = None
        if heading is None:
            return
        headings = self._metadata.headings
        headings.append(heading)
        is_site = heading.links_home or heading.key in self._site_keys
        if len(headings) == MAX_HEADINGS:
            self._deepest_sought = _NOTHING
        elif heading.level == 1 and not is_site and _begins_title(heading.key, self._title_keys):
            self._deepest_sought = tags.H1
        if self._byline is not None:
            self._byline.keep_heading(heading, is_site)

    def _read_link(self, tag: Tag) -> None:
        metadata, scanner = self._metadata, self._scanner
        scanner.start(tag.source, tag.value_start(attrs.REL), tag.value_end(attrs.REL))
        while scanner.next_name():
            relation = scanner.name()
            if relation == _CANONICAL and tag.name == tags.LINK and not metadata.canonical_href:
                metadata.canonical_href = tag.value(attrs.HREF).strip()
            elif relation == _LICENSE and not metadata.license_href:
                metadata.license_href = tag.value(attrs.HREF).strip()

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
        name = BY_HASH.get(tag.keyword(attrs.NAME))
        if name:
            self._metadata.keep(name, tag.value(attrs.CONTENT))
        # In the body, microdata may be that of a teaser or a comment: the byline reads it.
        item = i64(0) if self._is_in_body else ITEMS_BY_HASH.get(tag.keyword(attrs.ITEMPROP))
        if item and item != name:
            self._metadata.keep(item, tag.value(attrs.CONTENT))
        if tag.has(attrs.PROPERTY):
            content = tag.value(attrs.CONTENT)
            prop = BY_HASH.get(tag.keyword(attrs.PROPERTY))
            if prop and prop != name:
                self._metadata.keep(prop, content)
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
            if self._is_in_body:  # a stray element may have ended the head early
                self._review_head()
        elif name == tags.SCRIPT:
            self._keep_block(self._block.kept())

    def _keep_block(self, block: bytes) -> None:
        blocks = self._metadata.blocks
        size = self._block.size + _CONTAINER_SIZE * _count_containers(block)
        if size > self._json_ld_room:
            self._metadata.is_json_ld_cut = True
            blocks.append(None)
            return
        self._json_ld_room -= size
        blocks.append(block)
        if self._byline is not None and len(blocks) <= _MOST_REVIEWS and has_text(block, _AUTHOR):
            self._review_head()


def _begins_title(key: bytes, titles: list[bytes]) -> bool:
    """Whether this is most of a title, from its start, so that no lesser heading can do better."""
    return any(title.startswith(key) and 2 * len(key) > len(title) for title in titles)


def _count_containers(block: bytes) -> i64:
    count: i64 = 0
    end: i64 = len(block)
    at = find_either(block, LEFT_BRACE, LEFT_BRACKET, 0, end)
    while at < end:
        count += 1
        at = find_either(block, LEFT_BRACE, LEFT_BRACKET, at + 1, end)
    return count
