"""SVG and MathML in a page (WHATWG 13.2.6.5)."""

from typing import Final

from mypy_extensions import i64

from page2md.core.html import attrs, tags
from page2md.core.html.stack import OpenElements
from page2md.core.html.tag import IN_MATHML, IN_SVG, SELF_CLOSING, Tag
from page2md.core.html.traits import (
    ENDED,
    FOREIGN,
    HOLDS_HTML,
    ITEM_SCOPE,
    LEAVES_FOREIGN,
    MATHML,
    SCOPE,
    SPECIAL,
    SVG,
    VOID,
)

_BOUNDARY: Final = SPECIAL | SCOPE | ITEM_SCOPE
_FONT_ATTRIBUTES: Final = 1 << attrs.COLOR | 1 << attrs.FACE | 1 << attrs.SIZE


def is_foreign_content(traits: i64) -> bool:
    return traits & FOREIGN != 0 and not traits & HOLDS_HTML


def start_in_foreign(stack: OpenElements, tag: Tag, traits: i64) -> bool:
    """Take a start tag inside a foreign element; false if the rules of HTML apply to it."""
    name = tag.name
    in_annotation = stack.top_name == tags.ANNOTATION_XML and stack.top & MATHML != 0
    if stack.top & HOLDS_HTML:
        is_glyph = name == tags.MGLYPH or name == tags.MALIGNMARK
        if not (is_glyph and stack.top & MATHML) or in_annotation:
            return False
    elif traits & LEAVES_FOREIGN or (name == tags.FONT and tag.present & _FONT_ATTRIBUTES):
        leave_foreign(stack)
        return False
    elif in_annotation and name == tags.SVG:
        return False
    open_foreign(stack, tag, stack.top & FOREIGN)
    return True


def end_in_foreign(stack: OpenElements, name: i64) -> bool:
    """Take an end tag inside a foreign element; false if the rules of HTML apply to it."""
    if name == tags.P or name == tags.BR:
        leave_foreign(stack)
        return False
    level = stack.depth
    while stack.traits_at(level) & (FOREIGN | ENDED):
        if stack.name_at(level) == name and stack.traits_at(level) & FOREIGN:
            stack.close_through(level)
            return True
        level -= 1
    return False


def open_foreign(stack: OpenElements, tag: Tag, namespace: i64) -> None:
    traits = _svg_traits(tag.name) if namespace == SVG else _mathml_traits(tag)
    tag.flags |= IN_SVG if namespace == SVG else IN_MATHML
    stack.open(tag, traits | VOID if tag.flags & SELF_CLOSING else traits)


def leave_foreign(stack: OpenElements) -> None:
    while is_foreign_content(stack.top):
        stack.close_top()


def _svg_traits(name: i64) -> i64:
    if name == tags.FOREIGNOBJECT or name == tags.DESC or name == tags.TITLE:
        return SVG | _BOUNDARY | HOLDS_HTML
    return SVG


def _mathml_traits(tag: Tag) -> i64:
    if tag.name in (tags.MI, tags.MN, tags.MO, tags.MS, tags.MTEXT):
        return MATHML | _BOUNDARY | HOLDS_HTML
    if tag.name != tags.ANNOTATION_XML:
        return MATHML
    is_html = tag.value(attrs.ENCODING).lower() in (b"text/html", b"application/xhtml+xml")
    return MATHML | _BOUNDARY | (HOLDS_HTML if is_html else 0)
