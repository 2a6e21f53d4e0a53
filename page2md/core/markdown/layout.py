"""Prints blocks: their markers and indents, and the blank lines between them."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from page2md.core.base.chars import HASH, NEWLINE, SPACE
from page2md.core.base.spans import copy_span, find_byte
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import (
    BULLET_ITEM,
    DEFINITION,
    HEADING,
    NOTE,
    NUMBERED_ITEM,
    PARAGRAPH,
    QUOTE,
    RULE,
    TERM,
    Block,
    BlockSink,
    Frame,
)

_NOTHING: Final = -1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Printed:
    """A frame whose marker has been written."""

    def __init__(self, frame: Frame, outer: "_Printed | None") -> None:
        self.frame = frame
        self.outer = outer
        self.indent: bytes = b"" if outer is None else outer.indent  # what begins its later lines
        self.blank: bytes = b"" if outer is None else outer.blank  # and its blank ones
        self.is_alternate = False  # only another marker keeps two lists in a row apart


@final
class Layout(BlockSink):
    def __init__(self, output: Spool) -> None:
        self._output: Final = output
        self._out: Final = output.tail
        self._printed: _Printed | None = None  # the innermost
        self._last_kind: i64 = _NOTHING
        self._newest_serial: i64 = 0
        self._loose_serial: i64 = 0  # frames up to this one have held a blank line
        self._is_line_start = False

    def add(self, block: Block) -> None:
        if not block.continued:
            if len(block.markdown) == 0 and not block.unfinished:
                return  # only images, which `compact` left out
            self._begin(block)
        printed = self._printed
        if block.kind == RULE and (printed is not None or self._last_kind == _NOTHING):
            self._out.write(b"___")  # dashes would join a bullet, or pass for front matter
        elif printed is not None and (self._is_line_start or NEWLINE in block.markdown):
            self._write_indented(block.markdown, printed)
        else:
            self._out.write(block.markdown)
        if not block.unfinished:
            self._out.append(NEWLINE)
        self._last_kind = block.kind
        self._output.settle()

    def _begin(self, block: Block) -> None:
        out = self._out
        leaving = self._leave_for(block.frame)
        shared = self._printed
        entering = _ancestor(block.frame, i64(1) if shared is None else shared.frame.depth + 1)
        if self._last_kind != _NOTHING and not self._is_tight(block, entering, leaving):
            if shared is not None:
                out.write(shared.blank)
            out.append(NEWLINE)
            self._loose_serial = self._newest_serial
        is_defining = self._is_defining(block, entering, leaving)
        if shared is not None:
            out.write(shared.indent)
        while entering is not None:
            self._enter(entering, leaving, entering is block.frame and block.kind == PARAGRAPH)
            entering = _ancestor(block.frame, entering.depth + 1)
            leaving = None
        if block.kind == HEADING:
            for _hash in range(block.level):
                out.append(HASH)
            out.append(SPACE)
        elif is_defining:
            out.write(b": ")
        self._is_line_start = False

    def _leave_for(self, frame: Frame | None) -> _Printed | None:
        """Leave the printed frames that are not around `frame`; return the outermost of them."""
        left: _Printed | None = None
        while self._printed is not None:
            printed = self._printed
            while frame is not None and frame.depth > printed.frame.depth:
                frame = frame.parent
            if frame is not None and frame.serial == printed.frame.serial:
                break
            left = printed
            self._printed = printed.outer
        return left

    def _is_defining(self, block: Block, entering: Frame | None, leaving: _Printed | None) -> bool:
        is_after_term = self._last_kind == TERM or self._last_kind == DEFINITION
        return block.kind == DEFINITION and is_after_term and entering is None and leaving is None

    def _is_tight(self, block: Block, entering: Frame | None, leaving: _Printed | None) -> bool:
        if entering is None:
            return self._is_defining(block, entering, leaving)
        if entering.kind > NUMBERED_ITEM:
            return False
        if leaving is not None:
            last = leaving.frame
            return last.list_serial == entering.list_serial and last.serial > self._loose_serial
        can_interrupt = entering.kind == BULLET_ITEM or entering.number == 1
        is_sublist = entering.parent is not None and entering.parent.kind <= NUMBERED_ITEM
        return is_sublist and can_interrupt and self._last_kind <= HEADING

    def _enter(self, frame: Frame, leaving: _Printed | None, holds_paragraph: bool) -> None:
        out = self._out
        printed = self._printed = _Printed(frame, self._printed)
        self._newest_serial = max(self._newest_serial, frame.serial)
        if frame.kind == QUOTE:
            printed.blank = printed.indent + b">"
            printed.indent += b"> "
            out.write(b"> [!" + frame.label + b"]\n" + printed.indent if frame.label else b"> ")
        elif frame.kind == NOTE:
            printed.indent += b"    "
            out.write(b"[^" + frame.label + b"]: ")
        else:
            if leaving is not None and leaving.frame.kind == frame.kind:
                is_other_list = leaving.frame.list_serial != frame.list_serial
                printed.is_alternate = leaving.is_alternate != is_other_list
            self._write_marker(printed)
            if holds_paragraph and len(frame.label) > 0:
                out.write(frame.label)

    def _write_marker(self, item: _Printed) -> None:
        if item.frame.kind == BULLET_ITEM:
            self._out.write(b"* " if item.is_alternate else b"- ")
            item.indent = b"  " if item.outer is None else item.indent + b"  "
        else:
            marker = str(item.frame.number).encode() + (b") " if item.is_alternate else b". ")
            self._out.write(marker)
            item.indent += b" " * len(marker)

    def _write_indented(self, markdown: bytes, printed: _Printed) -> None:
        length: i64 = len(markdown)
        start: i64 = 0
        while start < length:
            newline = find_byte(markdown, NEWLINE, start, length)
            if self._is_line_start:
                self._out.write(printed.blank if newline == start else printed.indent)
            copy_span(self._out, markdown, start, min(newline + 1, length))
            self._is_line_start = newline < length
            start = newline + 1
            self._output.settle()


def _ancestor(frame: Frame | None, depth: i64) -> Frame | None:
    """The frame at this depth around `frame`, or itself; None if it is not that deep."""
    while frame is not None and frame.depth > depth:
        frame = frame.parent
    return frame if frame is not None and frame.depth == depth else None
