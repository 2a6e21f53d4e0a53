import pytest

import page2md
from page2md.core.selection.excerpts import MAX_ANCESTOR_BYTES

TABLE = "<table><tr class=x><th>a<th>b<tr><td>1<td id=two>2<tr class=x><td id=three>3<td>4</table>"
STREAMED = (
    '<main><!--$?--><template id="B:0"></template><p>wait</p><!--/$--></main>'
    '<div hidden id="S:0"><p>a</p><p>b</p></div><script>$RC("B:0","S:0")</script>'
)


def convert(html, **options):
    page = page2md.convert(html, **{"content": "all", **options})
    assert page2md.convert(iter(html), **{"content": "all", **options}).markdown == page.markdown
    return "" if page.empty else page.markdown.strip()


@pytest.mark.parametrize(
    ("html", "select", "expected"),
    [
        ("<p>x</p><h2>a</h2>x<h1>b</h1>", "h1, h2", "## a\n\n# b"),
        ("<div>a<div>b</div>c</div>x", "div", "a\n\nb\n\nc"),
        ("<p>x<span>a</span><span>b</span>x", "span", "a\n\nb"),
        ("<p><a href='/a'>a</a> x <b>b</b>", "a, b", "[a](/a)\n\n**b**"),
        ("<blockquote><ul><li><b><span>a", "span", "a"),
        ("<ol><li class=x>a<li>x<li class=x>b</ol>", ".x", "1. a\n2. b"),
        ("<ul><li class=x>a<li><p class=x>b</p><li class=x>c</ul>", ".x", "- a\n\nb\n\n- c"),
        (TABLE, ".x", "| a | b |\n| --- | --- |\n| 3 | 4 |"),
        (TABLE, "td", "1\n\n2\n\n3\n\n4"),
        ("<table><tr><td>x<td id=c><h1>a</h1><p>b</table>", "#c", "# a\n\nb"),
        ("<pre><code>a\n  b</code></pre>", "code", "```\na\n  b\n```"),
        ("<pre><i>a</i>x<i>b</i></pre>", "i", "```\na\nb\n```"),
        ("<p><code>a</code>", "code", "`a`"),
        ("<button>a</button>", "button", "a"),
        ("<title>x</title>a", "html", "a"),
        ("<b>x<p>a</b>b</p>", "p", "ab"),
        ("<p hidden>x<p>a", "p", "a"),
        ("<ul style='display:none'><li>x</ul><ul><li>a</ul>", "li", "- a"),
        ("<template><p>x</template><dialog><p>x</dialog><p>a", "p", "a"),
        ("<div hidden><p>x</div><p>y", "p", "y"),
        ("<div aria-hidden=true><p>x</p><main><p>a</main></div>", "p", "a"),
        ("<div role=tabpanel hidden><p>a</p>x</div>", "p", "a"),
        (STREAMED, "main > p:first-child", "a"),
    ],
)
def test_select(html, select, expected):
    assert convert(html, select=select) == expected


def test_hidden_matches_are_converted_on_request():
    html = "<ul><li hidden><p>a</p>x</ul><p hidden>b"
    assert convert(html, select="p", include_hidden=True) == "a\n\nb"


@pytest.mark.parametrize("select", ["pre", ".highlight", "pre span"])
def test_code_keeps_the_language_of_its_wrapper(select):
    html = "<div class=highlight-python>x<div class=highlight><pre><span>a = 1</span></pre>"
    assert convert(html, select=select) == "```python\na = 1\n```"


def test_an_ancestor_too_large_to_keep_whole_still_applies():
    filler = "a:b;" * MAX_ANCESTOR_BYTES
    html = (
        f"<div style='{filler}display:none'><p>x</div>"
        f"<div title='{filler}' aria-hidden=true><p>x</p><main><p>a"
    )
    assert convert(html, select="p") == "a"


@pytest.mark.parametrize(
    ("html", "exclude", "expected"),
    [
        ("<p>a<span>x<b>x</b></span>b", "span", "ab"),
        ("a<aside>x</aside>b", "aside", "a\n\nb"),
        ("<ol><li>a<li>x<li>b</ol>", "li:nth-child(2)", "1. a\n2. b"),
        (TABLE, "#three", "| a | b |\n| --- | --- |\n| 1 | 2 |\n| | 4 |"),
        (TABLE, "tr:nth-child(2)", "| a | b |\n| --- | --- |\n| 3 | 4 |"),
        ("<b>a<div>b<p>x</b></p>c</div>", "p", "**a**\n\n**b**\n\nc"),
        ("<p>a", "html", ""),
    ],
)
def test_exclude(html, exclude, expected):
    assert convert(html, exclude=exclude) == expected


def test_exclude_wins_and_does_not_change_what_select_counts():
    html = "<p class=ad>x<p>a<i class=ad>x</i><p>x</p><div class=ad><p>x<p>x</div>"
    assert convert(html, select="p:nth-child(-n+2)", exclude=".ad") == "a"


def test_with_no_match_the_content_option_applies_with_a_warning():
    html = "<nav>x</nav><main><p>a<p class=ad><b>x</b></main>"
    page = page2md.convert(html, select="b", exclude=".ad", content="landmark")
    assert page.markdown == "a\n"
    assert [warning.code for warning in page.warnings] == ["no-match"]


def test_matches_come_out_before_the_page_ends():
    with page2md.Converter(select="p") as converter:
        assert "".join(converter.feed(f"<div>{'x ' * 10_000}</div><p>a</p>")).strip() == "a"


@pytest.mark.parametrize("option", ["select", "exclude"])
def test_a_selector_is_refused_before_any_input(option):
    with pytest.raises(page2md.OptionError, match=rf"{option}: .*:last-child"):
        page2md.Converter(**{option: "li:last-child"})


def test_a_frame_with_its_page_in_it_is_matched_as_a_frame():
    html = "<div>a</div><iframe srcdoc='<p>b'></iframe><div>c</div>"
    assert convert(html, exclude="iframe") == "a\n\nc"
    assert convert(html, select="iframe > p") == "b"
    assert convert(html, select="div:nth-of-type(2)") == "c"
