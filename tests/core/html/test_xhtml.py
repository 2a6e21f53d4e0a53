import pytest

import page2md

ROOT = '<html xmlns="http://www.w3.org/1999/xhtml">'
BODY = "<body><a/>one<p>a <![CDATA[< &amp; ]]]>b</p>"
AS_XML = "<a></a>one<p>a < &amp; ]b</p>"
RAW = "title script style textarea iframe"
UNSHOWN = "noscript template select video button object"
AS_HTML = "<a>one<p>a b</p></a>"


@pytest.mark.parametrize(
    ("start", "provenance", "expected"),
    [
        (f'<?xml version="1.0"?>\n<!DOCTYPE html>{ROOT}', {}, AS_XML),
        ("<html>", {"media_type": "application/xhtml+xml"}, AS_XML),
        ("<html>", {"id": "book/One.XHTML"}, AS_XML),
        ("<html>", {"id": "one.xht.gz"}, AS_XML),
        (ROOT, {"id": "xhtml.d/one.html"}, AS_HTML),
        ('<?xml version="1.0"?><html>', {}, AS_HTML),
        ('<?xml version="1.0"?>', {}, AS_HTML),
    ],
)
def test_xhtml_is_known_by_its_type_name_or_declaration(
    parse_each_way, start, provenance, expected
):
    assert parse_each_way(start + BODY, **provenance).body == expected


def test_a_title_may_hold_cdata(parse_each_way):
    page = parse_each_way("<title><![CDATA[a & <b>]]> c</title>", id="a.xhtml")
    assert "<title>a & <b> c</title>" in page.markup


def test_a_doctype_with_entities_leaves_no_text(parse):
    assert parse(f'<?xml?><!DOCTYPE html [\n<!ENTITY a "b">\n]>\n{ROOT}<p>one').text == "one"


@pytest.mark.parametrize(
    "tag",
    [
        *(f"<{name}/>" for name in f"{RAW} {UNSHOWN} x-icon time".split()),
        *["<div hidden/>", '<i aria-hidden="true"/>', '<div style="display: none"/>'],
    ],
)
def test_an_empty_tag_swallows_nothing_in_a_page_that_does_not_say_xml(parse_each_way, tag):
    body = parse_each_way(f"<body>{tag}one<script>two</script>").body
    assert body.endswith(f"</{tag[1:-2].split()[0]}>one<script>two</script>")


def test_the_slash_means_nothing_where_the_end_tag_follows(parse_each_way):
    assert parse_each_way("<body><script/>a<b</script><b/>c").body == "<script>a<b</script><b>c</b>"


def test_one_empty_script_shows_that_other_slashes_are_meant(parse_each_way):
    assert parse_each_way("<head><script src=a /></head><b/>c").body == "<b></b>c"


@pytest.mark.parametrize("size", [1000, 1 << 20])
def test_the_end_tag_is_looked_for_only_so_far(size):
    html = f"<style/><p>{'word ' * 20_000}</style>"
    chunks = [html[at : at + size] for at in range(0, len(html), size)]
    assert page2md.convert(chunks, content="all").markdown.count("word") == 20_000


def test_confluence_holds_code_in_cdata(parse_each_way):
    page = parse_each_way("<ac:plain-text-body><![CDATA[a > b]]></ac:plain-text-body><![CDATA[c]]>")
    assert page.text == "a > b"
