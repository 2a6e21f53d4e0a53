"""Keeps the state that collectors share, and calls each only for the elements that it wants."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.collectors.place import (
    CHOICES,
    CODE,
    CUSTOM,
    HEAD,
    HIDDEN,
    NOSCRIPT,
    SCOPE,
    TEMPLATE,
    UNREAD,
    Collector,
    Follower,
    Place,
)
from page2md.core.collectors.positions import Screen
from page2md.core.conventions.hidden import hiding
from page2md.core.html import tags
from page2md.core.html.events import EventFilter, EventSink
from page2md.core.html.tag import Tag
from page2md.core.html.traits import CLOSES_P, SPECIAL, TABLE_PART, traits_of
from page2md.core.selection.matcher import Matcher
from page2md.core.selection.selectors import Selector
from page2md.findings import Facts

_HiddenRule = Callable[[str, dict[str, str], bool], object]

_BOUNDARY: Final = 1 << 62  # not inherited
_MOST_COPIES: Final = 8  # the rounds of the adoption agency algorithm
_MOST_SEARCHED: Final = 32  # levels, so that deep misnesting stays cheap


def _bits_by_name() -> vec[i64]:
    table = [
        _BOUNDARY if traits_of(name) & (CLOSES_P | TABLE_PART) else 0 for name in range(tags.COUNT)
    ]
    for bits, names in (
        (HEAD | UNREAD, "head"),
        (TEMPLATE | UNREAD, "template"),
        (NOSCRIPT | UNREAD, "noscript"),
        (CODE | UNREAD, "script style"),
        (UNREAD, "datalist iframe noembed noframes svg title"),
        (CHOICES, "datalist select textarea"),
        (_BOUNDARY, "br button legend optgroup option select table textarea"),
    ):
        for name in names.split():
            table[tags.BY_NAME[name]] |= bits
    return vec[i64](table)


_BITS: Final = _bits_by_name()


@final
class Dispatcher(EventFilter):
    """No collector sees inside `noscript`: to a browser that runs scripts, that is text."""

    def __init__(self, sink: EventSink, collectors: list[Collector]) -> None:
        super().__init__(sink)
        self.awaits_scope = False
        self._place: Final = Place()
        self._outer = vec[i64]([0, 0])  # for each depth: `within`, and the element's name
        self._collectors = vec[Collector]()
        self._seeing_all = vec[Collector]()
        self._by_name: Final = zeros(tags.COUNT)  # bit n: collector n wants such elements
        self._attributes_of = vec[i64]()  # what each collector wants
        self._attributes: i64 = 0
        self._finds_hidden = False
        self._hidden_rule: _HiddenRule | None = None
        self._screen: Screen | None = None
        self._scope: Matcher | None = None
        self._in_scope: list[Collector] = []
        self._place.within = SCOPE
        for collector in collectors:
            self._add(collector)
            collector.enter_scope(self._place)

    def limit_to(self, scope: Selector, fresh: list[Collector]) -> None:
        """Count only what is in matching elements, or the whole page if none matches.

        Until the first match, the collectors read the whole page. At that match the first
        `len(fresh)` of them are thrown away, and `fresh` ones of the same kinds start anew.
        """
        self.awaits_scope = True
        self._scope = Matcher(scope)
        self._in_scope = fresh

    def mark_hidden(self, rule: _HiddenRule | None) -> None:
        self._finds_hidden = self._place.marks_hidden = True
        self._hidden_rule = rule

    def track_positions(self, screen: Screen) -> None:
        self._finds_hidden = True
        self._screen = screen

    def report(self, facts: Facts) -> None:
        for collector in [*self._collectors, *self._seeing_all]:
            collector.report(facts)
            facts.truncated += [quota.name for quota in collector.quotas if quota.is_cut]

    def open(self, tag: Tag) -> None:
        place = self._place
        slot = 2 * place.depth
        if slot + 2 == len(self._outer):
            self._outer = append(append(self._outer, 0), 0)
        self._outer[slot] = place.within
        self._outer[slot + 3] = tag.name
        place.parent = self._outer[slot + 1]
        place.depth += 1
        if not place.within & NOSCRIPT:
            self._enter(tag, place)
        self.sink.open(tag)

    def close(self, name: i64) -> None:
        place = self._place
        while place.followed_depth == place.depth:
            place.unfollow(len(place.followers) - 1)
        place.depth -= 1
        place.within = self._outer[2 * place.depth]
        if not place.within & NOSCRIPT:
            if name < tags.COUNT and _BITS[name] & _BOUNDARY:
                place.boundaries += 1
            if self._scope is not None:
                self._scope.close()
            for collector in self._seeing_all:
                collector.close()
        self.sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        within = self._place.within
        if not within & NOSCRIPT:
            for follower in self._place.followers:
                if not within & follower.skips:
                    follower.text(data, start, end)
        self.sink.text(data, start, end)

    def end_early(self, levels_up: i64) -> None:
        place = self._place
        level = place.depth - levels_up
        for index in range(len(place.followers) - 1, -1, -1):
            if place.followers[index].depth == level:
                place.unfollow(index)
        blocks: i64 = 0
        for inner in range(level + 1, min(place.depth, level + _MOST_SEARCHED) + 1):
            blocks += 1 if traits_of(self._outer[2 * inner + 1]) & SPECIAL else 0
        if place.within & SCOPE and not place.within & NOSCRIPT:
            for collector in self._collectors:
                collector.copied(self._outer[2 * level + 1], min(blocks, _MOST_COPIES))
        self.sink.end_early(levels_up)

    def finish(self) -> None:
        self._place.followers = vec[Follower]()  # some refer back to the place
        self.sink.finish()

    def _add(self, collector: Collector) -> None:
        if collector.sees_all:
            self._seeing_all = append(self._seeing_all, collector)
            return
        for name in collector.elements:
            self._by_name[name] |= i64(1) << len(self._collectors)
        self._attributes |= collector.attributes
        self._attributes_of = append(self._attributes_of, collector.attributes)
        self._collectors = append(self._collectors, collector)

    def _enter(self, tag: Tag, place: Place) -> None:
        name = tag.name if tag.name < tags.COUNT else i64(CUSTOM)
        bits = _BITS[name]
        if bits & _BOUNDARY:
            place.boundaries += 1
        place.within |= bits & ~_BOUNDARY
        if self._finds_hidden and not place.within & HIDDEN and self._hides(tag):
            place.within |= HIDDEN
        if self._screen is not None:
            self._screen.open(tag, place)
        if self._scope is not None and self._scope.open(tag):
            self._enter_scope(place)
        for collector in self._seeing_all:
            collector.open(tag, place)
        wanted = self._by_name[name]
        if tag.present & self._attributes:
            for index in range(i64(len(self._attributes_of))):
                if tag.present & self._attributes_of[index]:
                    wanted |= i64(1) << index
        number: i64 = 0
        while wanted:
            if wanted & 1:
                collector = self._collectors[number]
                if place.within & SCOPE or not collector.is_scoped:
                    collector.open(tag, place)
            wanted >>= 1
            number += 1

    def _hides(self, tag: Tag) -> bool:
        by_markup = hiding(tag) != 0
        if self._hidden_rule is None:
            return by_markup
        return bool(self._hidden_rule(tag.name_text(), tag.attributes(), by_markup))

    def _enter_scope(self, place: Place) -> None:
        if self.awaits_scope:
            self.awaits_scope = False
            for index, collector in enumerate(self._in_scope):
                self._collectors[index] = collector
            for depth in range(place.depth):
                self._outer[2 * depth] &= ~SCOPE
        elif place.within & SCOPE:
            return
        place.within |= SCOPE
        for collector in self._in_scope:
            collector.enter_scope(place)
