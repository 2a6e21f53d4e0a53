"""Reads WARC records from any record onwards, and finds its way back after damage.

A record gives at most one entry, so a fault costs one record. Reading can start afresh at any
record of a plain file, and at any that begins a gzip member or zstd frame.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from page2md.batch.sources import responses
from page2md.batch.sources.entries import Body, Entry, Fault, Skipped, StoredPage
from page2md.batch.sources.kinds import HEAD, looks_like_html
from page2md.batch.sources.members import Members
from page2md.page import Provenance
from page2md.transfer.byte_stream import CHUNK, ByteStream, CutOff, Damage
from page2md.transfer.compression import Codec, peek_head
from page2md.transfer.headers import HTML_TYPES, parse_content_type

SIGNATURE = b"WARC/"
_RECORD_START = re.compile(rb"WARC/\d\.\d\d?\r?\n[\w-]{1,40}:")
_STATUS_CLASS = re.compile(r"HTTP/[\d.]+\s+(\d)\d\d")
_MAY_BE_HTML = re.compile(r"$|text/|.*(html|xml|octet-stream)")
_CODING_HEADERS = ("transfer-encoding", "content-encoding")


class WarcReader:
    """`input` is the file that records name, and `member` the WARC's name inside it, if any."""

    def __init__(self, raw: ByteStream, codec: Codec | None, input: str, member: str = "") -> None:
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
                if (begins_member or not self._members) and self.offset >= stop:
                    return
                if not self._stream.peek(1):
                    return
                if begins_member and self._stream.peek(1).isspace():
                    continue
                record.place = self._prefix + self._stream.place
                fields, length = self._read_header(record)
                block = Body(self._block(record, length, begins_member))
                is_capture = fields.get("warc-type", "").lower() in ("response", "resource")
                if is_capture and _find_page(record, fields, ByteStream(block), length):
                    is_reported = True
                    yield record
                block.finish()
                if is_capture and not is_reported:
                    yield Skipped()
            except Damage as damage:
                if not is_reported:
                    place = record.place or self._prefix + self._stream.place
                    yield Fault.at(record.provenance, place, damage)
                self._recover()

    def _read_header(self, record: StoredPage) -> tuple[responses.Headers, int]:
        stream = self._stream
        stream.mark()
        if not SIGNATURE.startswith(stream.peek(len(SIGNATURE))):
            raise Damage("this is not the start of a WARC record")
        if not (header := responses.read_headers(stream)):
            is_cut = stream.buffered < responses.MAX_HEADERS
            raise CutOff(stream) if is_cut else Damage("the record's header does not end")
        _, fields = header
        url = fields.get("warc-target-uri", "").removeprefix("<").removesuffix(">")
        record.provenance = Provenance(
            id=fields.get("warc-record-id") or url or self._input,
            input=self._input,
            url=url or None,
            captured_at=fields.get("warc-date"),
            truncated="warc-truncated" in fields or "warc-segment-number" in fields,
        )
        if (length := responses.number_of(fields.get("content-length", ""))) is None:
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
                    self._stream.rewind()
                self._stream.skip_to(_RECORD_START)
                return


def _find_page(
    record: StoredPage, fields: responses.Headers, block: ByteStream, length: int
) -> bool:
    """Whether a response or resource is a page. If so, `record` gets its body."""
    headers = {"content-type": fields.get("content-type", "")}
    if fields["warc-type"].lower() == "response" and block.peek(5) == b"HTTP/":
        if (found := _successful_headers(block)) is None:
            return False
        headers = found
    content_type = headers.get("content-type", "")
    codings = {name: headers[name] for name in _CODING_HEADERS if name in headers}
    if not _MAY_BE_HTML.match(fields.get("warc-identified-payload-type", "")):
        return False
    if content_type and not content_type.startswith("application/http"):
        if parse_content_type(content_type).media_type not in HTML_TYPES:
            return False
    elif not _sniffs_as_html(codings, StoredPage(Provenance(), ()), block.peek(HEAD)):
        return False
    declared = responses.number_of(headers.get("content-length", "")) or 0
    if declared > length - block.position and "transfer-encoding" not in codings:
        record.mark_truncated()
    record.body = block.chunks()
    record.provenance.charset = parse_content_type(content_type).charset
    record.unwrap = partial(responses.decode_body, codings)
    return True


def _successful_headers(block: ByteStream) -> responses.Headers | None:
    while response := responses.read_headers(block):
        status = _STATUS_CLASS.match(response[0])
        if not status or status[1] != "1":  # an interim response has the real one after it
            return response[1] if status and status[1] == "2" else None
    return None


def _sniffs_as_html(codings: responses.Headers, record: StoredPage, head: bytes) -> bool:
    try:
        return looks_like_html(
            ByteStream(responses.decode_body(codings, record, iter([head]))).peek(HEAD)
        )
    except Damage:
        return False
