"""The page in an MHTML file (RFC 2557), read as a stream. Its other parts are passed over."""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email.message import Message
from email.parser import HeaderParser
from email.utils import parsedate_to_datetime
from itertools import chain

from page2md.batch.sources.entries import StoredPage
from page2md.batch.sources.extents import copied
from page2md.errors import InputError
from page2md.net.settings import without_password
from page2md.options import Limits
from page2md.transfer.byte_stream import CHUNK, ByteStream, drain, utf_8
from page2md.transfer.compression import unpacked
from page2md.transfer.headers import HTML_TYPES

_HEADER_END = re.compile(rb"(?<![^\n])\r?\n")
_NOT_BLANK = re.compile(rb"\S")
_NOT_BASE_64 = re.compile(rb"[^A-Za-z0-9+/=]+")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")
_MAX_HEADERS = 256 << 10
_MAX_NESTING = 8
_LONGEST_LINE = 1000  # RFC 5322's limit, which holds for a boundary too


def html_of_mhtml(limits: Limits, page: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    file = ByteStream(utf_8(unpacked(body)))
    if b"\n" not in file.peek(_LONGEST_LINE):  # its lines end in CR alone
        file = ByteStream(chunk.replace(b"\r", b"\n") for chunk in file.chunks())
    chunks = _root(limits, page, file)
    return chain([next(chunks)], chunks)


def _root(limits: Limits, page: StoredPage, file: ByteStream) -> Iterator[bytes]:
    """The part that `start` names, else the first with HTML. It yields b"" once `page` is set."""
    file.skip_to(_NOT_BLANK)
    top = _headers(file)
    start = str(top.get_param("start", "")).strip("<> ")
    parts = _html_parts(top, file, None, 0)
    if not (first := next(parts, None)):
        raise InputError("the MHTML file has no HTML part")
    if not start or first.id == start:
        yield from _page_of(page, top, first, first.chunks())
        return
    with copied(first.chunks(), limits) as kept:
        root = next((part for part in parts if part.id == start), first)
        yield from _page_of(page, top, root, kept.chunks() if root is first else root.chunks())


class _MimePart:
    def __init__(self, headers: Message, body: ByteStream, within: "_Multipart | None") -> None:
        self.headers = headers
        self.id = str(headers.get("Content-ID", "")).strip("<> ")
        self.is_cut = False
        self._body = body
        self._within = within

    def chunks(self) -> Iterator[bytes]:
        coding = str(self.headers.get("Content-Transfer-Encoding", "")).strip().lower()
        decode = {"base64": _base_64, "quoted-printable": _quoted_printable}.get(coding, iter)
        yield from decode(self._body.chunks())
        self.is_cut = self._within is not None and self._within.is_cut


class _Multipart:
    def __init__(self, body: ByteStream, boundary: str) -> None:
        self.is_cut = False
        self._is_closed = False
        self._body = ByteStream(chain([b"\n"], body.chunks()))  # a boundary may be the first line
        mark = re.escape(boundary.encode(errors="replace")[: _LONGEST_LINE // 2])
        self._boundary = re.compile(rb"\n--%b(?:(--)|[ \t]{0,200}\r?\n)" % mark)

    def parts(self) -> Iterator[ByteStream]:
        drain(self._to_boundary())
        while not (self.is_cut or self._is_closed):
            yield ByteStream(chunks := self._to_boundary())
            drain(chunks)

    def _to_boundary(self) -> Iterator[bytes]:
        body = self._body
        while not (match := self._boundary.search(window := body.peek(CHUNK))):
            if len(window) < CHUNK:
                self.is_cut = True
                yield body.take(CHUNK)
                return
            yield body.take(CHUNK - _LONGEST_LINE)
        self._is_closed = bool(match[1])
        yield body.take(match.end())[: match.start()].removesuffix(b"\r")


def _html_parts(
    headers: Message, body: ByteStream, within: _Multipart | None, depth: int
) -> Iterator[_MimePart]:
    if headers.get_content_type() in HTML_TYPES:
        yield _MimePart(headers, body, within)
    elif headers.get_content_maintype() == "multipart" and (boundary := headers.get_boundary()):
        if depth == _MAX_NESTING:
            raise InputError("the MHTML parts are nested too deeply")
        multipart = _Multipart(body, boundary)
        for part in multipart.parts():
            yield from _html_parts(_headers(part), part, multipart, depth + 1)


def _headers(stream: ByteStream) -> Message:
    block = stream.take_through(_HEADER_END, _MAX_HEADERS) or b""
    return HeaderParser().parsestr(block.decode(errors="replace"))


def _page_of(
    page: StoredPage, top: Message, root: _MimePart, html: Iterator[bytes]
) -> Iterator[bytes]:
    source = page.provenance
    location = root.headers["Content-Location"] or top["Snapshot-Content-Location"] or ""
    source.url = without_password("".join(str(location).split())) or source.url
    source.captured_at = _saved_at(top)
    source.charset = root.headers.get_content_charset()
    source.media_type = root.headers.get_content_type()
    yield b""
    yield from html
    source.truncated = root.is_cut


def _saved_at(headers: Message) -> str | None:
    with suppress(ValueError, OverflowError):
        time = parsedate_to_datetime(str(headers["Date"]))
        time = time.astimezone(UTC) if time.tzinfo else time
        return time.strftime("%Y-%m-%dT%H:%M:%SZ")
    return None


def _quoted_printable(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        end = data.rfind(b"\n") + 1
        if len(data) - end > _LONGEST_LINE:  # a line with no end is cut before its last escape
            escape = data.find(b"=", -3)
            end = len(data) if escape < 0 else escape
        yield binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", data[:end]))
        rest = data[end:]
    yield binascii.a2b_qp(rest)


def _base_64(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chain(chunks, [None]):
        data = rest + _NOT_BASE_64.sub(b"", chunk or b"")
        end = len(data) if chunk is None else len(data) - len(data) % 4
        rest = data[end:]
        # Some writers pad each line. A lone last character is what a cut leaves.
        for run in data[:end].split(b"="):
            yield binascii.a2b_base64(run[: len(run) - (len(run) % 4 == 1)] + b"==")
