"""The stack of open elements. Each push is an `open` event and each pop a `close`.

An element's level is its depth: `html` is at 1, and 0 stands for "not found".

Past MAX_OPEN levels, plain wrappers are flattened: they are only counted, so that their end tags
close nothing else. A reserve of deeper levels is kept for elements that mean or hide something.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.base.spans import find_text
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventSink
from page2md.core.html.formatting import Formatting
from page2md.core.html.tag import IMPLIED, IN_POSSIBLE_HOST, Tag
from page2md.core.html.traits import (
    EMBEDS,
    ENDED,
    FOREIGN,
    FORMATTING,
    ISLAND,
    MARKER,
    MAY_HOST,
    RAW,
    REMEMBERED,
    SCOPE,
    SPECIAL,
    TABLE_PART,
    VOID,
    WRAPPER,
    traits_of,
)
from page2md.errors import WarningLog

MAX_OPEN: Final = 512  # as in Chromium and WebKit
_MAX_HIDING: Final = MAX_OPEN + 64
_MAX_MEANINGFUL: Final = MAX_OPEN + 128
MAX_DEPTH: Final = _MAX_MEANINGFUL + 8
"""It gets no deeper. A table's parts, `noscript`, raw text and voids are never flattened."""

_MANY_ALIKE: Final = 128  # so many open elements of one name are as good as wrappers
_UNKNOWN_SLOTS: Final = 64
_MAY_HIDE: Final = 1 << attrs.HIDDEN | 1 << attrs.ARIA_HIDDEN | 1 << attrs.INERT | 1 << attrs.STYLE
_START_TAGS: Final = {number: f"<{name}>".encode() for name, number in tags.BY_NAME.items()}


