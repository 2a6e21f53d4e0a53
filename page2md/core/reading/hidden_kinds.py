"""What a hidden element is, by its role and names: a panel, an overlay, or a copy."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import lowered
from page2md.core.base.spans import has_text
from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.reading.element import HtmlElement

# Searching for each of a few words is several times faster than one pattern for all.
_PANEL: Final = b"accordion collaps faq answer spoiler disclosure expand".split()
_NOT_A_PANEL: Final = (
    b"menu nav modal popup popover dropdown tooltip drawer search icon arrow button btn".split()
)
_COMPOUND_HINTS: Final = b"tab toggle more".split()
_COMPOUND_PANEL: Final = re.compile(
    rb"tabs?[-_]*(?:pane|content|body)|toggle[-_]*(?:content|body)|(?:read|show)[-_]?more"
)
_REGION: Final[i64] = hash_word("region")
_FALSE: Final[i64] = hash_word("false")
_BREAKPOINTS: Final = b"sm md lg xl xxl 2xl".split()
_RESPONSIVE: Final = re.compile(
    rb"(?:d-)?(sm|md|lg|xl|xxl|2xl)[:-](hidden|none|block|flex|grid|table|contents|inline\S*)"
)
_OTHER_COPY: Final = re.compile(
    rb"visible-xs|for-small|hidden-desktop|slick-cloned|slide-duplicate"
)
_ALSO_WIDE: Final = re.compile(rb"visible-(?:md|lg)")

# A style sheet hides these until they are opened, and `aria-hidden` only says so.
_OVERLAY_WORDS: Final = """
    modal dialog popup popover dropdown tooltip drawer offcanvas overlay lightbox flyout menu
    submenu megamenu nav navigation search cart minicart bag basket cookie consent toast sizer clone
"""
_OVERLAYS: Final = WordTable(dict.fromkeys(_OVERLAY_WORDS.split(), 1))
_OVERLAY_ROLES: Final = WordTable(
    dict.fromkeys(["dialog", "alertdialog", "alert", "menu", "listbox", "navigation", "status"], 1)
)


def has_popup(element: HtmlElement) -> bool:
    tag = element.tag
    return tag.has(attrs.ARIA_HASPOPUP) and tag.keyword(attrs.ARIA_HASPOPUP) != _FALSE


def is_region(element: HtmlElement) -> bool:
    return element.tag.keyword(attrs.ROLE) == _REGION


def names_panel(names: bytes) -> bool:
    if _has_any(names, _PANEL):
        return True
    return _has_any(names, _COMPOUND_HINTS) and _COMPOUND_PANEL.search(names) is not None


def _has_any(names: bytes, words: list[bytes]) -> bool:
    return any(has_text(names, word) for word in words)


def looks_like_panel(element: HtmlElement) -> bool:
    if is_region(element) and element.tag.has(attrs.ARIA_LABELLEDBY):
        return True
    return names_panel(element.names())


def is_copy(element: HtmlElement) -> bool:
    """Whether it shows only on phones, in a dark theme, or as a carousel wraps around."""
    classes = lowered(element.tag.value(attrs.CLASS))
    names = classes.split()
    widest, is_hidden = -1, False
    for name in names:
        match = _RESPONSIVE.fullmatch(name)
        if match is not None and _BREAKPOINTS.index(match[1]) > widest:
            widest, is_hidden = _BREAKPOINTS.index(match[1]), match[2] in (b"hidden", b"none")
    if is_hidden or (_OTHER_COPY.search(classes) and not _ALSO_WIDE.search(classes)):
        return True
    return widest < 0 and b"hidden" in names


def can_be_panel(element: HtmlElement) -> bool:
    role = element.tag.keyword(attrs.ROLE)
    return element.name != tags.NAV and (role == 0 or role == _REGION)


def names_control(element: HtmlElement) -> bool:
    return _has_any(element.names(), _NOT_A_PANEL)


def is_overlay(tag: Tag, scanner: ClassScanner) -> bool:
    if _OVERLAY_ROLES.get(tag.keyword(attrs.ROLE)):
        return True
    return _names_overlay(tag, attrs.CLASS, scanner) or _names_overlay(tag, attrs.ID, scanner)


def _names_overlay(tag: Tag, attribute: i64, scanner: ClassScanner) -> bool:
    if tag.has(attribute):
        scanner.start(tag.source, tag.value_start(attribute), tag.value_end(attribute))
        while scanner.next_name():
            while word := scanner.next_word():
                if _OVERLAYS.get(word):
                    return True
    return False
