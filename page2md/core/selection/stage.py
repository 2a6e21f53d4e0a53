"""The `select` and `exclude` options. Both selectors see the whole page, and `exclude` wins."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import attrs, tags
from page2md.core.html.events import EventSink
from page2md.core.html.tag import Tag, parse_tag
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.precedence import LEXICON
from page2md.core.selection.excerpts import PLAIN_BLOCK, Excerpts
from page2md.core.selection.matcher import Matcher
from page2md.core.selection.selectors import compile_selector
from page2md.options import Options


def _matcher(text: str | None, option: str) -> Matcher | None:
    return None if text is None else Matcher(compile_selector(text, option))


@final
class Selection(EventSink):
    """`sink` gets the page until `select` first matches. From there on, `matches` gets those."""

    def __init__(self, options: Options, sink: EventSink, matches: EventSink) -> None:
        self._sink = sink
        self._select = _matcher(options.select, "select")
        self._exclude = _matcher(options.exclude, "exclude")
        self._matches: Final = matches
        self._excerpts: Final = Excerpts()
        self._element: Final = HtmlElement(LEXICON)
        self.has_matched = False
        # How many elements are open in the outermost match, and in the outermost excluded one.
        self._in_match: i64 = 0
        self._in_excluded: i64 = 0

    def open(self, tag: Tag) -> None:
        is_match = self._select is not None and self._select.open(tag)
        is_excluded = self._exclude is not None and self._exclude.open(tag)
        if self._in_excluded or is_excluded:
            if not self._in_excluded and self._hands_on():
                self._leave_gap(tag)
            self._in_excluded += 1
        elif self._in_match:
            self._in_match += 1
            self._sink.open(tag)
        elif is_match:
            if not self.has_matched:
                self.has_matched = True
                self._sink = self._excerpts.sink = self._matches
            self._in_match = 1
            self._excerpts.begin_match(tag)
        else:
            if self._select is not None:
                self._excerpts.enter(tag)
            if not self.has_matched:
                self._sink.open(tag)

    def close(self, name: i64) -> None:
        if self._select is not None:
            self._select.close()
        if self._exclude is not None:
            self._exclude.close()
        if self._in_excluded:
            self._in_excluded -= 1
        elif self._in_match > 1:
            self._in_match -= 1
            self._sink.close(name)
        elif self._in_match:
            self._in_match = 0
            self._excerpts.end_match()
        else:
            if self._select is not None:
                self._excerpts.leave()
            if not self.has_matched:
                self._sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if not self._in_excluded and self._hands_on():
            self._sink.text(data, start, end)

    def end_early(self, levels_up: i64) -> None:
        levels_up -= self._in_excluded
        if levels_up >= 0 and (levels_up < self._in_match or not self.has_matched):
            self._sink.end_early(levels_up)

    def finish(self) -> None:
        self._sink.finish()

    def _hands_on(self) -> bool:
        return self._in_match > 0 or not self.has_matched

    def _leave_gap(self, tag: Tag) -> None:
        """An empty cell keeps values under their headers; an empty block keeps text apart."""
        self._element.read(tag)
        if tag.name == tags.TD or tag.name == tags.TH:
            columns, rows = tag.number(attrs.COLSPAN, 1), tag.number(attrs.ROWSPAN, 1)
            gap = parse_tag(f"<{tag.name_text()} colspan={columns} rowspan={rows}>".encode())
            self._sink.open(gap)
            self._sink.close(gap.name)
        elif self._element.is_block() and not self._element.is_hidden():
            self._sink.open(PLAIN_BLOCK)
            self._sink.close(tags.DIV)
