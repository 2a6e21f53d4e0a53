"""What a block tells the choosers and the layouts, besides its Markdown."""

import pytest

from page2md.core.markdown.ids import LONGEST_ID, MOST_TARGETS
from page2md.core.markdown.inline.text import byline_block

ANCHORS = {
    "<div id=w><h2 id=own><a name=in></a>T</h2></div>": b"own",
    "<div id=w><h2><span id=in>T</span></h2></div>": b"in",
    "<section id=w><span id=x></span><h2>T<a href=#w>¶</a></h2></section>": b"w",
    "<div id=page><div id=w><div><h2>T</h2></div></div></div>": b"w",
    "<p>a<a name=before></a></p><h2>T</h2>": b"before",
    "<div id=w><p>a</p><h2>T</h2></div>": b"",
    "<div id=w><pre>a</pre><h2>T</h2></div>": b"",
    "<div id=w><p hidden id=x></p><h2>T<button id=copy></button></h2></div>": b"w",
    "<body id=page><h2>T</h2>": b"",
    "<h2 id=a>A</h2><h2>T</h2>": b"",
    "<dl><dt id=t>T</dl>": b"t",
    "<section id=go()><div class=member-signature>go()</div></section>": b"go()",
    f"<h2 id={'x' * (LONGEST_ID + 1)}>T</h2>": b"",
}


@pytest.mark.parametrize(("html", "anchor"), ANCHORS.items())
def test_anchor(blocks, html, anchor):
    assert blocks(html)[-1].anchor == anchor


def test_the_first_signature_of_a_run_begins_the_entry(blocks):
    term = "<dt class=sig-object id=m.P.{0}><b class=descname>{0}</b>()"
    found = blocks(f"<dl>{term.format('go')}{term.format('run')}<dd>a<dt>b<dd>c</dl>")
    assert [block.entry for block in found] == [b"m.P.go", b"", b"", b"", b""]
    assert [block.keeps_with_next for block in found] == [True, True, False, True, False]


def test_a_heading_knows_of_its_call_out(blocks):
    found = blocks("<div class=note><h3>Hot</h3></div><blockquote><h3>T</h3></blockquote>")
    assert [block.is_in_callout for block in found] == [True, False]


def test_targets_go_to_the_block_that_a_link_would_show(blocks):
    html = (
        "<div id=a><p>x<b id=b>y</b><a name=c></a></p><pre id=d><i id=e>z</i></pre>"
        "<div hidden><p id=f></div><table id=g><tr id=h><th>1<th>2</table></div>"
    )
    found = [block.targets for block in blocks(html, wants_targets=True)]
    assert found == [[b"a", b"b"], [b"c", b"d", b"e"], [b"f", b"g", b"h"]]
    assert not any(block.targets for block in blocks(html))


@pytest.mark.parametrize("unit", ["<i id=x></i>", "<i id=x>a</i>"])
def test_targets_are_bounded(blocks, unit):
    [block] = blocks("<p>" + unit * (MOST_TARGETS + 50) + "a", wants_targets=True)
    assert len(block.targets) == MOST_TARGETS


@pytest.mark.parametrize("links", [True, False])
def test_first_link(blocks, links):
    html = "<p>a<br><a href=/i><img src=i></a> by<br><a href=/u>Ann<br>Lee</a> <a href=/v>v</a>"
    [block] = blocks(html, links=links)
    assert block.first_link == b"/u"
    assert block.text[block.first_link_start : block.first_link_end] == b"Ann Lee"


def test_times_and_paging_links(blocks):
    found = blocks(
        "<p><time>May</time><p><a href=b rel=next>b</a><p><a href=c accesskey=u>c</a>"
        "<p><a href=d rel=nofollow>d</a>"
    )
    assert [block.has_time for block in found] == [True, False, False, False]
    assert [block.has_paging_link for block in found] == [False, True, True, False]


def test_a_byline_is_plain_text():
    assert byline_block("*ann*", " [1](x)").markdown == rb"**\*ann\*** \[1](x)"


COMPACT = {
    "<p>a<img src=i alt=B>c <img src=i> d": "a B c d",
    "<a href=/x><img src=i></a><p><a href=/y><b><img src=i alt=Y></b></a>": "[**Y**](/y)",
    "<p><img src=i alt='# *a*'>": r"\# \*a\*",
    "<p><img src=i> 1. a<h2><img src=i></h2>": r"1\. a",
}


@pytest.mark.parametrize(("html", "markdown"), COMPACT.items())
def test_compact_writes_alt_texts_and_counts_images(read, blocks, html, markdown):
    def counts(**options):
        return [(x.text, x.chars, x.images, x.links, x.link_chars) for x in blocks(html, **options)]

    assert read(html, compact=True) == markdown
    assert counts(compact=True) == counts()
