"""WARCs that can be read from the middle: by several workers at once, or by a run that resumes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from page2md.batch.sources.entries import Entry
from page2md.batch.sources.extents import Extent
from page2md.batch.sources.members import Members
from page2md.batch.sources.warc import WarcReader
from page2md.batch.sources.warc_header import (
    BLANK_LINE,
    MAX_HEADER,
    SIGNATURE,
    fields_of,
    number_of,
)
from page2md.transfer.byte_stream import ByteStream, Damage, drain, file_chunks
from page2md.transfer.compression import MAGIC_SIZE, Codec, codec_of, peek_head

_PROBED_RECORDS = 2  # some writers compress the warcinfo record alone, and then all the rest


@dataclass(frozen=True, slots=True)
class WarcFile:
    """`size` bytes of the file `path`: all of it, or its stored zip member that is at `base`."""

    path: str
    size: int
    base: int = 0
    member: str = ""

    def __iter__(self) -> Iterator[Entry]:
        with self.open(0) as warc:
            yield from warc.entries()

    @contextmanager
    def open(self, offset: int) -> Iterator[WarcReader]:
        with self._raw(0) as head, self._raw(offset) as raw:
            yield WarcReader(raw, codec_of(peek_head(head, MAGIC_SIZE)), self.path, self.member)

    @contextmanager
    def _raw(self, offset: int) -> Iterator[ByteStream]:
        with open(self.path, "rb", buffering=0) as file:
            file.seek(self.base + offset)
            yield ByteStream(file_chunks(file, self.size - offset), offset)

    def is_divisible(self) -> bool:
        """Whether its records can be found without reading those before. Only speed is at stake."""
        with self._raw(0) as raw:
            if codec := codec_of(peek_head(raw, MAGIC_SIZE)):
                return _has_member_for_each_record(raw, codec)
            return raw.peek(len(SIGNATURE)) == SIGNATURE


@dataclass(frozen=True, slots=True)
class RemoteWarc:
    """A WARC on a server that takes range requests. `raw` is the download that is under way."""

    raw: ByteStream
    extent: Extent
    codec: Codec | None
    input: str
    member: str

    def __iter__(self) -> Iterator[Entry]:
        return self.open(0).entries()

    def open(self, offset: int) -> WarcReader:
        raw = ByteStream(self.extent.part(offset).chunks(), offset) if offset else self.raw
        return WarcReader(raw, self.codec, self.input, self.member)


def _has_member_for_each_record(raw: ByteStream, codec: Codec) -> bool:
    members = Members(raw, codec)
    try:
        for _ in range(_PROBED_RECORDS):
            if header := members.take_through(BLANK_LINE, MAX_HEADER):
                length = number_of(fields_of(header).get("content-length", "")) or 0
                drain(members.exactly(length + 4))
            if not members.is_between_members():
                return False
    except Damage:
        return False
    return True
