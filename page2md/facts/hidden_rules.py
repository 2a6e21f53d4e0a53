"""The converter's hidden rules, for callers who have an element's name and attributes."""

from collections.abc import Mapping
from html import escape

from page2md.core.conventions.hidden import FROM_SCREEN_READERS, hiding
from page2md.core.html import attrs
from page2md.core.html.tag import parse_tag

Attributes = Mapping[str, str | None]


def hides_content(tag: str, attributes: Attributes) -> bool:
    """Whether the markup hides this element. Nothing is guessed from classes."""
    return _reasons(tag, attributes) != 0


def hidden_from_readers(tag: str, attributes: Attributes) -> bool:
    """Whether `aria-hidden` or `inert` keeps it from screen readers; never the main landmark."""
    return _reasons(tag, attributes) & FROM_SCREEN_READERS != 0


def _reasons(tag: str, attributes: Attributes) -> int:
    written = "".join(
        ' {}="{}"'.format(name, escape(value or "", quote=False).replace('"', "'"))
        for name, value in attributes.items()
        if name.lower() in attrs.BY_NAME
    )
    return hiding(parse_tag(f"<{tag}{written}>".encode(errors="replace")))
