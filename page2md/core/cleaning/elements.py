"""Follows the open elements, to tell whether each token stays, and which tags must be added.

A tag can end other elements, as `<div>` ends a paragraph. If that tag is removed, their end tags
must be written in its place. Formatting that removed content left open, as in `<div><b></div>x`,
still applies after it, so its start tag must be written there.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.cleaning.copier import Copier
from page2md.core.cleaning.removals import Removals
from page2md.core.html import tags
from page2md.core.html.events import EventSink
from page2md.core.html.formatting import MAX_WAITING, MAX_WAITING_BYTES
from page2md.core.html.tag import IMPLIED, IN_MATHML, IN_SVG, Tag, parse_tag
from page2md.core.html.traits import FORMATTING, HEADING, VOID, traits_of
from page2md.core.selection.matcher import Matcher

_NAMES: Final = {number: name.encode() for name, number in tags.BY_NAME.items()}
_NO_TAG: Final = -1


@final
class _Element:
    def __init__(self, name: i64) -> None:
        self.name = name
        self.spelling = b""  # of a name that `tags` lacks
        self.unwritten_tag = b""
        self.is_taken = False  # by a rule that is about this very element
        self.is_removed = False  # it, or an ancestor, is taken
        self.is_in_scope = True
        self.is_scope_root = False
        self.has_tags = True  # in the output
        self.needs_end_tag = False


@final
class Elements(EventSink):
    def __init__(self, removals: Removals, scope: Matcher | None, copier: Copier) -> None:
        self.awaits_scope = scope is not None
        self._removals: Final = removals
        self._scope: Final = scope
        self._copier: Final = copier
        self._open: Final = [_Element(0)]
        self._tag_name: i64 = _NO_TAG  # of the token being read
        self._is_end_tag = False
        self._subject: _Element | None = None  # what that tag opened or ended
        self._pending_tags: Final[list[bytes]] = []
        self._must_write = False  # the pending tags, even if the token stays
        self._unwritten: list[bytes] = []  # formatting that may be reopened
        self._wrapper_end = b""

    @property
    def shows_content(self) -> bool:
        top = self._open[-1]
        return top.is_in_scope and not top.is_removed

    def begin_tag(self, name: i64, is_end_tag: bool) -> None:
        self._tag_name = name
        self._is_end_tag = is_end_tag

    def settle_tag(self) -> bool:
        """Whether the tag stays. What must come before it has been written."""
        if self._subject is not None:
            stays = self._subject.has_tags
        else:
            stays = self.shows_content and not self._removals.takes_name(self._tag_name)
        self._subject = None
        self._tag_name = _NO_TAG
        self._must_write = self._must_write or not stays
        self.write_pending_tags()
        return stays

    def write_pending_tags(self) -> None:
        if self._pending_tags:
            if self._must_write:
                self._copier.insert(b"".join(self._pending_tags))
            self._pending_tags.clear()
        self._must_write = False

    def open(self, tag: Tag) -> None:
        parent = self._open[-1]
        element = _Element(tag.name)
        element.is_taken = self._removals.takes(tag)
        element.is_removed = element.is_taken or parent.is_removed
        element.is_in_scope = parent.is_in_scope
        is_match = self._scope is not None and self._scope.open(tag)
        if is_match and (self.awaits_scope or not parent.is_in_scope):
            self._enter_scope(element, tag)
        is_shown = element.is_in_scope and not element.is_removed
        element.has_tags = is_shown and not self._removals.unwraps(tag)
        is_implied = tag.flags & IMPLIED != 0
        if tag.name >= tags.COUNT:
            element.spelling = tag.source[
                tag.start + 1 : min(tag.name_end, tag.start + MAX_WAITING_BYTES)
            ]
        if is_implied:
            self._open_implied(element, tag)
        else:
            self._subject = element
            if not element.has_tags and tag.end - tag.start <= MAX_WAITING_BYTES:
                element.unwritten_tag = tag.source[tag.start : tag.end]
        is_frame = tag.name == tags.HEAD or tag.name == tags.HTML or tag.name == tags.BODY
        element.needs_end_tag = not traits_of(tag.name) & VOID and (
            not is_frame or (element.is_scope_root and not is_implied)
        )
        self._open.append(element)

    def close(self, name: i64) -> None:
        element = self._open.pop()
        if self._scope is not None:
            self._scope.close()
        if element is not self._subject and element.needs_end_tag:
            self._end(element)

    def end_early(self, levels_up: i64) -> None:
        level = len(self._open) - 1 - levels_up
        element = self._open[level]
        self._end(element)
        element.needs_end_tag = False
        if element.is_taken and not self._open[level - 1].is_removed:
            element.is_removed = False
            self._restore(self._open[level + 1 :])

    def finish(self) -> None:
        self._copier.insert(self._wrapper_end)

    def _end(self, element: _Element) -> None:
        traits = traits_of(element.name)
        is_named = element.name == self._tag_name or (
            self._is_end_tag
            and self._tag_name != _NO_TAG
            and traits & traits_of(self._tag_name) & HEADING != 0
        )
        if is_named:
            self._subject = element
            if self._is_end_tag:
                return
        if traits & FORMATTING and not (is_named or element.is_scope_root):
            if element.unwritten_tag:
                self._unwritten = [*self._unwritten[-MAX_WAITING:], element.unwritten_tag]
        elif element.has_tags:
            self._pending_tags.append(b"</" + (element.spelling or _NAMES[element.name]) + b">")
            self._must_write = self._must_write or element.is_scope_root

    def _open_implied(self, element: _Element, tag: Tag) -> None:
        source = tag.source[tag.start : tag.end]
        is_unwritten = source in self._unwritten
        if is_unwritten:
            self._unwritten.remove(source)
        if is_unwritten or (element.is_scope_root and traits_of(tag.name) & FORMATTING):
            element.unwritten_tag = source
            if element.has_tags:
                self._add_pending_start_tag(element)

    def _restore(self, elements: list[_Element]) -> None:
        """The blocks in removed formatting go on after its end tag."""
        for element in elements:
            if element.is_taken:
                return
            element.is_removed = False
            if element.is_in_scope and element.needs_end_tag and element.unwritten_tag:
                element.has_tags = not self._removals.unwraps(parse_tag(element.unwritten_tag))
                if element.has_tags:
                    self._add_pending_start_tag(element)

    def _add_pending_start_tag(self, element: _Element) -> None:
        tag = parse_tag(element.unwritten_tag)
        self._pending_tags.append(self._removals.spelled(tag.name_text(), tag.attributes()))
        self._must_write = True
        element.unwritten_tag = b""

    def _enter_scope(self, element: _Element, tag: Tag) -> None:
        if self.awaits_scope:
            self.awaits_scope = False
            self._copier.start_over()
            self._pending_tags.clear()
            for outer in self._open:
                outer.is_in_scope = outer.has_tags = False
        elif not element.is_removed:
            self._pending_tags.append(self._wrapper_end + b"\n")
            self._wrapper_end = b""
        element.is_in_scope = element.is_scope_root = self._must_write = True
        # Outside its root, foreign content would be read as HTML, and some of its text as markup.
        is_root = tag.name == tags.SVG or tag.name == tags.MATH
        if tag.flags & (IN_SVG | IN_MATHML) and not (is_root or element.is_removed):
            wrapper = b"svg>" if tag.flags & IN_SVG else b"math>"
            self._pending_tags.append(b"<" + wrapper)
            self._wrapper_end = b"</" + wrapper
