import pytest

CASES = {
    "icon font": ("<p>a <span class=material-icons>arrow_forward</span>", "a"),
    "edit link": ("<h2>T<span class=mw-editsection>[<a href=/e>edit</a>]</span></h2>", "## T"),
    "rustdoc's source link": (
        "<span class=rightside><span class=since>1.0</span> · <a href=/s>source</a></span><a "
        "class='src rightside' href=/s>Source</a>a",
        "a",
    ),
    "a column on the right": ("<div class=rightside>Free shipping</div>", "Free shipping"),
    "rustdoc's toggle": (
        "<details><summary class=hideme>Expand description</summary>a</details>",
        "a",
    ),
    "a hidden TeX group": (
        r"<p><span class=d-none>$\begingroup$</span> a <span class=d-none>\$\endgroup\$</span>",
        "a",
    ),
    "the same, typeset": (
        r"<p><span class=d-none><script type=math/tex>\begingroup</script></span> a",
        "a",
    ),
    "other text of that class": ("<p>a <span class=d-none>Sold out</span>", "a Sold out"),
    "a box that fades in": ("<div class=hideme>Our story</div>", "Our story"),
    "picture for a dark theme": (
        "<div class=dark-only><img src=a.png></div><p class=dark-image>Our story",
        "Our story",
    ),
    "tooltip in a heading": (
        "<h2><span class=tooltip>Fees<span class=tooltiptext>What you pay</span></span><a "
        "class=tooltip href=#>ⓘ</a></h2>",
        "## Fees",
    ),
    "tooltip in a sentence": ("<p>a <span class=tooltiptext>b</span>", "a b"),
    "copy button in a heading": ("<h1>T<button><img src=c.svg alt=Copy></button></h1>", "# T"),
    "LaTeXML's bullet": ("<ul><li><span class='ltx_tag ltx_tag_item'>•</span><p>a</ul>", "- a"),
    "an author's label of an item": (
        "<ul><li><span class=ltx_tag_item>RQ1</span> a</ul>",
        "- RQ1 a",
    ),
    "latexml's footnote": (
        "<p>a<sup class=ltx_note_mark>1</sup><span class=ltx_note_content><sup "
        "class=ltx_note_mark>1</sup>b</span> c",
        "a (b) c",
    ),
    "a tooltip and a source link": (
        "<h2>a<span class=tooltip>Copied!</span> <a href=a.c>[src]</a></h2>",
        "## a",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
