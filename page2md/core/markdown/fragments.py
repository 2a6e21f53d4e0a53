"""Hands on a block of any length in fragments, cut between lines where there are any."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE, is_continuation
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import Block, BlockSink

FRAGMENT_SIZE: Final = 64 << 10
_REPEATS_AT_ONCE: Final = 4096


@final
class Fragments:
    def __init__(self, sink: BlockSink, first: Block) -> None:
        """`first` has the block's kind, frame and counts, and gets the start of its Markdown."""
        self._sink: Final = sink
        self._block = first
        self._pending: Final = BytesWriter()

    def write(self, markdown: bytes) -> None:
        self._pending.write(markdown)
        if len(self._pending) <= FRAGMENT_SIZE:
            return
        pending = self._pending.getvalue()
        while len(pending) > FRAGMENT_SIZE:
            cut: i64 = pending.rfind(NEWLINE, 1, FRAGMENT_SIZE)
            if cut < 0:
                cut = FRAGMENT_SIZE
                while is_continuation(pending[cut]):
                    cut -= 1
            self._hand_on(pending[:cut], True)
            self._block = Block(self._block.kind, b"", self._block.frame)
            self._block.continued = True
            pending = pending[cut:]
        self._pending.truncate(0)
        self._pending.write(pending)

    def repeat(self, markdown: bytes, count: i64) -> None:
        while count > 0:
            self.write(markdown * min(count, _REPEATS_AT_ONCE))
            count -= _REPEATS_AT_ONCE

    def copy(self, spool: Spool, start: i64, end: i64, filler: bytes | None = None) -> None:
        """Move bytes out of a spool, writing `filler` for each byte 1."""
        while start < end:
            stop: i64 = min(start + FRAGMENT_SIZE, end)
            piece = spool.read(start, stop)
            spool.release(stop)
            self.write(piece if filler is None else piece.replace(b"\1", filler))
            start = stop

    def finish(self) -> None:
        self._hand_on(self._pending.getvalue(), False)

    def _hand_on(self, markdown: bytes, is_unfinished: bool) -> None:
        self._block.markdown = self._block.text = markdown
        self._block.unfinished = is_unfinished
        self._sink.add(self._block)
