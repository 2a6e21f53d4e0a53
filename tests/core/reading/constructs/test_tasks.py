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
    "a bare box before text": (
        "<div><input type=checkbox checked=true>a</div><div><input type=checkbox>b</div>",
        "- [x] a\n- [ ] b",
    ),
    "a form's or a menu's box": (
        "<div><input type=checkbox name=q>a</div><div><input type=checkbox><div>b</div></div>",
        "a\n\nb",
    ),
    "the item knows better than its box": (
        "<ul class=en-todolist><li data-checked=true><input type=checkbox><div>a</div></ul>",
        "- [x] a",
    ),
    "tiptap": (
        "<ul data-type=taskList><li data-checked=true>a<li data-checked=false>b</ul>",
        "- [x] a\n- [ ] b",
    ),
    "a picture of the box": (
        "<ul><li role=checkbox aria-checked=false><img src=b.png alt=unchecked><p>a</ul>",
        "- [ ] a",
    ),
    "in cells": (
        "<table><tr><th>a<th>b<tr><td><div class=checkbox-on></div><td><ul><li>"
        "<input type=checkbox>c</ul></table>",
        "| a | b |\n| --- | --- |\n| ☑ | - [ ] c |",
    ),
    "ciphertext": ("<div>a</div><en-crypt>QUJD</en-crypt>", "a"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
