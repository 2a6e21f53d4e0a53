"""The facts that `Metadata` keeps for every page anyway. These collectors only report."""

from typing import Final, final

from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.place import Collector
from page2md.core.metadata.fields import Metadata
from page2md.findings import Facts, PageMeta


@final
class MetaCollector(Collector):
    def __init__(self, metadata: Metadata, addresses: Addresses) -> None:
        super().__init__([], 0, [])
        self._metadata: Final = metadata
        self._addresses: Final = addresses

    def report(self, facts: Facts) -> None:
        metadata = self._metadata
        facts.meta = PageMeta(
            title=metadata.title or None,
            description=metadata.named("description") or None,
            language=metadata.language() or None,
            canonical=self._absolute(metadata.canonical()),
            robots=metadata.named("robots") or None,
            viewport=metadata.named("viewport") or None,
            generator=metadata.named("generator") or None,
            og_image=self._absolute(metadata.named("og:image")),
            properties=metadata.properties(),
        )
        if metadata.is_meta_cut:
            facts.truncated.append("meta")

    def _absolute(self, url: str) -> str | None:
        return self._addresses.absolute(url.encode()).decode() if url else None


@final
class StructuredDataCollector(Collector):
    def __init__(self, metadata: Metadata) -> None:
        super().__init__([], 0, [])
        self._metadata: Final = metadata

    def report(self, facts: Facts) -> None:
        facts.structured_data = self._metadata.structured_data()
        if self._metadata.is_json_ld_cut:
            facts.truncated.append("structured_data")
