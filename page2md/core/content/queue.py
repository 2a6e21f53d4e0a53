"""Blocks that wait for a verdict, in flat memory."""

import marshal
from typing import Any, Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import Block, Frame, packed, size_of, unpacked

_BATCH_SIZE: Final = 256 << 10  # most pages fit in one, and never pay for packing
_LENGTH_BYTES: Final = 4


@final
class Batch:
    """Some blocks, each with a number that its chooser noted."""

    def __init__(self) -> None:
        self.blocks: Final[list[Block]] = []
        self.numbers: Final[list[int]] = []


@final
class BlockQueue:
    """First in, first out. All blocks are put before any is taken."""

    def __init__(self, store: SpillStore) -> None:
        self.count: i64 = 0
        self._spool: Final = Spool(store)
        self._batch = Batch()
        self._batch_size: i64 = 0

    def put(self, block: Block, number: i64) -> None:
        self.count += 1
        self._batch.blocks.append(block)
        self._batch.numbers.append(number)
        self._batch_size += size_of(block) + len(block.text)
        if self._batch_size >= _BATCH_SIZE:
            data = _dump(self._batch)
            self._spool.write(len(data).to_bytes(_LENGTH_BYTES, "little") + data)
            self._batch = Batch()
            self._batch_size = 0

    def take(self) -> Batch:
        """The oldest batch. Empty when there are no more blocks."""
        spool = self._spool
        if spool.released == spool.size:
            batch = self._batch
            self._batch = Batch()
            self._batch_size = 0
            return batch
        start = spool.released + _LENGTH_BYTES
        end = start + int.from_bytes(spool.read(spool.released, start), "little")
        batch = _load(spool.read(start, end))
        spool.release(end)
        return batch


def _dump(batch: Batch) -> bytes:
    """Each frame is written once, however many blocks stand in it."""
    frames: dict[int, Any] = {}
    records: list[Any] = []
    for block in batch.blocks:
        frame, block.frame = block.frame, None
        records.append((_serial(frame), packed(block)))
        while frame is not None and frame.serial not in frames:
            outer = _serial(frame.parent)
            frames[frame.serial] = (outer, frame.kind, frame.list_serial, frame.number, frame.label)
            frame = frame.parent
    return marshal.dumps((frames, records, batch.numbers), 2)


def _load(data: bytes) -> Batch:
    frame_records, records, numbers = marshal.loads(data)
    frames: dict[int, Frame] = {}
    for serial in sorted(frame_records):  # a frame is younger than those around it
        outer, kind, list_serial, number, label = frame_records[serial]
        frame = frames[serial] = Frame(kind, frames.get(outer), serial)
        frame.list_serial, frame.number, frame.label = list_serial, number, label
    batch = Batch()
    batch.numbers.extend(numbers)
    for serial, record in records:
        block = unpacked(record)
        block.frame = frames.get(serial)
        batch.blocks.append(block)
    return batch


def _serial(frame: Frame | None) -> i64:
    return i64(0) if frame is None else frame.serial
