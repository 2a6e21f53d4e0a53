import pytest

from page2md.api.inputs import document_of
from page2md.api.navigation import excerpt, outline
from page2md.options import Options
from page2md.page import Document, Provenance

PAGE = """<p id=intro>Before.</p><h1>Guide</h1><section id=setup><h2>Set-up</h2><p>One.</p>
<h3 id="é 1">Deep</h3><p id=two>Two.</p><p>Three.</p></section><h2>Use it!</h2><p>Four.</p>"""
ALL = Options(content="all")


def read(fragment, document=None):
    warnings = []
    text = "".join(excerpt(document or document_of(PAGE), fragment, ALL, warnings))
    return text, [each.code for each in warnings]


@pytest.mark.parametrize(
    ("fragment", "markdown"),
    [
        ("setup", "## Set-up\n\nOne.\n\n### Deep\n\nTwo.\n\nThree.\n"),
        ("%C3%A9%201", "### Deep\n\nTwo.\n\nThree.\n"),
        ("two", "Two.\n\nThree.\n"),
        ("use-it", "## Use it!\n\nFour.\n"),
        ("intro", "Before.\n"),
    ],
)
def test_a_fragment_gives_its_section_with_the_subsections(fragment, markdown):
    assert read(fragment) == (markdown, [])


def test_an_unknown_fragment_gives_the_whole_page_and_a_warning():
    text, codes = read("/route")
    assert (text[:7], text[-6:], codes) == ("Before.", "Four.\n", ["no-fragment"])


def test_a_page_that_came_as_markdown_has_fragments_too():
    document = Document([b"# A\n\nOne\n\n# B c\n\nTwo\n"], Provenance(via="markdown"))
    assert read("b-c", document) == ("# B c\n\nTwo\n", [])


def test_the_outline_nests_and_counts_subsections():
    assert "".join(outline(document_of(PAGE), ALL, [])).splitlines() == [
        "The whole page: 66 characters",
        "- Guide #guide (57)",
        "  - Set-up #setup (34)",
        "    - Deep #é%201 (20)",
        "  - Use it! #use-it (16)",
    ]
