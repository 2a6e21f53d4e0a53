"""The WHATWG tokenizer (13.2.5), resumable at any byte.

Its states are the long-lived ones: kinds of text, comments, CDATA. What is short (a tag, a
reference, the start of a possible end tag) is read in one go. If the chunk ends inside it, those
few bytes are held and read again with the next chunk; a long tag goes to a `LongTag`.

Line ends must already be `\\n`. Comments pass on unchanged, a NUL included.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from page2md.core.base.chars import (
    AMPERSAND,
    BANG,
    GREATER,
    HYPHEN,
    LESS,
    NUL,
    QUESTION,
    RIGHT_BRACKET,
    SLASH,
    is_continuation,
    is_letter,
    is_space,
    lowered,
)
from page2md.core.base.spans import find_byte, find_either, matching_length
from page2md.core.base.spill import SpillStore
from page2md.core.html.long_tag import LongTag, warn_of_long_tag
from page2md.core.html.references import INCOMPLETE, REPLACEMENT, read_reference, shorten_incomplete
from page2md.core.html.tag import ENDS_ITSELF, MAX_ATTRIBUTES, SELF_CLOSING, Tag
from page2md.core.html.traits import ENCLOSES, traits_of
from page2md.errors import WarningLog

# States that a start tag can choose.
DATA: Final = 0
RCDATA: Final = 1
RAW_TEXT: Final = 2
SCRIPT: Final = 3
PLAIN_TEXT: Final = 4
CONFINED: Final = 5  # markup, in which the first `</noscript>` ends whatever has begun

_SCRIPT_ESCAPED: Final = 6
_SCRIPT_DOUBLE_ESCAPED: Final = 7
_COMMENT: Final = 8
_BOGUS_COMMENT: Final = 9
_DOCTYPE: Final = 10
_CDATA: Final = 11
_LONG_TAG: Final = 12
_AFTER_EMPTY_TAG: Final = 13  # such as `<title/>`, which waits for whether it has an end tag

_NO: Final = 0
_YES: Final = 1
_MAYBE: Final = 2  # the chunk ends before the answer

_LONGEST_HELD_TAG: Final = 256
_END_TAG_REACH: Final = 8 << 10
# With what is held, a slice is shorter than the limit on a value, so no tag in it is too long.
_SLICE: Final = 55 << 10


@mypyc_attr(allow_interpreted_subclasses=True)
class TokenSink:
    def start_tag(self, tag: Tag) -> i64:
        """Return the state in which to read what follows."""
        return DATA

    def end_tag(self, tag: Tag) -> None:
        pass

    def text(self, data: bytes, start: i64, end: i64) -> None:
        """A piece that is not empty and has no NUL."""

    def nul(self) -> None:
        """A NUL in text or CDATA. In raw text it is U+FFFD instead."""

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        pass

    def doctype(self) -> None:
        pass

    def allows_cdata(self) -> bool:
        return False

    def finish(self) -> None:
        pass


@final
class Tokenizer:
    def __init__(
        self, sink: TokenSink, warnings: WarningLog, store: SpillStore | None = None
    ) -> None:
        # The offsets, in all that was fed, of the tag or comment being handed on.
        self.token_start: i64 = 0
        self.token_end: i64 = 0
        self._sink: Final = sink
        self._warnings: Final = warnings
        self._state: i64 = DATA
        self._tag: Final = Tag()
        self._store: Final = store
        self._long_tag: LongTag | None = None
        self._empty_tag = self._tag
        self._after_cdata: i64 = DATA
        self._closing = b""  # what ends raw text, such as b"</style"
        self._held = b""
        self._fed: i64 = 0
        self._base: i64 = 0  # the offset of the chunk being read
        self._has_nul = False  # in that chunk
        self._is_last = False
        self._is_confined = False

    def feed(self, data: bytes) -> None:
        """Read valid UTF-8 that ends with a whole character."""
        length: i64 = len(data)
        start: i64 = 0
        while start < length:
            end: i64 = min(start + _SLICE, length)
            while end < length and is_continuation(data[end]):
                end -= 1
            self._read(data, start, end)
            start = end

    def finish(self) -> None:
        self._is_last = True
        self._read(b"", 0, 0)
        self._cut_short(self._fed - self._base)
        self._sink.finish()

    @property
    def is_in_cdata(self) -> bool:
        return self._state == _CDATA

    def begin_text(self, state: i64, element: bytes) -> None:
        """Read on as inside the element with this lower-case name."""
        self._state = state
        self._closing = b"</" + element

    def _read(self, data: bytes, at: i64, end: i64) -> None:
        self._fed += end - at
        held: i64 = len(self._held)
        if held <= at and data[at - held : at] == self._held:
            at -= held
        else:
            data = self._held + data[at:end]
            at, end = 0, len(data)
        self._held = b""
        self._base = self._fed - end
        self._has_nul = find_byte(data, NUL, at, end) < end
        while at < end:
            if self._is_confined:
                at = self._read_confined(data, at, end)
            else:
                at = self._read_in_state(data, at, end)

    def _read_in_state(self, data: bytes, at: i64, end: i64) -> i64:
        state = self._state
        if state == DATA:
            return self._read_data(data, at, end)
        if state == SCRIPT or state == RAW_TEXT or state == RCDATA:
            return self._read_raw_text(data, at, end)
        if state == _SCRIPT_ESCAPED or state == _SCRIPT_DOUBLE_ESCAPED:
            return self._read_escaped_script(data, at, end)
        if state == _COMMENT:
            return self._read_comment(data, at, end)
        if state == _BOGUS_COMMENT or state == _DOCTYPE:
            return self._read_to_bracket(data, at, end)
        if state == _CDATA:
            return self._read_cdata(data, at, end)
        if state == _LONG_TAG:
            return self._read_long_tag(data, at, end)
        if state == _AFTER_EMPTY_TAG:
            return self._look_for_end_tag(data, at, end)
        if state == CONFINED:
            self._is_confined = True
            self._state = DATA
            return at
        self._text(data, at, end)
        return end

    def _read_confined(self, data: bytes, at: i64, end: i64) -> i64:
        """Read up to `</noscript` as if the input ended there."""
        stop = find_byte(data, LESS, at, end)
        while stop < end and self._is_tag(data, stop, end, b"</noscript") == _NO:
            stop = find_byte(data, LESS, stop + 1, end)
        closes = stop < end and self._is_tag(data, stop, end, b"</noscript") == _YES
        is_last = self._is_last
        self._is_last = is_last or closes
        while at < stop:
            at = self._read_in_state(data, at, stop)
        self._is_last = is_last
        if not closes:
            self._held += data[stop:end]
            return end
        self._cut_short(stop)
        self._is_confined = False
        return stop

    def _cut_short(self, at: i64) -> None:
        """The input ends here: a comment is complete, and an unfinished tag is dropped."""
        if self._state == _COMMENT or self._state == _BOGUS_COMMENT:
            self._end_comment(b"", 0, 0, at)
        elif self._state == _AFTER_EMPTY_TAG:
            self._settle_empty_tag(False)
        self._long_tag = None
        self._held = b""
        self._state = DATA

    def _hold(self, data: bytes, start: i64, end: i64) -> i64:
        self._held = data[start:end]
        return end

    def _read_data(self, data: bytes, at: i64, end: i64) -> i64:
        while at < end and self._state == DATA:
            byte: i64 = data[at]
            if byte == LESS:
                name = at + 1
                is_end_tag = name + 1 < end and data[name] == SLASH
                if is_end_tag:
                    name += 1
                if name < end and is_letter(data[name]):
                    at = self._read_tag(data, at, end, is_end_tag)
                else:
                    at = self._read_other_markup(data, at, end)
            elif byte == AMPERSAND:
                at = self._read_reference(data, at, end)
            else:
                start = at
                at = find_either(data, LESS, AMPERSAND, at + 1, end)
                if self._has_nul:
                    self._text(data, start, at)
                else:
                    self._sink.text(data, start, at)
        return at

    def _read_reference(self, data: bytes, at: i64, end: i64) -> i64:
        text, after = read_reference(data, at, end, self._is_last)
        if after == INCOMPLETE:
            self._held = shorten_incomplete(data[at:end])
            return end
        self._sink.text(text, 0, len(text))
        return after

    def _read_tag(self, data: bytes, at: i64, end: i64, is_end_tag: bool) -> i64:
        self.token_start = self._base + at
        after = self._tag.scan(data, at, end)
        if after != INCOMPLETE:
            self._hand_on_tag(self._tag, after, is_end_tag)
            return after
        if end - at <= _LONGEST_HELD_TAG:
            return self._hold(data, at, end)
        self._state = _LONG_TAG
        return at

    def _read_long_tag(self, data: bytes, at: i64, end: i64) -> i64:
        if self._long_tag is None:
            self._long_tag = LongTag(self._warnings, self._store)
        after = self._long_tag.gather(data, at, end)
        if after == INCOMPLETE:
            return end
        tag, self._long_tag = self._long_tag.tag(), None
        self._state = DATA
        self._hand_on_tag(tag, after, tag.is_end_tag())
        return after

    def _hand_on_tag(self, tag: Tag, after: i64, is_end_tag: bool) -> None:
        self.token_end = self._base + after
        if tag.attribute_count > MAX_ATTRIBUTES:
            warn_of_long_tag(self._warnings)
        if is_end_tag:
            self._sink.end_tag(tag)
        elif tag.flags & SELF_CLOSING and traits_of(tag.name) & ENCLOSES:
            self._empty_tag = tag  # no other is scanned until this one is settled
            self._state = _AFTER_EMPTY_TAG
        else:
            self._hand_on_start_tag(tag)

    def _hand_on_start_tag(self, tag: Tag) -> None:
        state = self._sink.start_tag(tag)
        if state != DATA:
            self.begin_text(state, _name_of(tag))

    def _look_for_end_tag(self, data: bytes, start: i64, end: i64) -> i64:
        """In `<script/>code</script>` a browser is right to ignore the slash."""
        name = _name_of(self._empty_tag)
        opening, closing = b"<" + name, b"</" + name
        stop = min(end, start + _END_TAG_REACH)
        at = find_byte(data, LESS, start, stop)
        closes = opens = i64(_NO)
        while at < stop and closes == _NO and opens == _NO:
            closes, opens = (
                self._is_tag(data, at, end, closing),
                self._is_tag(data, at, end, opening),
            )
            at = find_byte(data, LESS, at + 1, stop)
        is_in_reach = closes == _NO and opens == _NO and end - start < _END_TAG_REACH
        if closes == _MAYBE or opens == _MAYBE or (is_in_reach and not self._is_last):
            return self._hold(data, start, end)
        self._settle_empty_tag(closes == _YES)
        return start

    def _settle_empty_tag(self, has_end_tag: bool) -> None:
        self._state = DATA
        if not has_end_tag:
            self._empty_tag.flags |= ENDS_ITSELF
        self._hand_on_start_tag(self._empty_tag)

    def _read_other_markup(self, data: bytes, at: i64, end: i64) -> i64:
        """A `<` that begins no tag."""
        second: i64 = data[at + 1] if at + 1 < end else NUL
        if second == SLASH and at + 2 < end:
            if data[at + 2] == GREATER:
                return at + 3
            return self._begin(_BOGUS_COMMENT, at, 2)
        if second == BANG:
            return self._read_declaration(data, at, end)
        if second == QUESTION:
            return self._begin(_BOGUS_COMMENT, at, 1)
        if (second == SLASH or at + 1 == end) and not self._is_last:
            return self._hold(data, at, end)
        self._sink.text(data, at, at + 1)
        return at + 1

    def _read_declaration(self, data: bytes, at: i64, end: i64) -> i64:
        empty = matching_length(data, at, end, b"<!--->")
        if empty == 4 and at + 4 < end and data[at + 4] == GREATER:
            self._begin(_COMMENT, at, 4)
            return self._end_comment(data, at, at, at + 5)
        if empty == 6:
            self._begin(_COMMENT, at, 4)
            return self._end_comment(data, at, at, at + 6)
        doctype = matching_length(data, at, end, b"<!doctype")
        cdata = matching_length(data, at, end, b"<![cdata[")
        if doctype == 9:
            self._sink.doctype()
            return self._begin(_DOCTYPE, at, 9)
        if cdata == 9 and self._begins_cdata(data, at):
            self._after_cdata = DATA
            return self._begin(_CDATA, at, 9)
        if at + max(empty, max(doctype, cdata)) == end and not self._is_last:
            return self._hold(data, at, end)
        return self._begin(_COMMENT, at, 4) if empty >= 4 else self._begin(_BOGUS_COMMENT, at, 2)

    def _begins_cdata(self, data: bytes, at: i64) -> bool:
        return data[at + 3 : at + 8] == b"CDATA" and self._sink.allows_cdata()

    def _begin(self, state: i64, at: i64, opening_length: i64) -> i64:
        self._state = state
        self.token_start = self._base + at
        return at + opening_length

    def _end_comment(self, data: bytes, start: i64, end: i64, after: i64) -> i64:
        self._state = DATA
        self.token_end = self._base + after
        self._sink.comment(data, start, end, True)
        return after

    def _read_comment(self, data: bytes, start: i64, end: i64) -> i64:
        at = find_byte(data, GREATER, start, end)
        while True:
            closing = _comment_closing_length(data, start, at)
            if at == end:
                self._sink.comment(data, start, end - closing, False)
                return self._hold(data, end - closing, end)
            if closing >= 2:
                return self._end_comment(data, start, at - closing, at + 1)
            at = find_byte(data, GREATER, at + 1, end)

    def _read_to_bracket(self, data: bytes, start: i64, end: i64) -> i64:
        at = find_byte(data, GREATER, start, end)
        if self._state == _DOCTYPE:
            if at < end:
                self._state = DATA
        elif at < end:
            self._end_comment(data, start, at, at + 1)
        else:
            self._sink.comment(data, start, end, False)
        return min(at + 1, end)

    def _read_cdata(self, data: bytes, start: i64, end: i64) -> i64:
        at = find_byte(data, RIGHT_BRACKET, start, end)
        while at < end:
            matched = matching_length(data, at, end, b"]]>")
            if matched == 3:
                self._text(data, start, at)
                self._state = self._after_cdata
                return at + 3
            if at + matched == end and not self._is_last:
                break
            at = find_byte(data, RIGHT_BRACKET, at + 1, end)
        self._text(data, start, at)
        return self._hold(data, at, end)

    def _read_raw_text(self, data: bytes, start: i64, end: i64) -> i64:
        at = start
        while True:
            if self._state == RCDATA:
                at = find_either(data, LESS, AMPERSAND, at, end)
            else:
                at = _find_possible_end(data, at, end)
            if at == end:
                self._text(data, start, end)
                return end
            if data[at] == AMPERSAND:
                self._text(data, start, at)
                return self._read_reference(data, at, end)
            closes = self._is_tag(data, at, end, self._closing)
            if closes != _NO:
                return self._stop_raw_text(data, start, at, end, closes)
            if self._state == RCDATA:
                cdata = self._is_text(data, at, end, b"<![cdata[")
                if cdata == _MAYBE:
                    return self._stop_raw_text(data, start, at, end, _MAYBE)
                if cdata == _YES and self._begins_cdata(data, at):
                    self._text(data, start, at)
                    self._after_cdata = RCDATA
                    return self._begin(_CDATA, at, 9)
            elif self._state == SCRIPT:
                escapes = self._is_text(data, at, end, b"<!--")
                if escapes == _MAYBE:
                    return self._stop_raw_text(data, start, at, end, _MAYBE)
                if escapes == _YES:
                    self._text(data, start, at + 2)  # the dashes may also begin "-->"
                    self._state = _SCRIPT_ESCAPED
                    return at + 2
            at += 1

    def _read_escaped_script(self, data: bytes, start: i64, end: i64) -> i64:
        at = find_either(data, LESS, HYPHEN, start, end)
        while at < end:
            is_double = self._state == _SCRIPT_DOUBLE_ESCAPED
            unescapes = self._is_text(data, at, end, b"-->")
            closes = self._is_tag(data, at, end, b"</script")
            opens = _NO if is_double else self._is_tag(data, at, end, b"<script")
            if unescapes == _MAYBE or closes == _MAYBE or opens == _MAYBE:
                return self._stop_raw_text(data, start, at, end, _MAYBE)
            if unescapes == _YES:
                self._state = SCRIPT
                break
            if closes == _YES and not is_double:
                return self._stop_raw_text(data, start, at, end, _YES)
            if closes == _YES or opens == _YES:
                self._state = _SCRIPT_ESCAPED if is_double else _SCRIPT_DOUBLE_ESCAPED
            at = find_either(data, LESS, HYPHEN, at + 1, end)
        self._text(data, start, at)
        return at

    def _stop_raw_text(self, data: bytes, start: i64, at: i64, end: i64, closes: i64) -> i64:
        self._text(data, start, at)
        if closes == _MAYBE:
            return self._hold(data, at, end)
        self._state = DATA
        return at

    def _text(self, data: bytes, start: i64, end: i64) -> None:
        while start < end:
            nul = find_byte(data, NUL, start, end) if self._has_nul else end
            if start < nul:
                self._sink.text(data, start, nul)
            if nul == end:
                return
            if self._state == DATA or self._state == _CDATA:
                self._sink.nul()
            else:
                self._sink.text(REPLACEMENT, 0, len(REPLACEMENT))
            start = nul + 1

    def _is_text(self, data: bytes, at: i64, end: i64, text: bytes) -> i64:
        matched = matching_length(data, at, end, text)
        if matched == len(text):
            return _YES
        return _MAYBE if at + matched == end and not self._is_last else _NO

    def _is_tag(self, data: bytes, at: i64, end: i64, opening: bytes) -> i64:
        """Whether a tag whose name is whole in `opening` begins here."""
        matched = matching_length(data, at, end, opening)
        if at + matched == end:
            return _NO if self._is_last else _MAYBE
        if matched < len(opening):
            return _NO
        following: i64 = data[at + matched]
        return _YES if following == GREATER or following == SLASH or is_space(following) else _NO


def _name_of(tag: Tag) -> bytes:
    return lowered(tag.source[tag.start + 1 : tag.name_end])


def _find_possible_end(data: bytes, at: i64, end: i64) -> i64:
    """The first `<` that may begin `</` or `<!`, or `end`."""
    at = find_byte(data, LESS, at, end)
    while at + 1 < end and data[at + 1] != SLASH and data[at + 1] != BANG:
        at = find_byte(data, LESS, at + 1, end)
    return at


def _comment_closing_length(data: bytes, start: i64, end: i64) -> i64:
    """How much of `-`, `--` or `--!` the span ends with."""
    if end - start >= 3 and matching_length(data, end - 3, end, b"--!") == 3:
        return 3
    if end - start >= 2 and matching_length(data, end - 2, end, b"--") == 2:
        return 2
    return 1 if end > start and data[end - 1] == HYPHEN else 0
