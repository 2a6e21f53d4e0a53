import pytest

CASES = {
    "icon cell": (
        "<table><tr><th>a<th>b<tr><td class=icon><td>y</table>",
        "| a | b |\n| --- | --- |\n| | y |",
    ),
    "one column": ("<table><tr><td>a<tr><td>b</table>", "a\n\nb"),
    "one plain row": ("<table><tr><td>a<td>b</table>", "| | |\n| --- | --- |\n| a | b |"),
    "menu beside text": ("<table><tr><td>Menu<td><h2>T</h2><p>a</table>", "Menu\n\n## T\n\na"),
    "headings in data": (
        "<table><tr><th>a<th>b<tr><td><h4>x</h4><td>y</table>",
        "| a | b |\n| --- | --- |\n| x | y |",
    ),
    "long code": (
        "<table><tr><th>In<th>Out<tr><td><pre>a\nb\nc\nd\ne\nf</pre><td>g</table>",
        "In\n\nOut\n\n```\na\nb\nc\nd\ne\nf\n```\n\ng",
    ),
    "roles": (
        "<div role=table><div role=row><div role=columnheader>a</div><div role=columnheader>b"
        "</div></div><div role=row><span role=cell>1</span><span role=cell>2</span></div></div>",
        "| a | b |\n| --- | --- |\n| 1 | 2 |",
    ),
    "labelled icon": (
        "<table><tr><th>a<th>b<tr><td>x<td><svg aria-label=Yes></svg></table>",
        "| a | b |\n| --- | --- |\n| x | Yes |",
    ),
    "aligned equations": (
        "<table><tr><td><math><mi>a</mi></math><td><math><mi>b</mi></math><td>(1a)<tr><td>"
        "<math><mi>c</mi></math><td><math><mi>d</mi></math></table>",
        "$a$ $b$ (1a)\n\n$c$ $d$",
    ),
    "formulas as data": (
        "<table><tr><td><math><mi>a</mi></math><td>area<tr><td><math><mi>c</mi></math><td>"
        "speed</table>",
        "| | |\n| --- | --- |\n| $a$ | area |\n| $c$ | speed |",
    ),
    "spans of latexml": (
        "<span class=ltx_tabular><span class=ltx_tr><span class='ltx_td ltx_th ltx_colspan_2'>"
        "a</span></span><span class=ltx_tr><span class=ltx_td>1</span><span class=ltx_td>"
        "2</span></span></span>",
        "| a | |\n| --- | --- |\n| 1 | 2 |",
    ),
    "post of a forum": (
        "<table><tr><th>ann<td><div id=post_message_7>a</div><tr><th>bo<td>b</table>",
        "ann\n\na\n\nbo\n\nb",
    ),
    "short post with no class": (
        "<table><tr><td colspan=2>3 May<tr><td>ann<br>Member<td>Thanks!</table>",
        "3 May\n\nann\\\nMember\n\nThanks!",
    ),
    "columns of lists": ("<table><tr><td><ul><li>a</ul><td><ol><li>b</ol></table>", "- a\n\n1. b"),
    "heading in the first row": (
        "<table><tr><td colspan=2><h2>T</h2><tr><td>a<td>b<tr><td>c<td>d</table>",
        "## T\n\n| | |\n| --- | --- |\n| a | b |\n| c | d |",
    ),
    "headings as headers": (
        "<table><tr><th><h3>a</h3><th><h3>b</h3><tr><td>c<td>d</table>",
        "| a | b |\n| --- | --- |\n| c | d |",
    ),
    "a class that another row probes first": ("<table class=rightside><tr><td>a</table>", "a"),
    "latexml's words between equations": (
        "<table class=ltx_eqn_table><tr><td><math alttext=a></math><td>A.1<tr><td>so<td></table>",
        "$a$ A.1\n\nso",
    ),
    "latexml's row span": (
        '<span class=ltx_tabular><span class=ltx_tr><span class="ltx_td '
        'ltx_rowspan_2">a</span><span class=ltx_td>b</span></span><span '
        "class=ltx_tr><span class=ltx_td>c</span></span></span>",
        "| | |\n| --- | --- |\n| a | b |\n| | c |",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
