import gzip
import io
import random
import re
import sys
from hashlib import sha256
from itertools import chain, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from warcio import StatusAndHeaders, WARCWriter

from page2md import InputError
from page2md.batch.job import Job, Tally
from page2md.batch.sources.entries import Fault, StoredPage
from page2md.batch.sources.input_file import File
from page2md.batch.sources.opening import parts_of
from page2md.options import Options

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKINGS = ["plain", "gz", "zst", "whole-gz", "whole-zst"]


def pages(*numbers):
    return ["error" if number is None else f"Page {number}" for number in numbers]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]


def test_a_record_has_every_key(read, tmp_path):
    writer = WARCWriter(file := io.BytesIO(), gzip=True)
    writer.write_record(writer.create_warcinfo_record("crawl.warc.gz", {"software": "test"}))
    html = b"<html lang=fr><title>Caf\xe9</title><p><a href=../menu>Menu</a>"
    http = StatusAndHeaders("200 OK", [("Content-Type", "Text/HTML; Charset=latin1")], "HTTP/1.1")
    record = writer.create_warc_record(
        "https://example.com/a/b", "response", io.BytesIO(html), len(html), http_headers=http
    )
    writer.write_record(record)
    assert read(file.getvalue(), "crawl.warc.gz", content="all") == [
        {
            "id": record.rec_headers["WARC-Record-ID"],
            "input": str(tmp_path / "crawl.warc.gz"),
            "url": "https://example.com/a/b",
            "captured_at": record.rec_headers["WARC-Date"],
            "status": "ok",
            "error": None,
            "truncated": False,
            "title": "Café",
            "language": "fr",
            "metadata": {
                "title": "Café",
                "source": "https://example.com/a/b",
                "language": "fr",
                "captured_at": record.rec_headers["WARC-Date"],
            },
            "confidence": None,
            "hash": sha256(b"[Menu](https://example.com/menu)\n").hexdigest(),
            "warnings": [],
            "markdown": "[Menu](https://example.com/menu)\n",
        }
    ]


@pytest.mark.parametrize("packing", PACKINGS)
def test_every_packing_is_known_by_its_content(warc, titles, packing):
    assert titles(warc.pack(warc.pages(3), packing)) == pages(0, 1, 2)


@pytest.mark.parametrize("is_dictionary_compressed", [False, True])
def test_zstd_with_a_dictionary(warc, titles, is_dictionary_compressed):
    records = warc.pages(40)
    dictionary = zstd.train_dict(records, 2000)
    stored = (zstd.compress if is_dictionary_compressed else bytes)(dictionary.dict_content)
    data = b"\x5d\x2a\x4d\x18" + len(stored).to_bytes(4, "little") + stored
    data += b"".join(zstd.compress(record, zstd_dict=dictionary) for record in records[:3])
    assert titles(data) == pages(0, 1, 2)


def test_members_that_ignore_records_and_zero_padding(warc, titles):
    plain = b"".join(warc.pages(3))
    blocks = [plain[at : at + 97] for at in range(0, len(plain), 97)]
    assert titles(warc.pack(blocks) + bytes(999)) == pages(0, 1, 2)


def test_only_successful_html_is_converted_and_the_rest_counted(warc):
    html = warc.html
    records = [
        warc.record(html(0), kind="resource"),
        warc.record(html(1), Content_Type="application/xhtml+xml"),
        warc.record(html(2), Content_Type=None),
        warc.record(gzip.compress(html(3)), Content_Type=None, Content_Encoding="gzip"),
        warc.record(b"HTTP/1.1 200 OK\r\n\r\n" + html(4), status="100 Continue"),
        warc.record(html(9), kind="metadata"),
        warc.record(html(9), status="404 Not Found"),
        warc.record(html(9), status="301 Moved"),
        warc.record(html(9), Content_Type="text/plain"),
        warc.record(b"\x89PNG", Content_Type=None),
        warc.record(b"%PDF-", WARC_Identified_Payload_Type="application/pdf"),
        warc.record(b"{}", kind="resource", Content_Type="application/json"),
    ]
    (entries,) = parts_of(File("x", "x"), io.BytesIO(warc.pack(records)))
    found = Job(Options()).records(entries, tally := Tally())
    assert [record["title"] for record in found] == pages(0, 1, 2, 3, 4)
    assert (tally.converted, tally.skipped, tally.failed) == (5, 6, 0)
    assert tally.skips == {"status 404": 1, "status 301": 1, "not HTML": 4}


def test_quirks_of_old_crawlers(read):
    http = b"HTTP/1.0 200\ncontent-type:\n text/html\n\n<a href=/b>link</a>"
    head = b"WARC/0.18\nwarc-type: response\nWARC-Target-URI: <http://a.test/>\nContent-Length: %d"
    records = read((head % len(http) + b"\n\n" + http + b"\n") * 2)
    assert [record["markdown"] for record in records] == ["[link](http://a.test/b)\n"] * 2


