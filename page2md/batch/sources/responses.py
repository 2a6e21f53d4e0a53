"""What a WARC record holds: a page, something else, or an HTTP response that is damaged."""

import re
from collections.abc import Iterator
from functools import partial

from page2md.batch.sources.entries import NOT_HTML, Entry, Fault, Skipped, StoredPage
from page2md.batch.sources.kinds import HEAD, looks_like_html
from page2md.batch.sources.warc_header import (
    BLANK_LINE,
    MAX_HEADER,
    Fields,
    field_pattern,
    number_of,
)
from page2md.page import Provenance
from page2md.transfer.body import decoded, is_compressed
from page2md.transfer.byte_stream import ByteStream, Damage
from page2md.transfer.headers import (
    HTML_TYPES,
    XHTML,
    XML_TYPES,
    is_partial,
    is_xhtml,
    parse_content_type,
    robots_rules,
)

TYPES_WITHOUT_PAGES = frozenset(
    ("warcinfo", "request", "metadata", "revisit", "conversion", "continuation")
)

_HTTP_MESSAGE = "application/http"
_STATUS_LINE = re.compile(r"\s*HTTP/[\d.]+[ \t]+(\d\d\d)\b", re.IGNORECASE | re.ASCII)
_HEADER = field_pattern(
    "content-(?:type|length|encoding|range)", "transfer-encoding", "x-robots-tag", "tdm-reservation"
)
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,15})[ \t]*(?:;[^\n]*)?\r?\n")
# A script's warning, or what is left of a damaged header, can stand before a page.
_LATE_HTML = re.compile(rb"\n<(!doctype html|html|head|title|body)[\s>]", re.IGNORECASE)
_MAY_BE_HTML = re.compile(r"$|text/|.*(html|xml|octet-stream)")
# Any other type, such as "txt/html" or "unknown/unknown", tells nothing: the bytes decide.
_NAMES_ANOTHER_FORMAT = re.compile(
    r"(application|audio|font|image|message|model|multipart|video)/(?!unknown)"
    r"|text/(x-|vnd\.|(plain|css|csv|dns|markdown|calendar|vcard|vtt|\w*script|json)\Z)"
)


def entry_of(record: StoredPage, fields: Fields, block: ByteStream, length: int) -> Entry | None:
    """`record` itself if it is a page, with its body. None if it is no response or resource.

    `block` holds the `length` bytes that follow the record's header.
    """
    kind = fields.get("warc-type", "").lower()
    if kind in TYPES_WITHOUT_PAGES:
        return None
    end = block.position + length
    headers = {"content-type": fields.get("content-type", "")}
    own_type = parse_content_type(headers["content-type"]).media_type
    if kind not in ("response", "resource"):
        # The standard has unknown types ignored, but one that holds a page was a known one.
        if kind and own_type not in (_HTTP_MESSAGE, *HTML_TYPES):
            return None
        return _fault(record, "the record has no valid WARC-Type")
    if kind == "response" and length and (own_type == _HTTP_MESSAGE or block.peek(5) == b"HTTP/"):
        if looks_like_html(block.peek(HEAD)):  # HTTP/0.9 has no header
            headers = {}
        elif not (response := _response(block)):
            return _fault(record, "the record holds no valid HTTP response")
        else:
            status, headers = response
            if not 200 <= status < 300:
                return Skipped(f"status {status}")
            _note_headers(record.provenance, status, headers, end - block.position)
    return _page_of(record, fields, headers, block)


def _fault(record: StoredPage, cause: str) -> Fault:
    return Fault.at(record.provenance, record.place, cause)


def _response(block: ByteStream) -> tuple[int, Fields] | None:
    """The status and headers. A header that is repeated has its values on a line each."""
    while True:
        # A response with no body may lack the blank line.
        header = block.take_through(BLANK_LINE, MAX_HEADER)
        text = (header or block.take(MAX_HEADER)).decode("latin-1")
        if not (line := _STATUS_LINE.match(text)):
            return None
        if (status := int(line[1])) >= 200 or not block.peek(1):  # else the real one follows
            break
    if not header and 200 <= status < 300 and (block.peek(1) or "</" in text):
        return None
    headers: Fields = {}
    for name, value in _HEADER.findall(text):
        name, value = name.lower(), " ".join(value.split())
        headers[name] = f"{headers[name]},\n{value}" if name in headers else value
    return status, headers


def _note_headers(source: Provenance, status: int, headers: Fields, size: int) -> None:
    announced = (
        0 if "transfer-encoding" in headers else number_of(headers.get("content-length", ""))
    )
    if (announced or 0) > size or is_partial(status, headers.get("content-range", "")):
        source.truncated = True
    if "x-robots-tag" in headers or "tdm-reservation" in headers:
        tags = headers.get("x-robots-tag", "").split("\n")
        source.robots = robots_rules(tags, headers.get("tdm-reservation", ""))


def _page_of(record: StoredPage, fields: Fields, headers: Fields, block: ByteStream) -> Entry:
    media_type, charset = parse_content_type(headers.get("content-type", ""))
    transfer, coding = headers.get("transfer-encoding", ""), headers.get("content-encoding", "")
    if transfer or coding or is_compressed(block):
        record.unwrap = partial(_decoded, f"{coding}, {transfer}".lower())
    if media_type in XML_TYPES:
        is_page, media_type = is_xhtml(_start_of(record, block)), XHTML
    elif media_type in HTML_TYPES:  # the crawler may have found a PDF, say, under this type
        identified = fields.get("warc-identified-payload-type", "")
        is_page = bool(_MAY_BE_HTML.match(identified)) or looks_like_html(_start_of(record, block))
    else:
        start = b"" if _NAMES_ANOTHER_FORMAT.match(media_type) else _start_of(record, block)
        is_page, media_type = looks_like_html(start) or bool(_LATE_HTML.search(start)), ""
    if not is_page:
        return NOT_HTML
    record.body = block.chunks()
    record.provenance.charset, record.provenance.media_type = charset, media_type or None
    return record


def _start_of(record: StoredPage, block: ByteStream) -> bytes:
    """The first bytes of the body, decoded. They stay unread."""
    if not record.unwrap:
        return block.peek(HEAD)
    stored = block.peek(MAX_HEADER)  # zstd and brotli give nothing until a whole block has come
    try:
        return ByteStream(record.unwrap(StoredPage(Provenance(), ()), iter([stored]))).peek(HEAD)
    except Damage:
        return b""


def _decoded(codings: str, page: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    """Undo chunking and compression. A body that stops short gives what it has, and is marked."""
    if "chunked" in codings:
        stream = ByteStream(body)
        is_chunked = _CHUNK_SIZE.match(stream.peek(HEAD))  # crawlers undo it and leave the header
        body = _unchunked(stream, page) if is_chunked else stream.chunks()
    return decoded(body, codings, page.mark_truncated)


def _unchunked(stream: ByteStream, page: StoredPage) -> Iterator[bytes]:
    while match := _CHUNK_SIZE.match(stream.peek(256)):
        stream.take(match.end())
        if not (size := int(match[1], 16)):
            return
        while size and (chunk := stream.read(size)):
            size -= len(chunk)
            yield chunk
    if len(stream.peek(20)) < 20:  # no more than a piece of the next chunk's size
        page.mark_truncated()
    else:  # the sizes are wrong: lose nothing
        yield from stream.chunks()
