"""Answers byte for byte, as odd servers send them."""

import gzip
import zlib

import pytest

from page2md import FetchError
from page2md.net.http.message import MAX_HEAD, read_body, read_head
from page2md.transfer.byte_stream import ByteStream

OK = b"HTTP/1.1 200 OK\r\n"
BODY = b"<p>Hello"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n3\r\n<p>\r\n5\r\nHello\r\n0\r\n\r\n"
GZIPPED = OK + b"Content-Encoding: gzip\r\n\r\n"

SOUND = {
    "space before a colon": OK + b"X-Frame-Options : DENY\r\n" + CHUNKED,
    "space in a name": OK + b"Cache Control: none\r\n" + CHUNKED,
    "no colon": OK + b"junk\r\n" + CHUNKED,
    "name in UTF-8": OK + "é: a\r\n".encode() + CHUNKED,
    "space before its own colon": OK + CHUNKED.replace(b":", b" :"),
    "folded": OK + CHUNKED.replace(b": ", b":\r\n\t"),
    "bare line feeds": (OK + CHUNKED).replace(b"\r", b""),
    "many headers": OK + b"Set-Cookie: a=1\r\n" * 1000 + CHUNKED,
    "a long header": OK + b"Link: " + b"a" * 100_000 + b"\r\n" + CHUNKED,
    "no reason": b"HTTP/1.1 200\r\n" + CHUNKED,
    "a blank line first": b"\r\n" + OK + CHUNKED,
    "no headers": b"HTTP/1.0 200 OK\r\n\r\n" + BODY,
    "interim answers": b"HTTP/1.1 100 Go\r\n\r\nHTTP/1.1 103 Hint\r\nA: b\r\n\r\n" + OK + CHUNKED,
    "length twice": OK + b"Content-Length: 8\r\nContent-Length: 8, 8\r\n\r\n" + BODY + b"more",
    "no number as length": OK + b"Content-Length: -1\r\n\r\n" + BODY,
    "length and chunks": OK + b"Content-Length: 2\r\n" + CHUNKED,
    "chunk extensions": OK + CHUNKED.replace(b"3\r", b"03 ;a=b\r"),
    "trailers": OK + CHUNKED[:-2] + b"Digest: x\r\n\r\n",
    "no last line": OK + CHUNKED[:-2],
}


@pytest.fixture
def answered(site, fetch):
    return lambda raw: fetch(site.route("/", lambda request: request.wfile.write(raw)))


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize("size", [7, 1 << 20])
def test_what_a_browser_takes_is_taken_wherever_it_is_cut(name, size):
    raw = SOUND[name]
    size += len(raw) // 100
    stream = ByteStream(raw[at : at + size] for at in range(0, len(raw), size))
    head = read_head(stream)
    assert (head.status, b"".join(read_body(stream, head))) == (200, BODY)


@pytest.mark.parametrize(
    "raw",
    [
        GZIPPED + gzip.compress(BODY) + b"\n<!-- cached -->",
        GZIPPED + BODY,
        OK + b"Content-Type: image/png\r\nContent-Type: text/html\r\n\r\n" + BODY,
        b"HTTP/1.1 206 Part\r\nContent-Range: bytes 0-7/8\r\n\r\n" + BODY,
    ],
    ids=["bytes after gzip", "not gzip after all", "the last type wins", "a 206 of everything"],
)
def test_odd_answers_give_the_page(raw, answered):
    assert answered(raw).markdown == "Hello\n"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (OK + b"Content-Length: 8\r\nContent-Length: 3\r\n\r\n" + BODY, "Length headers that dis"),
        (b"HTTP/1.1 302 Go\r\nLocation: /a\r\nLocation: /b\r\n\r\n", "Location headers that dis"),
        (OK + b"A: " + b"a" * MAX_HEAD + b"\r\n\r\n", "bytes of headers"),
        (OK + b"Content-Type: text/ht", "no valid HTTP answer"),
        (OK + CHUNKED.replace(b"5\r", b"2\r"), "cut short"),
        (b"HTTP/1.1 206 Part\r\nContent-Range: bytes 0-7/99\r\n\r\n" + BODY, "only a part"),
        (OK + b"Content-Encoding: deflate\r\n\r\n" + zlib.compress(BODY * 99)[:-6], "cut short"),
        (GZIPPED + gzip.compress(BODY)[:-8] + bytes(8), "cannot be decompressed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_answer_that_cannot_be_trusted_is_an_error(raw, cause, answered):
    with pytest.raises(FetchError, match=cause):
        answered(raw)
