"""Sets up the collectors that one page needs, and puts their findings together.

Scripts, styles, ids and the head are read as served. The rest is read after React's moves, where a
browser would have it.
"""

from collections.abc import Iterable
from typing import Any

from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.classes import ClassPrefixCollector
from page2md.core.collectors.dispatcher import Dispatcher
from page2md.core.collectors.forms import FormCollector
from page2md.core.collectors.head import HeadCollector
from page2md.core.collectors.hydration import HydrationCollector, IslandCollector
from page2md.core.collectors.images import ImageCollector
from page2md.core.collectors.inline_code import InlineCodeCollector
from page2md.core.collectors.links import LinkCollector
from page2md.core.collectors.outline import HeadingCollector, IdCollector, TextCollector
from page2md.core.collectors.picked import PickCollector
from page2md.core.collectors.place import Collector
from page2md.core.collectors.positions import Screen
from page2md.core.collectors.resources import ResourceCollector
from page2md.core.collectors.styles import StyleCollector
from page2md.core.html.events import EventSink
from page2md.core.html.urls import UrlResolver
from page2md.core.metadata.fields import Metadata
from page2md.core.selection.selectors import compile_selector
from page2md.errors import WarningLog
from page2md.facts.settings import settings_of
from page2md.findings import Facts, PageMeta
from page2md.options import Want


class Collection:
    def __init__(
        self, want: Iterable[Want], metadata: Metadata, urls: UrlResolver, warnings: WarningLog
    ) -> None:
        self._wanted: dict[str, Any] = settings_of(want)
        self._metadata = metadata
        self._warnings = warnings
        self._addresses = Addresses(urls)
        self._screen = Screen() if "positions" in self._wanted else None
        self._dispatchers: list[Dispatcher] = []

    def before_moves(self, sink: EventSink) -> EventSink:
        wanted = self._wanted
        collectors: list[Collector] = []
        if "ids" in wanted:
            collectors.append(IdCollector())
        if "head" in wanted:
            collectors.append(HeadCollector(wanted["head"]))
        if "hydration" in wanted:
            collectors.append(HydrationCollector())
        if "styles" in wanted or "inline_code" in wanted:
            styles = StyleCollector(self._addresses, is_reported="styles" in wanted)
            collectors.append(styles)
            if "inline_code" in wanted:
                collectors.append(InlineCodeCollector(self._addresses, styles))
        return self._dispatch(sink, collectors) if collectors else sink

    def after_moves(self, sink: EventSink) -> EventSink:
        wanted = self._wanted
        collectors = self._scoped_collectors()
        if "hydration" in wanted:
            collectors.append(IslandCollector(self._screen))
        if "pick" in wanted:
            for key, selector in wanted["pick"].selectors.items():
                collectors.append(PickCollector(key, compile_selector(selector, "pick")))
        if not collectors:
            return sink
        dispatcher = self._dispatch(sink, collectors)
        if "scope" in wanted:
            dispatcher.limit_to(wanted["scope"].compiled(), self._scoped_collectors())
        if "mark_hidden" in wanted:
            dispatcher.mark_hidden(wanted["mark_hidden"].rule)
        if self._screen:
            dispatcher.track_positions(self._screen)
        return dispatcher

    def facts(self) -> Facts:
        facts = Facts(wanted=tuple(self._wanted))
        if "meta" in self._wanted:
            facts.meta = self._meta()
            facts.truncated += ["meta"] if self._metadata.is_meta_cut else []
        if "structured_data" in self._wanted:
            facts.structured_data = self._metadata.structured_data()
            facts.truncated += ["structured_data"] if self._metadata.is_json_ld_cut else []
        for dispatcher in self._dispatchers:
            dispatcher.report(facts)
            if dispatcher.awaits_scope:
                self._wanted["scope"].warn_of_no_match(self._warnings)
        facts.truncated = sorted(set(facts.truncated))
        facts.warnings = self._warnings.collected()
        return facts

    def _dispatch(self, sink: EventSink, collectors: list[Collector]) -> Dispatcher:
        self._dispatchers.append(Dispatcher(sink, collectors))
        return self._dispatchers[-1]

    def _scoped_collectors(self) -> list[Collector]:
        wanted, addresses = self._wanted, self._addresses
        collectors: list[Collector] = []
        if "links" in wanted:
            collectors.append(LinkCollector(addresses, wanted["links"]))
        if "images" in wanted:
            collectors.append(ImageCollector(addresses, self._screen))
        if "resources" in wanted:
            collectors.append(ResourceCollector(addresses))
        if "headings" in wanted:
            collectors.append(HeadingCollector())
        if "class_prefixes" in wanted:
            collectors.append(ClassPrefixCollector(list(wanted["class_prefixes"].prefixes)))
        if "text" in wanted:
            collectors.append(TextCollector(wanted["text"].max_length))
        if "forms" in wanted:
            collectors.append(FormCollector(addresses))
        return collectors

    def _meta(self) -> PageMeta:
        metadata = self._metadata
        image = metadata.named("og:image")
        return PageMeta(
            title=metadata.title or None,
            description=metadata.named("description") or None,
            language=metadata.language() or None,
            canonical=self._absolute(metadata.canonical()),
            robots=metadata.named("robots") or None,
            viewport=metadata.named("viewport") or None,
            generator=metadata.named("generator") or None,
            og_image=self._absolute(image),
            properties=metadata.properties(),
        )

    def _absolute(self, url: str) -> str | None:
        return self._addresses.absolute(url.encode()).decode() if url else None
