import pytest

CASES = {
    "link around a heading": ("<a href=#t><h2 id=t>T</h2></a>", "## T"),
    "edit link": ("<h2>T <a href=/e>[edit]</a></h2>", "## T"),
    "real link in a heading": ("<h2><a href=/p#x>T</a></h2>", "## [T](/p#x)"),
    "glyph in a span": ("<h2>T<span class=anchor>#</span></h2>", "## T"),
    "touching": ("<a class=t href=/a>a</a><a class=t href=/b>b</a>", "[a](/a) [b](/b)"),
    "end inside a block": ("<a href=/x><p>a</a> b", "[a](/x) b"),
    "permalink in words": ("<h2>T<a href=#t>Permalink to this heading</a></h2>", "## T"),
    "heading that is such a word": (
        "<h2><a href=#link>Link</a></h2><h2><a href=#copy>Copy</a></h2>",
        "## Link\n\n## Copy",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown


@pytest.mark.parametrize("block", ["<h2>Part</h2>", "<p><img src=i.png></p>"])
def test_a_link_that_is_never_closed_is_not_repeated_without_end(read, block):
    assert read("<a href=/far>" + block * 100).count("/far") == 8
