"""Blocks that wait for the end of the page, in flat memory."""

import marshal
from typing import Any, Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import Block, Frame

_BATCH_SIZE: Final = 128 << 10  # most pages fit in one, and never pay for packing
_OBJECT_SIZE: Final = 128
_LENGTH_BYTES: Final = 4


def size_of(block: Block) -> i64:
    """Roughly the bytes that a block holds, or will take once it is laid out."""
    frame = block.frame
    depth: i64 = i64(0) if frame is None else frame.depth
    extras: i64 = len(block.anchor) + len(block.notes) * 32 + depth * 16
    return len(block.markdown) + extras + _OBJECT_SIZE


@final
class BlockQueue:
    """First in, first out. All blocks are put before any is taken."""

    def __init__(self, store: SpillStore) -> None:
        self.count: i64 = 0
        self._spool: Final = Spool(store)
        self._batch: list[Block] = []
        self._batch_size: i64 = 0

    def put(self, block: Block) -> None:
        self.count += 1
        self._batch.append(block)
        self._batch_size += size_of(block)
        if self._batch_size >= _BATCH_SIZE:
            data = marshal.dumps([_pack(block) for block in self._batch])
            self._spool.write(len(data).to_bytes(_LENGTH_BYTES, "little") + data)
            self._batch = []
            self._batch_size = 0

    def take(self) -> list[Block]:
        """The oldest batch of blocks. Empty when there are none."""
        spool = self._spool
        if spool.released == spool.size:
            batch = self._batch
            self._batch = []
            return batch
        start = spool.released + _LENGTH_BYTES
        end = start + int.from_bytes(spool.read(spool.released, start), "little")
        records = marshal.loads(spool.read(start, end))
        spool.release(end)
        return [_unpack(record) for record in records]

    def discard(self) -> None:
        self._spool.discard()
        self._batch = []


def _pack(block: Block) -> list[Any]:
    frames: list[Any] = []
    frame = block.frame
    while frame is not None:
        frames.append((frame.kind, frame.serial, frame.list_serial, frame.number, frame.label))
        frame = frame.parent
    return [
        block.kind,
        block.markdown,
        frames,
        block.continued,
        block.unfinished,
        block.level,
        block.anchor,
        block.text,
        block.notes,
        block.selector,
    ]


def _unpack(record: list[Any]) -> Block:
    kind, markdown, frames, continued, unfinished, level, anchor, text, notes, selector = record
    frame: Frame | None = None
    for frame_kind, serial, list_serial, number, label in reversed(frames):
        frame = Frame(frame_kind, frame, serial)
        frame.list_serial = list_serial
        frame.number = number
        frame.label = label
    block = Block(kind, markdown, frame)
    block.continued = continued
    block.unfinished = unfinished
    block.level = level
    block.anchor = anchor
    block.text = text
    block.notes = notes
    block.selector = selector
    return block
