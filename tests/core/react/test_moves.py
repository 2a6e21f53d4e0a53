import random
import runpy

import pytest

import page2md
from page2md.core.react.regions import MAX_REGIONS


def boundary(number, fallback="wait"):
    return f'<!--$?--><template id="B:{number:x}"></template>{fallback}<!--/$-->'


def segment(number, content):
    return f'<div hidden id="S:{number:x}">{content}</div>'


def call(number, source=None):
    return f'<script>$RC("B:{number:x}","S:{number if source is None else source:x}")</script>'


def sent(number, content):
    return segment(number, content) + call(number)


def convert(html, **options):
    """The Markdown, which must be the same if the page comes a character at a time."""
    markdown = page2md.convert(html, content="all", **options).markdown
    assert page2md.convert(iter(html), content="all", **options).markdown == markdown
    return markdown.strip()


PLACEHOLDER = '<template id="P:1"></template>'
FILL = segment(1, "b") + '<script>$RS("S:1","P:1")</script>'
ROWS = '<table hidden><tbody id="S:0"><tr><th>a<th>b<tr><td>1<td>2</tbody></table>'
TABLE = "| a | b |\n| --- | --- |\n| 1 | 2 |"

CASES = {
    "half a word": (f"<p><b>un{boundary(0)}ed</b></p>{sent(0, 'load')}", "**unloaded**"),
    "items": (f"<ol><li>a</li>{boundary(0)}<li>c</ol>{sent(0, '<li>b</li>')}", "1. a\n2. b\n3. c"),
    "code": (f"<pre>a{boundary(0)}</pre>" + sent(0, "\n  *b*"), "```\na\n  *b*\n```"),
    "rows": (f"<table><tbody>{boundary(0, '<tr><td>wait</tr>')}</table>{ROWS}{call(0)}", TABLE),
    "no closing comment among the siblings": (
        f"<table>{boundary(0, '<tr><td>wait')}</table>{ROWS.replace('><tbody', '')}{call(0)}z",
        TABLE + "\n\nz",
    ),
    "a fragment that begins with its boundary": (f"{boundary(0)} b{sent(0, 'a')}", "a b"),
    "placeholder filled first": (
        f"x {boundary(0)}{segment(0, f'a{PLACEHOLDER}c')}{FILL}{call(0)}",
        "x abc",
    ),
    "placeholder filled last": (f"x {boundary(0)}{sent(0, f'a{PLACEHOLDER}c')}{FILL}", "x abc"),
    "segment before its boundary": (f"{segment(0, 'b')}<p>a{boundary(0)}c</p>{call(0)}", "abc"),
    "boundary in a fallback that stays": (f"a{boundary(0, boundary(1))}c{sent(1, 'b')}", "abc"),
    "boundary that is gone": (
        f"a{boundary(0, boundary(1) + 'wait')}c{sent(0, 'b')}{sent(1, 'lost')}",
        "abc",
    ),
    "second call for a boundary": (
        f"a{boundary(0)}{sent(0, 'b')}{segment(1, 'lost')}{call(0, 1)}",
        "ab",
    ),
    "ids used again": (f"a{boundary(0)}{sent(0, 'b')}{boundary(0)}{sent(0, 'c')}", "abc"),
    "prefix": (
        f"a{boundary(10)}c{sent(10, 'b')}".replace('"B:', '"my-app_1:B:').replace('"S:', '"é:S:'),
        "abc",
    ),
    "indented by a formatter": (
        f"a{boundary(0)}{sent(0, 'b')}".replace("--><template", "-->\n <template"),
        "a b",
    ),
    "comments taken out by a minifier": (
        f'<p><template id="B:0"></template>wait</p>{sent(0, "kept")}',
        "wait\n\nkept",
    ),
    "failed": (
        f'a {boundary(0)}{segment(0, "lost")}<script>$RC("B:0","S:0","digest")</script>',
        "a wait",
    ),
    "call of the wrong kind": (f"a{PLACEHOLDER}c{FILL.replace('S(', 'C(')}", "ac\n\nb"),
    "unclosed element in a segment": (
        f"<p>a</p>{boundary(0)}{boundary(1)}<p>d</p>{sent(0, '<div>b')}{sent(1, 'c')}",
        "a\n\nb\n\nc\n\nd",
    ),
    "segment in its own fallback": (f"a{boundary(0, sent(0, 'b'))}c", "abc"),
    "segment moved into itself": (f"a{sent(0, 'lost' + boundary(0))}b", "ab"),
    "segments moved into each other": (
        f"a{segment(0, boundary(1))}{segment(1, boundary(0))}{call(0)}{call(1)}b",
        "ab",
    ),
    "unplaced": (f"a{segment(0, 'b')}c", "a\n\nb\n\nc"),
    "unplaced rows": (ROWS, TABLE),
    "ordinary hidden elements": (
        f"a {boundary(0)}<div hidden id=S>x</div><div hidden id=S:>x</div><table hidden><td>x",
        "a wait",
    ),
    "boundary in a template": (f"a<template>{boundary(0)}</template>{sent(0, 'lost')}", "a"),
}


