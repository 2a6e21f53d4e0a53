"""The page that an `iframe` holds in its `srcdoc`."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import AMPERSAND
from page2md.core.base.spans import find_byte
from page2md.core.base.spool import Spool
from page2md.core.base.utf8 import whole_length
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventSink
from page2md.core.html.references import decode_attribute
from page2md.core.html.tag import IN_MATHML, IN_SVG, Tag
from page2md.core.html.tokenizer import Tokenizer
from page2md.core.html.traits import HEAD_CONTENT, traits_of

_LONGEST_REFERENCE: Final = 40


def srcdoc_of(tag: Tag) -> bytes | None:
    """None for any other element, and for a frame that is too small to be read."""
    if tag.name != tags.IFRAME or tag.flags & (IN_SVG | IN_MATHML):
        return None
    if 0 <= tag.number(attrs.WIDTH, -1) <= 1 or 0 <= tag.number(attrs.HEIGHT, -1) <= 1:
        return None
    return tag.find(b"srcdoc") or None


def feed_long_srcdoc(value: Spool, tokenizer: Tokenizer) -> None:
    """Decode the value as written, in pieces that cut no character and no reference."""
    data = value.take()
    while len(data) > 0:
        following = value.take()
        end: i64 = len(data)
        if len(following) > 0:
            end = whole_length(data)
            end = find_byte(data, AMPERSAND, max(end - _LONGEST_REFERENCE, i64(0)), end)
        tokenizer.feed(decode_attribute(data, 0, end))
        data = data[end:] + following


@final
class FrameBody(EventSink):
    """Hands on what is in a frame's body, less what would pass for the outer page's metadata."""

    def __init__(self, sink: EventSink) -> None:
        self._sink: Final = sink
        self._depth: i64 = 0
        self._skipped: i64 = 0  # open elements that are left out

    def open(self, tag: Tag) -> None:
        self._depth += 1
        is_metadata = traits_of(tag.name) & HEAD_CONTENT and not tag.flags & (IN_SVG | IN_MATHML)
        if self._skipped or is_metadata or tag.name == tags.HEAD:
            self._skipped += 1
        elif self._depth > 2:
            self._sink.open(tag)

    def close(self, name: i64) -> None:
        self._depth -= 1
        if self._skipped:
            self._skipped -= 1
        elif self._depth >= 2:
            self._sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if not self._skipped:
            self._sink.text(data, start, end)
