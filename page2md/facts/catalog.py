"""Each kind of fact: its setting, where in the pipeline it is read, and its collectors."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any

from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.class_prefixes import ClassPrefixCollector
from page2md.core.collectors.forms import FormCollector
from page2md.core.collectors.head import HeadCollector
from page2md.core.collectors.head_rules import tuned_rules
from page2md.core.collectors.heading_list import HeadingCollector
from page2md.core.collectors.hydration import HydrationCollector, IslandCollector
from page2md.core.collectors.id_list import IdCollector
from page2md.core.collectors.image_list import ImageCollector
from page2md.core.collectors.inline_code import InlineCodeCollector
from page2md.core.collectors.leads import LeadCollector
from page2md.core.collectors.links import LinkCollector
from page2md.core.collectors.meta import MetaCollector, StructuredDataCollector
from page2md.core.collectors.page_css import StyleCollector
from page2md.core.collectors.picked import PickCollector
from page2md.core.collectors.place import Collector
from page2md.core.collectors.positions import Screen
from page2md.core.collectors.readable_text import TextCollector
from page2md.core.collectors.resources import ResourceCollector
from page2md.core.metadata.fields import Metadata
from page2md.errors import WarningLog
from page2md.facts.settings import (
    ClassPrefixes,
    Forms,
    Head,
    Headings,
    Hydration,
    Ids,
    Images,
    InlineCode,
    Leads,
    Links,
    Meta,
    Pick,
    Resources,
    StructuredData,
    Styles,
    Text,
)
from page2md.options import Setting


class Read(Enum):
    FROM_METADATA = auto()  # needs no events
    AS_SERVED = auto()  # before React's moves
    AS_SHOWN = auto()  # after them, where a browser has it
    IN_SCOPE = auto()  # as shown, and only where `Scope` matches


class SharedTools:
    """What the collectors of one page share."""

    def __init__(
        self, metadata: Metadata, addresses: Addresses, warnings: WarningLog, wanted: dict[str, Any]
    ) -> None:
        self.metadata = metadata
        self.urls = addresses
        self.warnings = warnings
        self.screen = Screen() if "positions" in wanted else None
        self._reports_styles = "styles" in wanted

    @cached_property
    def css(self) -> StyleCollector:
        return StyleCollector(self.urls, self._reports_styles)


Maker = Callable[[Any, SharedTools], Sequence[Collector]]
"""Takes the caller's setting `s`, and the page's tools `t`."""

CATALOG: list[tuple[type[Setting], Read, Maker]] = [
    (Meta, Read.FROM_METADATA, lambda s, t: [MetaCollector(t.metadata, t.urls)]),
    (StructuredData, Read.FROM_METADATA, lambda s, t: [StructuredDataCollector(t.metadata)]),
    (Ids, Read.AS_SERVED, lambda s, t: [IdCollector()]),
    (Head, Read.AS_SERVED, lambda s, t: [HeadCollector(tuned_rules(s.rules))]),
    (Leads, Read.AS_SERVED, lambda s, t: [LeadCollector(t.metadata, t.urls, t.warnings)]),
    (Styles, Read.AS_SERVED, lambda s, t: [t.css]),
    (InlineCode, Read.AS_SERVED, lambda s, t: [t.css, InlineCodeCollector(t.urls, t.css)]),
    (Hydration, Read.AS_SERVED, lambda s, t: [HydrationCollector()]),
    (Hydration, Read.AS_SHOWN, lambda s, t: [IslandCollector(t.screen)]),
    (Pick, Read.AS_SHOWN, lambda s, t: [PickCollector(*pick) for pick in s.compiled()]),
    (Links, Read.IN_SCOPE, lambda s, t: [LinkCollector(t.urls, s.filter(t.urls))]),
    (Images, Read.IN_SCOPE, lambda s, t: [ImageCollector(t.urls, t.screen)]),
    (Resources, Read.IN_SCOPE, lambda s, t: [ResourceCollector(t.urls)]),
    (Headings, Read.IN_SCOPE, lambda s, t: [HeadingCollector()]),
    (ClassPrefixes, Read.IN_SCOPE, lambda s, t: [ClassPrefixCollector([*s.prefixes])]),
    (Text, Read.IN_SCOPE, lambda s, t: [TextCollector(s.max_length)]),
    (Forms, Read.IN_SCOPE, lambda s, t: [FormCollector(t.urls)]),
]
