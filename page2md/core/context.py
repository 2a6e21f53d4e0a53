"""What all the stages of one page share."""

from typing import Final, final

from page2md.core.base.spill import SpillStore
from page2md.core.html.urls import UrlResolver, is_base_url
from page2md.core.markdown.destinations import Destinations
from page2md.core.metadata.fields import Metadata
from page2md.errors import WarningLog
from page2md.options import Options
from page2md.page import Provenance


@final
class Context:
    """Whoever makes one closes its `store`, which may own a file."""

    def __init__(self, options: Options, provenance: Provenance) -> None:
        self.options: Final = options
        self.provenance: Final = provenance
        self.warnings: Final = WarningLog()
        self.urls: Final = UrlResolver(options.base_url or _usable(provenance.url))
        self.destinations: Final = Destinations(self.urls, self.warnings, options.compact)
        self.store: Final = SpillStore(options.limits, self.warnings)
        self.metadata: Final = Metadata(self.urls)
        for warning in provenance.warnings:
            self.warnings.add(warning.code, warning.message)


def _usable(url: str | None) -> str | None:
    """An archive may give a page any address, such as `urn:x`, against which no link resolves."""
    return url if url and is_base_url(url) else None
