import pytest

import page2md
from page2md.core.html.urls import UrlResolver
from page2md.core.markdown.destinations import Destinations
from page2md.errors import WarningLog


def destinations(base, compact=False):
    return Destinations(UrlResolver(base), WarningLog(), compact)


@pytest.mark.parametrize("base", [None, "https://example.com/"])
@pytest.mark.parametrize(
    "url", ["javascript:x", " \x01JaVa\tScRiPt:x", "vbscript:x", "DATA:text/html,x", "da\nta:,"]
)
def test_scripts_and_embedded_data_have_no_destination(base, url):
    assert destinations(base).of(url.encode()) == b""


def test_a_base_element_cannot_make_links_unsafe():
    page = destinations(None)
    page.urls.set_base_element(b"javascript://host/")
    assert page.of(b"x") == b"x"


@pytest.mark.parametrize(
    ("url", "destination"),
    [
        ("/a (b)", "/a%20(b)"),
        ("/a)b", "/a%29b"),
        ("/a|b<c>", "/a%7Cb%3Cc%3E"),
        ("/?a&copy;b&c=1", "/?a&amp;copy;b&c=1"),
        ("javascript&colon;x", "javascript&amp;colon;x"),
    ],
)
def test_a_destination_survives_markdown(url, destination):
    assert destinations(None).of(url.encode()).decode() == destination


@pytest.mark.parametrize(
    ("url", "destination"),
    [
        ("c?utm_source=x&n=1&GCLID=2#top", "/a/c?n=1#top"),
        ("https://example.com/d?fbclid=1", "/d"),
        ("#part", "#part"),
        ("/a/b?utm_id=1#part", "#part"),
        ("/e#f?utm_id=1", "/e#f?utm_id=1"),
        ("/tree?ref=main&autumn_sale=1", "/tree?ref=main&autumn_sale=1"),
        ("https://example.com//evil.test/", "https://example.com//evil.test/"),
        ("https://example.com.evil.test/?utm_id=1", "https://example.com.evil.test/"),
        ("http://example.com/", "http://example.com/"),
        ("/a b", "/a%20b"),
    ],
)
def test_compact_links_are_short_and_lead_to_the_same_page(url, destination):
    assert destinations("https://example.com/a/b", True).of(url.encode()).decode() == destination


def test_compact_links_are_relative_to_the_page_and_not_to_its_base_element():
    html = "<base href=https://cdn.test/><a href=x>a</a> <a href=https://example.com/y>b</a>"
    page = page2md.convert(html, base_url="https://example.com/", compact=True, content="all")
    assert page.markdown == "[a](https://cdn.test/x) [b](/y)\n"


@pytest.mark.parametrize("element", ["<a href=x>Tide</a>", "<img src=x alt=Tide>"])
def test_a_long_base_cannot_swell_a_page(element):
    html = f"<base href=https://example.com/{'a' * 60_000}/>" + f"<p>{element}" * 500
    page = page2md.convert(html, content="all")
    assert len(page.markdown) < 2_500_000
    assert page.markdown.count("[Tide](") == 500
    assert [each.code for each in page.warnings] == ["long-output"]


def test_an_ordinary_base_serves_any_number_of_links():
    links = destinations(base := f"https://example.com/{'a' * 200}/")
    assert {links.of(b"x") for _ in range(20_000)} == {f"{base}x".encode()}
