import gzip
import io
import os
import tarfile
import zipfile

import pytest

import page2md
from page2md.batch.sources.kinds import archive_name
from page2md.batch.sources.listing import Listing, OpenFile
from page2md.batch.sources.warc_file import WarcFile

LINK = b"<p><a href=next>next</a>"
MIRROR = {
    "__MACOSX/._a b.HTML": b"\0\5\x16\7",
    "a b.HTML": LINK,
    "about": b"\xef\xbb\xbf\n<!-- saved -->\n<!DOCTYPE html>" + LINK,
    "docs/é.htm.gz": gzip.compress(LINK),
    "docs/" + "long" * 40 + ".html": LINK,
    "feed": b"<?xml version='1.0'?><rss><title>x</title></rss>",
    "logo.png": b"\x89PNG\r\n",
    "package.json": b'{"html": "<p>no crawl"}',
    "page.html?x=1&y=%20": LINK,
    "readme.md": b"<p align=center>Markdown</p>",
    "show.php?file=a.css": "<html>".encode("utf-16") + LINK.decode().encode("utf-16-le"),
}
URLS = {
    "a%20b.HTML",
    "about",
    "docs/%C3%A9.htm",
    "docs/" + "long" * 40 + ".html",
    "page.html?x=1&y=%20",
    "show.php?file=a.css",
}


def tar_of(files, mode="w", format=tarfile.PAX_FORMAT):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=mode, format=format) as tar:
        for name, body in files.items():
            info = tarfile.TarInfo("./" + name)
            info.size = len(body)
            tar.addfile(info, io.BytesIO(body))
    return data.getvalue()


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return data.getvalue()


def check_mirror(records):
    assert {record["url"].removeprefix("https://a.test/m/") for record in records} == URLS
    for record in records:
        assert record["markdown"] == f"[next]({record['url'].rpartition('/')[0]}/next)\n"


@pytest.mark.parametrize(
    "data",
    [
        *(tar_of(MIRROR, mode) for mode in ("w", "w:gz", "w:bz2", "w:xz")),
        tar_of(MIRROR, format=tarfile.GNU_FORMAT),
        zip_of(MIRROR),
    ],
    ids=["tar", "gz", "bz2", "xz", "gnu", "zip"],
)
def test_a_mirror_in_an_archive(read, data):
    check_mirror(read(data, root_url="https://a.test/m/"))


def test_a_mirror_in_a_folder_is_read_in_the_order_of_names(tmp_path):
    for name, body in MIRROR.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(body)
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "letter.docx").write_bytes(zip_of({"a.html": LINK}))
    os.mkfifo(tmp_path / "pipe.html")
    records = [*page2md.convert_many(tmp_path, root_url="https://a.test/m")]
    check_mirror(records)
    ids = [record["id"] for record in records]
    assert ids == sorted(ids) == [record["input"] for record in records]


def test_a_named_file_is_a_page_whatever_it_looks_like(read):
    assert read(b"just text", "notes.txt")[0]["markdown"] == "just text\n"
    assert read(b'{"a": 1}', "page.html")[0]["status"] == "ok"
    assert read(b"", "page.html")[0]["status"] == "empty"


def test_a_bad_file_costs_one_record(tmp_path):
    (tmp_path / "cut.html.gz").write_bytes(gzip.compress(LINK)[:-9])
    (tmp_path / "good.html").write_bytes(LINK)
    names = ["missing.html", "cut.html.gz", "good.html"]
    errors = [record["error"] for record in page2md.convert_many(tmp_path / n for n in names)]
    assert errors == ["No such file or directory", "the file is cut off", None]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_wacz(warc, titles, tmp_path, method):
    records = warc.pages(3)
    files = {
        "archive/a.warc.gz": warc.pack(records[:2]),
        "pages/pages.jsonl": b'{"format": "json-pages-1.0"}\n{"url": "https://example.com/0"}\n',
        "archive/b.warc": records[2],
        "datapackage.json": b'{"profile": "data-package"}',
    }
    assert titles(zip_of(files, method), "a.wacz") == ["Page 0", "Page 1", "Page 2"]
    (file,) = Listing([str(tmp_path / "a.wacz")])
    spans = [part for part in OpenFile(file) if isinstance(part, WarcFile)]
    assert len(spans) == (2 if method == zipfile.ZIP_STORED else 0)


def test_warcs_in_a_tar(warc, titles):
    assert titles(tar_of({"a.warc.gz": warc.pack(warc.pages(2))})) == ["Page 0", "Page 1"]


@pytest.fixture
def three(warc):
    return {f"{n}.html": warc.html(n, words=20) for n in range(3)}


@pytest.mark.parametrize(("size", "sound"), [(1700, 1), (1100, 1), (2048, 2), (2000, 2)])
def test_a_cut_off_tar(read, three, size, sound):
    records = read(tar_of(three)[:size])
    assert [record["status"] for record in records] == ["ok"] * sound + ["error"]
    assert records[-1]["error"].endswith("the file is cut off")


def test_a_damaged_tar_header_costs_its_member(titles, three):
    data = bytearray(tar_of(three))
    data[1030] ^= 1
    assert titles(data) == ["Page 0", "error", "Page 2"]


def test_a_damaged_zip_member_costs_itself(read, three):
    records = read(zip_of(three, zipfile.ZIP_STORED).replace(b"<h1>Page 1", b"<h1>Page X"))
    assert [record["status"] for record in records] == ["ok", "error", "ok"]
    assert records[1]["error"].startswith("1.html: cannot be unzipped")


def test_a_cut_off_zip(read, three):
    (record,) = read(zip_of(three)[:-30])
    assert record["error"].startswith("the zip is cut off or damaged")


def test_archives_are_told_from_pages(warc):
    assert archive_name(warc.pack(warc.pages(1))[:512], "-") == "a WARC archive"
    assert archive_name(tar_of(MIRROR)[:512], "-") == "a tar archive"
    assert archive_name(b"<p>WARC/1.0", "about.warc") is None
    assert archive_name(b"text", "tar") is None
