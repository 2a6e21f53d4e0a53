"""Where a crawler can go from a page."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.base.chars import HASH
from page2md.core.base.spans import find_byte
from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.place import Collector, Place
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.metadata.fields import Metadata
from page2md.errors import WarningLog
from page2md.findings import Facts, PageLeads

MAX_LEADS: Final = 50_000
MAX_BYTES: Final = 4 << 20

_ELEMENTS: Final = [tags.A, tags.AREA, tags.FRAME, tags.IFRAME, tags.LINK, tags.META]
_NEIGHBOURS: Final = frozenset([b"next", b"prev", b"previous"])
# WHATWG 4.2.5.3: `5; url='/next'`, where all but the delay is optional.
_REFRESH: Final = re.compile(
    rb"""\s*(?=[\d.])(\d*+)[\d.]*+(?:\Z|(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?"""
    rb"""(?:'([^']*)|"([^"]*)|(.*)))""",
    re.IGNORECASE | re.DOTALL,
)


@final
class LeadCollector(Collector):
    def __init__(self, metadata: Metadata, addresses: Addresses, warnings: WarningLog) -> None:
        super().__init__(_ELEMENTS, 0, [])
        self._metadata: Final = metadata
        self._addresses: Final = addresses
        self._warnings: Final = warnings
        self._quota: Final = Quota("leads", MAX_LEADS, MAX_BYTES)
        self._urls: Final[dict[bytes, None]] = {}
        self._refresh: re.Match[bytes] | None = None

    def open(self, tag: Tag, place: Place) -> None:
        name = tag.name
        if name == tags.META:
            if self._refresh is None and tag.value(attrs.HTTP_EQUIV).lower() == b"refresh":
                self._refresh = _REFRESH.match(tag.value(attrs.CONTENT))
        elif name == tags.FRAME or name == tags.IFRAME:
            self._add(tag, attrs.SRC)
        elif name != tags.LINK or _NEIGHBOURS.intersection(tag.value(attrs.REL).lower().split()):
            self._add(tag, attrs.HREF)

    def report(self, facts: Facts) -> None:
        leads = facts.leads = PageLeads([url.decode() for url in self._urls])
        if canonical := self._metadata.canonical():
            leads.canonical = self._addresses.absolute(canonical.encode()).decode()
        refresh = self._refresh
        if refresh and (target := refresh[2] or refresh[3] or refresh[4]):
            leads.refresh = self._addresses.absolute(target).decode()
            leads.refresh_delay = int(refresh[1].lstrip(b"0")[:9] or b"0")
        if self._quota.is_cut:
            self._warnings.add(
                "too-many-links",
                f"the page has over {MAX_LEADS:,} links or {MAX_BYTES >> 20} MiB of them;"
                " the rest are not followed",
            )

    def _add(self, tag: Tag, attribute: i64) -> None:
        written = tag.value(attribute).strip()
        end = find_byte(written, HASH, 0, len(written))
        if end > 0:
            url = self._addresses.absolute(written[:end])
            if url not in self._urls and self._quota.admit(len(url)):
                self._urls[url] = None
