import pytest

CASES = {
    "role of a heading": ("<div role=heading aria-level=3><p>T</p></div>", "### T"),
    "role of a heading on paragraphs": ("<div role=heading><p>a<p>b</div>", "a\n\nb"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
