"""An HTTP response as a crawler stored it. Headers are hints: crawlers decode and leave them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from page2md.batch.sources.compression import BROTLI, GZIP, RAW_DEFLATE, ZLIB, ZSTD, Codec
from page2md.batch.sources.entries import StoredPage
from page2md.batch.sources.kinds import HEAD, looks_like_html
from page2md.batch.sources.reader import CutOff, Damage, Reader

MAX_HEADERS = 256 << 10  # what browsers allow
_MAX_CODINGS = 3

Headers = dict[str, str]

_BLANK_LINE = re.compile(rb"\n\r?\n")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,15})[ \t]*(?:;[^\n]*)?\r?\n")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a]")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([^\s"';,]+)""", re.IGNORECASE)
_HTML_TYPE = re.compile(r"\s*(text/html|application/xhtml\+xml)\s*(;|,|$)", re.IGNORECASE)


def read_headers(reader: Reader) -> tuple[str, Headers] | None:
    """The first line and the fields, named in lower case, of a WARC record or an HTTP response."""
    block = reader.take_through(_BLANK_LINE, MAX_HEADERS)
    if block is None:
        return None
    text = block.decode(errors="replace").replace("\n ", " ").replace("\n\t", " ")
    first, *lines = text.split("\n")
    fields = (line.partition(":") for line in lines)
    return first.rstrip(), {name.strip().lower(): value.strip() for name, _, value in fields}


def number_of(field: str) -> int | None:
    return int(field) if field.isascii() and field.isdigit() and len(field) < 19 else None


def is_html_type(content_type: str) -> bool:
    return _HTML_TYPE.match(content_type) is not None


def charset_of(content_type: str) -> str | None:
    match = _CHARSET.search(content_type)
    return match[1] if match else None


def decode_body(headers: Headers, document: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    """Undo chunking and compression. A body that stops short gives what it has, and is marked."""
    reader = Reader(body)
    transfer = headers.get("transfer-encoding", "").lower()
    if "chunked" in transfer and _CHUNK_SIZE.match(reader.peek(HEAD)):
        reader = Reader(_unchunked(reader, document))
    is_declared = "content-encoding" in headers or "deflate" in transfer
    for _ in range(_MAX_CODINGS):
        if not (codec := _coding_of(reader.peek(HEAD), is_declared)):
            break
        reader = Reader(_decompressed(codec, reader, document))
    return reader.chunks()


def _unchunked(reader: Reader, document: StoredPage) -> Iterator[bytes]:
    while match := _CHUNK_SIZE.match(reader.peek(256)):
        reader.take(match.end())
        if not (size := int(match[1], 16)):
            return
        while size and (chunk := reader.read(size)):
            size -= len(chunk)
            yield chunk
    if len(reader.peek(20)) < 20:  # no more than a piece of the next chunk's size
        document.mark_truncated()
    else:  # the sizes are wrong: lose nothing
        yield from reader.chunks()


def _decompressed(codec: Codec, reader: Reader, document: StoredPage) -> Iterator[bytes]:
    try:
        yield from codec.members(reader)
    except CutOff as cut:
        if cut.reader is not reader:  # the archive is cut, not just this body
            raise
        document.mark_truncated()


def _coding_of(head: bytes, is_declared: bool) -> Codec | None:
    for codec in (GZIP, ZSTD):
        if codec.magic.match(head):
            return codec
    if is_declared and _CONTROL.search(head) and not looks_like_html(head):
        for codec in (ZLIB, BROTLI, RAW_DEFLATE):  # these have no signature to go by
            with suppress(Damage):
                if _can_begin(codec, head):
                    return codec
    return None


def _can_begin(codec: Codec, head: bytes) -> bool:
    size = 0
    with suppress(CutOff):
        for chunk in islice(codec.member(Reader([head])), 4):
            size += len(chunk)
    return size > 0
