"""The document vocabulary: the calls by which the reader describes a page, turned into blocks.

The caller balances its calls, but may nest them in any way. A cell or a heading is one *line*:
inside it, the edge of a block is only a break or a space, and a table is only its text.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE
from page2md.core.base.spans import find_byte
from page2md.core.base.spill import SpillStore
from page2md.core.markdown.blocks import (
    BULLET_ITEM,
    DEFINITION,
    HEADING,
    MATH,
    NUMBERED_ITEM,
    PARAGRAPH,
    RULE,
    TERM,
    Block,
    BlockSink,
    Frame,
)
from page2md.core.markdown.fenced_code import CodeBlock
from page2md.core.markdown.finishing import Departures, Labeller
from page2md.core.markdown.ids import LONGEST_ID
from page2md.core.markdown.inline import inserts
from page2md.core.markdown.inline.characters import one_line
from page2md.core.markdown.inline.printing import IN_CELL, IN_HEADING
from page2md.core.markdown.inline.text import BREAK_GAP, SPACE_GAP, InlineWriter
from page2md.core.markdown.nesting import Nesting
from page2md.core.markdown.pipe_table import SpanRoom, Table
from page2md.core.markdown.tex import display_math, inline_math
from page2md.errors import WarningLog

_LONGEST_CARD: Final = 8  # blocks; a link around more was never closed, and is not repeated


@final
class BlockWriter:
    def __init__(
        self, sink: BlockSink, store: SpillStore, warnings: WarningLog, wants_targets: bool = False
    ) -> None:
        self.wants_targets: Final = wants_targets
        self._final_sink: Final = sink
        self._store: Final = store
        self._warnings: Final = warnings
        self._nesting: Final = Nesting(warnings)
        self._sink: Final = Departures(sink, self._nesting, wants_targets)
        self._progress: Final = self._sink.progress
        self._labeller: Final = Labeller(self._sink, self._nesting)
        self._inline: Final = InlineWriter(self._labeller, self._progress)
        self._span_room: Final = SpanRoom()
        self._code: CodeBlock | None = None
        self._tables: list[Table] = []
        self._depth_in_line: i64 = 0  # the cell or heading, and those that are flattened in it
        self._card_link = b""  # a link around several blocks
        self._lines_in_link: i64 = 0

    @property
    def is_in_line(self) -> bool:
        return self._depth_in_line > 0

    @property
    def has_text(self) -> bool:
        return self._inline.has_content

    @property
    def is_at_line_start(self) -> bool:
        return not self._inline.has_content or self._inline.gap == BREAK_GAP

    @property
    def follows_term(self) -> bool:
        return self._sink.last_kind == TERM

    @property
    def progress(self) -> i64:
        """Changes whenever something visible is written. By how much depends on the chunks."""
        return self._progress.count

    def note_id(self, name: bytes, is_anchor: bool) -> None:
        """A link may point to any id, but only an anchor is one to cite a heading or term by."""
        if 0 < len(name) <= LONGEST_ID:
            if self.wants_targets:
                self._sink.ids.add_target(name, self._progress.count)
            if is_anchor:
                self._sink.ids.add_anchor(name, self._progress.count)
                self.set_anchor(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self._inline.text(data, start, end)

    def write(self, text: bytes) -> None:
        self._inline.text(text, 0, len(text))

    def write_apart(self, words: bytes) -> None:
        self._inline.write_apart(words)

    def space(self) -> None:
        self._inline.add_gap(SPACE_GAP)

    def line_break(self) -> None:
        """Two in a row end the paragraph."""
        if self.is_in_line or self._inline.gap == BREAK_GAP:
            self.end_block()
        else:
            self._inline.add_gap(BREAK_GAP)

    def end_block(self) -> None:
        inline = self._inline
        if not inline.has_content:
            return
        if self.is_in_line:
            inline.add_gap(BREAK_GAP if inline.place == IN_CELL else SPACE_GAP)
        else:
            self._end_line()

    def rule(self) -> None:
        self.end_block()
        if not self.is_in_line:
            self._sink.add(Block(RULE, b"---", self._nesting.frame))

    def start_style(self, style: i64) -> None:
        self._inline.styles.start(style)

    def end_style(self, style: i64) -> None:
        self._inline.styles.end(style)

    def start_link(self, destination: bytes, is_written: bool) -> None:
        """Around blocks, the link is written up to the first that has text, and on headings."""
        self._inline.start_link(destination, is_written)
        self._card_link = destination if is_written else b""
        self._lines_in_link = 0

    def end_link(self) -> None:
        self._inline.end_link()
        self._card_link = b""

    def image(self, destination: bytes, alt: bytes) -> None:
        self._inline.image(destination, one_line(alt))

    def image_as_text(self, alt: bytes) -> None:
        """The block counts an image, but shows only its alt text."""
        self._inline.image_as_text(one_line(alt))

    def math(self, tex: bytes, is_display: bool) -> None:
        is_block = is_display and not self.is_in_line
        markdown = display_math(tex) if is_block else inline_math(tex)
        if markdown and is_block:
            self.end_block()
            block = Block(MATH, markdown, self._nesting.frame)
            block.text = markdown
            block.chars = len(markdown)
            self._progress.count += 1
            self._sink.add(block)
        elif markdown:
            self._inline.math(markdown)

    def note_time(self) -> None:
        self._inline.has_time = True

    def note_paging_link(self) -> None:
        self._inline.has_paging_link = True

    def note_mark(self, label: bytes) -> None:
        self._inline.note_mark(label)

    def start_heading(self, level: i64) -> None:
        self.end_block()
        self._depth_in_line += 1
        if self._depth_in_line == 1:
            self._labeller.kind = HEADING
            self._labeller.level = max(1, min(level, 6))
            self._await_anchor()
            self._inline.place = IN_HEADING
            self._inline.styles.set_link(self._card_link)

    def set_anchor(self, anchor: bytes) -> None:
        """Offer the open heading or term an id. The first counts."""
        if len(self._labeller.anchor) == 0 and len(anchor) <= LONGEST_ID:
            self._labeller.anchor = anchor

    def end_heading(self) -> None:
        self._depth_in_line -= 1
        self.end_block()
        if not self.is_in_line:
            self._labeller.kind = PARAGRAPH
            self._inline.place = 0

    def start_term(self, style: i64, entry: bytes) -> None:
        """`entry` names the API entry that it is a signature of. The first of a run begins it."""
        self._start_kind(TERM)
        if not self.is_in_line:
            self._await_anchor()
            self._labeller.entry = b"" if self._sink.last_kind == TERM else entry
        self.start_style(style)

    def end_term(self, style: i64) -> None:
        self.end_style(style)
        self._start_kind(PARAGRAPH)

    def start_definition(self) -> None:
        self._start_kind(DEFINITION)

    def end_definition(self) -> None:
        self._start_kind(PARAGRAPH)

    def start_list(self, is_numbered: bool, first: i64, step: i64) -> None:
        self._start_kind(PARAGRAPH)
        self._nesting.start_list(is_numbered, first, step)

    def end_list(self) -> None:
        self._end_frame()

    def start_item(self, number: i64) -> None:
        """A negative number stands for the next one."""
        self.end_block()
        self._prefix_in_cell(self._nesting.start_item(number))

    def start_flat_item(self, level: i64, is_numbered: bool, number: i64) -> None:
        """An item that says its own level, from 0, and joins the items just before it."""
        self._start_kind(PARAGRAPH)
        self._prefix_in_cell(self._nesting.start_flat_item(level, is_numbered, number))

    def is_in_item(self) -> bool:
        return self._nesting.frame is not None and self._nesting.frame.kind <= NUMBERED_ITEM

    def is_list_numbered(self) -> bool:
        return self._nesting.is_list_numbered()

    def flatten_list(self, level: i64) -> None:
        """Make the items of the list that has just started flat ones of this level."""
        self._nesting.flatten_list(level)

    def dissolve_item(self) -> None:
        """If a bullet has nothing yet, write what follows in it as if it were outside."""
        item = self._empty_item()
        if item is not None and item.kind == BULLET_ITEM:
            self._nesting.frame = item.parent

    def end_item(self) -> None:
        self._inline.prefix = b""
        self._end_frame()

    def task_box(self, is_checked: bool) -> bool:
        """False if this is not the start of an item."""
        item = None if self._inline.place == IN_CELL else self._empty_item()
        if item is not None:
            item.label = b"[x] " if is_checked else b"[ ] "
        elif self._inline.prefix == b"- ":  # an item in a cell
            self._inline.prefix += b"[x] " if is_checked else b"[ ] "
            return True
        return item is not None

    def start_quote(self, alert: bytes) -> None:
        self._start_kind(PARAGRAPH)
        self._nesting.start_quote(alert)

    def end_quote(self) -> None:
        self._end_frame()

    def start_note(self, label: bytes) -> None:
        self._start_kind(PARAGRAPH)
        self._nesting.start_note(label)

    def end_note(self) -> None:
        self._end_frame()

    def start_code(self) -> None:
        self._start_kind(PARAGRAPH)
        if self.is_in_line:
            self.start_style(inserts.CODE)
        else:
            self._code = CodeBlock(self._store)

    def code_text(self, data: bytes, start: i64, end: i64) -> None:
        if self._code is not None:
            self._code.text(data, start, end)
            return
        while start < end:
            newline = find_byte(data, NEWLINE, start, end)
            self.text(data, start, newline)
            if newline < end:
                self.end_block()
            start = newline + 1

    def end_code(self, language: bytes) -> None:
        if self._code is not None:
            self._progress.count += 1
            frame = self._nesting.frame_for_lines(self._code.lines, self._code.size)
            self._code.write_to(self._sink, language, frame)
            self._code = None
        else:
            self.end_style(inserts.CODE)
            self.end_block()

    def start_table(self) -> None:
        """The table waits for its end, so what is in it but in no cell comes out before it."""
        self._start_kind(PARAGRAPH)
        if self.is_in_line:
            self._depth_in_line += 1
        else:
            self._tables.append(Table(self._store, self._span_room))

    def end_table(self) -> None:
        self.end_block()
        if self.is_in_line:
            self._depth_in_line -= 1
        elif self._tables:
            self._tables.pop().write_to(self._sink, self._nesting.frame, self._warnings)

    def start_row_group(self, group: i64) -> None:
        if self._is_between_cells():
            self._tables[-1].start_group(group)

    def start_row(self) -> None:
        self.end_block()
        if self._is_between_cells():
            self._tables[-1].start_row()

    def end_row(self) -> None:
        self.end_block()
        if self._is_between_cells():
            self._tables[-1].end_row()

    def start_cell(self, is_header: bool, columns: i64, rows: i64) -> None:
        if self.is_in_line:
            self._depth_in_line += 1
            self.space()
            return
        self.end_block()
        if self._tables:
            self._tables[-1].start_cell(is_header, columns, rows)
            self._inline.sink = self._tables[-1]
            self._inline.place = IN_CELL
            self._depth_in_line = 1

    def end_cell(self) -> None:
        if self._depth_in_line > 1:
            self._depth_in_line -= 1
            self.space()
            return
        self._end_line()
        if self._depth_in_line:
            self._tables[-1].end_cell()
            self._inline.sink = self._labeller
            self._inline.place = 0
            self._depth_in_line = 0

    def finish(self) -> None:
        self.end_block()
        self._final_sink.finish()

    def _await_anchor(self) -> None:
        self._labeller.anchor = b""
        self._labeller.leading_anchor = self._sink.ids.leading(self._progress.count)

    def _empty_item(self) -> Frame | None:
        item = self._nesting.frame
        if item is None or item.kind > NUMBERED_ITEM or self.has_text:
            return None
        return item if item.serial > self._nesting.newest_filled else None

    def _prefix_in_cell(self, item: Frame) -> None:
        if self._inline.place == IN_CELL:
            self._inline.prefix = b"- " if item.kind == BULLET_ITEM else f"{item.number}. ".encode()

    def _is_between_cells(self) -> bool:
        return len(self._tables) > 0 and not self.is_in_line

    def _end_line(self) -> None:
        has_named_link = self._inline.has_link_text
        self._inline.end_block()
        self._lines_in_link += 1
        if self._lines_in_link == _LONGEST_CARD:
            self._card_link = b""
        if has_named_link or self._lines_in_link == _LONGEST_CARD:
            self._inline.styles.set_link(b"")

    def _start_kind(self, kind: i64) -> None:
        self.end_block()
        if not self.is_in_line:
            self._labeller.kind = kind

    def _end_frame(self) -> None:
        self.end_block()
        self._nesting.end()
