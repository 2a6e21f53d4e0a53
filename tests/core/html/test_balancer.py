import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from page2md.core.html import tags
from page2md.core.html.formatting import MAX_WAITING, MAX_WAITING_BYTES
from page2md.core.html.stack import MAX_DEPTH, MAX_OPEN
from page2md.core.html.tag import IMPLIED, IN_MATHML, IN_SVG

DOCTYPE = "<!doctype html>"


def table(*rows):
    return f"<table><tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table>"


# A browser builds these same trees.
AS_A_TREE = [
    ("<p>a<p>b<div>c</div>", "<p>a</p><p>b</p><div>c</div>"),
    ("<p>a<button><p>b</button>c", "<p>a<button><p>b</p></button>c</p>"),
    ("a</p>b</br>c</div></span>d", "a<p></p>b<br></br>cd"),
    (
        "<ul><li>a<ul><li>b</ul><li><div>c<li>d",
        "<ul><li>a<ul><li>b</li></ul></li><li><div>c</div></li><li>d</li></ul>",
    ),
    ("<dl><dt>a<dd>b<dt>c</dl>", "<dl><dt>a</dt><dd>b</dd><dt>c</dt></dl>"),
    ("<h1>a<h2>b</h3>c", "<h1>a</h1><h2>b</h2>c"),
    ("<span><div>a</span>b</div>c", "<span><div>ab</div>c</span>"),
    ("<x-y><x-z>a</X-Y>b", "<x-y><x-z>a</x-z></x-y>b"),
    ("<div/>a<br/>b", "<div>a<br></br>b</div>"),
    ("<ruby>a<rp>(<rt>b</ruby>", "<ruby>a<rp>(</rp><rt>b</rt></ruby>"),
    ("<p>a</body></html><body>b", "<p>ab</p>"),
    ("<pre>\n\na</pre><pre><!---->\nb</pre>", "<pre>\na</pre><pre>\nb</pre>"),
    ("<textarea>\n<b>&lt;\0</textarea>a\0b", "<textarea><b><\ufffd</textarea>ab"),
    ("<b>a<i>b</b>c</i>d", "<b>a<i>b</i></b><i>c</i>d"),
    ("<p><a href=x>a<p>b", "<p><a href=x>a</a></p><p><a href=x>b</a></p>"),
    ("<p><b>a</p></b>b", "<p><b>a</b></p>b"),
    ("<a id=1>a<a id=2>b", "<a id=1>a</a><a id=2>b</a>"),
    ("<p><b><b><b><b></p>a", "<p><b><b><b><b></b></b></b></b></p><b><b><b>a</b></b></b>"),
    ("<p><b></p><script>a</script>", "<p><b></b></p><script>a</script>"),
    (
        "<table><td><b>a<td>b<tr><th>c</table>d",
        table("<td><b>a</b></td><td>b</td>", "<th>c</th>") + "d",
    ),
    ("<p><b></p><table><td>a</table>b", f"<p><b></b></p>{table('<td>a</td>')}<b>b</b>"),
    ("<div><table><td>a</div>b", f"<div>{table('<td>ab</td>')}</div>"),
    ("<table><td><table><td>a</table>b", table(f"<td>{table('<td>a</td>')}b</td>")),
    ("<table><tr><table>", table("") + "<table></table>"),
    ("<table><caption>a<tr>", "<table><caption>a</caption><tbody><tr></tr></tbody></table>"),
    ("<p>a<table>", "<p>a</p><table></table>"),
    ("<div><td>a</td><tr>b", "<div>ab</div>"),
    ("<form id=1><form id=2>a</form>b", "<form id=1>a</form>b"),
    ("<form><div>a</form>b</div>c", "<form><div>ab</div></form>c"),
    ("<table><form><tr>", "<table><form></form><tbody><tr></tr></tbody></table>"),
    (
        "<select><optgroup><option>a<option>b<optgroup><select>c",
        "<select><optgroup><option>a</option><option>b</option></optgroup>"
        "<optgroup></optgroup></select>c",
    ),
    ("<select><option>a<input>b", "<select><option>a</option></select><input></input>b"),
    ("<p><template></p><div>a</template>b", "<p><template><p></p><div>a</div></template>b</p>"),
    ("<svg><path/><style><g>a</svg>b", "<svg><path></path><style><g>a</g></style></svg>b"),
    ("<svg><g><p>a", "<svg><g></g></svg><p>a</p>"),
    ("<svg><font>a<font size=1>b", "<svg><font>a</font></svg><font size=1>b</font>"),
    ("<p><svg><desc><p>a</p></svg>b", "<p><svg><desc><p>a</p></desc></svg>b</p>"),
    ("<div><svg><g></div>a", "<div><svg><g></g></svg></div>a"),
    ("<svg><![CDATA[<a>]]>\0</svg><![CDATA[b]]>", "<svg><a>\ufffd</svg>"),
    (
        "<math><annotation-xml encoding=text/html><p>a",
        "<math><annotation-xml encoding=text/html><p>a</p></annotation-xml></math>",
    ),
    ("a<frameset><frame>b", "ab"),
]

