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
    "notion numbers": (
        "<div><ol class=n start=1><li>a</ol></div><div><ol class=n start=2><li>b</ol></div><ol "
        "class=n start=1><li>c</ol>",
        "1. a\n2. b\n\n1) c",
    ),
    "notion bullets": (
        "<ul class=bulleted-list><li>a<ul class=bulleted-list><li>b</ul><ul "
        "class=bulleted-list><li>c</ul></ul><ul class=bulleted-list><li>d</ul>",
        "- a\n  - b\n  - c\n- d",
    ),
    "google docs": (
        "<ol class='lst-kix_x-0 start' start=1><li>a</ol><ul class=lst-kix_y-1><li>b</ul><ol "
        "class=lst-kix_x-0 start=2><li>c</ol><p>d<ul class=lst-kix_y-2><li>e</ul>",
        "1. a\n   - b\n2. c\n\nd\n\n- e",
    ),
    "quill 1": (
        "<ol><li>a<li class=ql-indent-1>b<li class=ql-indent-1>c<li>d</ol>",
        "1. a\n   1. b\n   2. c\n2. d",
    ),
    "quill 2": (
        "<ol><li data-list=ordered>a<li data-list=checked class=ql-indent-1>b<li "
        "data-list=ordered>c</ol>",
        "1. a\n   - [x] b\n2. c",
    ),
    "another program's data-list": ("<ol><li data-list=menu>a<li>b</ol>", "1. a\n2. b"),
    "evernote": (
        "<ul><li style='--en-checked:true'><div>a</div><li style='--en-checked:false'>b</ul>",
        "- [x] a\n- [ ] b",
    ),
    "google docs tasks": ("<ul><li role=checkbox aria-checked=true>a</ul>", "- [x] a"),
    "checked, but no task": ("<ul><li class=checked>a</ul>", "- a"),
    "sections in a list": (
        "<ul><li><section><h2>T</h2><ul><li>a</ul></section></ul>",
        "## T\n\n- a",
    ),
    "cards and steps stay lists": (
        "<ul><li><h3>a</h3></ul><ol><li><section><h3>b</h3></section></ol>",
        "- ### a\n\n1. ### b",
    ),
    "old javadoc": (
        "<ul><li class=blockList><h4>go</h4><p>a</ul><ul><li class=blocklist>b</ul>",
        "#### go\n\na\n\n- b",
    ),
    "levels for screen readers": (
        "<ul><li aria-level=1>a<li aria-level=2>b<li aria-level=2>c</ul>",
        "- a\n  - b\n  - c",
    ),
    "levels that are nested already": (
        "<ul><li aria-level=1>a<ul><li aria-level=2>b<li aria-level=2>c</ul></ul>",
        "- a\n  - b\n  - c",
    ),
    "tasks of quill 1": (
        "<ul data-checked=true><li>a</ul><ul data-checked=false><li>b</ul>",
        "- [x] a\n- [ ] b",
    ),
    "bare lists of one item": (
        "<ol><li>a</ol><ol start=2><li>b</ol><ol start=3><li>c</ol>",
        "1. a\n2. b\n3. c",
    ),
    "word in a browser": (
        "<div><ol start=1><li class=OutlineElement data-aria-level=1>a</ol></div>"
        "<div><ul><li class=OutlineElement data-aria-level=2>b</ul></div><div><ol "
        "start=2><li class=OutlineElement data-aria-posinset=2>c</ol></div>",
        "1. a\n   - b\n2. c",
    ),
    "word with other numerals": (
        "<p style='mso-list:l0 level1'><span style='mso-list:Ignore'>一、</span>a",
        "1. a",
    ),
    "notion's toggles": ("<ul class=toggle><li>a</ul><ul class=toggle><li>b</ul>", "- a\n- b"),
    "latexml's spans": (
        "<span class=ltx_enumerate><span class=ltx_item><span "
        "class=ltx_tag_item>(i)</span>a</span><span class=ltx_item>b</span></span>",
        "1. a\n2. b",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
