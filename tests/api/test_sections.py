import html
import json
import re

import cmarkgfm
import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import page2md
from page2md.api.formats import SectionsFormat
from page2md.options import Options
from page2md.page import Document, Provenance

OUTLINE = """<title>Guide</title><p>Before.</p><h1 id=top>Guide</h1><p>Intro.</p>
<h2 id=a>Part <em>A</em></h2><p>One.</p><h4>Deep</h4><p>Two.</p><h2><a id=b></a>B</h2><p>Three."""


def texts(page, max_chars):
    sections = page2md.sections(page, max_chars=max_chars, content="all")
    return [section.markdown for section in sections]


def rendered(markdown):
    unsafe = cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE
    page = cmarkgfm.markdown_to_html_with_extensions(markdown, unsafe, ["table", "strikethrough"])
    return lxml.html.fromstring(f"<div>{page}</div>")


def test_sections_are_cut_at_headings_and_carry_their_path():
    sections = list(page2md.sections(OUTLINE, content="all", base_url="https://example.com/g"))
    assert [(each.headings, each.anchor, each.markdown) for each in sections] == [
        ([], None, "Before."),
        (["Guide"], "top", "# Guide\n\nIntro."),
        (["Guide", "Part A"], "a", "## Part *A*\n\nOne."),
        (["Guide", "Part A", "Deep"], None, "#### Deep\n\nTwo."),
        (["Guide", "B"], "b", "## B\n\nThree."),
    ]
    assert json.loads(json.dumps(sections[1])) == {
        "id": "https://example.com/g",
        "index": 1,
        "url": "https://example.com/g",
        "title": "Guide",
        "headings": ["Guide"],
        "anchor": "top",
        "markdown": "# Guide\n\nIntro.",
    }


def test_a_section_may_be_exactly_as_long_as_allowed():
    assert texts("<p>ééééé<p>bbbbb", 12) == ["ééééé\n\nbbbbb"]
    assert texts("<p>ééééé<p>bbbbb", 11) == ["ééééé", "bbbbb"]


def test_code_that_fits_a_section_alone_is_not_cut():
    code = "```\none two\nthree four\n```"
    assert texts("<h2>Title</h2><pre>one two\nthree four</pre>", len(code)) == ["## Title", code]


def test_long_code_repeats_its_fence():
    lines = [f"  x{n} = '```'" if n % 7 else "" for n in range(1, 12_000)]
    code = "\n".join(lines)
    parts = texts(f"<pre><code class=language-python>{code}</code></pre>", 500)
    assert all(len(part) <= 500 for part in parts)
    assert {(part[:11], part[-5:]) for part in parts} == {("````python\n", "\n````")}
    assert "\n".join(part[11:-5] for part in parts) == code


def test_a_long_table_repeats_its_header():
    rows = "".join(f"<tr><td>{n}<td>value" for n in range(6000))
    parts = texts(f"<table><tr><th>a<th>b{rows}</table>", 300)
    assert all(part.startswith("| a | b |\n| --- | --- |\n") and len(part) <= 300 for part in parts)
    assert [row for part in parts for row in part.split("\n")[2:]] == [
        f"| {n} | value |" for n in range(6000)
    ]


def test_a_long_row_goes_on_in_its_column():
    parts = texts(f"<table><tr><th>a<th>b<tr><td>key<td>{'word ' * 50}</table>", 100)
    assert " ".join(rendered(part).xpath("string(//td[2])") for part in parts) == " ".join(
        ["word"] * 50
    )


def test_prose_is_cut_between_sentences_and_stays_with_its_heading():
    parts = texts("<h2>Title</h2><p>" + "This is one sentence. " * 5, 60)
    assert parts[0] == "## Title\n\nThis is one sentence. This is one sentence."
    assert all(part.endswith(".") for part in parts)


def test_a_link_is_not_cut():
    parts = texts("<p>" + "see <a href=/a>the other page</a> and " * 30, 70)
    assert sum(part.count("[the other page](/a)") for part in parts) == 30


def test_a_list_keeps_its_numbers():
    assert texts("<ol><li>first<li>second<li>third</ol>", 18) == ["1. first\n2. second", "3. third"]


WORDS = st.lists(
    st.sampled_from(
        ["word", "end.", "-", "#", "1.", ">", "<i>", "`", "*a*", "[a]:", "&amp;", "日本" * 20, "\\"]
    ),
    min_size=1,
    max_size=40,
).map(lambda words: html.escape(" ".join(words)))
BLOCKS = ["<p>{}</p>", "<h2>{}</h2>", "<p><code>{}</code></p>", "<pre>{}</pre>"]
FRAMES = ["{}", "<ol><li>{}</ol>", "<blockquote>" * 12 + "{}" + "</blockquote>" * 12]


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(FRAMES), st.sampled_from(BLOCKS), WORDS), max_size=4),
    st.integers(20, 120),
)
def test_sections_keep_under_their_size_and_render_as_the_pages_text(blocks, max_chars):
    page = "".join(frame.format(block.format(words)) for frame, block, words in blocks)
    parts = texts(page, max_chars)
    assert all(0 < len(part) <= max_chars for part in parts)
    shown = "".join(rendered(part).text_content() for part in parts)
    written = html.unescape("".join(words for _, _, words in blocks))
    assert re.sub(r"\s", "", shown) == re.sub(r"\s", "", written)


def test_an_empty_page_has_no_sections():
    sections = page2md.sections("<script>run()</script>", front_matter=True)
    assert list(sections) == []
    assert sections.info.empty


@pytest.mark.parametrize("max_chars", [0, -1, 1.5, "100", None])
def test_a_bad_size_is_refused_at_once(max_chars):
    with pytest.raises(page2md.OptionError, match="max_chars"):
        page2md.sections(OUTLINE, max_chars=max_chars)


def test_a_page_that_came_as_markdown_has_sections_too():
    text = b"# A\r\nOne\r\ntwo\r\n\r\n```sh\r\n# comment\r\n\r\n```\r\n## B\r\nThree"
    form, lines = SectionsFormat(), []
    document = Document([text[:9], text[9:]], Provenance("a.md", via="markdown"))
    form.write(lines.append, document, Options())
    assert [(each["headings"], each["markdown"]) for each in map(json.loads, lines)] == [
        (["A"], "# A\n\nOne\ntwo\n\n```sh\n# comment\n\n```"),
        (["A", "B"], "## B\n\nThree"),
    ]
