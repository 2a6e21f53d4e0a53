"""What the reader hands the chooser of a page's hidden and embedded text."""

import json

import pytest

import page2md
from page2md.core.content.chooser import ARIA_HIDDEN, EMBEDDED, HIDDEN, HIDDEN_MAIN
from page2md.core.reading.embedded import MOST_JSON

LINE = "The pump moves water uphill, and it stops by itself when the tank is full. " * 2
ARTICLE = f"<h2>Pumps</h2><p>{LINE}</p><p>{LINE}</p>"


def script(value, kind="application/json"):
    return f"<script type={kind}>{json.dumps(value).replace('</', '<' + chr(92) + '/')}</script>"


@pytest.fixture
def regions(blocks):
    def regions_of(html, **options):
        return [(b.markdown[:5].decode(), b.regions) for b in blocks(html, **options)]

    return regions_of


def test_hidden_wrappers(regions):
    html = "<p>a</p><div hidden><div inert><p>b</p></div><div hidden>c</div><main>d</main></div>"
    assert regions(html) == [("a", 0), ("b", HIDDEN), ("d", HIDDEN_MAIN)]
    assert regions(html, wants_fallbacks=False) == [("a", 0)]


def test_a_hidden_page_after_a_loose_link(regions):
    html = f"<a href=#m>Skip</a><div style=display:none><p>{LINE * 2}</div>"
    assert regions(html) == [("[Skip", 0), ("The p", HIDDEN)]


def test_prose_under_aria_hidden_is_no_fallback(regions):
    assert regions(f"<p aria-hidden=true>{LINE}") == [("The p", ARIA_HIDDEN)]


def test_the_longest_html_in_a_json_script(regions):
    data = {"a": "<p>x</p>" * 40, "post": {"html": ARTICLE}, "privacyText": ARTICLE * 2}
    found = regions("<p>a</p>" + script(data))
    assert found == [("a", 0), ("Pumps", EMBEDDED), ("The p", EMBEDDED), ("The p", EMBEDDED)]


def test_article_body_is_text(blocks):
    data = {"@type": "Article", "articleBody": f"a < b &amp; *c*\n\n{LINE * 2}"}
    found = blocks(script(data, "application/ld+json"))
    assert [block.markdown[:16] for block in found] == [rb"a < b & \*c\*", LINE[:16].encode()]


def test_json_is_not_read_unless_the_chooser_would_admit_it(regions):
    assert regions("<p>a</p>" + script([ARTICLE]), wants_fallbacks=False) == [("a", 0)]


@pytest.mark.parametrize("data", [[LINE * 9], [json.dumps([ARTICLE])], ["<p>a</p><p>b</p>"]])
def test_other_strings_are_no_article(regions, data):
    assert regions(script(data)) == []


def test_broken_json_hides_no_later_article(regions):
    broken = '<script type=application/json>{"a": "b\\</script>'
    assert len(regions(broken + script([ARTICLE + "\ud800"]))) == 4


def test_only_so_much_json_waits(blocks):
    filler = ["x" * MOST_JSON]
    assert len(blocks(script([ARTICLE, *filler]), piece=50_000)) == 3
    assert blocks(script([*filler, ARTICLE]), piece=50_000) == []


@pytest.mark.parametrize("content", ["all", "landmark", "main"])
@pytest.mark.parametrize(
    "held",
    [
        f"<div hidden>{ARTICLE * 3}</div>",
        f"<noscript>{ARTICLE * 3}</noscript>",
        script([ARTICLE * 3]),
    ],
)
def test_it_stands_for_a_page_that_shows_only_a_menu(held, content):
    page = page2md.convert("<nav><a href=/in>Sign in</a></nav>" + held, content=content)
    assert page.markdown.count("The pump moves") == 12
    assert [warning.code for warning in page.warnings] == ["fallback-content"]


@pytest.mark.parametrize("html", ["<p>{}</p>", "<div>{}</div>", "{}<br/>End"])
def test_one_long_passage_is_an_article(regions, html):
    assert regions(script(html.format(LINE * 2), "text/json")) == [("The p", EMBEDDED)]


@pytest.mark.parametrize("html", ["<div>Pumps</div>" * 60, f"<div><style>{LINE * 2}</style></div>"])
def test_a_menu_or_a_widget_is_none(regions, html):
    assert regions(script(html)) == []
