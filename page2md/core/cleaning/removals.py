"""Which elements and attributes each kind of removal takes, and the tags that must be respelled."""

import re
from collections.abc import Callable
from html import escape
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import hash_word
from page2md.core.conventions.class_hints import FOR_SCREEN_READERS, ClassHints
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.conventions.consent import is_consent
from page2md.core.conventions.hidden import FROM_SCREEN_READERS, hiding, is_main_landmark
from page2md.core.html import attrs, tags
from page2md.core.html.long_tag import MAX_VALUE
from page2md.core.html.names import element_number
from page2md.core.html.tag import MAX_ATTRIBUTES, SELF_CLOSING, Tag
from page2md.core.html.urls import UrlResolver

_ELEMENTS: Final[dict[str, list[int]]] = {
    "scripts": [tags.SCRIPT],
    "styles": [tags.STYLE, tags.SVG],
    "images": [tags.IMG, tags.PICTURE],
    "meta": [tags.META],
    "link_tags": [tags.LINK],
    "hyphenation": [tags.WBR],
}
_ATTRIBUTES: Final = {"styles": "style", "classes": "class", "ids": "id"}
_XMP: Final[i64] = element_number(hash_word("x:xmpmeta"))
_OLD_XMP: Final[i64] = element_number(hash_word("x:xapmeta"))
_OTHER_CHARSET: Final = re.compile(
    r"""(charset\s*=\s*["']?|encoding\s*=\s*["'])(?!utf-?8\b)[\w.:-]+""", re.IGNORECASE
)


@final
class Removals:
    def __init__(
        self, kinds: set[str], urls: UrlResolver, keeps_link: Callable[[Tag], bool] | None
    ) -> None:
        self.takes_comments = "comments" in kinds
        self.takes_hyphens = "hyphenation" in kinds
        self.attributes = {_ATTRIBUTES[kind] for kind in kinds if kind in _ATTRIBUTES}
        self._attribute_bits: i64 = sum([1 << attrs.BY_NAME[name] for name in self.attributes])
        names = {name for kind in kinds for name in _ELEMENTS.get(kind, [])}
        self._is_taken: Final = bytes([name in names for name in range(tags.COUNT)])
        self._classes: Final = ClassHints()
        self._takes_aria_hidden = "aria_hidden" in kinds
        self._urls: Final = urls
        self._keeps_link: Final = keeps_link
        self._takes_consent = "cookie_consent" in kinds
        self._scanner: Final = ClassScanner()

    def takes(self, tag: Tag) -> bool:
        """Whether the element goes, with all that it holds. Ask for each element, in order."""
        name = tag.name
        if name == tags.HTML or name == tags.HEAD or name == tags.BODY:
            return False
        if name == tags.BASE and tag.has(attrs.HREF):
            self._urls.set_base_element(tag.value(attrs.HREF))
        if name == _XMP or name == _OLD_XMP:
            return not tag.flags & SELF_CLOSING  # in HTML, that one would hold the page's rest
        if self.takes_name(name) or (self._takes_consent and is_consent(tag, self._scanner)):
            return True
        return self._takes_aria_hidden and _differs_for_screen_readers(tag, self._classes)

    def takes_name(self, name: i64) -> bool:
        return name < tags.COUNT and self._is_taken[name] != 0

    def unwraps(self, tag: Tag) -> bool:
        """Whether the element's tags go, and its content stays."""
        if self._keeps_link is None or tag.name != tags.A or not tag.has(attrs.HREF):
            return False
        return not self._keeps_link(tag)

    def may_take_attributes(self, tag: Tag) -> bool:
        is_partial = tag.attribute_count > MAX_ATTRIBUTES or tag.end - tag.start > MAX_VALUE
        return tag.present & self._attribute_bits != 0 or (is_partial and bool(self.attributes))

    def spelled(self, name: str, attributes: dict[str, str]) -> bytes:
        """A start tag, for a place where the page has none that can be copied."""
        kept = [
            f' {key}="{escape(value)}"'
            for key, value in attributes.items()
            if key not in self.attributes
        ]
        return f"<{name}{''.join(kept)}>".encode()

    def corrected_meta(self, tag: Tag) -> bytes:
        """A `<meta>` that declares UTF-8, if this one declares another charset."""
        attributes = tag.attributes()
        corrected = dict(attributes)
        if attributes.get("charset", "").strip().lower() not in ("", "utf-8", "utf8"):
            corrected["charset"] = "utf-8"
        if "content" in attributes and attributes.get("http-equiv", "").lower() == "content-type":
            corrected["content"] = declaring_utf8(attributes["content"])
        return b"" if corrected == attributes else self.spelled("meta", corrected)


def declaring_utf8(declaration: str) -> str:
    return _OTHER_CHARSET.sub(r"\1utf-8", declaration)


def _differs_for_screen_readers(tag: Tag, classes: ClassHints) -> bool:
    """Hidden from screen readers, or shown to them alone."""
    if hiding(tag) & FROM_SCREEN_READERS:
        return True
    return classes.of(tag) & FOR_SCREEN_READERS != 0 and not is_main_landmark(tag)
