"""A fetched page, ready to convert."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from page2md.options import Options
from page2md.page import Origin


@dataclass(frozen=True, slots=True)
class Document:
    """`chunks` can be read once, and raises if the body turns out cut short, late or too large."""

    url: str
    charset: str | None
    origin: Origin
    chunks: Iterable[bytes]

    @property
    def is_markdown(self) -> bool:
        return self.origin.via == "markdown"

    @property
    def captured_at(self) -> str | None:
        return self.origin.captured_at

    def options_for(self, options: Options) -> Options:
        """Fill in what the transport knows and the caller did not say."""
        is_decoded = self.origin.via == "rendered"  # the browser has dealt with the page's charset
        encoding = self.charset if is_decoded else options.encoding or self.charset
        return replace(options, base_url=options.base_url or self.url, encoding=encoding)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
