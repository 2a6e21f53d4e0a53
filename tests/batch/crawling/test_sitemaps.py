from itertools import chain, repeat

import pytest

from page2md import InputError
from page2md.batch.crawling.sitemaps import HEAD_SIZE, NotASitemapError, SitemapEntry, read_sitemap

URL = "https://a.test/é?a=1&b=2"
LOC = URL.replace("&", "&amp;")
SITEMAP = f"""<?xml version="1.0" encoding="UTF-8"?><?xml-stylesheet href="a.xsl"?><!-- made -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url>
  <image:image><image:loc>https://a.test/a.png</image:loc></image:image>
  <xhtml:link rel="alternate" hreflang="de" href="https://a.test/de"/>
  <loc> {LOC} </loc><lastmod>2026-01-02</lastmod>
</url></urlset>"""


def read(data, size=5):
    return list(read_sitemap(data[at : at + size] for at in range(0, len(data), size)))


@pytest.mark.parametrize(
    "data",
    [
        SITEMAP.encode(),
        f"\n\n{SITEMAP}Served in 3 ms".encode("utf-8-sig"),
        SITEMAP.replace("UTF-8", "UTF-16").encode("utf-16"),
        SITEMAP.replace("UTF-8", "GB18030").encode("gb18030"),
        SITEMAP.replace("UTF-8", "no-such").encode(),
        SITEMAP.replace(LOC, f"<![CDATA[{URL}]]>").encode(),
        SITEMAP.replace(LOC, URL).encode(),
        SITEMAP.replace("<url>", " " * HEAD_SIZE + "<url>").encode(),
    ],
    ids=[
        "plain",
        "with stray text",
        "UTF-16",
        "GB18030",
        "unknown charset",
        "CDATA",
        "bare &",
        "cut &amp;",
    ],
)
def test_a_sitemap_as_sites_write_it(data):
    assert read(data) == [SitemapEntry(URL, "2026-01-02")]


@pytest.mark.parametrize(
    "text",
    [
        f"<rss><channel><link>/</link><item><title>A&nbsp;B</title><link>{LOC}</link></item>"
        "</channel></rss>",
        f"<rss><channel><item><guid>{LOC}</guid></item><item><guid>7</guid></item></channel></rss>",
        f"<rdf:RDF><channel><link>/</link></channel><item><link>{LOC}</link></item></rdf:RDF>",
        f"<feed><link href='/'/><entry><link rel='edit' href='/e'/><link href='{LOC}'/></entry>"
        "</feed>",
        f"{URL}\r\n\r\nnot a URL\r\n",
    ],
    ids=["RSS", "guid", "RDF", "Atom", "text"],
)
def test_feeds_and_lists(text):
    assert read(text.encode()) == [SitemapEntry(URL)]


def test_an_index_names_sitemaps():
    index = f"<sm:sitemapindex><sm:sitemap><sm:loc>{LOC}</sm:loc></sm:sitemap></sm:sitemapindex>"
    assert read(index.encode()) == [SitemapEntry(URL, is_sitemap=True)]


@pytest.mark.parametrize("end", ["", "<url><loc>a<b</loc></url></urlset>"])
def test_damage_is_an_error_after_what_came_before_it(end):
    entries = read_sitemap([SITEMAP.replace("</urlset>", end).encode()])
    assert next(entries).url == URL
    with pytest.raises(InputError, match="the XML is damaged"):
        next(entries)


@pytest.mark.parametrize(("start", "repeated"), [(b"<urlset><a b='", b"xyz"), (b"<rss>", b"<a>")])
def test_xml_that_would_fill_the_memory_is_refused(start, repeated):
    with pytest.raises(InputError, match="too long, or nested too deep"):
        list(read_sitemap(chain([start], repeat(repeated * 20_000))))


def test_a_long_article_in_a_feed_is_no_long_tag():
    text = f"<rss><item><a><![CDATA[{'é<p>' * 500_000}]]></a><link>{LOC}</link></item></rss>"
    assert read(text.encode(), 50_000) == [SitemapEntry(URL)]


@pytest.mark.parametrize(
    "data", [b"", b"<!doctype html><html>", b"%PDF-", b"<!DOCTYPE a [<!ENTITY b 'c'>]><urlset/>"]
)
def test_anything_else_is_no_sitemap(data):
    with pytest.raises(NotASitemapError):
        read(data)
