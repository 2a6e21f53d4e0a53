import gzip
import sys
import zlib

import brotli
import pytest

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

HTML = b"<p>" + b" ".join(b"word%d" % (n * n) for n in range(9000)) + b"</p>"
TEXT = HTML[3:-4].decode() + "\n"


def chunked(data, size=1000, end=b"\r\n"):
    pieces = [data[at : at + size] for at in range(0, len(data), size)]
    return b"".join(b"%X;x=y%b%b%b" % (len(each), end, each, end) for each in [*pieces, b""])


ENCODERS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "Deflate": lambda data: zlib.compress(data, wbits=-15),
    "br": lambda data: brotli.compress(data, quality=4),
    "zstd": zstd.compress,
    "br, gzip": lambda data: gzip.compress(brotli.compress(data, quality=4)),
}


@pytest.fixture
def convert(warc, read):
    def convert(body, **headers):
        record, following = read(warc.record(body, **headers) + warc.pages(1)[0], content="all")
        assert following["title"] == "Page 0"
        return record

    return convert


@pytest.mark.parametrize("coding", ENCODERS)
def test_codings_decode_with_and_without_chunks(convert, coding):
    body = ENCODERS[coding](HTML)
    for record in [
        convert(body, Content_Encoding=coding),
        convert(chunked(body), Content_Encoding=coding, Transfer_Encoding="Chunked"),
    ]:
        assert (record["markdown"], record["truncated"]) == (TEXT, False)


@pytest.mark.parametrize("coding", ENCODERS)
def test_a_tiny_body_decodes(convert, coding):
    assert convert(ENCODERS[coding](b"<p>x"), Content_Encoding=coding)["markdown"] == "x\n"


@pytest.mark.parametrize("coding", [*ENCODERS, "identity", "utf-8"])
@pytest.mark.parametrize("body", [b"<p>plain\x01", b"\nplain", "plain".encode("utf-16")])
def test_a_false_header_does_no_harm(convert, coding, body):
    record = convert(body, Content_Encoding=coding, Transfer_Encoding="chunked")
    assert (record["markdown"], record["truncated"]) == ("plain\n", False)


def test_a_wrong_or_missing_header_still_decodes(convert):
    assert convert(gzip.compress(HTML) + b"\r\n")["markdown"] == TEXT
    assert convert(ENCODERS["br"](HTML), Content_Encoding="gzip")["markdown"] == TEXT


def test_chunks_with_bare_line_feeds(convert):
    assert convert(chunked(HTML, end=b"\n"), Transfer_Encoding="chunked")["markdown"] == TEXT


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(HTML)[:5555], {"Transfer_Encoding": "chunked"}),
        (gzip.compress(HTML)[:5555], {"Content_Encoding": "gzip"}),
        (ENCODERS["br"](HTML)[:5555], {"Content_Encoding": "br"}),
    ],
    ids=["chunked", "gzip", "br"],
)
def test_a_body_that_stops_short_is_converted_and_marked(convert, body, headers):
    record = convert(body, **headers)
    assert record["truncated"]
    assert len(record["markdown"]) > 5000
    assert TEXT.startswith(record["markdown"].rstrip())


def test_a_corrupt_body_is_an_error(convert):
    body = gzip.compress(HTML)
    record = convert(body[:5000] + bytes(9) + body[5009:], Content_Encoding="gzip")
    assert record["error"].startswith("record at byte 0: corrupt gzip data")
