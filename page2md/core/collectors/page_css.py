"""A page's own CSS, and the addresses of its style sheets."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.base.chars import DOT, HASH, lowered
from page2md.core.base.spans import copy_span, skip_space, skip_word
from page2md.core.collectors.addresses import Addresses, UrlList
from page2md.core.collectors.image_list import fetched_address
from page2md.core.collectors.place import Collector, Place, RawTextOf, optional
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.findings import Facts, PageStyles, StyleAttribute, StyleBlock

MAX_BLOCKS: Final = 1_000
MAX_BLOCK_BYTES: Final = 2 << 20
MAX_ATTRIBUTES: Final = 5_000
MAX_ATTRIBUTE_BYTES: Final = 1 << 20


@final
class _StyleText(RawTextOf):
    def __init__(self, blocks: list[StyleBlock], name: str | None, quota: Quota) -> None:
        super().__init__(quota.size)
        self._blocks: Final = blocks
        self._name: Final = name
        self._quota: Final = quota

    def end(self) -> None:
        if self._quota.admit(self.raw.size + len(self._name or "")):
            self._blocks.append(StyleBlock(self.raw.kept().decode(), self._name))


@final
class StyleCollector(Collector):
    """Also serves `InlineCodeCollector`, with or without a report of its own."""

    def __init__(self, addresses: Addresses, is_reported: bool) -> None:
        self.block_quota: Final = Quota("styles.blocks", MAX_BLOCKS, MAX_BLOCK_BYTES)
        self.attribute_quota: Final = Quota(
            "styles.attributes", MAX_ATTRIBUTES, MAX_ATTRIBUTE_BYTES
        )
        self._sheets: Final = UrlList("styles.stylesheets", addresses)
        quotas = [self.block_quota, self.attribute_quota, self._sheets.quota]
        super().__init__([tags.STYLE, tags.LINK], 1 << attrs.STYLE, quotas if is_reported else [])
        self.blocks: Final[list[StyleBlock]] = []
        self.style_attributes: Final[list[StyleAttribute]] = []
        self._is_reported = is_reported

    def open(self, tag: Tag, place: Place) -> None:
        if tag.name == tags.STYLE and self.block_quota.has_room():
            place.follow(_StyleText(self.blocks, optional(tag, attrs.ID), self.block_quota))
        elif tag.name == tags.LINK and _loads_style_sheet(tag):
            self._sheets.add(fetched_address(tag, attrs.HREF))
        css = tag.value(attrs.STYLE)
        if css and self.attribute_quota.has_room():
            element = _short_name(tag)
            if self.attribute_quota.admit(len(css) + len(element)):
                self.style_attributes.append(StyleAttribute(css.decode(), element))

    def report(self, facts: Facts) -> None:
        if self._is_reported:
            facts.styles = PageStyles(self.blocks, self.style_attributes, self._sheets.urls())


def _loads_style_sheet(tag: Tag) -> bool:
    if not (tag.mentions(attrs.REL, b"stylesheet") or tag.mentions(attrs.REL, b"preload")):
        return False
    rel = lowered(tag.value(attrs.REL)).split()
    return b"stylesheet" in rel or (
        b"preload" in rel and (tag.find(b"as") or b"").lower() == b"style"
    )


def _short_name(tag: Tag) -> str:
    """Such as `div#hero.banner`."""
    name = BytesWriter()
    name.write(tag.name_text().encode())
    if identifier := tag.value(attrs.ID):
        name.append(HASH)
        name.write(identifier)
    classes = tag.value(attrs.CLASS)
    end: i64 = len(classes)
    at = skip_space(classes, 0, end)
    while at < end:
        stop = skip_word(classes, at, end)
        name.append(DOT)
        copy_span(name, classes, at, stop)
        at = skip_space(classes, stop, end)
    return name.getvalue().decode()
