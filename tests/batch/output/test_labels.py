import cmarkgfm
import pytest

from page2md.batch.output.labels import labels_defined, may_define_labels, relabelled


def renamed(markdown, is_ours):
    chunks = [bytes([byte]) for byte in markdown.encode()]
    assert may_define_labels(chunks)
    return b"".join(relabelled(chunks, labels_defined(chunks, is_ours), b"7-", is_ours)).decode()


@pytest.mark.parametrize("is_ours", [True, False])
def test_marks_and_notes_change_but_code_and_text_stay(is_ours):
    markdown = (
        "Deep![^{0}1][^{0}2] `[^1]` \\[^1] [^a-z] [see[^{0}1]](x)\n\n| a[^{0}2] |\n| - |\n\n"
        "> [^{0}1]: One.\n\n[^{0}2]: ```\n    [^1]: code\n    ```\n"
    )
    assert renamed(markdown.format(""), is_ours) == markdown.format("7-")


def test_links_that_a_site_defines_apart_keep_their_meaning():
    markdown = (
        "[Map], [map][], [a][MAP], ![map], [map][b], [map](c), [x] and `[map]`\n\n"
        "> [sea\n> chart][] and [sea\n> chart], [a\n> b][map]\n\n[sea chart]: d\n"
        '[map]: a.html "A"\n[b]: https://b.test/\n'
    )
    other = "[sea chart]: other.html\n[map]: other.html\n[b]: other.html\n\n"
    render = cmarkgfm.github_flavored_markdown_to_html
    assert render(other + renamed(markdown, is_ours=False)) == render(markdown)
