import pytest

CASES = {
    "out of order": (
        "<div role=tablist><a role=tab aria-controls=x>X</a><a role=tab aria-controls=y>Y</a>"
        "</div><div role=tabpanel id=y>b</div><div role=tabpanel id=x hidden>a</div>",
        "**Y**\n\nb\n\n**X**\n\na",
    ),
    "empty panel": (
        "<div role=tablist><b role=tab>X</b><b role=tab>Y</b></div><div role=tabpanel hidden>"
        "</div><div role=tabpanel>b</div>",
        "**Y**\n\nb",
    ),
    "nested": (
        "<ul role=tablist><li role=tab>X<li role=tab>Y</ul><div role=tabpanel><ul role=tablist>"
        "<li role=tab>P</ul><div role=tabpanel>a</div></div><div role=tabpanel hidden>b</div>",
        "**X**\n\n**P**\n\na\n\n**Y**\n\nb",
    ),
    "bootstrap": (
        "<ul class=nav-tabs><li><a href=#x>X</a><li><a href=#y>Y</a></ul><div id=x>a</div>"
        "<div id=y style=display:none>b</div>",
        "**X**\n\na\n\n**Y**\n\nb",
    ),
    "vitepress": (
        "<div class=tabs><input type=radio><label>X</label><label>Y</label></div>"
        "<div class=blocks><div>a</div><div>b</div></div>",
        "**X**\n\na\n\n**Y**\n\nb",
    ),
    "accordion as a list": (
        "<div role=tablist><h4 role=tab>Q</h4><div role=tabpanel>a</div></div>",
        "#### Q\n\na",
    ),
    "site menu": ("<ul class=nav-tabs><li><a href=/x>X</a></ul>", "- [X](/x)"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
