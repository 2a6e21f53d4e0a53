"""A WARC on disk that several workers can read at once, each from an offset of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from page2md.batch.sources.entries import Entry
from page2md.batch.sources.members import Members
from page2md.batch.sources.responses import number_of, read_headers
from page2md.batch.sources.warc import SIGNATURE, WarcReader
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


def _has_member_for_each_record(raw: ByteStream, codec: Codec) -> bool:
    members = Members(raw, codec)
    try:
        for _ in range(_PROBED_RECORDS):
            if header := read_headers(members):
                drain(members.exactly((number_of(header[1].get("content-length", "")) or 0) + 4))
            if not members.is_between_members():
                return False
    except Damage:
        return False
    return True
