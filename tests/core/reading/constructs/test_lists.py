import pytest

CASES = {
    "reversed with a nested list": (
        "<ol reversed><li>a<ul><li>x</ul><li>b</ol>",
        "2. a\n   - x\n1. b",
    ),
    "value": ("<ol><li value=4>a<li>b</ol>", "4. a\n5. b"),
    "word numbers": (
        '<p style="mso-list:l0 level1 lfo1"><span style="mso-list:Ignore">3.<span>&nbsp;</span>'
        '</span>a</p><p style="mso-list:l0 level2 lfo1"><span style="mso-list:Ignore">§'
        '<span>&nbsp;</span></span>b</p><p style="mso-list:l0 level1 lfo1">'
        '<span style="mso-list:Ignore">4.<span>&nbsp;</span></span>c</p><p>d',
        "3. a\n   - b\n4. c\n\nd",
    ),
    "confluence tasks": (
        "<ul class=inline-task-list><li class=checked>a<li>b</ul>",
        "- [x] a\n- [ ] b",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
