"""Links, and the anchors that turn out to be permalinks or footnote marks."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import HASH, SLASH
from page2md.core.base.spans import find_byte
from page2md.core.base.word_table import WordTable
from page2md.core.context import Context
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs.anchors import AnchorProbe
from page2md.core.reading.constructs.stand_ins import plain_href
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.notes import Notes
from page2md.core.reading.probe import Probe
from page2md.core.reading.probe_results import (
    AROUND_HEADING,
    BRACKETED,
    NOTE_MARK,
    NOTE_NUMBER,
    PERMALINK,
)
from page2md.core.reading.prose import Prose
from page2md.core.reading.scope import END_LINK, IN_HEADING, IN_LINK, IN_NOTE, ReadingScope

RULES: Final[cues.Rules] = {
    cues.ICON: ".icon .iconfont .glyphicon .fa .fas .far .fab .tooltip",
    cues.PERMALINK: ".anchor .permalink .headerlink .hash .hash-link .anchor-icon .header-anchor",
}

_PAGING: Final = WordTable(dict.fromkeys(["next", "prev", "previous", "up"], 1))
_PAGING_KEYS: Final = (b"n", b"p", b"u", b"N", b"P", b"U")


@final
class Hyperlinks(Construct):
    def __init__(
        self, scope: ReadingScope, writer: BlockWriter, prose: Prose, notes: Notes, context: Context
    ) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._prose: Final = prose
        self._notes: Final = notes
        self._destinations: Final = context.destinations
        self._urls: Final = context.urls
        self._is_wanted = context.options.links
        self._probe: AnchorProbe | None = None
        self._last = b""  # the destination of a link that nothing has followed yet
        self.is_adjacent = False

    def probe_for(self, element: HtmlElement) -> Probe | None:
        is_in_heading = self._scope.has(IN_HEADING)
        if element.name == tags.A:
            tag = element.tag
            if not (_has_fragment(tag) or (is_in_heading and tag.has(attrs.HREF))):
                return None
        else:
            is_inline = not element.cues & (cues.STRUCTURE | inline_style.BLOCK)
            if not (
                is_inline and (is_in_heading or element.cues & (inline_style.RAISED | cues.ICON))
            ):
                return None
        self._probe = AnchorProbe(
            element, self._scope.has(inline_style.RAISED), is_in_heading, self._writer.has_text
        )
        return self._probe

    def replaces(self, element: HtmlElement) -> bool:
        verdict, probe = element.verdict, self._probe
        assert probe is not None
        text, href = probe.label, probe.href
        if verdict == PERMALINK:
            if self._scope.has(IN_HEADING):
                self._writer.set_anchor(self._own_fragment(href))
            return True
        if verdict == BRACKETED:
            return not self._notes.is_wanted
        if verdict != NOTE_MARK and verdict != NOTE_NUMBER:
            return False
        is_first = not self._writer.has_text
        if is_first and self._scope.has(
            IN_NOTE
        ):  # the note's own number, unless it is an isotope's
            return len(href) > 0 or text == self._notes.number
        fragment = self._own_fragment(href)
        if not fragment or verdict == NOTE_NUMBER or self._scope.has(IN_LINK):
            return not self._notes.is_wanted and verdict == NOTE_MARK and text.startswith(b"[")
        if is_first and not element.cues & cues.NOTE_MARK and not self._writer.is_in_line:
            return False
        return self._notes.mark(text, fragment)

    def start(self, element: HtmlElement) -> bool:
        if element.name == tags.A:
            self._start_link(element)
        return element.name == tags.A

    def end(self, exits: i64) -> None:
        if exits & END_LINK:
            self._writer.end_link()
            self.is_adjacent = True

    def _start_link(self, element: HtmlElement) -> None:
        tag = element.tag
        scope = self._scope
        href = tag.value(attrs.HREF)
        if scope.has(IN_HEADING) or element.verdict == AROUND_HEADING:
            fragment = self._own_fragment(href)
            if scope.has(IN_HEADING):
                self._writer.set_anchor(fragment)
            if fragment or href == b"#":
                return
        if not tag.has(attrs.HREF) or scope.has(IN_LINK):
            return
        # A class sets links apart that touch, unless they are one link in pieces.
        is_apart = self.is_adjacent and tag.has(attrs.CLASS) and href != self._last
        if is_apart and not scope.has(inline_style.MONOSPACE):
            self._writer.space()
        self._last = href
        if _has_fragment(tag):
            href = plain_href(href)
        self._writer.start_link(self._destinations.of(href), self._is_wanted)
        if tag.attribute_count > 1 and _turns_page(tag):
            self._writer.note_paging_link()
        scope.context |= IN_LINK
        scope.exits |= END_LINK

    def _own_fragment(self, href: bytes) -> bytes:
        """The id that a link within this page names, or nothing."""
        page, _, fragment = href.partition(b"#")
        if page and fragment and self._urls.resolve(page + b"#") != self._urls.resolve(b"#"):
            return b""
        return fragment


def _turns_page(tag: Tag) -> bool:
    if tag.has(attrs.REL):
        return _PAGING.get(tag.keyword(attrs.REL)) != 0
    end = tag.value_end(attrs.HREF)
    # Looking for an `accesskey` is slow, so only where a manual has one: on a link to a sibling.
    is_sibling = find_byte(tag.source, SLASH, tag.value_start(attrs.HREF), end) == end
    return is_sibling and not tag.has(attrs.CLASS) and tag.find(b"accesskey") in _PAGING_KEYS


def _has_fragment(tag: Tag) -> bool:
    if not tag.has(attrs.HREF):
        return False
    end: i64 = tag.value_end(attrs.HREF)
    return find_byte(tag.source, HASH, tag.value_start(attrs.HREF), end) < end - 1
