"""What a page loads or points to: scripts, frames, `<link>` elements and media."""

from typing import Final, final

from page2md.core.base.buffers import Quota
from page2md.core.collectors.addresses import Addresses, UrlList, has_scheme
from page2md.core.collectors.image_list import fetched_address
from page2md.core.collectors.place import (
    HEAD,
    TEMPLATE,
    Collector,
    Place,
    optional,
    size_of,
    value_size,
)
from page2md.core.html import attrs, tags
from page2md.core.html.script_types import blocks_parser
from page2md.core.html.srcset import srcset_urls
from page2md.core.html.tag import Tag
from page2md.findings import Facts, LinkElement, PageResources, Script

MAX_ITEMS: Final = 1_000
MAX_BYTES: Final = 512 << 10

_NAMES: Final = "script link iframe frame audio video source track embed object"
_ELEMENTS: Final = [tags.BY_NAME[name] for name in _NAMES.split()]


@final
class ResourceCollector(Collector):
    def __init__(self, addresses: Addresses) -> None:
        self._script_quota: Final = Quota("resources.scripts", MAX_ITEMS, MAX_BYTES)
        self._link_quota: Final = Quota("resources.links", MAX_ITEMS, MAX_BYTES)
        self._frames: Final = UrlList("resources.frames", addresses)
        self._media: Final = UrlList("resources.media", addresses)
        quotas = [self._script_quota, self._link_quota, self._frames.quota, self._media.quota]
        super().__init__(_ELEMENTS, 0, quotas)
        self.is_scoped = True
        self._addresses: Final = addresses
        self._scripts: Final[list[Script]] = []
        self._links: Final[list[LinkElement]] = []

    def open(self, tag: Tag, place: Place) -> None:
        name = tag.name
        if name == tags.SCRIPT:
            self._add_script(tag, place)
        elif name == tags.LINK:
            self._add_link(tag)
        elif name == tags.IFRAME or name == tags.FRAME:
            self._frames.add(fetched_address(tag, attrs.SRC))
        elif name == tags.OBJECT:
            data = (tag.find(b"data") or b"").strip()
            self._media.add(b"" if has_scheme(data, b"data:") else data)
        else:
            self._media.add(fetched_address(tag, attrs.SRC))
            for url in srcset_urls(tag.value(attrs.SRCSET)):
                self._media.add(url)

    def report(self, facts: Facts) -> None:
        facts.resources = PageResources(
            self._scripts, self._frames.urls(), self._links, self._media.urls()
        )

    def _add_script(self, tag: Tag, place: Place) -> None:
        written = fetched_address(tag, attrs.SRC)
        if not written:
            return
        url = self._addresses.absolute(written)
        if self._script_quota.admit(len(url) + size_of(tag)):
            attributes = tag.attributes()
            in_head = place.within & HEAD != 0
            blocks = in_head and not place.within & TEMPLATE and blocks_parser(tag, attributes)
            self._scripts.append(
                Script(url.decode(), attributes.get("type"), list(attributes), in_head, blocks)
            )

    def _add_link(self, tag: Tag) -> None:
        written = fetched_address(tag, attrs.HREF)
        if not written:
            return
        url = self._addresses.absolute(written)
        if self._link_quota.admit(
            len(url) + value_size(tag, attrs.REL) + value_size(tag, attrs.TYPE)
        ):
            rel = tag.value(attrs.REL).decode()
            self._links.append(LinkElement(url.decode(), rel, optional(tag, attrs.TYPE)))
