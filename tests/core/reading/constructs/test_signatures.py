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
    "texinfo 5": (
        "<dl><dt><a name=index-go></a>Function: <em>int</em> <strong>go</strong> "
        "<em>(char *<var>a</var>)</em><dd>b</dl>",
        "Function: `int go (char *a)`\n: b",
    ),
    "texinfo 6": (
        "<dl><dt id=index-go><span class=category>Macro: </span><span>"
        "<strong>GO</strong> <em>(*a)</em><a href=#index-go class=copiable-anchor> "
        "¶</a></span></dl>",
        "Macro: `GO (*a)`",
    ),
    "texinfo 7": (
        "<dl><dt class=deffn id=index-go><span class=category-def>Command: </span>"
        "<strong class=def-name>go</strong> <var>a</var></dl>",
        "Command: `go a`",
    ),
    "an indexed term is no signature": (
        "<dl><dt id=index-a>A <strong>wet</strong> year<dd>b</dl>",
        "**A wet year**\n: b",
    ),
    "a dictionary's term is none": (
        "<dl><dt id=a><span class=def>Quay</span><dd>b</dl>",
        "**Quay**\n: b",
    ),
    "an overload with no id": ("<dl><dt><tt class=descname>go</tt>(<em>*a</em>)</dl>", "`go(*a)`"),
    "docbook command": (
        "<div class=cmdsynopsis><p><code>pump</code> [ --rate <em>n</em> ]</div>",
        "`pump [ --rate n ]`",
    ),
    "docbook function": (
        "<table class=funcprototype-table><tr><td><code>int <b>go</b>(</code><td>int "
        "<var>a</var>, <tr><td>&nbsp;<td>char *<var>b</var><code>)</code>;</table>",
        "`int go(int a, char *b);`",
    ),
    "rdoc": (
        "<div class=method-heading><span class=method-callseq>go(*a)</span><span "
        "class=method-click-advice>source</span></div>",
        "`go(*a)`",
    ),
    "a recipe's method": ("<div class=method-heading>Method</div>", "Method"),
    "haddock field": (
        "<ul><li><dfn class=src><a class=def>rate</a> :: [Int]</dfn></ul>",
        "- `rate :: [Int]`",
    ),
    "rustdoc's fields": (
        "<span class=structfield><code>a: <a href=u>u8</a></code></span><span "
        "class=structfield><code>b: u8</code></span>",
        "`a: u8`\n\n`b: u8`",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
