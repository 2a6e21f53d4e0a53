import pytest

CASES = {
    "class on a cell": (
        "<table><tr><th>a<th>b<tr><td class='math inline'>x<td>y</table>",
        "| a | b |\n| --- | --- |\n| x | y |",
    ),
    "inline in a block": ("a<p class=math>$x$</p>b", "a\n\n$x$\n\nb"),
    "raw environment": (
        "<script src=katex.js></script><p>\\begin{align}a_1\\end{align}",
        "$$\n\\begin{align}a_1\\end{align}\n$$",
    ),
    "set in html": ("<span class='math inline'><em>x</em><sup>2</sup></span>", "*x*<sup>2</sup>"),
    "katex display": (
        "<span class=katex-display><span class=katex><span class=katex-mathml><math><semantics>"
        "<mi>x</mi><annotation encoding=application/x-tex>\\hat x</annotation></semantics>"
        "</math></span><span class=katex-html aria-hidden=true>x</span></span></span>",
        "$$\n\\hat x\n$$",
    ),
    "mathjax 2 display": (
        "<span class=MathJax_Preview></span><div class=MathJax_Display><span class=MathJax>y"
        '</span></div><script type="math/tex; mode=display">y^2</script>',
        "$$\ny^2\n$$",
    ),
    "mathjax 2 without its script": (
        "<p><span class=MathJax_Preview>q</span><span class=MathJax><nobr aria-hidden=true>y2"
        "</nobr><span><math><msup><mi>y</mi><mn>2</mn></msup></math></span></span> z",
        "$y^2$ z",
    ),
    "sum": (
        "<math><munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><msub><mi>α</mi><mn>10"
        "</mn></msub></math>",
        "$\\sum_i^n\\alpha_{10}$",
    ),
    "function and accent": (
        "<math><mi>sin</mi><mover><mi>x</mi><mo>^</mo></mover><mroot><mi>a</mi><mn>3</mn>"
        "</mroot></math>",
        "$\\sin\\hat{x}\\sqrt[3]{a}$",
    ),
    "matrix": (
        "<math><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>0</mn></mtd></mtr></mtable></math>",
        "$\\begin{matrix}1 & 0\\end{matrix}$",
    ),
    "picture": ('<p>So <img class=math src=a.png alt="a^2">.', "So $a^2$."),
    "numbered equation": (
        '<div class="math notranslate"><span class=eqno>(1)<a href=#e>¶</a></span>\\[a\\]</div>',
        "$$\na\n$$",
    ),
    "subject called math": ("<div class=math>Fractions for all</div>", "Fractions for all"),
    "raw delimiters": (
        "<script src=mathjax.js></script><p>\\(a_1\\) or $b_2$ for $5 or $9, <code>$c$</code>",
        "$a_1$ or $b_2$ for $5 or $9, `$c$`",
    ),
    "prose that mathjax is to look through": (
        "<p class=mathjax>We show that.</p>",
        "We show that.",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
