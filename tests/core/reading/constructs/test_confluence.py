import pytest

CASES = {
    "code": (
        "<ac:structured-macro ac:name=code><ac:parameter ac:name=language>c</ac:parameter>"
        "<ac:parameter ac:name=theme>Dark</ac:parameter><ac:plain-text-body>a\n "
        "b</ac:plain-text-body></ac:structured-macro><pre>c</pre>",
        "```c\na\n b\n```\n\n```\nc\n```",
    ),
    "call-out": (
        "<ac:structured-macro ac:name=warning><ac:parameter ac:name=title>Hot</ac:parameter>"
        "<ac:rich-text-body>a</ac:rich-text-body></ac:structured-macro>b",
        "> [!WARNING]\n> **Hot**\n>\n> a\n\nb",
    ),
    "links": (
        "<ac:link><ri:page ri:content-title=Tides></ri:page></ac:link>, <ac:link><ri:page "
        "ri:content-title=T></ri:page><ac:link-body>a</ac:link-body></ac:link>",
        "Tides, a",
    ),
    "image": (
        "<ac:image ac:alt=A><ri:attachment ri:filename=a.png></ri:attachment></ac:image>",
        "![A](a.png)",
    ),
    "tasks": (
        "<ac:task-list><ac:task><ac:task-id>7</ac:task-id><ac:task-status>"
        "complete</ac:task-status><ac:task-body>a</ac:task-body></ac:task></ac:task-list>",
        "- [x] a",
    ),
    "a panel and its fallback": (
        "<ac:adf-node type=panel><ac:adf-content><p>a</p></ac:adf-content>"
        "</ac:adf-node><ac:adf-fallback><p>a</p></ac:adf-fallback>",
        "> [!NOTE]\n> a",
    ),
    "an old macro": (
        "<ac:macro ac:name=code><ac:default-parameter>c</ac:default-parameter>"
        "<ac:plain-text-body>a</ac:plain-text-body></ac:macro>",
        "```c\na\n```",
    ),
    "a title that names the kind": (
        "<ac:structured-macro ac:name=tip><ac:parameter "
        "ac:name=title>Tip</ac:parameter><ac:rich-text-body>a</ac:rich-text-body>"
        "</ac:structured-macro>",
        "> [!TIP]\n> a",
    ),
    "another page's file": (
        '<ac:link><ri:attachment ri:filename="a.pdf"><ri:page ri:content-title="B"/>'
        "</ri:attachment></ac:link>",
        "a.pdf",
    ),
    "a tick": ('<p>Paid <ac:emoticon ac:name="tick"/></p>', "Paid ✅"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
