"""No page makes much more Markdown than it has HTML, and none loses text by that."""

import pytest

import page2md

DEEP = "<ol start=999999990><li>" * 32
PAGES = {
    "spans": "<table><tr><td colspan=1000 rowspan=90>x<td>x" + "<tr><th>x" * 80 + "</table>",
    "wide headers": "<table><tr><td colspan=999>x<th>x</table>" * 20,
    "lines of code": "<blockquote>" * 32
    + "<pre>"
    + "x\n\n" * 2000
    + "</pre>"
    + "</blockquote>" * 32,
    "paragraphs": DEEP + "<p>x" * 500 + "</ol>" * 32,
}


@pytest.mark.parametrize("unit", PAGES.values(), ids=PAGES)
def test_output_is_bounded_by_the_input(unit):
    html = unit * 30
    page = page2md.convert(html, content="all")
    assert len(page.markdown) < (1 << 20) + 30 * len(html)
    assert page.markdown.count("x") == html.count("x")
    assert {warning.code for warning in page.warnings} & {"table-spans", "deep-lists"}


def test_spans_of_a_later_table_still_count(markdown_of):
    html = PAGES["spans"] * 3 + "<table><tr><th colspan=2>a<th>b<tr><td>1<td>2<td>3</table>"
    assert markdown_of(html).endswith("| a | | b |\n| --- | --- | --- |\n| 1 | 2 | 3 |")
