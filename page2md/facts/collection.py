"""Sets up the collectors that one page needs, and puts their findings together."""

from collections.abc import Iterable
from typing import Any

from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.dispatcher import Dispatcher
from page2md.core.collectors.place import Collector
from page2md.core.html.events import EventSink
from page2md.core.html.urls import UrlResolver
from page2md.core.metadata.fields import Metadata
from page2md.errors import WarningLog
from page2md.facts.catalog import CATALOG, Read, SharedTools
from page2md.facts.settings import settings_of
from page2md.findings import Facts
from page2md.options import Want


class Collection:
    def __init__(
        self, want: Iterable[Want], metadata: Metadata, urls: UrlResolver, warnings: WarningLog
    ) -> None:
        self._wanted: dict[str, Any] = settings_of(want)
        self._warnings = warnings
        self._tools = SharedTools(metadata, Addresses(urls), warnings, self._wanted)
        self._served: Dispatcher | None = None
        self._shown: Dispatcher | None = None

    def before_moves(self, sink: EventSink) -> EventSink:
        if collectors := self._collectors(Read.AS_SERVED):
            sink = self._served = Dispatcher(sink, collectors)
        return sink

    def after_moves(self, sink: EventSink) -> EventSink:
        wanted = self._wanted
        collectors = self._collectors(Read.IN_SCOPE) + self._collectors(Read.AS_SHOWN)
        if not collectors:
            return sink
        dispatcher = self._shown = Dispatcher(sink, collectors)
        if "scope" in wanted:
            dispatcher.limit_to(wanted["scope"].compiled(), self._collectors(Read.IN_SCOPE))
        if "mark_hidden" in wanted:
            dispatcher.mark_hidden(wanted["mark_hidden"].rule)
        if self._tools.screen:
            dispatcher.track_positions(self._tools.screen)
        return dispatcher

    def facts(self) -> Facts:
        facts = Facts(wanted=tuple(self._wanted))
        for reporter in (*self._collectors(Read.FROM_METADATA), self._shown, self._served):
            if reporter is not None:
                reporter.report(facts)
        if self._shown is not None and self._shown.awaits_scope:
            self._wanted["scope"].warn_of_no_match(self._warnings)
        facts.truncated = sorted(set(facts.truncated))
        facts.warnings = self._warnings.collected()
        return facts

    def _collectors(self, where: Read) -> list[Collector]:
        collectors = [
            collector
            for setting, read, make in CATALOG
            if read is where and setting.name in self._wanted
            for collector in make(self._wanted[setting.name], self._tools)
        ]
        return list(dict.fromkeys(collectors))  # two kinds may share one
