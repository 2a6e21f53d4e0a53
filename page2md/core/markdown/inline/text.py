"""Gathers a block's text, collapsing its whitespace, and hands it on as Markdown.

Whitespace and breaks wait as a *gap* until something visible follows. A long block is handed on
in fragments, cut at places that depend on its content alone.
"""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import SPACE, is_continuation, is_space
from page2md.core.base.runs import skip_plain_text
from page2md.core.base.spans import copy_span, find_byte, skip_blank
from page2md.core.markdown.blocks import HEADING, NO_NAMES, PARAGRAPH, Block, BlockSink
from page2md.core.markdown.inline.characters import (
    BLANK,
    JOINER,
    RARE_LEADS,
    VISIBLE,
    rare_class,
    rare_length,
)
from page2md.core.markdown.inline.escaping import SYNTAX_BYTES
from page2md.core.markdown.inline.inserts import (
    ALT_TEXT,
    ATOM,
    BREAK,
    CLOSES,
    CODE,
    KIND,
    LINK,
    NOTE_MARK,
    STRONG,
    Inserts,
    has_payload,
)
from page2md.core.markdown.inline.open_styles import OpenStyles
from page2md.core.markdown.inline.printing import (
    CONTINUED,
    HAS_MATH,
    HAS_SYNTAX,
    IN_HEADING,
    UNFINISHED,
    InlinePrinter,
    escape_label,
)

NO_GAP: Final = 0
SPACE_GAP: Final = 1
BREAK_GAP: Final = 2

# A fragment ends at the first gap past one size, or anywhere at the other; escapes make it longer.
_CUT_AT_GAP: Final = 24 << 10
_CUT_ANYWHERE: Final = 32 << 10
_INSERT_SIZE: Final = 8

# Bits that describe a byte of text.
_IS_SPACE: Final = 1
_ENDS_RUN: Final = 2
_IS_SYNTAX: Final = 4
_IS_CONTINUATION: Final = 0x80


def _describe(byte: int) -> int:
    if byte == SPACE:
        return _IS_SPACE
    if byte < SPACE or byte == 0x7F or byte in RARE_LEADS:
        return _ENDS_RUN
    return _IS_SYNTAX if byte in SYNTAX_BYTES else _IS_CONTINUATION if is_continuation(byte) else 0


_BYTES: Final = bytes([_describe(byte) for byte in range(256)])


@final
class Progress:
    """A count that goes up whenever something visible is written."""

    def __init__(self) -> None:
        self.count: i64 = 0


