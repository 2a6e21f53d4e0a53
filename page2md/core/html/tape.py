"""Events as bytes, for stages that must hold some back and hand them on later.

A record is a header (kind: 1 byte; payload length: 4; number: 8) and its payload. An `open`
keeps its tag as written, after its flags, and is scanned again when played.
Comments are not recorded: no stage that reads a tape needs them.
"""

from typing import Final, final

from librt.strings import BytesWriter, read_i32_le, read_i64_le, write_i32_le, write_i64_le
from mypy_extensions import i32, i64, u8

from page2md.core.base.spans import copy_span
from page2md.core.base.spool import Spool
from page2md.core.html.events import EventSink
from page2md.core.html.tag import Tag

OPEN: Final = 1
CLOSE: Final = 2
TEXT: Final = 3
END_EARLY: Final = 4
FIRST_FREE_KIND: Final = 5  # a stage may write records of its own, which `play` skips

HEADER_SIZE: Final = 13
_TAG_FIELDS_SIZE: Final = 4
_WINDOW_SIZE: Final = 16 << 10


@final
class Recorder(EventSink):
    def __init__(self) -> None:
        self.tape: Final = BytesWriter()

    def open(self, tag: Tag) -> None:
        self.write_header(OPEN, _TAG_FIELDS_SIZE + tag.end - tag.start, tag.name)
        write_i32_le(self.tape, i32(tag.flags))
        copy_span(self.tape, tag.source, tag.start, tag.end)

    def close(self, name: i64) -> None:
        self.write_header(CLOSE, 0, name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self.write_header(TEXT, end - start, 0)
        copy_span(self.tape, data, start, end)

    def end_early(self, levels_up: i64) -> None:
        self.write_header(END_EARLY, 0, levels_up)

    def write_header(self, kind: i64, length: i64, number: i64) -> None:
        self.tape.append(u8(kind))
        write_i32_le(self.tape, i32(length))
        write_i64_le(self.tape, number)

    def take(self) -> bytes:
        data = self.tape.getvalue()
        self.tape.truncate(0)
        return data


@final
class TapeReader:
    """Reads the records of a tape that is in a spool, in any order."""

    def __init__(self, spool: Spool) -> None:
        self.window = b""
        self._spool: Final = spool
        self._window_start: i64 = 0

    def load(self, at: i64, end: i64) -> tuple[i64, i64]:
        """Bring the record at this offset into `window`, and what follows it before `end`.

        Return where it begins in the window, and the offset of the next record.
        """
        record = at - self._window_start
        if record < 0 or record + HEADER_SIZE > len(self.window):
            self._move_window(at, min(_WINDOW_SIZE, end - at))
            record = 0
        length = record_end(self.window, record) - record
        if record + length > len(self.window):
            self._move_window(at, max(length, _WINDOW_SIZE))
            record = 0
        return record, at + length

    def _move_window(self, at: i64, length: i64) -> None:
        self.window = self._spool.read(at, at + length)
        self._window_start = at


def record_end(data: bytes, record: i64) -> i64:
    return record + HEADER_SIZE + i64(read_i32_le(data, record + 1))


def record_number(data: bytes, record: i64) -> i64:
    return read_i64_le(data, record + 5)


def load_tag(data: bytes, record: i64, tag: Tag) -> None:
    """Make `tag` the one that an OPEN record holds."""
    fields = record + HEADER_SIZE
    tag.scan(data, fields + _TAG_FIELDS_SIZE, record_end(data, record))
    tag.name = record_number(data, record)
    tag.flags = i64(read_i32_le(data, fields))


def play(data: bytes, record: i64, tag: Tag, sink: EventSink) -> i64:
    """Hand one record to `sink`, using `tag` for an `open`; return where the next one begins."""
    kind: i64 = data[record]
    end = record_end(data, record)
    if kind == OPEN:
        load_tag(data, record, tag)
        sink.open(tag)
    elif kind == CLOSE:
        sink.close(record_number(data, record))
    elif kind == TEXT:
        sink.text(data, record + HEADER_SIZE, end)
    elif kind == END_EARLY:
        sink.end_early(record_number(data, record))
    return end
