import pytest

CASES = {
    "one paragraph": ("<dl><dt>a<dd><p>b<br>c</p></dl>", "**a**\n: b\\\nc"),
    "several blocks": (
        "<dl><dt>a<dd>b<pre>c</pre><dt>d<dd>e</dl>f",
        "**a**\n\n> b\n>\n> ```\n> c\n> ```\n\n**d**\n: e\n\nf",
    ),
    "nested entries": ("<dl><dt>a<dd><dl><dt>b<dd>c</dl></dl>", "**a**\n\n> **b**\n> : c"),
    "a list alone": ("<dl><dt>a<dd><ul><li>b<li>c</ul></dl>", "**a**\n\n- b\n- c"),
    "no term": ("<dl><dd>a<dd><p>b<p>c</dl>", "a\n\nb\n\nc"),
    "no term of its own": ("<dl><dt>a<dd>b<dl><dd>c</dl></dl>", "**a**\n\n> b\n>\n> c"),
    "a page laid out so": ("<dl><dt>a<dd><h1>T</h1><p>b<p>c</dl>", "**a**\n\n# T\n\nb\n\nc"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
