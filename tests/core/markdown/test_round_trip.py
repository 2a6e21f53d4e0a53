"""Whatever text a page holds, an independent parser reads the same text and styles back."""

from html import escape

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import page2md

SYNTAX = [
    *"\\`*_~[]()<>&#;!|:-+=.^$\"'/@ ab1é€。",
    *("**", "~~", "```", "---", "1. ", "](", "]:", "[^", "[x] ", "&amp;", "&#9;", "<b>", "<!--"),
]
syntax_text = st.lists(st.sampled_from(SYNTAX), min_size=1, max_size=8).map("".join)
any_text = syntax_text | st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=8)

CONTEXTS = {
    "{}": "p",
    "<h2>{}</h2>": "h2",
    "<ul><li>{}</li></ul>": "ul/li",
    "<ol><li><ul><li>{}</li></ul></li></ol>": "ol/li/ul/li",
    "<blockquote>{}</blockquote>": "blockquote/p",
    "<table><tr><th>a<th>b<tr><td>1<td>{}</table>": "table/tbody/tr/td[2]",
    "<p><a href='/x'>{}</a>": "p/a",
    "<p><em>{}</em>": "p/em",
    "<p><del>{}</del>": "p/del",
    "<p><code>{}</code>": "p/code",
    "<table><tr><th>a<th>b<tr><td>1<td><code>{}</code></table>": "table/tbody/tr/td[2]/code",
    "<ul><li><pre>{}</pre></ul>": "ul/li/pre/code",
}


@pytest.mark.parametrize(("context", "path"), CONTEXTS.items())
@given(text=any_text.filter(str.split))
def test_text_stays_text(rendered, context, path, text):
    [element] = rendered(context.format(escape(text))).xpath(path)
    assert len(element) == 0
    assert element.text.split() == text.split()


@given(lines=st.lists(syntax_text.filter(str.split), min_size=2, max_size=3))
@settings(max_examples=400)
def test_lines_after_breaks_stay_in_their_paragraph(rendered, lines):
    [paragraph] = rendered("<br>".join(map(escape, lines)))
    assert [child.tag for child in paragraph] == ["br"] * (len(lines) - 1)
    assert [text.split() for text in paragraph.itertext()] == [line.split() for line in lines]


@given(alt=syntax_text.filter(str.split), around=syntax_text)
def test_a_description_stays_in_its_image(rendered, alt, around):
    body = rendered(f"{escape(around)}<img src='/i.png' alt='{escape(alt)}'>{escape(around)}")
    assert body.xpath("p/img/@alt")[0].split() == alt.split()
    assert "".join(body.text_content().split()) == "".join(around.split()) * 2


PARTS = ["https://a.com/x", "www.a.com", "_", "*", "~", "[", "\\", ".", "b", " ", "!", "&amp;lt;"]
MARKUP = ["<br>", "<b>", "</b>", "<code>c</code>", "<a href=/l>l</a>", "<sup>s</sup>"]


@given(parts=st.lists(st.sampled_from(PARTS + MARKUP), max_size=6))
@settings(max_examples=300)
def test_a_bare_address_takes_in_none_of_our_markup(rendered, parts):
    html = "<p>x " + "".join(parts) + " x"
    shown = lxml.html.fromstring(html).text_content()
    assert "".join(rendered(html).text_content().split()) == "".join(shown.split())


def test_a_bare_address_stays_a_link_where_it_can(rendered):
    body = rendered("<p>https://a.com/x<br><b>www.b.com</b>, https://c.com/a_b")
    assert [link.text for link in body.iter("a")] == [
        "https://a.com/x",
        "www.b.com",
        "https://c.com/a_b",
    ]


STYLES = ["strong", "em", "del", "sub"]


def styled(children):
    return st.lists(children | st.tuples(st.sampled_from(STYLES), children), min_size=1, max_size=4)


leaves = st.sampled_from([*"ab.€ *_~`[]!\\<&", "a", "a", "a b", "]("])
runs = st.recursive(leaves | st.tuples(st.just("code"), leaves), styled, max_leaves=8)
phrases = styled(runs | st.tuples(st.just("a"), runs))


def html_of(node):
    if isinstance(node, str):
        return escape(node)
    if isinstance(node, list):
        return "".join(map(html_of, node))
    tag, content = node
    return f"<{tag}{' href=/x' * (tag == 'a')}>{html_of(content)}</{tag}>"


def wanted_glyphs(node, styles=frozenset()):
    if isinstance(node, str):
        return [(char, styles) for char in node if char != " "]
    if isinstance(node, list):
        return [glyph for child in node for glyph in wanted_glyphs(child, styles)]
    return wanted_glyphs(node[1], styles | {node[0]})


def rendered_glyphs(element, styles=frozenset()):
    glyphs = wanted_glyphs(element.text or "", styles)
    for child in element:
        glyphs += rendered_glyphs(child, styles | {child.tag})
        glyphs += wanted_glyphs(child.tail or "", styles)
    return glyphs


@given(phrase=phrases)
@settings(max_examples=1000)
def test_each_character_keeps_its_styles(rendered, phrase):
    [paragraph] = rendered(f"<p>x {html_of(phrase)} x</p>")
    assert rendered_glyphs(paragraph) == wanted_glyphs(["x", phrase, "x"])


LONG_RUNS = ["word *a* ", "é", "&amp;amp", "[a](b)!", "<b>a</b>b", "<i>a.</i> ", "a<br>"]


@pytest.mark.parametrize("wrapper", ["p", "b", "code", "h2", "li", "a href=/x"])
@pytest.mark.parametrize("unit", LONG_RUNS)
def test_fragments_of_a_long_block_join_up(rendered, wrapper, unit):
    count = 40_000 // len(unit)
    html = f"<{wrapper}>{unit * count}"
    body = rendered(html)
    assert len(body) == 1
    once = "".join(rendered(f"<{wrapper}>{unit}").text_content().split())
    assert "".join(body.text_content().split()) == once * count
    chunks = [html[at : at + 1021] for at in range(0, len(html), 1021)]
    assert (
        page2md.convert(chunks, content="all").markdown
        == page2md.convert(html, content="all").markdown
    )