@final
class InlineWriter:
    """The blocks that it hands on are paragraphs in no frame: its sink knows what they are."""

    def __init__(self, sink: BlockSink, progress: Progress) -> None:
        self.sink = sink
        self._progress: Final = progress
        self.place: i64 = 0  # IN_HEADING, IN_CELL or neither
        self.has_content = False
        self.gap: i64 = NO_GAP
        self.has_link_text = False  # whether the open link has had any
        self._is_in_link = False
        self._destination = b""
        self._first_link = b""
        self._first_link_start: i64 = 0
        self._first_link_end: i64 = 0
        self._is_in_first_link = False
        self.has_time = False
        self.has_paging_link = False
        self.prefix = b""  # plain text to put before the next visible thing
        self._inserts: Final = Inserts()
        self.styles: Final = OpenStyles(self._inserts)
        self._printer: Final = InlinePrinter(self._inserts)
        self._text: Final = BytesWriter()
        self._found: i64 = 0  # what the printer must know of this fragment
        self._chars: i64 = 0
        self._link_chars: i64 = 0
        self._strong_chars: i64 = 0
        self._links: i64 = 0
        self._images: i64 = 0
        self._notes = NO_NAMES

    def text(self, data: bytes, at: i64, end: i64) -> None:
        while at < end:
            byte: i64 = data[at]
            if is_space(byte):
                self.add_gap(SPACE_GAP)
                at += 1
                if at < end and data[at] <= SPACE:
                    at = skip_blank(data, at, end)
            elif not _BYTES[byte] & _ENDS_RUN:
                at = self._copy_run(data, at, end)
            else:
                character = rare_class(data, at)
                if character == VISIBLE or (character == JOINER and self._is_in_word()):
                    at = self._copy_run(data, at, end)
                else:
                    if character == BLANK:
                        self.add_gap(SPACE_GAP)
                    at += rare_length(byte)

    def write_apart(self, words: bytes) -> None:
        if len(words) > 0:
            self.add_gap(SPACE_GAP)
            self.text(words, 0, len(words))
            self.add_gap(SPACE_GAP)

    def add_gap(self, gap: i64) -> None:
        if self.has_content and gap > self.gap:
            self.gap = gap

    def start_link(self, destination: bytes, is_written: bool) -> None:
        self.styles.set_link(destination if is_written else b"")
        self._destination = destination
        self._is_in_first_link = False
        self._is_in_link = True
        self.has_link_text = False

    def end_link(self) -> None:
        self.styles.set_link(b"")
        self._is_in_link = self._is_in_first_link = False
        self.has_link_text = False

    def image(self, destination: bytes, description: bytes) -> None:
        self._add_atom(ATOM, b"![%b](%b)" % (escape_label(description), destination))
        self._images += 1

    def image_as_text(self, description: bytes) -> None:
        self._add_atom(ALT_TEXT, description)
        self._images += 1

    def math(self, markdown: bytes) -> None:
        self._add_atom(ATOM, markdown)
        self._found |= HAS_MATH
        self._count(len(markdown))

    def note_mark(self, label: bytes) -> None:
        self._add_atom(NOTE_MARK, b"[^" + label + b"]")
        if self._notes is NO_NAMES:
            self._notes = []
        self._notes.append(label)

    def end_block(self) -> None:
        if self.has_content:
            self._hand_on(0)
            self.has_content = False
            self.gap = NO_GAP

    def _is_in_word(self) -> bool:
        return self.has_content and self.gap == NO_GAP and not self.styles.has_changed

    def _size(self) -> i64:
        return len(self._text) + self._inserts.count * _INSERT_SIZE + self._inserts.payload_size

    def _copy_run(self, data: bytes, start: i64, end: i64) -> i64:
        """Copy the visible character at `start`, and the words after it that need no change."""
        first: i64 = _BYTES[data[start]]
        if not first & _IS_CONTINUATION:
            self._prepare(self.styles.wanted)
        size = self._size()
        if size < _CUT_AT_GAP:
            end = min(end, start + _CUT_AT_GAP - size)
        else:
            end = find_byte(data, SPACE, start, min(end, start + _CUT_ANYWHERE - size))
        seen = first
        continuations = first >> 7
        at = start + 1
        while at < end:
            if data[at] < 0x80:
                at = skip_plain_text(data, at, end)
                if at == end:
                    break
            bits: i64 = _BYTES[data[at]]
            if bits & _ENDS_RUN or (bits & _IS_SPACE and data[at - 1] == SPACE):
                break
            seen |= bits
            continuations += bits >> 7
            at += 1
        if data[at - 1] == SPACE:
            at -= 1
        if self._is_in_link and self._first_link_end == 0:
            self._first_link = self._destination
            self._first_link_start = len(self._text)
            self._is_in_first_link = True
        copy_span(self._text, data, start, at)
        if self._is_in_first_link:
            self._first_link_end = len(self._text)
        if seen & _IS_SYNTAX:
            self._found |= HAS_SYNTAX
        self._count(at - start - continuations)
        return at

    def _count(self, chars: i64) -> None:
        self._chars += chars
        if self._is_in_link:
            self._links += 0 if self.has_link_text and self._link_chars else 1
            self._link_chars += chars
            self.has_link_text = True
        if self.styles.wanted >> STRONG & 1:
            self._strong_chars += chars

    def _count_space(self) -> None:
        """As it would count inside a run, so that the counts do not depend on chunks."""
        self._chars += 1
        self._link_chars += 1 if self.has_link_text else 0
        self._strong_chars += self.styles.wanted >> STRONG & 1

    def _add_atom(self, kind: i64, markdown: bytes) -> None:
        wanted = self.styles.wanted & ~(1 << CODE)
        self.styles.has_changed = True
        self._prepare(wanted & ~(1 << LINK) if kind == NOTE_MARK else wanted)
        self._inserts.add(len(self._text), kind)
        self._inserts.add_payload(markdown)

    def _prepare(self, wanted: i64) -> None:
        """Write what must come before something visible: ends of styles, the gap, their starts."""
        gap = self.gap
        styles = self.styles
        if self._size() >= (_CUT_AT_GAP if gap else _CUT_ANYWHERE):
            self._hand_on(UNFINISHED)
        is_restyled = styles.has_changed or gap == BREAK_GAP
        if is_restyled and styles.opened:
            staying = wanted & ~(1 << CODE) if gap == BREAK_GAP else wanted
            styles.close_unwanted(len(self._text), staying, gap != NO_GAP)
        if gap == SPACE_GAP:
            self._text.append(SPACE)
            self._count_space()
        elif gap == BREAK_GAP:
            self._inserts.add(len(self._text), BREAK)
        if len(self.prefix) > 0:
            self._text.write(self.prefix)
            self.prefix = b""
        if is_restyled:
            styles.open_wanted(len(self._text), wanted)
        self.gap = NO_GAP
        self.has_content = True
        self._progress.count += 1

    def _hand_on(self, unfinished: i64) -> None:
        self.styles.close_all(len(self._text))
        text = self._text.getvalue()
        context = self.place | self._found | unfinished
        if self._inserts.kinds_seen >> ALT_TEXT & 1:
            markdown = self._with_alt_texts(text, context)
        else:
            markdown = self._printer.markdown_of(text, context)
        block = Block(PARAGRAPH, markdown, None)
        block.continued = context & CONTINUED != 0
        block.unfinished = unfinished != 0
        if self._first_link_end:
            block.first_link = self._first_link
            block.first_link_start = self._first_link_start
            block.first_link_end = self._first_link_end
            self._first_link_end = 0
        block.text = (
            self._with_breaks(text, block) if self._inserts.kinds_seen >> BREAK & 1 else text
        )
        block.has_time = self.has_time
        block.has_paging_link = self.has_paging_link
        self.has_time = self.has_paging_link = self._is_in_first_link = False
        block.chars = self._chars
        block.link_chars = self._link_chars
        block.strong_chars = self._strong_chars
        block.links = self._links
        block.images = self._images
        block.notes = self._notes

        self._text.truncate(0)
        self._inserts.clear()
        self._found = CONTINUED if unfinished else 0
        self._chars = self._link_chars = self._strong_chars = self._links = self._images = 0
        self._notes = NO_NAMES
        self.sink.add(block)

    def _with_alt_texts(self, text: bytes, context: i64) -> bytes:
        """Write the fragment anew with these as text, so that they are spaced and escaped."""
        gatherer = _Gatherer()
        again = InlineWriter(gatherer, Progress())
        again.place = self.place
        again._found = context & (CONTINUED | HAS_MATH)
        again.has_content = context & CONTINUED != 0
        inserts = self._inserts
        start: i64 = 0
        payload: i64 = 0
        for index in range(inserts.count):
            again.text(text, start, inserts.position(index))
            start = inserts.position(index)
            bits = inserts.bits(index)
            if bits == BREAK:
                again.add_gap(BREAK_GAP)
            elif bits == LINK:
                again.start_link(inserts.destination(index, payload), True)
            elif bits == ALT_TEXT:
                again.write_apart(inserts.payload(payload))
            elif bits == ATOM or bits == NOTE_MARK:
                again._add_atom(bits, inserts.payload(payload))
            elif bits & CLOSES:
                again.styles.end(bits & KIND)
            else:
                again.styles.start(bits)
            payload += 1 if has_payload(bits) else 0
        again.text(text, start, len(text))
        if again.has_content:
            again._hand_on(context & UNFINISHED)
        return gatherer.block.markdown

    def _with_breaks(self, text: bytes, block: Block) -> bytes:
        """The text with a space for each break, which moves the block's first link along."""
        out = BytesWriter()
        start: i64 = 0
        for index in range(self._inserts.count):
            if self._inserts.bits(index) == BREAK:
                copy_span(out, text, start, self._inserts.position(index))
                if len(out) < block.first_link_end:
                    block.first_link_start += 1 if len(out) <= block.first_link_start else 0
                    block.first_link_end += 1
                out.append(SPACE)
                start = self._inserts.position(index)
        copy_span(out, text, start, len(text))
        return out.getvalue()


@final
class _Gatherer(BlockSink):
    def __init__(self) -> None:
        self.block: Final = Block(HEADING, b"", None)

    def add(self, block: Block) -> None:
        self.block.markdown += block.markdown
        self.block.text += block.text
        self.block.chars += block.chars


def heading_block(text: str, level: i64) -> Block:
    """A heading of plain text, such as the page's title."""
    gatherer = _Gatherer()
    inline = InlineWriter(gatherer, Progress())
    inline.place = IN_HEADING
    data = text.encode(errors="replace")
    inline.text(data, 0, len(data))
    inline.end_block()
    gatherer.block.level = level
    return gatherer.block


def byline_block(name: str, rest: str) -> Block:
    """A paragraph of plain text: the name in bold, and then the rest as it is."""
    gatherer = _Gatherer()
    inline = InlineWriter(gatherer, Progress())
    strong, plain = name.encode(errors="replace"), rest.encode(errors="replace")
    inline.styles.start(STRONG)
    inline.text(strong, 0, len(strong))
    inline.styles.end(STRONG)
    inline.text(plain, 0, len(plain))
    inline.end_block()
    gatherer.block.kind = PARAGRAPH
    return gatherer.block
