import hashlib
import html
import json
import re

import cmarkgfm
import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import page2md
from page2md.api.json_formats import SectionsFormat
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
        "metadata": {"title": "Guide", "source": "https://example.com/g"},
        "hash": hashlib.sha256(b"# Guide\n\nIntro.").hexdigest(),
        "markdown": "# Guide\n\nIntro.",
    }


def test_a_section_may_be_exactly_as_long_as_allowed():
    assert texts("<p>ééééé<p>bbbbb", 12) == ["ééééé\n\nbbbbb"]
    assert texts("<p>ééééé<p>bbbbb", 11) == ["ééééé", "bbbbb"]


def test_code_that_fits_a_section_alone_is_not_cut():
    code = "```\none two\nthree four\n```"
    assert texts("<p>Before.<pre>one two\nthree four</pre>", len(code)) == ["Before.", code]


def test_a_heading_is_never_left_alone():
    page = "<h1 id=a>A</h1><h2>B</h2><pre>one two\nthree four</pre><h2>C</h2><h2 id=d>D</h2><p>End."
    sections = page2md.sections(page, max_chars=30, content="all")
    assert [(each.headings, each.anchor, each.markdown) for each in sections] == [
        (["A", "B"], "a", "# A\n\n## B\n\n```\none two\n```"),
        (["A", "B"], "a", "```\nthree four\n```"),
        (["A", "D"], "d", "## C\n\n## D\n\nEnd."),
    ]


@pytest.mark.parametrize("max_chars", range(40, 90, 7))
def test_no_section_ends_on_a_term(max_chars):
    entries = "".join(f"<dt>term{n}<dt>alias{n}<dd>It means this and that." for n in range(9))
    for part in texts(f"<dl>{entries}</dl>", max_chars):
        assert not re.search(r"(term|alias)\d\W*$", part)


def test_an_api_entry_is_a_section_under_its_name():
    def entry(name, body):
        signature = f'<dt class="sig-object" id={name}><span class="descname">{name}</span>()</dt>'
        return f'<dl class="py function">{signature}<dd>{body}</dd></dl>'

    inner = entry("start", "<p>Starts it.</p>")
    page = (
        "<h1 id=api>API</h1><p>Intro.</p>" + entry("Pump", f"<p>A pump.</p>{inner}") + "<p>After."
    )
    sections = page2md.sections(page, content="all")
    assert [(each.headings, each.anchor, each.markdown.split()[-1]) for each in sections] == [
        (["API"], "api", "Intro."),
        (["API", "Pump"], "Pump", "pump."),
        (["API", "Pump", "start"], "start", "it."),
        (["API"], "api", "After."),
    ]


def test_the_heading_of_a_call_out_stays_out_of_the_path():
    page = "<h2>Use</h2><p>One.</p><div class='admonition note'><h3>Mind</h3><p>Two.</div><p>Three."
    assert [each.headings for each in page2md.sections(page, content="all")] == [["Use"]]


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


@pytest.mark.parametrize("max_chars", range(50, 62))
def test_emphasis_and_linked_pictures_are_not_cut(max_chars):
    line = "a <b>very <i>bold</i> word</b>, <a href=/a_(b)><img src=p alt='x ] y'></a> and "
    shown = [rendered(part) for part in texts("<p>" + line * 5, max_chars)]
    assert sum(len(each.xpath("//strong/em | //a/img")) for each in shown) == 10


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


CODE_LINE = "x = 1 + 2\n"
LONG = "".join(
    f"<h2>Part {n}</h2><p>{'Some words here. ' * n}<pre>{CODE_LINE * n}</pre>"
    f"<ul>{'<li>日本語 <a href=/a>item</a>' * n}</ul>"
    for n in range(1, 40, 6)
)


@pytest.mark.parametrize("max_tokens", [10, 23, 100, 5000])
@pytest.mark.parametrize(
    "length",
    [
        lambda text: len(text.split()),
        lambda text: len(text.encode()),
        lambda text: len(text) ** 2 // 99,
    ],
)
def test_any_length_function_is_obeyed_and_no_text_is_lost(length, max_tokens):
    sections = page2md.sections(LONG, max_tokens=max_tokens, length=length, content="all")
    parts = [each.markdown for each in sections]
    assert max(map(length, parts)) <= max_tokens
    whole = page2md.convert(LONG, content="all").markdown
    assert re.sub(r"\W", "", "".join(parts)) == re.sub(r"\W", "", whole)


def test_max_chars_holds_beside_max_tokens_only_if_it_is_given():
    page, size = (
        "<p>" + "word " * 2000,
        {"max_tokens": 2000, "length": lambda text: text.count("w")},
    )
    assert len(list(page2md.sections(page, **size))) == 1
    assert len(list(page2md.sections(page, max_chars=4000, **size))) == 3


def test_a_tokenizers_file_counts_special_tokens_and_is_not_fooled_by_truncation(tmp_path):
    pytest.importorskip("tokenizers", reason="needs the tokenizers extra")
    settings = {
        "version": "1.0",
        "model": {"type": "WordLevel", "vocab": {"?": 0, "^": 1}, "unk_token": "?"},
        "pre_tokenizer": {"type": "WhitespaceSplit"},
        "post_processor": {"type": "BertProcessing", "sep": ["^", 1], "cls": ["^", 1]},
        "truncation": {"max_length": 8, "strategy": "LongestFirst", "stride": 0},
    }
    (file := tmp_path / "tokenizer.json").write_text(json.dumps(settings))
    sections = page2md.sections(LONG, max_tokens=30, tokenizer=file, content="all")
    assert max(len(each.markdown.split()) for each in sections) == 28


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ({"max_tokens": 50}, "needs `tokenizer`"),
        ({"length": len}, "needs `max_tokens`"),
        ({"max_tokens": 50, "length": 3}, "must be a function"),
        ({"max_tokens": 50, "length": len, "tokenizer": "a"}, "not both"),
        ({"max_tokens": 50, "length": lambda text: 51}, "no room"),
    ],
)
def test_a_size_in_tokens_that_cannot_work_names_its_cause(size, cause):
    with pytest.raises(page2md.OptionError, match=cause):
        list(page2md.sections(OUTLINE, **size))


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


def test_each_section_of_a_thread_names_the_author_of_what_it_holds():
    def post(name, count):
        text = "".join(
            f"<p>{name.lower()}said thing {n} about the ferry's winter timetable.</p>"
            for n in range(count)
        )
        byline = f"<a class=author href=/users/{name}>{name}</a> <time>2 May 2024</time>"
        return (
            f"<article class=post><header>{byline}</header><div class=body>{text}</div></article>"
        )

    page = (
        "<main><h1>Ferry?</h1>" + post("Ada", 2) + post("Bob", 9) + post("Cyd", 2) + post("Dee", 3)
    )
    parts = [each.markdown for each in page2md.sections(page, max_chars=260)]
    assert len(parts) > 4
    for part in parts:
        speakers = list(dict.fromkeys(re.findall(r"(\w+)said", part)))
        assert [
            name.lower() for name in re.findall(r"\b(Ada|Bob|Cyd|Dee)\b(?!\))", part)
        ] == speakers
