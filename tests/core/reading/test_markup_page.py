import re

EXAMPLE = re.compile(
    r"^```html\n(.*?)\n```\n\n(```+)markdown\n(.*?)\n\2$", re.DOTALL | re.MULTILINE
)


def test_each_example_gives_its_markdown(root, read):
    page = (root / "docs" / "markup.md").read_text(encoding="utf-8")
    examples = EXAMPLE.findall(page)
    assert len(examples) == page.count("```html") > 0
    assert [read(html) for html, _, _ in examples] == [markdown for _, _, markdown in examples]
