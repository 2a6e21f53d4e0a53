import pytest

CASES = {
    "own title": (
        '<div class="admonition danger"><p class=admonition-title>Hot</p><p>a</div>',
        "> [!CAUTION]\n> **Hot**\n>\n> a",
    ),
    "title in the line": (
        '<div class="notecard note"><p><strong>Note:</strong> a</div>',
        "> [!NOTE]\n> a",
    ),
    "first word is no title": (
        "<div class=note><b>Note</b> that a</div>",
        "> [!NOTE]\n> **Note** that a",
    ),
    "github": (
        '<div class="markdown-alert markdown-alert-tip"><p class=markdown-alert-title>Tip</p>'
        "<p>a</div>",
        "> [!TIP]\n> a",
    ),
    "asciidoctor": (
        '<div class="admonitionblock warning"><table><tr><td class=icon>'
        "<div class=title>Warning</div><td class=content>a</table></div>",
        "> [!WARNING]\n> a",
    ),
    "confluence": (
        '<div class="confluence-information-macro confluence-information-macro-tip"><div>a'
        "</div></div>",
        "> [!TIP]\n> a",
    ),
    "details": ("<details class=tip><summary>Tip</summary><p>a</details>", "> [!TIP]\n> a"),
    "label before a sentence": (
        "<div class=note><strong>Note</strong> For a start</div>",
        "> [!NOTE]\n> For a start",
    ),
    "word in a sentence": (
        "<div class=note><strong>Note</strong> that it starts</div>",
        "> [!NOTE]\n> **Note** that it starts",
    ),
    "page called a note": ("<div class=note><h1>T</h1><p>a</div>", "# T\n\na"),
    "no kind": ("<div class=callout>Buy now</div>", "Buy now"),
    "heading that names the kind": ("<div class=note><h3>Note</h3><p>a</div>", "> [!NOTE]\n> a"),
    "heading that says more": (
        "<div class=note><h3>Note: hot</h3><p>a</div>",
        "> [!NOTE]\n> ### Note: hot\n>\n> a",
    ),
    "docbook": (
        "<div class=tip><table><tr><td rowspan=2><img alt='[Tipp]' src=t.png><th>Tipp<tr><td>"
        "<p>a<p>b</table></div>",
        "> [!TIP]\n> a\n>\n> b",
    ),
    "asciidoc icon": (
        "<div class=admonitionblock><table><tr><td><img alt=Caution src=c.png><td>a</table></div>",
        "> [!CAUTION]\n> a",
    ),
    "doxygen": ("<dl class='section warning'><dt>Warning<dd>a</dl>", "> [!WARNING]\n> a"),
    "data in a call-out": (
        "<div class=note><table><tr><th>a<th>b<tr><td>1<td>2</table></div>",
        "> [!NOTE]\n> | a | b |\n> | --- | --- |\n> | 1 | 2 |",
    ),
    "emoji before the title": (
        "<div class=callout><span>⚠️</span> <p class=callout-title>Warning<p>a</div>",
        "> [!WARNING]\n> a",
    ),
    "kind named twice": (
        "<div class=admonition><p class=admonition-title>Note<p><b>Note:</b> a</div>",
        "> [!NOTE]\n> a",
    ),
    "table as the box": (
        "<table class=note><tr><th>Note<tr><td><p>a<p>b</table>",
        "> [!NOTE]\n> a\n>\n> b",
    ),
    "table of notes": (
        "<table class=note><tr><th>Note<th>Hz<tr><td>A<td>440</table>",
        "| Note | Hz |\n| --- | --- |\n| A | 440 |",
    ),
    "a synonym": (
        '<div class="admonition hint"><p class=admonition-title>Hint</p><p>a</div>',
        "> [!TIP]\n> a",
    ),
    "another language": (
        '<div class="admonition warning"><p class=admonition-title>注意</p><p>a</div>',
        "> [!WARNING]\n> a",
    ),
    "a synonym begins a sentence": (
        "<div class=warning>Danger lies ahead</div>",
        "> [!WARNING]\n> Danger lies ahead",
    ),
    "the kind is the whole message": (
        '<div class="alert alert-danger">Danger!</div>',
        "> [!CAUTION]\n> Danger!",
    ),
    "the kind for screen readers": (
        '<div class="callout callout-tip"><div><span class=sr-only>Tip</span>Prime '
        "it</div><p>a</div>",
        "> [!TIP]\n> Prime it\n>\n> a",
    ),
    "notion": (
        "<figure class=callout><div><span class=icon>💡</span></div><div>a</div></figure>",
        "> [!TIP]\n> a",
    ),
    "one box in another": (
        "<div class=note><blockquote class=note><p><b>Note: </b>a</blockquote></div><p>b",
        "> [!NOTE]\n> a\n\nb",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