# Here a browser's tree differs.
AS_A_STREAM = [
    ("<b>a<p>b</b>c</p>d", "<b>a<p>b{/b}c</p></b>d"),
    ("<b><span><i><p>a</b>b</p>c", "<b><span><i><p>a{/b}{/span}b</p>c</i></span></b>"),
    ("<a id=1><p>a<a id=2>b", "<a id=1><p>a{/a}<a id=2>b</a></p></a>"),
    ("<table><tr>a<p>b<td>c", table("a<p>b</p><td>c</td>")),
    ("<table><colgroup><col>a", "<table><colgroup></colgroup><col></col>a</table>"),
    ("a<script>cut(", "a<script>cut({/script}</script>"),
    ("<frameset><frame></frameset>", "<frameset><frame></frame></frameset>"),
]


@pytest.mark.parametrize(("html", "expected"), AS_A_TREE + AS_A_STREAM)
def test_balancing(parse, html, expected):
    assert parse(DOCTYPE + html).body == expected
    assert parse(DOCTYPE, *html).body == expected


@pytest.fixture(params=["stream", "html5"])
def parser(request):
    if request.param == "html5":
        request.getfixturevalue("html5_parser")
    return request.param


@pytest.mark.parametrize(
    ("html", "head", "body"),
    [
        ("", "", ""),
        (" \n plain text", "", "plain text"),
        ("<title>a<b></title>c", "<title>a<b></title>", "c"),
        ("<head></head><link><body>a", "<link></link>", "a"),
        ("<head><div>a</div><link></head>", "", "<div>a</div><link></link>"),
        ("<template><p>a</template><link>b", "<template><p>a</p></template><link></link>", "b"),
        (
            "<head><noscript><img>a</noscript><link>",
            "<noscript><img></img>a</noscript><link></link>",
            "",
        ),
        ("<noscript>a</noscript>", "", "<noscript>a</noscript>"),
        ("<link><template id=B:0></template>a", "<link></link>", "<template id=B:0></template>a"),
        ("<li>a<li>b", "", "<li>a</li><li>b</li>"),
        ("<td>a<td>b", "", table("<td>a</td><td>b</td>")),
        ("a<tr><td>b</tr><tr><td>c</tr>d", "", "a" + table("<td>b</td>", "<td>c</td>") + "d"),
        ("<div><tr><td>a</td></div><p>b", "", f"<div>{table('<td>a</td>')}</div><p>b</p>"),
        ("<tr><td>a</td><p>b", "", table("<td>a</td>") + "<p>b</p>"),
    ],
)
def test_every_page_has_a_head_and_a_body(parse, parser, html, head, body):
    expected = f"<html><head>{head}</head><body>{body}</body></html>"
    assert parse(html, parser=parser).markup == expected


@pytest.mark.parametrize(
    "inside",
    [
        *["<!--", "<script>", "<script><!--<script>", "<iframe>", "<textarea>", "<plaintext>"],
        *["<svg><![CDATA[", "<svg><noscript>", "<table><td>", "<template>", "<noscript>", "<b>"],
        *["<a href='", "<a href='" + "x" * 300, "&am", "<", "</div></p>", "<form>", "<!doctype"],
    ],
    ids=lambda inside: inside[:20],
)
def test_nothing_in_a_noscript_reaches_past_its_end(parse, parser, inside):
    html = f"<div><p><noscript>{inside}</NOSCRIPT >a</p><form>b"
    whole = parse(html, parser=parser)
    assert whole.body.endswith("</noscript>a</p><form>b</form></div>")
    assert parse(*html, parser=parser).events == whole.events


