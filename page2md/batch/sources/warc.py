"""Reads WARC records from any record onwards, and finds its way back after damage.

A record gives at most one entry, so a fault costs one record. Reading can start afresh at any
record of a plain file, and at any that begins a gzip member or zstd frame.

Most records are a small, sound member each, and are read whole. Any other is read as a stream,
which gives the same entry and knows what to do about damage.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from page2md.batch.sources.entries import Body, Entry, Fault, StoredPage
from page2md.batch.sources.kinds import HEAD
from page2md.batch.sources.members import Members
from page2md.batch.sources.responses import TYPES_WITHOUT_PAGES, entry_of
from page2md.batch.sources.warc_header import (
    BLANK_LINE,
    MAX_HEADER,
    SIGNATURE,
    Fields,
    checked,
    fields_of,
    number_of,
    provenance_of,
)
from page2md.page import Provenance
from page2md.transfer.byte_stream import CHUNK, ByteStream, CutOff, Damage
from page2md.transfer.compression import Codec, peek_head

_RECORD_START = re.compile(rb"WARC/\d\.\d\d?\r?\n[\w-]{1,40}:")
# Not after a slash, as a URL may end so.
_SECOND_START = re.compile(rb"WARC/(?<!/WARC/)\d\.\d\d?\r?\n[\w-]{1,40}:")
_LOST_BYTES = bytes(8)  # what a lost sector of a disk reads as
_SUCCESS = re.compile(rb"HTTP/[\d.]+ 2\d\d")
_RECORD_END = b"\r\n\r\n"


class WarcReader:
    """`input` is the file that records name, and `member` the WARC's name inside it, if any.

    `restart` is the last offset, up to the entry in hand, from which reading can start afresh.
    """

    def __init__(self, raw: ByteStream, codec: Codec | None, input: str, member: str = "") -> None:
        self.restart = raw.position
        self._raw = raw
        self._codec = codec
        self._members = Members(raw, codec) if codec else None
        self._stream = self._members or raw
        self._input = input
        self._prefix = f"{member}, record at " if member else "record at "

    @property
    def offset(self) -> int:
        """Where in the file reading has stopped."""
        return self._raw.position

    def find_record(self, stop: int) -> bool:
        """Go to what looks like the start of a record, if there is one before the offset `stop`."""
        if self._codec is None:
            return self._raw.skip_to(_RECORD_START, stop)
        while self._raw.skip_to(self._codec.magic, stop):
            if self._codec.preview(peek_head(self._raw, HEAD), len(SIGNATURE)) == SIGNATURE:
                return True
            self._raw.take(1)
        return False

    def entries(self, stop: int = sys.maxsize) -> Iterator[Entry]:
        """Read up to the first place, at or past the offset `stop`, where reading can start."""
        while True:
            record = StoredPage(Provenance(self._input, self._input), ())
            is_reported = False
            try:
                self._skip_line_ends()
                begins_member = self._is_between_members()
                if begins_member:
                    yield from self._whole_records(stop)
                if begins_member or not self._members:
                    self.restart = self.offset
                    if self.offset >= stop:
                        return
                if not self._stream.peek(1):
                    return
                if begins_member and self._stream.peek(1).isspace():
                    continue
                record.place = self._prefix + self._stream.place
                fields, length = self._read_header(record)
                chunks = self._block(record, length, begins_member)
                # Compression has a checksum of its own, which is much cheaper.
                block = Body(chunks if self._members else checked(chunks, fields))
                content = ByteStream(block)
                if not self._members:
                    _check_type(fields, content)
                entry = entry_of(record, fields, content, length)
                if is_reported := entry is record:
                    yield record
                block.finish()
                if entry and not is_reported:
                    yield entry
            except Damage as damage:
                if not is_reported:
                    place = record.place or self._prefix + self._stream.place
                    yield Fault.at(record.provenance, place, damage)
                self._recover()

    def _whole_records(self, stop: int) -> Iterator[Entry]:
        """Read on for as long as each member is small, sound and exactly one record."""
        members, raw = self._members, self._raw
        assert members
        members.mark()  # lets go of what was kept of the last record
        while (offset := raw.position) < stop and (member := members.whole_member()):
            chunks, size = member
            first = chunks[0] if chunks else b""
            blank_line = BLANK_LINE.search(first, 0, MAX_HEADER)
            start = blank_line.end() if blank_line else 0
            fields = fields_of(first[:start])
            length = size - start - len(_RECORD_END)
            if not (
                first.startswith(SIGNATURE)
                and fields.get("content-length") == str(length)
                and not _SECOND_START.search(first, 1, start)
                and chunks[-1].endswith(_RECORD_END)
            ):
                members.put_back()
                return
            if fields.get("warc-type") in TYPES_WITHOUT_PAGES:
                continue
            chunks[-1] = chunks[-1][: -len(_RECORD_END)]
            block = ByteStream(chunks.popleft() for _ in range(len(chunks)))  # freed once read
            block.take(start)
            place = f"{self._prefix}byte {offset}"
            record = StoredPage(provenance_of(fields, self._input), (), place)
            if entry := entry_of(record, fields, block, length):
                self.restart = offset
                yield entry

    def _read_header(self, record: StoredPage) -> tuple[Fields, int]:
        stream = self._stream
        stream.mark()
        if not SIGNATURE.startswith(stream.peek(len(SIGNATURE))):
            raise Damage("this is not the start of a WARC record")
        if not (header := stream.take_through(BLANK_LINE, MAX_HEADER)):
            is_cut = stream.buffered < MAX_HEADER
            raise CutOff(stream) if is_cut else Damage("the record's header does not end")
        if _SECOND_START.search(header, 1):
            raise Damage("the record's header is cut off by the next record")
        if not self._members and _LOST_BYTES in header:
            raise Damage("the record's header has a run of zeros")
        fields = fields_of(header)
        record.provenance = provenance_of(fields, self._input)
        if (length := number_of(fields.get("content-length", ""))) is None:
            raise Damage("the record has no valid Content-Length")
        return fields, length

    def _block(self, record: StoredPage, length: int, begins_member: bool) -> Iterator[bytes]:
        """The record's content. It ends only once what follows shows that it is sound."""
        stream = self._stream
        while length:
            if self._is_between_members() and self._is_before_record():
                record.mark_truncated()  # a sound member, whose writer stopped early
                return
            if not (chunk := stream.read(min(length, CHUNK))):
                raise CutOff(stream)
            length -= len(chunk)
            yield chunk
        line_ends = self._skip_line_ends()
        if self._is_between_members() or (line_ends >= 2 and not begins_member):
            return
        if not self._is_before_record():
            raise Damage("the record does not end where its Content-Length says")

    def _skip_line_ends(self) -> int:
        count = 0
        while not self._is_between_members() and (data := self._stream.read(16)):
            rest = data.lstrip()
            count += data.count(b"\n", 0, len(data) - len(rest))
            if rest:
                self._stream.unread(len(rest))
                break
        return count

    def _is_between_members(self) -> bool:
        return self._members is not None and self._members.is_between_members()

    def _is_before_record(self) -> bool:
        return SIGNATURE.startswith(self._stream.peek(len(SIGNATURE)))

    def _recover(self) -> None:
        """Go to the next record. A wrong length may have swallowed it, so look back first."""
        while True:
            with suppress(Damage):
                if self._members and self._members.is_broken:
                    self._members.skip_broken_member()
                else:
                    self._stream.rewind(1)
                self._stream.skip_to(_RECORD_START)
                return


def _check_type(fields: Fields, block: ByteStream) -> None:
    """Where bytes are lost, the start of one header can join the end of the next."""
    is_no_response = fields.get("warc-type") in ("request", "warcinfo", "metadata")
    if is_no_response and _SUCCESS.match(block.peek(16)):
        raise Damage("the record holds a response, which its WARC-Type denies")
