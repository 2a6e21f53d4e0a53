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
    "main behind a dialog": ("<p>a</p><div inert><p>b</p><main>c</main><p>d</p></div>", "a\n\nc"),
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
    "prose under aria-hidden": (
        "<p>a</p><div aria-hidden=true><h2>T</h2><p>The pump moves water uphill, and it stops "
        "by itself when the tank is full.</div>",
        "a\n\n## T\n\nThe pump moves water uphill, and it stops by itself when the tank is full.",
    ),
    "short parts of such prose": (
        "<p aria-hidden=true>The pump moves water uphill, and it stops by itself when the tank "
        "is full.<h2 aria-hidden=true>Costs</h2>",
        "The pump moves water uphill, and it stops by itself when the tank is full.\n\n## Costs",
    ),
    "a table under aria-hidden is still probed": (
        "<p>a<table aria-hidden=true><tr><td>The pump moves water uphill, and it stops by "
        "itself when the tank is full.</table>",
        "a\n\nThe pump moves water uphill, and it stops by itself when the tank is full.",
    ),
    "icons and labels under aria-hidden": (
        "<p>a <i aria-hidden=true>star</i><span aria-hidden=true>New</span>",
        "a",
    ),
    "a closed dialog under aria-hidden": (
        "<p>a</p><div class=siteModal aria-hidden=true>The pump moves water uphill, and it "
        "stops by itself when the tank is full.</div><x-y role=dialog aria-hidden=true>The "
        "pump moves water uphill, and it stops by itself when the tank is full.</x-y>",
        "a",
    ),
    "text split for an animation": (
        "<h1 aria-label='We row'><span aria-hidden=true>We</span> <span aria-hidden=true>"
        "row</span></h1>",
        "# We row",
    ),
    "unclosed icon around the page": ("<i class=fa aria-hidden=true><h1>T</h1><p>a", "# T\n\na"),
    "unclosed icon that is opened again": (
        "<p><i class=fa aria-hidden=true>x</p><h1>T</h1><p>a",
        "# T\n\na",
    ),
    "unclosed icon font": ("<p><i class=material-icons>home</p><p>a", "a"),
    "visible child": (
        "<p>a</p><div style=visibility:hidden>b<p>c<p style=visibility:visible>d</p>e</div>",
        "a\n\nd",
    ),
    "visible child in a line": (
        "<p>a <span style=visibility:hidden>b <b style=visibility:visible>c</b></span>",
        "a **c**",
    ),
    "no visible child of what is not displayed": (
        "<p>a</p><div hidden><div style=visibility:hidden><p style=visibility:visible>b</div>"
        "</div>",
        "a",
    ),
    "clipped": (
        "<p>a<i style='clip:rect(1px, 1px, 1px, 1px)'>b</i><i style='clip-path:inset(50%)'>"
        "c</i><i style='max-height:0;overflow:hidden'>d</i>",
        "a",
    ),
    "clipped only in part": (
        "<p style='clip:rect(0 90px 20px 0)'>a<p style='line-height:0;overflow:hidden'>b<p "
        "style='height:0.5em;overflow:hidden'>c<p style='height:0'>d",
        "a\n\nb\n\nc\n\nd",
    ),
    "room for a video, and a panel that slides open": (
        "<p style='height:0;padding-bottom:56%;overflow:hidden'>a<p "
        "style='height:0;overflow:hidden;transition:height 1s'>b",
        "a\n\nb",
    ),
    "zero font": (
        "<div style=font-size:0>a<p>b<p style=font-size:.8em>c<p class=col>d</div><p "
        "style='font-size:0.9rem'>e<p style=font-size:1px>f<p style=font-size:11px>g",
        "c\n\nd\n\ne\n\ng",
    ),
    "hidden only on middling screens": (
        "<p class='md:hidden xl:block'>a<p class='d-md-none d-lg-flex'>b<p class='md:block "
        "lg:hidden'>c<p class=dark:flex>d",
        "a\n\nb\n\nd",
    ),
    "a hidden box leaves its sentence whole": ("<div>a <div hidden>tip</div> b</div>", "a b"),
    "a hidden item takes no number": ("<ol><li hidden>a<li>b</ol>", "1. b"),
    "off the screen": ('<p>a<span style="position:absolute;left:-9999px">b</span>', "a"),
    "a slide beside the screen": (
        '<p>a<span style="position:absolute;left:-1200px">b</span>',
        "ab",
    ),
    "scaled to nothing": ('<p>a<span style="transform:scale(0)">b</span>', "a"),
    "about to grow": ('<p>a<span style="opacity:0;transform:scale(0)">b</span>', "ab"),
    "clipped to a point": ('<p>a<span style="clip-path:polygon(0 0,0 0,0 0)">b</span>', "a"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown


def test_include_hidden_spares_links_and_code(read):
    html = "<p hidden>a</p><a href=/x>b<i hidden>c</i></a><pre>d<i hidden>e</i></pre>"
    assert read(html, include_hidden=True) == "a\n\n[b](/x)\n\n```\nd\n```"
