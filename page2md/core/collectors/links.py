"""Links: each URL once, with its kind and how often the page has it."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.base.spans import find_text
from page2md.core.collectors.addresses import Addresses, is_download
from page2md.core.collectors.place import HIDDEN, Collector, Place, TextOf, optional, value_size
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.findings import Facts, Link

MAX_LINKS: Final = 10_000
MAX_BYTES: Final = 2 << 20


@final
class LinkFilter:
    def __init__(self, addresses: Addresses, kinds: Iterable[str], keeps_resources: bool) -> None:
        self._addresses: Final = addresses
        self._kinds: Final = set(kinds)
        self._keeps_resources: Final = keeps_resources

    def link(self, tag: Tag, written: bytes, url: bytes) -> Link | None:
        """The link, as yet without its text, if the filter keeps it."""
        kind = self._addresses.kind(written, url)
        is_resource = kind != "special" and kind != "anchor" and is_download(url)
        is_resource = is_resource or _asks_for_download(tag)
        if kind not in self._kinds or (is_resource and not self._keeps_resources):
            return None
        rel = optional(tag, attrs.REL)
        target = optional(tag, attrs.TARGET)
        return Link(
            url.decode(), "", kind, is_resource, 1, rel, target, optional(tag, attrs.ARIA_LABEL)
        )

    def keeps(self, tag: Tag) -> bool:
        written = tag.value(attrs.HREF)
        return self.link(tag, written, self._addresses.absolute(written)) is not None


@final
class LinkCollector(Collector):
    def __init__(self, addresses: Addresses, link_filter: LinkFilter) -> None:
        self._quota: Final = Quota("links", MAX_LINKS, MAX_BYTES)
        super().__init__([tags.A, tags.AREA], 0, [self._quota])
        self.is_scoped = True
        self._addresses: Final = addresses
        self._filter: Final = link_filter
        self._links: Final[dict[bytes, Link]] = {}
        self._last: Link | None = None

    def open(self, tag: Tag, place: Place) -> None:
        self._last = None
        if not tag.has(attrs.HREF):
            return
        written = tag.value(attrs.HREF)
        url = self._addresses.absolute(written)
        link = self._last = self._links.get(url)
        if link is None:
            link = self._filter.link(tag, written, url)
            if link is None or not self._quota.admit(len(url) + _size_of_details(tag)):
                return
            self._links[url] = self._last = link
            if place.marks_hidden:
                link.hidden = place.hidden_mark()
        else:
            link.count += 1
            if place.marks_hidden and not place.within & HIDDEN:
                link.hidden = False
            if link.text:
                return
        place.follow(TextOf(link, self._quota))

    def copied(self, name: i64, times: i64) -> None:
        if name == tags.A and self._last is not None:
            self._last.count += times

    def report(self, facts: Facts) -> None:
        facts.links = sorted(self._links.values(), key=attrgetter("count"), reverse=True)


def _asks_for_download(tag: Tag) -> bool:
    may_ask = find_text(tag.source, b"download", tag.name_end, tag.end, True) < tag.end
    return may_ask and tag.find(b"download") is not None


def _size_of_details(tag: Tag) -> i64:
    return (
        value_size(tag, attrs.REL)
        + value_size(tag, attrs.TARGET)
        + value_size(tag, attrs.ARIA_LABEL)
    )
