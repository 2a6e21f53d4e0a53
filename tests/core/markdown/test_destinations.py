import pytest

from page2md.core.html.urls import UrlResolver
from page2md.core.markdown.destinations import Destinations


@pytest.mark.parametrize("base", [None, "https://example.com/"])
@pytest.mark.parametrize(
    "url", ["javascript:x", " \x01JaVa\tScRiPt:x", "vbscript:x", "DATA:text/html,x", "da\nta:,"]
)
def test_scripts_and_embedded_data_have_no_destination(base, url):
    assert Destinations(UrlResolver(base)).of(url.encode()) == b""


def test_a_base_element_cannot_make_links_unsafe():
    urls = UrlResolver(None)
    urls.set_base_element(b"javascript://host/")
    assert Destinations(urls).of(b"x") == b"x"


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
    assert Destinations(UrlResolver(None)).of(url.encode()).decode() == destination
