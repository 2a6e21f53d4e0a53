"""A fenced code block. It waits for its end, since the fence must outgrow all backticks in it."""

import re
from typing import Final, final

from mypy_extensions import i64, mypyc_attr, u8

from page2md.core.base.chars import BACKTICK, DELETE, NEWLINE, SPACE, TAB, TILDE, is_continuation
from page2md.core.base.spans import copy_span
from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import CODE, Block, BlockSink, Frame
from page2md.core.markdown.fragments import Fragments

_LANGUAGE: Final = re.compile(rb"[A-Za-z0-9][A-Za-z0-9+#._-]{0,39}")
_LONGEST_FENCE: Final = 255  # GitHub's parser counts no further
_SHORT: Final = 32 << 10  # still in the spool's tail, and less than a fragment
_IS_ORDINARY: Final = bytes([byte > SPACE and byte not in b"`~\x7f\xc2" for byte in range(256)])


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class CodeBlock:
    def __init__(self, store: SpillStore) -> None:
        self.lines: i64 = 0
        self._spool: Final = Spool(store)
        self._start: i64 = 0  # of the first line that is not blank
        self._end: i64 = 0  # of the last character that is not
        self._chars: i64 = 0
        self._run_byte: i64 = 0  # the last byte, and how often it has come in a row
        self._run_length: i64 = 0
        self._most_backticks: i64 = 0
        self._most_tildes: i64 = 0

    @property
    def size(self) -> i64:
        return self._spool.size

    def text(self, data: bytes, at: i64, end: i64) -> None:
        spool = self._spool
        while at < end:
            start = at
            continuations: i64 = 0
            while at < end and _IS_ORDINARY[data[at]]:
                continuations += i64(is_continuation(data[at]))
                at += 1
            if at == start:
                at = self._write_rare(data, at)
            else:
                copy_span(spool.tail, data, start, at)
                self._wrote_visible(at - start - continuations)
                self._run_byte = 0
        spool.settle()

    def _write_rare(self, data: bytes, at: i64) -> i64:
        byte: i64 = data[at]
        if byte == 0xC2 and data[at + 1] <= 0xA0:  # a control character or a no-break space
            at += 1
            byte = 0
            if data[at] == 0xA0:
                byte = SPACE
        if byte == DELETE or (byte < SPACE and byte != NEWLINE and byte != TAB):
            return at + 1
        self._spool.tail.append(u8(byte))
        if byte != self._run_byte:
            self._run_byte = byte
            self._run_length = 0
        self._run_length += 1
        if byte > SPACE:
            self._wrote_visible(1)
            if byte == BACKTICK:
                self._most_backticks = max(self._most_backticks, self._run_length)
            elif byte == TILDE:
                self._most_tildes = max(self._most_tildes, self._run_length)
        elif byte == NEWLINE:
            self.lines += 1
            if self._end == 0:
                self._start = self._spool.size
        return at + 1

    def _wrote_visible(self, chars: i64) -> None:
        self._end = self._spool.size
        self._chars += chars

    def write_to(self, sink: BlockSink, language: bytes, frame: Frame | None) -> None:
        if self._end:
            block = Block(CODE, b"", frame)
            block.chars = self._chars
            if len(language) > 0:
                match = _LANGUAGE.match(language)
                language = match[0] if match else b""
            if self._most_backticks < 3 and self._spool.size < _SHORT:
                opening = b"```" + language + b"\n" if len(language) > 0 else b"```\n"
                code = self._spool.tail.getvalue()[self._start : self._end]
                block.markdown = block.text = opening + code + b"\n```"
                sink.add(block)
            else:
                self._write_fragments(Fragments(sink, block), language)
        self._spool.discard()

    def _write_fragments(self, fragments: Fragments, language: bytes) -> None:
        self._write_fence(fragments)
        fragments.write(language + b"\n")
        fragments.copy(self._spool, self._start, self._end)
        fragments.write(b"\n")
        self._write_fence(fragments)
        fragments.finish()

    def _write_fence(self, fragments: Fragments) -> None:
        if self._most_backticks >= _LONGEST_FENCE and self._most_tildes < self._most_backticks:
            fragments.repeat(b"~", max(3, self._most_tildes + 1))
        else:
            fragments.repeat(b"`", max(3, self._most_backticks + 1))
