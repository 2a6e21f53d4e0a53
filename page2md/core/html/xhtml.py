"""Whether `/>` ends an element, which in HTML it does only for SVG and MathML.

In XHTML it always does. Tools also write such tags into pages that say nothing of XML, where a
browser lets `<title/>` or `<div hidden/>` swallow what follows. We keep that text.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import attrs, tags
from page2md.core.html.tag import ENDS_ITSELF, Tag

_DECLARATION: Final = b"?xml"  # to an HTML tokenizer, a comment
_NAMESPACE: Final = b"http://www.w3.org/1999/xhtml"
_HIDES: Final = 1 << attrs.HIDDEN | 1 << attrs.ARIA_HIDDEN | 1 << attrs.INERT


@final
class Dialect:
    def __init__(self, is_named_xhtml: bool) -> None:
        self.is_xhtml = is_named_xhtml
        self._is_named_xhtml: Final = is_named_xhtml
        self._has_empty_tags = False
        self._comment = b""  # the first bytes of one

    def read_early_comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        """A comment before the first element."""
        self._comment += data[start : min(end, start + len(_DECLARATION) - len(self._comment))]
        if is_last:
            self.is_xhtml = self.is_xhtml or self._comment == _DECLARATION
            self._comment = b""

    def read_root(self, html: Tag | None) -> None:
        if self.is_xhtml and not self._is_named_xhtml:
            self.is_xhtml = html is not None and html.find(b"xmlns") == _NAMESPACE

    def ends_itself(self, tag: Tag) -> bool:
        """Of a tag that ends in `/>`."""
        if tag.flags & ENDS_ITSELF:  # the tokenizer found no end tag, so a tool wrote this page
            self._has_empty_tags = True
        if self.is_xhtml or self._has_empty_tags:
            return True
        # Exports are full of tags such as `<en-todo/>`, `<ri:page/>` and `<time datetime="…"/>`.
        if tag.name >= tags.COUNT or tag.name == tags.TIME:
            return True
        return tag.present & _HIDES != 0 or b"none" in tag.value(attrs.STYLE)
