import pytest

CASES = {
    "role of a heading": ("<div role=heading aria-level=3><p>T</p></div>", "### T"),
    "role of a heading on paragraphs": ("<div role=heading><p>a<p>b</div>", "a\n\nb"),
    "a heading role on sentences": (
        "<div role=heading><div>I tried it and it hums.</div><div>Then</div></div>",
        "I tried it and it hums.\n\nThen",
    ),
    "a heading role on one paragraph": (
        "<div role=heading><p>I tried it and it hums.</div>",
        "I tried it and it hums.",
    ),
    "a heading role on a number and a title": (
        "<div role=heading><div>1.</div><div>Pumps</div></div>",
        "## 1. Pumps",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
