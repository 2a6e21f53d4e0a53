"""The keys of the front matter: what the page says of itself, and where it came from."""

from typing import Final

from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.title import page_title
from page2md.page import STDIN, Provenance

_PAGE_KEYS: Final = (
    "author",
    "published",
    "modified",
    "site",
    "language",
    "description",
    "canonical",
    "license",
)
KEYS: Final = ("title", "source", *_PAGE_KEYS, "robots", "captured_at", "screenshot")
"""All that `describe` can give, in order."""


def describe(metadata: Metadata, first_h1: str, provenance: Provenance) -> dict[str, str]:
    """Only the keys that have a value."""
    fields = metadata.fields()
    name = None if provenance.id == STDIN else provenance.id
    values = {
        "title": page_title(metadata, first_h1),
        "source": metadata.urls.page_url or provenance.url or name,
        **{key: fields.get(key) for key in _PAGE_KEYS},
        "captured_at": provenance.captured_at,
        "screenshot": provenance.screenshot,
    }
    return {key: value for key, value in values.items() if value}