@final
class OpenElements:
    """`unfolder` stands before `sink` from the first element that may embed a tree."""

    def __init__(self, sink: EventSink, warnings: WarningLog, unfolder: EventSink | None) -> None:
        self.sink = sink
        self.depth: i64 = 0
        self.top_name: i64 = 0
        self.top: i64 = 0  # the traits of the innermost element
        self.formatting: Final = Formatting()
        self._unfolder: Final = unfolder
        self._warnings: Final = warnings
        self._names: Final = zeros(MAX_DEPTH + 1)
        self._traits: Final = zeros(MAX_DEPTH + 1)
        # How many are open of each name. Unknown names share slots, which only costs a search.
        self._counts: Final = zeros(tags.COUNT + _UNKNOWN_SLOTS)
        # For each level from MAX_OPEN on, the inline and the block wrappers flattened into it.
        self._flattened: Final = zeros(2 * (MAX_DEPTH + 1 - MAX_OPEN))
        self._implied: Final = Tag()

    def name_at(self, level: i64) -> i64:
        return self._names[level]

    def traits_at(self, level: i64) -> i64:
        return self._traits[level]

    def find(self, name: i64, stop: i64) -> i64:
        """The level of the innermost such HTML element, looking no further than a `stop` trait."""
        if self._counts[_count_slot(name)] == 0:
            return 0
        level = self.depth
        while level:
            traits = self._traits[level]
            if self._names[level] == name and not traits & (FOREIGN | ENDED):
                return level
            if traits & stop:
                break
            level -= 1
        return 0

    def find_kind(self, kind: i64, stop: i64) -> i64:
        """As `find`, for an element with one of the traits in `kind`."""
        level = self.depth
        while level:
            traits = self._traits[level]
            if traits & kind:
                return level
            if traits & stop:
                break
            level -= 1
        return 0

    def open(self, tag: Tag, traits: i64) -> None:
        name = tag.name
        if traits & EMBEDS and self._unfolder is not None and _may_embed(tag):
            self.sink = self._unfolder
            if self.top_name and traits_of(self.top_name) & MAY_HOST:
                tag.flags |= IN_POSSIBLE_HOST
        if traits & VOID:
            self.sink.open(tag)
            self.sink.close(name)
            return
        if self.depth >= MAX_OPEN and self._flattens(tag, traits):
            return
        if traits & FORMATTING and self.formatting.remember(tag):
            traits |= REMEMBERED
        elif traits & MARKER:
            self.formatting.enter_marker()
        level = self.depth + 1
        self.depth = level
        self.top_name = name
        self.top = traits
        self._names[level] = name
        self._traits[level] = traits
        self._counts[_count_slot(name)] += 1
        self.sink.open(tag)

    def imply(self, name: i64, traits: i64) -> None:
        """Open an element for which the page has no start tag."""
        self.open(self._implied_tag(_START_TAGS[name]), traits)

    def reopen_formatting(self) -> None:
        for source in self.formatting.take_waiting():
            tag = self._implied_tag(source)
            self.open(tag, traits_of(tag.name))

    def close_top(self) -> None:
        self._pop(False)
        while self.top & ENDED:
            self._pop(False)

    def close_through(self, level: i64) -> None:
        """Close the element at `level`, if that is not 0, and all that it holds."""
        if level:
            while self.depth > level:
                self._pop(True)
            self.close_top()

    def close_above(self, level: i64) -> None:
        while self.depth > level or self.top & ENDED:
            self._pop(True)

    def close_later(self, level: i64) -> None:
        """Close an element once those that it holds have closed."""
        if level == self.depth:
            self.close_top()
        else:
            self._traits[level] = self._traits[level] & (REMEMBERED | MARKER) | ENDED

    def end_formatting(self, name: i64) -> None:
        """The adoption agency algorithm, less the moving of what has been handed on."""
        if self.formatting.is_waiting and self.formatting.cancel(name):
            return
        level = self.find(name, SCOPE)
        if not level:
            return
        block = self.find_kind(SPECIAL, 0)
        if block < level:
            self.close_through(level)
            return
        self.close_above(block)
        for inner in range(level, block):
            if inner == level or not self._traits[inner] & (SPECIAL | FORMATTING | ENDED):
                self.sink.end_early(block - inner)
                self.close_later(inner)

    def ends_flattened(self, name: i64, traits: i64) -> bool:
        """Apply an end tag to a flattened wrapper; false if it belongs to none."""
        level = self.depth
        while level >= MAX_OPEN and traits & WRAPPER:
            slot = _flattened_slot(level, traits)
            if self._flattened[slot]:
                self._flattened[slot] -= 1
                self.close_above(level)
                self.mark_boundary(traits)
                return True
            stop = SCOPE if traits & SPECIAL else SPECIAL
            if self._names[level] == name or self._traits[level] & stop:
                break
            level -= 1
        return False

    def mark_boundary(self, traits: i64) -> None:
        """An empty element stands where a flattened block begins or ends."""
        if traits & SPECIAL:
            self.imply(tags.DIV, VOID)

    def _pop(self, may_reopen: bool) -> None:
        name = self.top_name
        traits = self.top
        if traits & REMEMBERED:
            if may_reopen and not traits & ENDED:
                self.formatting.suspend(name)
            else:
                self.formatting.forget()
        elif traits & MARKER:
            self.formatting.leave_marker()
        if self.depth >= MAX_OPEN:
            self._flattened[_flattened_slot(self.depth, 0)] = 0
            self._flattened[_flattened_slot(self.depth, SPECIAL)] = 0
        self._counts[_count_slot(name)] -= 1
        level = self.depth - 1
        self.depth = level
        self.top_name = self._names[level]
        self.top = self._traits[level]
        self.sink.close(name)

    def _flattens(self, tag: Tag, traits: i64) -> bool:
        if traits & (TABLE_PART | RAW) or (traits & ISLAND and tag.name == tags.NOSCRIPT):
            return False
        limit: i64 = _MAX_MEANINGFUL
        if traits & WRAPPER or self._counts[_count_slot(tag.name)] >= _MANY_ALIKE:
            limit = _MAX_HIDING if tag.present & _MAY_HIDE else MAX_OPEN
        if self.depth < limit:
            return False
        self._warnings.add(
            "deep-nesting", f"elements are nested over {MAX_OPEN} deep; deeper ones were flattened"
        )
        if traits & WRAPPER:
            self._flattened[_flattened_slot(self.depth, traits)] += 1
        self.mark_boundary(traits)
        return True

    def _implied_tag(self, source: bytes) -> Tag:
        tag = self._implied
        tag.scan(source, 0, len(source))
        tag.flags = IMPLIED
        return tag


def _may_embed(tag: Tag) -> bool:
    word = b"srcdoc" if tag.name == tags.IFRAME else b"shadow"
    return find_text(tag.source, word, tag.name_end, tag.end, True) < tag.end


def _count_slot(name: i64) -> i64:
    return name if name < tags.COUNT else tags.COUNT + (name & _UNKNOWN_SLOTS - 1)


def _flattened_slot(level: i64, traits: i64) -> i64:
    return 2 * (level - MAX_OPEN) + (1 if traits & SPECIAL else 0)