def test_options_serve_a_record_with_no_usable_url_or_charset(warc, read):
    body = "<a href=/b>щи</a>".encode("koi8-r")
    records = [
        warc.record(body, "no url", Content_Type="text/html; charset=nonsense"),
        warc.record(body, "https://own.test/", Content_Type="text/html; charset=latin1"),
    ]
    found = read(b"".join(records), base_url="https://given.test/", encoding="koi8-r")
    assert [record["markdown"] for record in found] == [
        "[щи](https://given.test/b)\n",
        "[ÝÉ](https://own.test/b)\n",
    ]


def test_front_matter_has_the_source_and_the_time(warc, read):
    (record,) = read(warc.pages(1)[0], front_matter=True)
    front_matter = record["markdown"].split("---")[1]
    assert "https://example.com/0" in front_matter
    assert "2026-01-02T03:04:05Z" in front_matter


def test_a_truncated_page_is_converted_and_marked(warc, read):
    html = warc.html(1, words=99)
    records = [
        warc.record(html, WARC_Truncated="length"),
        warc.record(html, Content_Length="9999"),
        warc.record(html)[:-100],  # a sound member, with less than its Content-Length
        warc.record(html, Content_Length=str(len(html))),
    ]
    found = [(record["title"], record["truncated"]) for record in read(warc.pack(records))]
    assert found == [("Page 1", True)] * 3 + [("Page 1", False)]


@pytest.mark.parametrize("packing", ["gz", "zst"])
@pytest.mark.parametrize("victim", [0, 1, 2])
def test_damage_anywhere_in_a_member_costs_only_its_record(warc, read, packing, victim):
    members = [warc.pack([record], packing) for record in warc.pages(3, words=50)]
    offset = sum(map(len, members[:victim]))
    expected = pages(*(None if number == victim else number for number in range(3)))
    size = len(members[victim])
    for at in [0, 2, *range(12, size, 23), size - 5, size - 1]:
        records = read(flipped(b"".join(members), offset + at), f"crawl.warc.{packing}")
        assert [record["title"] or record["status"] for record in records] == expected, at
        assert records[victim]["error"].startswith(f"record at byte {offset}: ")


def test_a_bad_checksum_fails_the_page_and_names_it(warc, read):
    members = [warc.pack([record]) for record in warc.pages(2, words=2000)]
    first, second = read(flipped(members[0], len(members[0]) - 6) + members[1])
    assert (first["url"], first["markdown"]) == ("https://example.com/0", "")
    assert first["error"] == "record at byte 0: corrupt gzip data (incorrect data check)"
    assert second["status"] == "ok"


def test_a_cut_member_that_runs_into_the_next(warc, titles):
    noise = warc.record(random.Random(1).randbytes(9000), Content_Type="image/png")
    before, *after = warc.pages(3)
    data = warc.pack([before]) + warc.pack([noise])[:4000] + warc.pack(after)
    assert titles(data) == pages(0, None, 1, 2)


@pytest.mark.parametrize("packing", ["plain", "gz", "zst", "whole-gz"])
@pytest.mark.parametrize("missing", [9, 200])
def test_a_cut_off_file(warc, read, packing, missing):
    *sound, last = read(warc.pack(warc.pages(3, words=900), packing)[:-missing])
    assert [record["title"] for record in sound] == pages(0, 1)
    assert last["error"].startswith("record at byte ")
    assert last["error"].endswith("the file is cut off")


@pytest.mark.parametrize("packing", ["plain", "whole-gz"])
@pytest.mark.parametrize("length", [b"60", b"700", b"1x", b"-1"])
def test_a_wrong_length_costs_only_its_record(warc, titles, packing, length):
    records = warc.pages(5)
    head, _, rest = records[1].partition(b"Content-Length: ")
    records[1] = head + b"Content-Length: " + length + rest[rest.index(b"\r") :]
    assert titles(warc.pack(records, packing)) == pages(0, None, 2, 3, 4)


@pytest.mark.parametrize("packing", ["plain", "gz", "whole-gz"])
def test_junk_between_records_is_one_error(warc, titles, packing):
    *before, after = warc.pages(3)
    assert titles(warc.pack([*before, b"junk\n" * 99, after], packing)) == pages(0, 1, None, 2)


def test_a_body_past_its_limit(warc, read):
    bomb = warc.record(gzip.compress(b"<p>" + b" " * 5000), Content_Encoding="gzip")
    records = read(warc.pack([bomb, warc.record(b" " * 5000), *warc.pages(1)]), max_bytes=4000)
    assert [record["status"] for record in records] == ["error", "error", "ok"]
    assert records[0]["error"].startswith(
        "record at byte 0: the page is over the limit of 4,000 bytes; raise"
    )


