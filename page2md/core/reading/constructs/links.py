"""Links, and the anchors that turn out to be permalinks or footnote marks."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import HASH
from page2md.core.base.spans import find_byte
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.destinations import Destinations
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import flags
from page2md.core.reading.constructs.anchors import AnchorProbe
from page2md.core.reading.constructs.notes import Notes
from page2md.core.reading.element import Element
from page2md.core.reading.probe import Probe
from page2md.core.reading.prose import Prose
from page2md.core.reading.scope import END_LINK, IN_HEADING, IN_LINK, IN_NOTE, Scope
from page2md.core.reading.verdicts import AROUND_HEADING, BRACKETED, MARK, NUMBER, PERMALINK


@final
class Links:
    def __init__(
        self,
        scope: Scope,
        writer: BlockWriter,
        prose: Prose,
        notes: Notes,
        destinations: Destinations,
        is_wanted: bool,
    ) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._prose: Final = prose
        self._notes: Final = notes
        self._destinations: Final = destinations
        self._urls: Final = destinations.urls
        self._is_wanted = is_wanted
        self._last = b""  # the destination of a link that nothing has followed yet
        self.is_adjacent = False

    def probe_for(self, element: Element) -> Probe | None:
        is_in_heading = self._scope.has(IN_HEADING)
        if element.name == tags.A:
            tag = element.tag
            if not (_has_fragment(tag) or (is_in_heading and tag.has(attrs.HREF))):
                return None
        elif not (element.marks & (inline_style.RAISED | flags.ICON) or is_in_heading):
            return None
        return AnchorProbe(element, self._scope.has(inline_style.RAISED), is_in_heading)

    def replaces(self, element: Element) -> bool:
        """Act on an `AnchorProbe`'s verdict; true if nothing more of the element is to be read."""
        verdict = element.verdict
        text, _, href = element.label.partition(b" ")
        if verdict == PERMALINK:
            if self._scope.has(IN_HEADING):
                self._writer.set_anchor(self._own_fragment(href))
            return True
        if verdict == BRACKETED:
            return not self._notes.is_wanted
        if verdict != MARK and verdict != NUMBER:
            return False
        is_first = not self._writer.has_text
        if is_first and self._scope.has(IN_NOTE):  # the note's own number
            self._prose.omit(b".")
            return True
        fragment = self._own_fragment(href)
        if not fragment or verdict == NUMBER or self._scope.has(IN_LINK):
            return not self._notes.is_wanted and verdict == MARK and text.startswith(b"[")
        if is_first and not element.marks & flags.NOTE_MARK and not self._writer.is_in_line:
            return False
        return self._notes.mark(text, fragment)

    def start(self, element: Element) -> None:
        tag = element.tag
        scope = self._scope
        href = tag.value(attrs.HREF)
        if scope.has(IN_HEADING) or element.verdict == AROUND_HEADING:
            fragment = self._own_fragment(href)
            if scope.has(IN_HEADING):
                self._writer.set_anchor(fragment or tag.value(attrs.ID) or tag.value(attrs.NAME))
            if fragment or href == b"#":
                return
        if not tag.has(attrs.HREF) or scope.has(IN_LINK):
            return
        # A class sets links apart that touch, unless they are one link in pieces.
        is_apart = self.is_adjacent and tag.has(attrs.CLASS) and href != self._last
        if is_apart and not scope.has(inline_style.MONOSPACE):
            self._writer.space()
        self._last = href
        self._writer.start_link(self._destinations.of(href) if self._is_wanted else b"")
        scope.context |= IN_LINK
        scope.exits |= END_LINK

    def end(self) -> None:
        self._writer.end_link()
        self.is_adjacent = True

    def _own_fragment(self, href: bytes) -> bytes:
        """The id that a link within this page names, or nothing."""
        page, _, fragment = href.partition(b"#")
        if page and fragment and self._urls.resolve(page + b"#") != self._urls.resolve(b"#"):
            return b""
        return fragment


def _has_fragment(tag: Tag) -> bool:
    if not tag.has(attrs.HREF):
        return False
    end: i64 = tag.value_end(attrs.HREF)
    return find_byte(tag.source, HASH, tag.value_start(attrs.HREF), end) < end - 1
