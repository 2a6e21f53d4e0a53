"""`fetch` and `stream_url`, and when they turn to the browser. test_browser.py has the real one."""

import sys
import threading

import pytest

import page2md
from page2md import FetchError, FetchProtectionError, LimitError, OptionError
from page2md.net.pages import Fetcher
from page2md.page import Provenance


class FakeBrowser:
    def __init__(self):
        self.urls = []
        self.failure = None

    def render(self, url, settings, html):
        self.urls.append(url)
        if self.failure:
            raise self.failure
        html.write("<meta charset=koi8-r><p>Rendered é".encode())
        return Provenance(url, url=url, via="rendered")


@pytest.fixture
def browser(monkeypatch):
    fake = FakeBrowser()
    monkeypatch.setattr(Fetcher, "_started_browser", lambda fetcher: fake)
    return fake


def test_the_final_url_is_the_base_and_the_source(site, fetch):
    final = site.page("/docs/new", "<p><a href=next>Next</a>")
    page = fetch(site.redirect("/old", final), front_matter=True)
    assert page.markdown.endswith(f"[Next]({site.url}/docs/next)\n")
    assert (page.url, page.metadata["source"], page.via) == (final, final, "html")
    assert "captured_at: " in page.markdown
    assert fetch(final, base_url="https://a.test/").markdown == "[Next](https://a.test/next)\n"


def test_the_headers_charset_beats_the_pages_and_the_callers_beats_both(site, fetch):
    html = "<meta charset=utf-8><p>Привет".encode("koi8-r")
    assert fetch(site.page("/", html, type="text/html; charset=KOI8-R")).markdown == "Привет\n"
    mislabelled = site.page("/", html, type="text/html; charset=utf-8")
    assert fetch(mislabelled, encoding="koi8-r").markdown == "Привет\n"


@pytest.mark.parametrize("render", ["never", "auto", "always"])
def test_a_markdown_file_comes_back_as_it_is(render, site, fetch, browser):
    text = "# Café\r\n\r\n<b>kept</b>  *as is*"
    url = site.page("/README.md", text.encode("latin-1"), type="text/plain; charset=latin1")
    page = fetch(url, render=render)
    assert page.markdown == text.replace("\r\n", "\n")
    assert (page.via, browser.urls) == ("markdown", [])
    assert fetch(url, front_matter=True).markdown.startswith("---\n")


def test_pieces_come_while_the_body_arrives_and_leaving_hangs_up(site):
    hung_up = threading.Event()

    def unfinished(request):
        request.start()
        request.wfile.write(b"<p>Early words" * 2000)
        request.rfile.read(1)
        hung_up.set()

    url = site.route("/", unfinished)
    with page2md.stream_url(url, allow_hosts=[site.host], content="all") as pieces:
        assert next(pieces).startswith("Early words")
        assert not hung_up.is_set()
    assert hung_up.wait(10)


def test_bad_options_are_refused_before_any_request(site, fetch):
    for options in ({"select": "p:has(a)"}, {"time_out": 3}, {"allow_hosts": ["a/b"]}):
        with pytest.raises(OptionError):
            fetch(site.url, **options)
    with pytest.raises(OptionError, match="URL must be a str"):
        fetch(b"http://a.test/")
    assert site.connections == 0


@pytest.mark.parametrize(
    ("html", "options", "via"),
    [
        ("<p>" + "word " * 200, {}, "html"),
        ("<p>" + "word " * 199, {}, "rendered"),
        ("<p>" + "word " * 199, {"render": "never"}, "html"),
        ("<p>" + "word " * 200, {"render": "always"}, "rendered"),
        ("<p>Three short words", {"min_words": 3}, "html"),
        ("<p>" + "日本語の文章です。" * 50, {}, "html"),
        (
            "<ul><li>One<li><img src=a alt='b c'>",
            {"min_words": 2, "front_matter": True},
            "rendered",
        ),
        ("<div id=root></div>", {"min_words": 1}, "rendered"),
        ("<div id=root></div>", {"min_words": 0}, "html"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_auto_renders_only_a_thin_page(html, options, via, site, fetch, browser):
    url = site.page("/", html)
    assert fetch(url, **{"render": "auto", **options}).via == via
    assert browser.urls == ([url] if via == "rendered" else [])
    assert site.paths == ([] if options.get("render") == "always" else ["/"])


@pytest.mark.parametrize(
    "reply", [{"status": 403}, {"body": "word " * 300, "Content_Length": 9999}]
)
def test_auto_renders_after_a_failure(reply, site, fetch, browser):
    url = site.page("/", **reply)
    assert fetch(url, render="auto", encoding="koi8-r").markdown == "Rendered é\n"
    browser.failure = FetchError("the browser failed")
    with pytest.raises(FetchError, match=r"403|cut short"):
        fetch(url, render="auto")


def test_auto_never_renders_after_a_refusal(site, new_site, fetch, browser):
    with pytest.raises(FetchProtectionError):
        fetch(site.redirect("/", new_site().url), render="auto")
    with pytest.raises(LimitError):
        fetch(site.page("/", "<p>Too long"), render="auto", max_bytes=3)
    assert browser.urls == []


def test_a_thin_page_is_kept_if_the_browser_fails(site, fetch, browser):
    browser.failure = FetchError("timed out")
    page = fetch(site.page("/", "<p>Thin"), render="auto")
    assert page.markdown == "Thin\n"
    assert [warning.code for warning in page.warnings] == ["browser-failed"]


def test_only_rendering_needs_the_browser_extra(site, fetch, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    monkeypatch.delitem(sys.modules, "page2md.net.browser.chromium", raising=False)
    assert fetch(site.page("/", "<p>" + "word " * 200), render="auto").via == "html"
    with pytest.raises(OptionError, match=r"pip install '\.\[browser\]'"):
        fetch(site.page("/", "<p>Thin"), render="auto")