def test_a_warc_may_have_no_records_and_an_arc_is_refused(read):
    assert read(gzip.compress(b""), "a.warc.gz") == []
    assert "warcio recompress" in read(b"filedesc://a.arc 0.0.0.0 2008 text/plain 0\n")[0]["error"]


@settings(max_examples=60)
@given(st.sampled_from(["gz", "zst"]), st.integers(0, 900), st.integers(0, 99), st.binary())
def test_any_overwriting_spares_the_members_that_it_misses(warc, packing, at, size, junk):
    members = [warc.pack([record], packing) for record in warc.pages(5)]
    whole = b"".join(members)
    at += len(members[0])
    data = whole[:at] + junk + whole[at + size :]
    (entries,) = parts_of(File("x.warc", "x.warc"), io.BytesIO(data))
    found = {record["title"] for record in Job(Options()).records(entries, Tally())}
    assert found >= set(pages(*(n for n, member in enumerate(members) if member in data)))


def entries_of(data):
    return parts_of(File("x.warc", "x.warc"), io.BytesIO(data))


def test_what_the_headers_say_of_a_page(warc):
    xhtml = b'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><p>x</p></html>'
    part = {"status": "206 Partial Content"}
    records = [
        warc.record(b"<p>x", X_Robots_Tag="NoAI", TDM_Reservation="1"),
        warc.record(b"<p>x", Content_Range="bytes 0-3/9", **part),
        warc.record(b"<p>x", Content_Range="bytes 0-3/4", **part),
        warc.record(xhtml, Content_Type="application/xml"),
        warc.record(b"<p>x", Content_Type="text/plain", content_type="text/html"),
    ]
    for packing in ("plain", "gz"):
        found = [
            entry.provenance for part in entries_of(warc.pack(records, packing)) for entry in part
        ]
        assert [(each.robots, each.truncated, each.media_type) for each in found] == [
            ("noai, tdm-reservation", False, "text/html"),
            (None, True, "text/html"),
            (None, False, "text/html"),
            (None, False, "application/xhtml+xml"),
            (None, False, "text/html"),
        ]


@pytest.mark.parametrize("has_digest", [True, False])
def test_no_changed_byte_of_a_plain_warc_loses_a_page_in_silence(warc, has_digest):
    before, victim, after = warc.pages(3)
    if not has_digest:
        victim = re.sub(rb"WARC-Block-Digest.*\n", b"", victim)
    for at, byte in product(range(len(victim)), b"X\n\xff"):
        data = before + victim[:at] + bytes([byte]) + victim[at + 1 :] + after
        found = []
        for entry in chain.from_iterable(entries_of(data)):
            try:
                found.append(b"".join(entry.html(9999)) if isinstance(entry, StoredPage) else entry)
            except InputError as error:
                found.append(entry.fault(error))
        first, *middle, last = found
        assert (first, last) == (warc.html(0), warc.html(2)), (at, byte)
        if not any(isinstance(each, Fault) for each in middle):
            (page,) = middle
            assert page == warc.html(1) if has_digest else isinstance(page, bytes), (at, byte)


def test_a_member_too_large_to_be_read_whole_gives_the_same(warc, read, monkeypatch):
    records = [*warc.pages(2, words=3000), warc.record(b"", status="404 Not Found"), *warc.pages(1)]
    whole = read(warc.pack(records))
    monkeypatch.setattr("page2md.batch.sources.members._LARGEST_WHOLE", -1)
    assert len(whole) == 3
    assert read(warc.pack(records)) == whole


@pytest.mark.parametrize("packing", ["plain", "gz"])
def test_a_header_that_is_cut_does_not_label_the_next_page(warc, read, packing):
    victim = warc.record(warc.html(0), "https://example.com/lost")
    following = warc.record(warc.html(1), "https://example.com/WARC/1.0")
    error, page = read(warc.pack([victim[: victim.index(b"Content-Length")], following], packing))
    assert (error["status"], page["url"]) == ("error", "https://example.com/WARC/1.0")


@pytest.mark.parametrize(
    ("kind", "filling"), [(b"request", b""), (b"request", bytes(512)), (b"response", bytes(512))]
)
def test_two_headers_that_a_lost_sector_joins_are_an_error(warc, titles, kind, filling):
    victim, after = warc.pages(2)
    start = b"WARC/1.0\r\nWARC-Type: %b\r\nWARC-Date: 20" % kind
    data = start + filling + victim[victim.index(b"\r\n") :] + after
    assert titles(data) == ["error", "Page 1"]
