import pytest

CASES = {
    "hiding that ends inside a block": (
        "<a aria-hidden=true href=x><div>a<a href=y>b</a></div></a>c",
        "[b](y)\n\nc",
    ),
    "last declaration wins": (
        '<p style="display:none;display:block">a</p>'
        '<p style="display:none!important;display:block">b</p>',
        "a",
    ),
    "styles that only look hidden": (
        '<p style="background:url(x;display:none);/* display:none; */">a</p>',
        "a",
    ),
    "code of a hidden block": (
        "<p>a</p><div aria-hidden=true><p>b</p><div class=language-c><pre>c</pre></div></div>",
        "a\n\n```c\nc\n```",
    ),
    "no code from a template": ("<p>a</p><template><pre>b</pre></template>", "a"),
    "accordion by class": (
        '<h3>Q</h3><div class="faq__answer" style="display:none">A</div>',
        "### Q\n\nA",
    ),
    "accordion by control": (
        "<h3><button aria-controls=p aria-expanded=false>Q</button></h3><div id=p hidden>A</div>",
        "### Q\n\nA",
    ),
    "menu is no panel": (
        "<p>a</p><button aria-controls=m aria-expanded=false></button>"
        "<div id=m class=menu hidden>b</div>",
        "a",
    ),
    "main lifts a veil": ("<p>a</p><div inert><p>b</p><main>c</main><p>d</p></div>", "a\n\nc"),
    "fallback joins no block": (
        "<div>a<noscript>b</noscript>c<span aria-hidden=true>d</span></div>",
        "ac",
    ),
    "noscript alone": (
        "<body><noscript><p>The whole thread is here.</p></noscript>",
        "The whole thread is here.",
    ),
    "hidden cell keeps its place": (
        "<table><tr><th>a<th>b<tr><td aria-hidden=true>x<td>y</table>",
        "| a | b |\n| --- | --- |\n| | y |",
    ),
    "phone and dark copies": (
        '<p class="md:hidden">a</p><p class="hidden md:block">a</p>'
        '<p class="hidden dark:block">a</p>',
        "a",
    ),
    "spoken suffix": ("<a href=/x>Map<span class=sr-only>(new window)</span></a>", "[Map](/x)"),
    "text of a drawing": (
        "<svg><title>t</title><defs><text>d</text></defs><g><text>In</text><text>Out</text></g>"
        "</svg>",
        "In Out",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown


def test_include_hidden_spares_links_and_code(read):
    html = "<p hidden>a</p><a href=/x>b<i hidden>c</i></a><pre>d<i hidden>e</i></pre>"
    assert read(html, include_hidden=True) == "a\n\n[b](/x)\n\n```\nd\n```"