def test_flags(parse):
    events = parse("<body><p><b></p><svg><desc><i></i></svg><math><mi>").events
    assert [(event[1], event[3]) for event in events if event[0] == "open"] == [
        *[("html", IMPLIED), ("head", IMPLIED), ("body", 0), ("p", 0), ("b", 0), ("b", IMPLIED)],
        *[("svg", IN_SVG), ("desc", IN_SVG), ("i", 0), ("math", IN_MATHML), ("mi", IN_MATHML)],
    ]


class TestLimits:
    def test_nesting_up_to_the_limit_is_kept(self, parse, parser):
        page = parse("<div>" * (MAX_OPEN - 2), parser=parser)
        assert (page.depth, page.warnings) == (MAX_OPEN, [])

    @pytest.mark.parametrize("wrapper", ["<div>", "<x-y>", "<font>", "<div style=top:0>"])
    def test_meaningful_elements_outlast_wrappers(self, parse, parser, wrapper):
        inner = f"<p><b>a</b><a href=x>b</a></p><ul><li>c</li></ul>{table('<td>d</td>')}"
        page = parse(wrapper * 1000 + inner, parser=parser)
        assert inner in page.body
        assert page.warnings == ["deep-nesting"]

    def test_a_flattened_block_leaves_its_boundaries(self, parse, parser):
        page = parse("<div>" * 600 + "a<div>b<span>c</span></div>d", parser=parser)
        assert "a<div></div>bc<div></div>d" in page.body

    def test_the_end_of_a_flattened_wrapper_closes_what_it_held_and_no_more(self, parse, parser):
        html = "<div>" * 600 + "<div hidden><div><p>a</div>b</div>c" + "</div>" * 599 + "d</div>e"
        body = parse(html, parser=parser).body
        assert "<div hidden=><div></div><p>a</p><div></div>b</div>c" in body
        assert body.endswith("</div>d</div>e")

    @pytest.mark.parametrize(
        "unit",
        [
            *["<table><td>", "<ul><li>", "<svg><desc>", "<template><td>", "<noscript>", "<object>"],
            *["<b><div></b>", "<form><div></form>", "<div hidden>", "<svg><noscript>"],
        ],
    )
    def test_depth_is_bounded_and_text_is_kept(self, parse, parser, unit):
        page = parse((unit + "x") * 700, parser=parser)
        assert page.depth <= MAX_DEPTH
        assert page.text == "x" * 700

    def test_a_script_stays_a_script_at_any_depth(self, parse, parser):
        html = "<ol><li><dl><dd><q><b><i><u>" * 200 + "<script>a</script>"
        assert "<script>a</script>" in parse(html, parser=parser).body

    def test_only_so_much_formatting_is_reopened(self, parse):
        page = parse("".join(f"<p><font size={size}>a" for size in range(100)))
        assert page.depth == 3 + MAX_WAITING + 1

    def test_only_so_many_bytes_of_tags_are_repeated(self, parse):
        value = "x" * (MAX_WAITING_BYTES // 2)
        page = parse(f"<p><b id={value}><i id={value}>a<p>b")
        assert page.body.endswith(f"<p><i id={value}>b</i></p>")


NAMES = st.sampled_from([*tags.BY_NAME, "x-y"]) | st.sampled_from(
    ["a", "b", "p", "div", "table", "td", "svg", "noscript", "script", "pre", "form", "template"]
)
SCRAPS = ["<!--", "-->", "<![CDATA[", "]]>", "&amp", "&#1", "0;", "<", "</", ">", "<a b='", "'"]
SOUP = st.lists(
    NAMES.map("<{}>".format)
    | NAMES.map("</{}>".format)
    | st.sampled_from([*SCRAPS, " ", "\r", "\n", "\0", "é", "x" * 300]),
    max_size=40,
).map("".join)


@settings(max_examples=300)
@given(SOUP, st.integers(1, 20))
def test_cuts_never_change_the_events(parse, html, size):
    data = ("\ufeff" + html).encode()
    pieces = [data[at : at + size] for at in range(0, len(data), size)]
    assert parse(*pieces).events == parse(data).events
