import pytest
from hypothesis import given
from hypothesis import strategies as st

import page2md
from page2md.core.reading.lookahead import BUDGET

OPENINGS = [
    "<button>",
    "<table><tr><td>",
    "<ol reversed><li>",
    "<span class=math>",
    "<div class=note>",
    "<div role=tablist><b role=tab>",
    "<p style='mso-list:l0 level1'>",
    "<a href=#n>",
    "<pre>",
    "<div class=highlight>",
    "<div role=tabpanel>",
    "<div aria-hidden=true>",
    "<span class=material-icons>",
    "<dl><dt>a<dd>",
    "<dl><dt class=sig-object>",
    "<div class=memproto>",
    "<div role=heading>",
    "<time datetime=1>",
    "<b class=old-price>",
    "<ac:parameter>",
    "<ac:link>",
    "<svg><text>",
    "<svg><foreignObject>",
    "<pre><div class=toolbar>",
]
PIECES = [
    *OPENINGS,
    *"<p> <h2> <td> <tr> <li> <dt> <dd> <b> <sup> <code> <br> <svg> <math> <noscript>".split(),  # noqa: SIM905
    *["</p>", "</div>", "</a>", "</b>", "</pre>", "</table>", "</button>", "</span>", "</h2>"],
    *["<div hidden>", "<div inert>", "<main>", "<div id=n>", "<a name=n>", "<span class=line>"],
    *["<p data-tag=to-do>", "<li class=ql-indent-1>", "<section>", "<en-todo>", "</svg>", "</dl>"],
    *["<div style=visibility:hidden>", "<p style=visibility:visible>", "a sentence of prose " * 4],
    *[
        "<div class=two-column-summary>",
        "<div class=col-last>",
        "1. ",
        "<sup><a href=#n>1</a></sup>",
    ],
    *["<img alt=i>", "<script src=katex></script>", "Note", "1", "\n", " word ", "$x$", "é"],
]


@pytest.mark.parametrize("opening", OPENINGS)
def test_past_the_budget_no_text_is_lost(opening):
    count = BUDGET // len("words ") + 100
    assert (
        page2md.convert(opening + "words " * count, content="all").markdown.count("words") == count
    )


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_nesting_reads_alike_in_any_chunks(pieces):
    html = "".join(pieces).encode()
    options = {"content": "all", "encoding": "utf-8"}
    single_bytes = (bytes([byte]) for byte in html)
    whole = page2md.convert(html, **options).markdown
    assert "".join(page2md.stream(single_bytes, **options)) == whole
