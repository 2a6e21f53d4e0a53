"""The converter's hidden rules, for callers who have an element's name and attributes."""

from collections.abc import Mapping

from page2md.core.conventions.hidden import FROM_SCREEN_READERS, hiding
from page2md.core.html.tag import tag_of

Attributes = Mapping[str, str | None]


def hides_content(tag: str, attributes: Attributes) -> bool:
    """Whether the markup hides this element. Nothing is guessed from classes."""
    return hiding(tag_of(tag, attributes)) != 0


def hidden_from_readers(tag: str, attributes: Attributes) -> bool:
    """Whether `aria-hidden` or `inert` keeps it from screen readers; never the main landmark."""
    return hiding(tag_of(tag, attributes)) & FROM_SCREEN_READERS != 0
