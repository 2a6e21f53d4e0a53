import gzip
import re

import pytest

from page2md.batch.sources.kinds import content_of, kind_of

XML = '<?xml version="1.0"?>\n<?xml-stylesheet href="a.xsl"?><!-- made today -->\n'
INFO = "WARC/1.0\r\nWARC-Type: warcinfo\r\nContent-Length: 0\r\n\r\n\r\n\r\nWARC/1.0\r\nWARC-Type: "
NOT_PAGES = [
    ("urls.txt", "# mine\nhttps://a.test/\r\n\r\nhttp://b.test/x\n" * 300, "URLs.*--files-from"),
    ("warc.paths", "crawl-data/CC/a.warc.gz\n" * 300, "list of files.*--files-from"),
    ("sitemap.xml", XML + '<urlset xmlns="x"><url>', "sitemap.*page2md crawl"),
    ("x", "<sitemapindex>", "sitemap.*page2md crawl"),
    ("index.html", XML + "<rss version='2.0'><title>", "feed.*page2md crawl"),
    ("x", '<feed xmlns="http://www.w3.org/2005/Atom">', "feed.*page2md crawl"),
    ("x", '{"version": "https://jsonfeed.org/version/1.1"', "feed.*page2md crawl"),
    ("x", INFO + "conversion\r\n", "WET.*WARC file"),
    ("x", INFO + 'metadata\r\n\r\n{"Container": {}}', "WAT.*WARC file"),
    ("README.MD", '<p align="center">Tides</p>', "Markdown"),
    ("site.css", "p { color: red }", "CSS"),
    ("notes.md", "Tides", "Markdown"),
    ("x", "# Tides\n\nTwo a day.\n", "Markdown"),
    ("llms.txt", "# Tides\n\nUse <b>bold</b>.\n", "Markdown"),
    ("dump.xml", XML + "<mediawiki><page><title>Tides</title>", "XML.*name it .html"),
    ("logo.svg", "<svg><text>Tides</text></svg>", "XML"),
    ("a.cdxj", 'test,a)/ 20260102 {"url": "https://a.test/"}\n' * 2, "plain text"),
    ("hosts.txt", "a.test/tides\nwww.b.test 12\n", "plain text.*--files-from"),
    ("README", "Tides\n=====\n\nBy <ada@a.test>\n", "plain text"),
]


@pytest.mark.parametrize(("name", "text", "message"), NOT_PAGES, ids=range(len(NOT_PAGES)))
def test_what_is_no_page_says_what_it_is(read, name, text, message):
    data = text.encode()
    for form in (data, gzip.compress(data), text.encode("utf-8-sig"), text.encode("utf-16")):
        (record,) = read(form, name)
        assert re.search(message, record["error"])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.html", b"Tides"),
        ("a.txt", b"Saved today\n<p>Tides"),
        ("page", b"<!--" + b"-" * 5000 + b"--><p>Tides"),
        ("a.xml", XML.encode() + b"<!DOCTYPE html><html><body><p>Tides</p></body></html>"),
    ],
    ids=range(4),
)
def test_a_page_with_an_odd_start_or_name_is_converted(read, name, data):
    assert read(data, name)[0]["markdown"].endswith("Tides\n")


def test_what_a_failed_download_leaves_is_an_error(read, piped, zip_of):
    found = [read(b"", name) for name in ("a.warc", "a.warc.gz", "a.wacz", "a.tgz")]
    for (record,) in (*found, read(zip_of({"a.warc.gz": b""})), piped(b"")):
        assert record["error"].endswith("the input is empty")


def test_archives_are_for_batch(warc, tar_of, zip_of, three):
    for data in (warc.pack(warc.pages(1)), tar_of(three), zip_of(three), b'[{"html": ""}]'):
        assert kind_of(content_of(data), "-").refusal.endswith("not a page: use page2md batch")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("about.warc", "<p>WARC/1.0"),
        ("tar", "text"),
        ("a.html", "https://a.test/"),
        ("a.md", "<!doctype html><p>text"),
        ("-", "See https://a.test/"),
        ("-", "Read index.html"),
        ("-", "# 1 <b>in sales</b>"),
        ("-", "[1] A note"),
        ("-", ""),
    ],
)
def test_a_page_is_not_refused(name, text):
    assert kind_of(text.encode(), name) is None


def test_an_error_page_that_a_mirror_saved_as_a_picture_is_skipped(read, zip_of):
    names = ("logo.PNG", "font.woff2?v=4", "view.php?file=a.png", "File:a.png.html")
    found = read(zip_of(dict.fromkeys(names, b"<html><p>Not found")))
    assert [record["id"] for record in found] == [*names[2:]]
