import pytest

CASES = {
    "notion": (
        "<ul class=to-do-list><li><div class='checkbox checkbox-on'></div> a</ul><ul "
        "class=to-do-list><li><div class='checkbox checkbox-off'></div> b</ul>",
        "- [x] a\n- [ ] b",
    ),
    "a box of a form": ("<div><span class=checkbox-on></span> a</div>", "a"),
    "onenote": (
        "<p data-tag=to-do:completed>a<p data-tag='important, to-do'>b<p data-tag=idea>c",
        "- [x] a\n- [ ] b\n\nc",
    ),
    "evernote": (
        "<div><en-todo checked=true></en-todo>a<br><en-todo></en-todo>b</div>c",
        "- [x] a\n- [ ] b\n\nc",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
