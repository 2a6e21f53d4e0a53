import pytest

CASES = {
    "sphinx": (
        "<dl><dt class='sig sig-object' id=P><em>class </em><b>P</b>(<em>*</em>, a: <a href=/i>"
        "int</a>)<a href=/s><span class=viewcode-link>[source]</span></a><a class=headerlink "
        "href=#P>¶</a><dd>A pump.</dl>",
        "`class P(*, a: int)`\n: A pump.",
    ),
    "old sphinx": (
        "<dl><dt id=go><code class=descname>go</code>(<em>a</em>)<dd>b</dl>",
        "`go(a)`\n: b",
    ),
    "a term with an id": ("<dl><dt id=t>Neap <em>tide</em><dd>b</dl>", "**Neap *tide***\n: b"),
    "javadoc": (
        "<div class=member-signature><span>long</span>&nbsp;<a href=/s>go</a>(int&nbsp;a,\n "
        "int b)</div>",
        "`long go(int a, int b)`",
    ),
    "rustdoc": (
        "<summary><h4 class=code-header>fn <a href=#m>go</a>()<a class=tooltip href=#>ⓘ</a>"
        "<div class=where>where T: Copy</div></h4></summary>",
        "#### `fn go() where T: Copy`",
    ),
    "doxygen": (
        "<div class=memproto><div>template&lt;class T&gt;</div><table><tr><td>void go <td>(<td>"
        "T&nbsp;<td><em>a</em>, <tr><td><td>int<td>b<td>)<td><span class=mlabel>inline</span>"
        "</table></div>",
        "`template<class T> void go(T a, int b)` inline",
    ),
    "haddock": (
        "<p class=src><a id=v class=def>go</a> :: a <a href=/s class=link>Source</a>",
        "`go :: a`",
    ),
    "a poster's signature, a source and a title": (
        "<div class=sig>a</div><p class=src>b</p><div class=code-header>c</div><span "
        "class=type-signature>d</span>",
        "a\n\nb\n\nc\n\nd",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
