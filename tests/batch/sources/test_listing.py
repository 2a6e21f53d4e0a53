import gzip
import json
import os
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

import page2md
from page2md.batch.job import Job, Tally
from page2md.batch.sources.listing import Listing
from page2md.batch.sources.name_list import NameList
from page2md.batch.sources.opening import OpenFile
from page2md.options import Limits, Options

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


def check_mirror(records):
    assert {record["url"].removeprefix("https://a.test/m/") for record in records} == URLS
    for record in records:
        assert record["markdown"] == f"[next]({record['url'].rpartition('/')[0]}/next)\n"


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
@pytest.mark.parametrize("format", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
def test_a_mirror_in_a_tar(read, tar_of, mode, format):
    check_mirror(read(tar_of(MIRROR, mode, format), root_url="https://a.test/m/"))


def test_a_mirror_in_a_zip(read, zip_of):
    check_mirror(read(zip_of(MIRROR), root_url="https://a.test/m/"))


def test_a_mirror_in_a_folder_is_read_in_the_order_of_names(tmp_path, zip_of):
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


def test_a_named_file_is_a_page_without_looking_like_one(read):
    assert read(b"just text", "notes.txt")[0]["markdown"] == "just text\n"
    assert read(b'{"a": 1}', "page.html")[0]["status"] == "ok"
    assert read(b"", "page.html")[0]["status"] == "empty"


def test_a_bad_file_costs_one_record(tmp_path):
    (tmp_path / "cut.html.gz").write_bytes(gzip.compress(LINK)[:-9])
    (tmp_path / "good.html").write_bytes(LINK)
    names = ["missing.html", "cut.html.gz", "good.html"]
    errors = [record["error"] for record in page2md.convert_many(tmp_path / n for n in names)]
    assert errors == ["No such file or directory", "the file is cut off", None]


def test_a_bad_link_costs_only_itself(tmp_path):
    (tmp_path / "b.html").write_bytes(LINK)
    for name, target in {"a.html": "a.html", "c": "gone", "d": ".", "e.html": "b.html"}.items():
        (tmp_path / name).symlink_to(target)
    entries = (e for file in Listing([str(tmp_path)]) for part in OpenFile(file) for e in part)
    records = [*Job(Options()).records(entries, tally := Tally())]
    assert [(each["id"][-6:], each["status"]) for each in records] == [
        ("a.html", "error"),
        ("b.html", "ok"),
        ("e.html", "ok"),
    ]
    assert tally.skips == {"broken link": 1, "link to a folder": 1}


def test_two_folders_keep_their_names_unless_an_old_run_resumes(tmp_path):
    folders = [str(tmp_path / name) for name in ("v1/docs", "v2/docs")]
    for folder in folders:
        os.makedirs(folder)
        Path(folder, "a.html").write_bytes(LINK)
        Path(folder, "gone.html").symlink_to("nowhere")

    def paths(names, **keywords):
        return [file.output_path for file in Listing(names, names_folders=True, **keywords)]

    assert paths(folders)[::2] == ["v1/docs/a.html", "v2/docs/a.html"]
    assert paths(folders[:1]) == ["a.html", "gone.html"]
    assert paths(folders, is_version_1=True) == ["a.html", "a.html"]


def test_no_password_reaches_a_record(warc, tmp_path):
    url = "https://ada:secret@a.test/"
    files = {
        "a.warc": warc.record(LINK, url),
        "b.jsonl": json.dumps({"url": url, "id": url, "html": LINK.decode()}).encode(),
        "c.mht": b"Content-Type: text/html\nContent-Location: %b\n\n%b" % (url.encode(), LINK),
        "d.html": LINK,
    }
    for name, body in files.items():
        (tmp_path / name).write_bytes(body)
    records = [*page2md.convert_many([tmp_path, " " + url], root_url=url)]
    assert [record["status"] for record in records] == ["ok"] * 4 + ["error"]
    assert "secret" not in repr(records)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_as_people_save_it(tmp_path, encoding):
    (tmp_path / "kept ").touch()
    text = " https://a.test/é \r\n\r\na b.html \rkept "
    (tmp_path / "list").write_bytes(text.encode(encoding))
    with closing(NameList("list", is_nul_ended=False, limits=Limits())) as names:
        assert [*names] == ["https://a.test/é", "a b.html", "kept "]


def test_a_long_list_is_copied_to_the_spill_folder(tmp_path):
    (tmp_path / "list").write_text("page.html\n" * 10_000)
    with pytest.raises(page2md.OptionError, match="No such file"):
        NameList("list", is_nul_ended=False, limits=Limits(spill_dir=tmp_path / "absent"))
