"""Blocks that wait for a verdict, in flat memory."""

from typing import Final, final

from librt.strings import BytesWriter, read_i64_le, write_i64_le
from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import NO_NAMES, Block, Frame, size_of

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
            data = _Packer().pack(self._batch)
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
        batch = _Unpacker(spool.read(start, end)).unpack()
        spool.release(end)
        return batch


@final
class _Packer:
    """Writes a batch as numbers and counted bytes. `_Unpacker` reads them in the same order."""

    def __init__(self) -> None:
        self._out: Final = BytesWriter()
        self._path: list[Frame] = []  # the frames of the last block, from the outermost

    def pack(self, batch: Batch) -> bytes:
        for index, block in enumerate(batch.blocks):
            self._numbers(batch.numbers[index], block.kind, block.level, block.post)
            self._frames(block.frame)
            self._numbers(block.chars, block.link_chars, block.strong_chars, block.links)
            flags = _bit(block.continued, 0) | _bit(block.unfinished, 1) | _bit(block.has_time, 2)
            flags |= _bit(block.keeps_with_next, 3) | _bit(block.is_in_callout, 4)
            flags |= _bit(block.has_paging_link, 5)
            self._numbers(flags, block.images, block.first_link_start, block.first_link_end)
            self._bytes(block.markdown)
            self._bytes(block.text)
            self._bytes(block.anchor)
            self._bytes(block.entry)
            self._bytes(block.first_link)
            self._names(block.notes)
            self._names(block.targets)
        return self._out.getvalue()

    def _frames(self, innermost: Frame | None) -> None:
        """Only those that the last block did not stand in."""
        path, frame = self._path, innermost
        entered: list[Frame] = []
        while frame is not None and (frame.depth > len(path) or path[frame.depth - 1] is not frame):
            entered.append(frame)
            frame = frame.parent
        shared = i64(0) if frame is None else frame.depth
        while len(path) > shared:
            path.pop()
        write_i64_le(self._out, shared)
        write_i64_le(self._out, len(entered))
        for new in reversed(entered):
            path.append(new)
            self._numbers(new.kind, new.serial, new.list_serial, new.number)
            self._bytes(new.label)

    def _numbers(self, first: i64, second: i64, third: i64, fourth: i64) -> None:
        write_i64_le(self._out, first)
        write_i64_le(self._out, second)
        write_i64_le(self._out, third)
        write_i64_le(self._out, fourth)

    def _bytes(self, data: bytes) -> None:
        write_i64_le(self._out, len(data))
        self._out.write(data)

    def _names(self, names: list[bytes]) -> None:
        write_i64_le(self._out, len(names))
        for name in names:
            self._bytes(name)


@final
class _Unpacker:
    def __init__(self, data: bytes) -> None:
        self._data: Final = data
        self._at: i64 = 0
        self._frame: Frame | None = None

    def unpack(self) -> Batch:
        batch = Batch()
        while self._at < len(self._data):
            number, kind, level, post = self._numbers()
            block = Block(kind, b"", self._next_frame())
            block.level, block.post = level, post
            block.chars, block.link_chars, block.strong_chars, block.links = self._numbers()
            flags, block.images, block.first_link_start, block.first_link_end = self._numbers()
            block.continued, block.unfinished = flags & 1 != 0, flags & 2 != 0
            block.has_time, block.keeps_with_next = flags & 4 != 0, flags & 8 != 0
            block.is_in_callout, block.has_paging_link = flags & 16 != 0, flags & 32 != 0
            block.markdown, block.text = self._bytes(), self._bytes()
            block.anchor, block.entry = self._bytes(), self._bytes()
            block.first_link = self._bytes()
            block.notes, block.targets = self._names(), self._names()
            batch.blocks.append(block)
            batch.numbers.append(number)
        return batch

    def _next_frame(self) -> Frame | None:
        frame, shared = self._frame, self._number()
        while frame is not None and frame.depth > shared:
            frame = frame.parent
        entered = self._number()
        for _frame in range(entered):
            kind, serial, list_serial, number = self._numbers()
            frame = Frame(kind, frame, serial)
            frame.list_serial, frame.number, frame.label = list_serial, number, self._bytes()
        self._frame = frame
        return frame

    def _number(self) -> i64:
        self._at += 8
        return read_i64_le(self._data, self._at - 8)

    def _numbers(self) -> tuple[i64, i64, i64, i64]:
        return self._number(), self._number(), self._number(), self._number()

    def _bytes(self) -> bytes:
        length = self._number()
        self._at += length
        return self._data[self._at - length : self._at] if length else b""

    def _names(self) -> list[bytes]:
        count = self._number()
        return [self._bytes() for _name in range(count)] if count else NO_NAMES


def _bit(is_set: bool, position: i64) -> i64:
    return i64(1) << position if is_set else i64(0)
