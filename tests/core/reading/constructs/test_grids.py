import pytest

CASES = {
    "javadoc": (
        "<div class=two-column-summary><div class='table-header col-first'>a</div><div "
        "class='table-header col-last'>b</div><div class=col-first>c</div><div class=col-last>"
        "<div>d</div></div></div>",
        "| a | b |\n| --- | --- |\n| c | d |",
    ),
    "columns of a page": (
        "<div><div class=col-first>a</div><div class=col-last><img src=i alt=b></div></div>",
        "a\n\n![b](i)",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
