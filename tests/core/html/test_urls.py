import pytest
from ada_url import join_url
from hypothesis import given, settings
from hypothesis import strategies as st

from page2md import OptionError
from page2md.core.html.urls import UrlResolver

BASES = [
    "https://example.com/a/b?q=1#f",
    "http://example.com",
    "https://example.com/a//b/c/",
    "https://Example.com:8080/a/../b/",
]
parts = st.sampled_from([*"/a.?#\\ é=\n", "..", "../", "./", "%2e", "%C3", "abcdefg", "abcde/"])


@given(base=st.sampled_from(BASES), url=st.lists(parts, max_size=7).map("".join))
@settings(max_examples=3000)
def test_short_cuts_agree_with_the_url_parser(base, url):
    if not url.replace("\\", "/").replace("\n", "").strip().startswith("//"):
        assert UrlResolver(base).resolve(url.encode()).decode() == join_url(base, url)


@pytest.mark.parametrize("base", [None, "https://example.com/"])
@pytest.mark.parametrize(
    "url", ["javascript:x", " \x01JaVa\tScRiPt:x", "vbscript:x", "DATA:text/html,x", "da\nta:,"]
)
def test_scripts_and_embedded_data_have_no_destination(base, url):
    assert UrlResolver(base).destination(url.encode()) == b""


def test_a_base_element_cannot_make_links_unsafe():
    urls = UrlResolver(None)
    urls.set_base_element(b"javascript://host/")
    assert urls.destination(b"x") == b"x"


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
    assert UrlResolver(None).destination(url.encode()).decode() == destination


def test_a_base_that_is_no_url_is_refused():
    with pytest.raises(OptionError, match="base_url must be a full URL"):
        UrlResolver("example.com/page")
