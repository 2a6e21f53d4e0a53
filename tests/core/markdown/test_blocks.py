import pytest

import page2md
from page2md.core.markdown.tex import display_math, inline_math


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<ul><li>a<ol start=3><li>b</ol></ul>", "- a\n\n  3. b"),
        ("<ul><li>a</ul><ul><li>b<li>c</ul><ul><li>d</ul>", "- a\n\n* b\n* c\n\n- d"),
        ("<ol start=9><li>a<li><pre>x\n\ny</pre></ol>", "9. a\n10. ```\n    x\n\n    y\n    ```"),
        ("<ul><li><p>a<p>b<li>c<li>d</ul>", "- a\n\n  b\n\n- c\n- d"),
        ("<blockquote><p>a<pre>x\n\ny</pre></blockquote>", "> a\n>\n> ```\n> x\n>\n> y\n> ```"),
        ("<ul><li><hr></ul>", "- ___"),
        ("<li>a<li>b", "- a\n- b"),
        ("<dl><dt>a<dd>b<dd><p>c<p>d</dl>", "**a**\n: b\n\n> c\n>\n> d"),
        ("<dl><dd>indented only</dl>", "indented only"),
        ("<pre>\n\n  a\n\n</pre>", "```\n  a\n```"),
        ("<a href=/x><p>a</p><h3>b</h3><p>c</p></a>", "[a](/x)\n\n### [b](/x)\n\nc"),
    ],
)
def test_layout(markdown_of, html, markdown):
    assert markdown_of(html) == markdown


def test_lists_past_the_depth_limit_are_flattened_with_a_warning():
    page = page2md.convert("<ul><li>x" * 40, content="all")
    assert page.markdown.count("- x") == 40
    assert max(line.index("-") for line in page.markdown.splitlines() if line) == 2 * 31
    assert [warning.code for warning in page.warnings] == ["deep-lists"]


@pytest.mark.parametrize("run", [3, 254, 300])
def test_a_fence_outgrows_its_content(rendered, run):
    code = "a\n" + "`" * run + "\nb\n"
    assert rendered(f"<pre>{code}</pre>").xpath("pre/code/text()") == [code]


def test_long_code_keeps_its_indent_in_every_fragment(rendered):
    code = "é = 1\n\n" * 20_000 + "x" * 70_000 + "\n"
    assert rendered(f"<ul><li><pre>{code}</pre></ul>").xpath("ul/li/pre/code/text()") == [code]


def cells(body):
    return [[cell.text_content() for cell in row] for row in body.iter("tr")]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td rowspan=2>1<td>2<tr><td>3", [["1", "2"], ["", "3"]]),
        (
            "<tr><td>1<td rowspan=0>2<tr><td>3<tbody><tr><td>4<td>5",
            [["1", "2"], ["3", ""], ["4", "5"]],
        ),
        ("<tr><td colspan=100>wide", [["wide", ""]]),
        ("<tr><td><td><tr><td>1<td>2", [["1", "2"]]),
        ("<tfoot><tr><td>9<td>9<tbody><tr><td>1<td>2", [["1", "2"], ["9", "9"]]),
    ],
)
def test_cells_stay_under_their_headers(rendered, rows, expected):
    assert cells(rendered(f"<table><tr><th>a<th>b{rows}</table>")) == [["a", "b"], *expected]


def test_a_late_wide_row_of_a_spilled_table_loses_no_cell(rendered):
    html = "<table><tr><th>a<th>b" + "<tr><td>some text<td>and more of it" * 5000
    body = rendered(html + "<tr><td>1<td>2<td>3", limits=page2md.Limits(spool_memory=0))
    assert len(cells(body)) == 5002
    assert cells(body)[-1] == ["1", "2", "3"]


@pytest.mark.parametrize(("rows", "is_plain"), [(100, False), (102, True)])
def test_spans_past_the_limit_give_the_plain_layout(rows, is_plain):
    html = "<table><tr><th>a<th>b" + "<tr><td colspan=1000>x<td>y" * rows
    page = page2md.convert(html, content="all")
    assert page.markdown.endswith("\n| x | y |\n") == is_plain
    assert [warning.code for warning in page.warnings] == ["table-spans"] * is_plain


@pytest.mark.parametrize(
    ("tex", "markdown"),
    [
        (rb"a<b % why" + b"\n" + rb"\% c", rb"$a< b \% c$"),
        (rb"[x](javascript:y)", rb"$[x] (javascript:y)$"),
        (rb"x\ ", rb"$x$"),
        (b" ", b""),
    ],
)
def test_tex_cannot_become_markup(tex, markdown):
    assert inline_math(tex) == markdown


def test_display_math_cannot_begin_a_block():
    assert display_math(b"- x") == b"$$\n{}- x\n$$"
