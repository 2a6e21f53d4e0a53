"""What a conversion gives, and what it is told about where its page came from."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from page2md.errors import PageWarning
from page2md.findings import Facts

Via = Literal["html", "markdown", "rendered"]

STDIN = "-"


@dataclass(slots=True)
class Provenance:
    """Where a page came from, and what its file, archive or server said of it.

    id: what a record calls the page: a file's name, a URL, or the id of a WARC record.
    input: the file that holds the page.
    url: its address, which serves as its base URL unless the caller gives one.
    truncated: only its start is there. This may be found out while the page is read.
    via: with "markdown", the page is passed through as it is.
    charset, media_type: from the transport's Content-Type.
    robots: the rules that the transport's headers set for crawlers.
    warnings: what happened on the way.
    """

    id: str | None = None
    input: str | None = None
    url: str | None = None
    captured_at: str | None = None
    truncated: bool = False
    via: Via = "html"
    charset: str | None = None
    media_type: str | None = None
    robots: str | None = None
    screenshot: str | None = None
    warnings: tuple[PageWarning, ...] = ()


class Document(NamedTuple):
    """A page that is ready to be converted. `chunks` can be read once, and raises if cut short."""

    chunks: Iterable[Any]  # of bytes; of str only if a caller of the library gave that
    provenance: Provenance


@dataclass(frozen=True, kw_only=True)
class PageInfo:
    """All that is known of a page but its Markdown.

    title: the `<title>` less the site's name, else the first `h1`.
    url: the page's address, if it was given or fetched.
    metadata: the keys of the front matter, whether or not that was asked for.
    char_count: the length of the Markdown.
    extracted_at: when the conversion began, in ISO 8601 and UTC.
    via: whether HTML was converted, a browser rendered it first, or it came as Markdown.
    empty: there was nothing to convert.
    warnings: what the page survived, each with a stable `code` and a `message`.
    facts: what `want` asked for; otherwise None.
    confidence: from 0 to 1, how well the main content was found; None if no model was asked.
    """

    title: str | None
    url: str | None
    metadata: dict[str, str]
    char_count: int
    extracted_at: str = field(compare=False)
    via: Via
    empty: bool
    warnings: list[PageWarning]
    facts: Facts | None
    confidence: float | None = None


@dataclass(frozen=True, kw_only=True)
class Page(PageInfo):
    """A converted page: its `markdown`, and the fields of `PageInfo`."""

    markdown: str

    @classmethod
    def of(cls, markdown: str, info: PageInfo) -> "Page":
        return cls(markdown=markdown, **vars(info))


def timestamp() -> str:
    """The present moment, in ISO 8601 and UTC."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
