"""Hands on matched elements alone, each inside those of its ancestors that change how it reads.

Ancestors that only decorate, such as a quote or a layout table, are left behind. Those that are
handed on stay open from one match to the next, so the items of one list make one list.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.conventions.hidden import hiding
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventSink
from page2md.core.html.tag import Tag, parse_tag
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.precedence import LEXICON

# Hundreds of ancestors may be kept at once. A longer tag keeps only what bears on reading.
MAX_ANCESTOR_BYTES: Final = 2 << 10
_MAX_VALUE_BYTES: Final = 256
_KEPT_ATTRIBUTES: Final = "aria-hidden class data-lang data-language hidden inert open role style"

_LISTS: Final = frozenset([tags.UL, tags.OL, tags.MENU, tags.DL])
_ITEMS: Final = frozenset([tags.LI, tags.DT, tags.DD])
_ROWS: Final = frozenset([tags.THEAD, tags.TBODY, tags.TFOOT, tags.TR])
_HOLDERS: Final = _LISTS | _ROWS | frozenset([tags.TABLE])
# These hold their meaning in their name, and apply to all that is in them.
_CONTEXTS: Final = frozenset([tags.PRE, tags.NOSCRIPT, tags.TEMPLATE, tags.DIALOG, tags.MAIN])
# Out of their place these are plain blocks: a cell has no columns, a chosen button is no control.
_PLAIN_ALONE: Final = frozenset([tags.TD, tags.TH, tags.CAPTION, tags.BUTTON])

PLAIN_BLOCK: Final = parse_tag(b"<div>")


@final
class _Ancestor:
    def __init__(self, tag: Tag, depth: i64, always_applies: bool) -> None:
        self.name = tag.name
        self.flags = tag.flags
        is_short = tag.end - tag.start <= MAX_ANCESTOR_BYTES
        self.source = tag.source[tag.start : tag.end] if is_short else _shortened(tag)
        self.depth = depth
        self.always_applies = always_applies
        self.opened_as: i64 = 0  # the name under which it is open in the sink


@final
class Excerpts:
    """Is told of the elements outside matches, and of where each match begins and ends."""

    def __init__(self) -> None:
        self.sink = EventSink()
        self._depth: i64 = 0
        self._ancestors: list[_Ancestor] = []
        self._opened: list[_Ancestor] = []
        self._match_name: i64 = 0
        self._is_wrapped = False
        self._tag: Final = Tag()
        self._element: Final = HtmlElement(LEXICON)

    def enter(self, tag: Tag) -> None:
        self._depth += 1
        element = self._element
        element.read(tag)
        always_applies = element.hiding != 0 or element.holds_code() or element.name in _CONTEXTS
        if always_applies or tag.name in _HOLDERS:
            self._ancestors.append(_Ancestor(tag, self._depth, always_applies))

    def leave(self) -> None:
        if self._ancestors and self._ancestors[-1].depth == self._depth:
            self._close_from(self._ancestors.pop())
        self._depth -= 1

    def begin_match(self, tag: Tag) -> None:
        name = tag.name
        holder_depth = self._holder_depth(name)
        for ancestor in self._ancestors:
            self._open_as(ancestor, _name_in_excerpt(ancestor, holder_depth))
        self._match_name = tags.DIV if name in _PLAIN_ALONE else name
        # A block of its own keeps it apart from the next match; a list or table does that itself.
        self._is_wrapped = holder_depth > self._depth and name != tags.HTML and name != tags.BODY
        if self._is_wrapped:
            self.sink.open(PLAIN_BLOCK)
        tag.name = self._match_name
        self.sink.open(tag)
        tag.name = name

    def end_match(self) -> None:
        self.sink.close(self._match_name)
        if self._is_wrapped:
            self.sink.close(tags.DIV)

    def _holder_depth(self, name: i64) -> i64:
        """The depth of the list of an item or the table of a row; else the match's own."""
        for ancestor in reversed(self._ancestors):
            if name in _ITEMS and ancestor.name in _LISTS:
                return ancestor.depth
            if name in _ROWS and ancestor.name == tags.TABLE:
                return ancestor.depth
            if ancestor.name not in _ROWS:
                break
        return self._depth + 1

    def _open_as(self, ancestor: _Ancestor, name: i64) -> None:
        if ancestor.opened_as == name:
            return
        while self._opened and self._opened[-1].depth >= ancestor.depth:
            self._close_from(self._opened[-1])
        if name:
            tag = self._tag
            tag.scan(ancestor.source, 0, len(ancestor.source))
            tag.name = ancestor.opened_as = name
            tag.flags = ancestor.flags
            self._opened.append(ancestor)
            self.sink.open(tag)

    def _close_from(self, ancestor: _Ancestor) -> None:
        """Close it in the sink, after those inside it."""
        while ancestor.opened_as:
            innermost = self._opened.pop()
            self.sink.close(innermost.opened_as)
            innermost.opened_as = 0


def _name_in_excerpt(ancestor: _Ancestor, holder_depth: i64) -> i64:
    """The name under which a match needs this ancestor, or 0 if it does not."""
    if ancestor.name in _CONTEXTS or (ancestor.depth >= holder_depth and ancestor.name in _HOLDERS):
        return ancestor.name
    return tags.DIV if ancestor.always_applies else 0


def _shortened(tag: Tag) -> bytes:
    source = b"<div"
    for name in _KEPT_ATTRIBUTES.split():
        if tag.has(attrs.BY_NAME[name]):
            value = tag.value(attrs.BY_NAME[name])[:_MAX_VALUE_BYTES].decode(errors="ignore")
            source += b' %b="%b"' % (name.encode(), value.encode().replace(b'"', b"&quot;"))
    has_lost_hiding = hiding(tag) != 0 and hiding(parse_tag(source + b">")) == 0
    return source + (b" hidden>" if has_lost_hiding else b">")
