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


def test_a_base_that_is_no_url_is_refused():
    with pytest.raises(OptionError, match="`base_url` must be a full URL"):
        UrlResolver("example.com/page")
