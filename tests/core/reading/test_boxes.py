import pytest

CASES = {
    "box before a comma": ("<span class=badge>a</span>, <span class=badge>b</span>c", "a, b c"),
    "touching labels": ("<span class=a>Updated</span><span class=b>May</span>", "Updated May"),
    "one word in two styles": ("<span>Java</span><span>Script</span>", "JavaScript"),
    "flex": ("<div class=flex><span>a</span><span>b</span></div>", "a b"),
    "inline div": ("<div>a <div style=display:inline>b</div> c</div>", "a b c"),
    "plain inside bold": ("<b>a <span style=font-weight:400>b</span> c</b>", "**a** b **c**"),
    "bold heading": ("<h2><b>T</b></h2>", "## T"),
    "style that ends inside a block": ("<i>a<div>b</i>c", "*a*\n\n*b*c"),
    "quotation and keys": ("<q>a</q> <kbd>b</kbd>", "“a” `b`"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
