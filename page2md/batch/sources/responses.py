"""An HTTP response as a crawler stored it. Headers are hints: crawlers decode and leave them."""

import re
from collections.abc import Iterator

from page2md.batch.sources.entries import StoredPage
from page2md.batch.sources.kinds import HEAD
from page2md.transfer.body import decoded
from page2md.transfer.byte_stream import ByteStream

MAX_HEADERS = 256 << 10  # what browsers allow

Headers = dict[str, str]

_BLANK_LINE = re.compile(rb"\n\r?\n")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,15})[ \t]*(?:;[^\n]*)?\r?\n")


def read_headers(reader: ByteStream) -> tuple[str, Headers] | None:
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


def decode_body(headers: Headers, document: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    """Undo chunking and compression. A body that stops short gives what it has, and is marked."""
    reader = ByteStream(body)
    transfer = headers.get("transfer-encoding", "").lower()
    if "chunked" in transfer and _CHUNK_SIZE.match(reader.peek(HEAD)):
        reader = ByteStream(_unchunked(reader, document))
    codings = f"{headers.get('content-encoding', '')}, {transfer}"
    return decoded(reader.chunks(), codings, document.mark_truncated)


def _unchunked(reader: ByteStream, document: StoredPage) -> Iterator[bytes]:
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
