import gzip
import zipfile

import pytest

from page2md.batch.sources.listing import Listing
from page2md.batch.sources.opening import OpenFile
from page2md.batch.sources.warc_file import WarcFile

PAGES = ["Page 0", "Page 1", "Page 2"]
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("to_pipe", [False, True])
def test_every_method(titles, zip_of, three, method, to_pipe):
    assert titles(zip_of({"folder/": b"", "empty": b"", **three}, method, to_pipe)) == PAGES


def test_zip_64(titles, zip_of, three, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    data = zip_of(three)
    assert b"PK\x06\x06" in data
    assert titles(data) == PAGES


def test_a_zip_on_a_pipe_or_gzipped_or_after_a_program(piped, titles, zip_of, three):
    data = zip_of(three)
    assert [record["title"] for record in piped(data)] == PAGES
    assert titles(gzip.compress(data)) == titles(b"MZ" + bytes(99) + data, "a.zip") == PAGES


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_without_the_flag(read, zip_of, encoding):
    name = "café".encode(encoding)
    data = zip_of({"x" * len(name) + ".html": b"<p>text"}).replace(b"x" * len(name), name)
    assert read(data)[0]["id"] == "café.html"


def test_a_symbolic_link_is_no_page(read, zip_of):
    link = zipfile.ZipInfo("index.html")
    link.external_attr = 0o120777 << 16
    assert read(zip_of({link: b"start.html"})) == []


@pytest.mark.parametrize("outer", [None, *METHODS[:2]])
@pytest.mark.parametrize("inner", METHODS[:2])
def test_a_wacz_or_a_wacz_of_them(warc, titles, zip_of, tmp_path, inner, outer):
    records = warc.pages(3)
    files = {
        "archive/a.warc.gz": warc.pack(records[:2]),
        "pages/pages.jsonl": b'{"format": "json-pages-1.0"}\n{"url": "https://example.com/0"}\n',
        "archive/b.warc": records[2],
        "datapackage.json": b'{"profile": "data-package"}',
    }
    data = zip_of(files, inner)
    assert titles(data if outer is None else zip_of({"0.wacz": data}, outer), "a.wacz") == PAGES
    (file,) = Listing([str(tmp_path / "a.wacz")])
    shared = [part for part in OpenFile(file) if isinstance(part, WarcFile)]
    assert len(shared) == (0 if inner or outer else 2)


def test_a_damaged_member_costs_itself(read, zip_of, three):
    records = read(zip_of(three, zipfile.ZIP_STORED).replace(b"<h1>Page 1", b"<h1>Page X"))
    assert [record["status"] for record in records] == ["ok", "error", "ok"]
    assert records[1]["error"].startswith("1.html: cannot be unzipped")


def test_an_encrypted_member_is_named(read, zip_of):
    data = bytearray(zip_of({"a.html": b"<p>text"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert read(data)[0]["error"].startswith("a.html: it is encrypted")


@pytest.mark.parametrize("method", METHODS[:2])
@pytest.mark.parametrize("to_pipe", [False, True])
def test_a_cut_off_zip_gives_the_members_before_the_cut(read, zip_of, three, method, to_pipe):
    data = zip_of(three, method, to_pipe)
    *sound, cut, last = read(data[: data.index(b"PK\x01\x02") - 40])
    assert [record["title"] for record in sound] == PAGES[:2]
    assert cut["error"] == "2.html: the file is cut off"
    assert last["error"].startswith("the zip is cut off or damaged")


def test_a_cut_off_wacz_is_not_taken_for_the_zip_inside_it(warc, titles, zip_of):
    inner = [zip_of({"a.warc": record}, zipfile.ZIP_STORED) for record in warc.pages(2)]
    data = zip_of({"0.wacz": inner[0], "1.wacz": inner[1]}, zipfile.ZIP_STORED)
    assert titles(data[:-30]) == ["Page 0", "Page 1", "error"]


def test_a_damaged_directory_loses_no_member(titles, zip_of, three):
    head, middle, *rest = zip_of(three).split(b"PK\x01\x02")
    data = head + b"PK\x01\x02" + middle + b"XXXX" + b"PK\x01\x02".join(rest)
    assert titles(data) == [*PAGES, "error"]