@pytest.mark.parametrize("name", CASES)
def test_moves(name):
    html, expected = CASES[name]
    assert convert(html) == expected


@pytest.mark.parametrize(
    ("script", "runs"),
    [
        ('<script nonce="n" async>@</script>', True),
        ('<script type="">@</script>', True),
        ('<script type=" Application/JavaScript">@</script>', True),
        ('<script type="module">@</script>', False),
        ('<script type="text/javascript; charset=utf-8">@</script>', False),
        ('<script src="">@</script>', False),
        ("<script nomodule>@</script>", False),
        ("<template><script>@</script></template>", False),
        ("<noscript><script>@</script></noscript>", False),
        ("<script>@", False),
        ("<script>@;</script", False),
    ],
)
def test_only_scripts_that_a_browser_runs_move_anything(script, runs):
    html = f"<p>{boundary(0)}</p>{segment(0, 'content')}" + script.replace("@", '$RC("B:0","S:0")')
    assert convert(html) == ("content" if runs else "wait\n\ncontent")


def test_held_math_scripts_keep_their_text():
    math = '<script type="math/tex">x^2</script>'
    assert convert(f"<p>a {boundary(0)}</p>{sent(0, math)}") == convert(f"<p>a {math}</p>")


def test_content_comes_out_as_soon_as_nothing_before_it_is_pending():
    with page2md.Converter(content="all") as converter:

        def feed(html):
            return "".join(converter.feed(html)).split()

        padding = " " * 20_000
        assert feed(f"<p>a</p>{boundary(0)}<p>c</p>{boundary(1)}<p>e</p>{padding}") == ["a"]
        assert feed(sent(0, "<p>b</p>")) == ["b", "c"]
        assert feed(sent(1, "<p>d</p>")) == ["d", "e"]
        assert feed("<p>f</p>") == ["f"]


def test_a_large_segment_comes_out_in_steps():
    html = f"<div>{boundary(0)}</div>" + sent(0, f"<p>{'word ' * 200}</p>" * 600)
    pieces = list(page2md.stream(html, content="all", limits=page2md.Limits(spool_memory=0)))
    assert "".join(pieces).count("word") == 120_000
    assert max(map(len, pieces)) < 150_000


def test_what_was_played_is_freed_and_scripts_are_not_held():
    script = f"<script>self.__next_f.push('{'x' * 200_000}')</script>"
    html = "".join(f"<div>{boundary(n)}</div>{script}{sent(n, 'word ' * 8000)}" for n in range(12))
    limits = page2md.Limits(spool_memory=0, max_spill=4 << 16)
    assert page2md.convert(html, content="all", limits=limits).markdown.count("word") == 96_000


def test_past_the_limit_content_stays_where_it_was_sent():
    placeholders = "".join(f'<template id="P:{n:x}"></template>' for n in range(MAX_REGIONS))
    html = f"<p>{boundary(0)}</p>{placeholders}<p>{boundary(1)}</p>{sent(0, 'a')}{sent(1, 'b')}"
    page = page2md.convert(html, content="all")
    assert page.markdown.split() == ["wait", "b", "a"]
    assert [warning.code for warning in page.warnings] == ["react-limit"]


def test_a_long_chain_of_segments_keeps_its_order():
    chain = "".join(sent(n, f"<div>{n}{boundary(n + 1, '')}</div>") for n in range(1500))
    page = page2md.convert(f"<div>{boundary(0)}</div><p>end</p>{chain}", content="all")
    assert page.markdown.split() == [*map(str, range(1500)), "end"]
    assert [warning.code for warning in page.warnings] == ["react-depth"]


@pytest.mark.parametrize("check", ["check_stream", "check_any_order"])
def test_generated_pages(root, check):
    harness = runpy.run_path(str(root / "tests" / "fuzz" / "react_moves.py"))
    chance = random.Random(0)
    for _ in range(200):
        harness[check](chance.randbytes(60), chance.randint(1, 80))
