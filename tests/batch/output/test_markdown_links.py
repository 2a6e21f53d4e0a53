import cmarkgfm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import page2md
from page2md.batch.output.markdown_links import relinked


def marked(markdown, size=1 << 16, is_ours=True):
    data = markdown.encode()
    chunks = (data[at : at + size] for at in range(0, len(data), size))
    pieces = relinked(chunks, lambda link, is_image: b"I" if is_image else b"L", is_ours)
    return b"".join(pieces).decode()


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("[a](x) [![b](y)](z(1))", "[a](L) [![b](I)](L)"),
        ("[`]` `[`](x) \\![a](x)", "[`]` `[`](L) \\![a](L)"),
        ("[a\\\nb](x)", "[a\\\nb](L)"),
        ('[a](x "title")', '[a](L "title")'),
        ("| ` | [a](x) | ` |", "| ` | [a](L) | ` |"),
        ("```a`` [a](x)", "```a`` [a](L)"),
        (
            "> - ````\n>   ```\n>   [a](x)\n>   ````\n[a](x)",
            "> - ````\n>   ```\n>   [a](x)\n>   ````\n[a](L)",
        ),
    ],
)
def test_links_change(markdown, expected):
    assert marked(markdown) == marked(markdown, 1) == expected


@pytest.mark.parametrize(
    "markdown",
    [
        "`[a](x)` `` ` [a](x) ``",
        "\\[a](x) b](x)",
        "[a\n\nb](x)",
        "1. ```md\n   [a](x)\n   ```",
        "[^1]: ~~~\n    [a](x)\n    ~~~",
        "| `a\\|[a](x)` |",
    ],
)
def test_code_and_text_stay(markdown):
    assert marked(markdown) == markdown


def test_indented_code_of_others_stays():
    assert marked("    [a](x)\n\n[a](x)", is_ours=False) == "    [a](x)\n\n[a](L)"


def test_a_huge_line_is_taken_in_parts():
    unit = "word " * 40 + "[a](%s) `[b](y)` "
    assert marked(unit % "x" * 12_000) == unit % "L" * 12_000


TAGS = ["p", "pre", "code", "li", "blockquote", "h2", "b", "dt", "dd", "table><tr><td", "td", "br"]
PIECES = [f"<{tag}>" for tag in TAGS] + [f"</{tag.split('>')[0]}>" for tag in TAGS]
PIECES += ["<a href=x>", "</a>", "<img src=y alt='[`'>", "[t](x)", "```", "~~~", *"`[]\\|!\n >w"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=4, max_size=25))
def test_a_renderer_sees_only_the_destinations_change(pieces):
    markdown = page2md.convert("<p>." + "".join(pieces), content="all").markdown
    before, after = map(cmarkgfm.github_flavored_markdown_to_html, (markdown, marked(markdown)))
    assert after == before.replace('href="x"', 'href="L"').replace('src="y"', 'src="I"')


def test_a_site_s_own_markdown_may_define_its_links_apart():
    kept = b"\n\n[^1]: note\n\n[Ann]: some words\n\n```\n[2]: code\n```\n"
    changed = relinked([b'[1]: a.html "A"' + kept], lambda link, _: link.upper(), is_ours=False)
    assert b"".join(changed) == b'[1]: A.HTML "A"' + kept


@pytest.mark.parametrize(
    "markdown",
    [
        "- [a](x)\n    - [b](x)\n\t\t- [c](x)",
        "1.  a\n\n    [b](x)\n\n        [c](x)\n\nd\n\n    [e](x)",
        "a\n    [b](x)\n# c\n    [d](x)",
        "> - a\n>\n>     [b](x)\n>\n>       [c](x)",
        "a\n```\nb\n```\n    [c](x)",
    ],
)
def test_an_indent_is_code_only_where_a_renderer_says_so(markdown):
    changed = marked(markdown, is_ours=False)
    before, after = map(cmarkgfm.github_flavored_markdown_to_html, (markdown, changed))
    assert after == before.replace('href="x"', 'href="L"')
