import pytest

import page2md


def text(length):
    return f"<p>{'x' * length}</p>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a<main>b</main>c", "b"),
        ("a<div role='MAIN note'>b</div>c", "b"),
        ("<div role=main>a</div><main>b</main><main>c</main>", "b"),
        ("<div>a</div><div>b</div>", "a\n\nb"),
        ("<main>abc<article>def</article></main>", "def"),
        ("<main>abcd<article>efg</article></main>", "abcd\n\nefg"),
        ("<main>abcdefgh<article>ijk</article><article>l</article></main>", "ijk"),
        ("<main>abcd<article>ef</article><article>g</article></main>", "abcd\n\nef\n\ng"),
        ("<article>abcdef</article><main>g</main>", "g"),
        ("<article>a<article>bcd</article></article>e", "a\n\nbcd"),
        ("<div hidden><main>stale</main></div><main>a</main>", "a"),
        ("menu<main hidden>a</main>", "a"),
        ("a<div role=tabpanel hidden><main>b</main></div>", "a\n\nb"),
        ("<noscript><p>a</p></noscript>", "a"),
    ],
)
def test_root(markdown, html, expected):
    assert markdown(html, content="landmark") == expected + "\n"


def test_title_is_added_unless_the_root_has_an_h1(markdown):
    assert markdown("<h1>Out</h1><main>a</main>", content="landmark") == "# Out\n\na\n"
    assert markdown("<title>T</title><main><h1>In</h1></main>", content="landmark") == "# In\n"


def test_spilled_blocks_come_back_whole(markdown):
    part = "<h2>Part</h2><ol start=3><li>a<blockquote>b</blockquote><li><pre>c\n\nd</pre></ol>"
    body = f"<h1>Top</h1>{part * 700}{text(200_000)}"
    limits = page2md.Limits(spool_memory=1 << 16)
    kept = markdown(f"before<main>{body}</main>after", content="landmark", limits=limits)
    assert kept == markdown(body, content="all")
