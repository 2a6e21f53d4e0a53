from html import escape

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "snake_case_name and 3 * 4 and a lone* star",
        "about ~5 to ~10 items",
        "one ` backtick",
        "see [1] and a[0], (really)!",
        "C:\\Users\\me\\",
        "R&D &nosuchname; a < b > c <3",
        "#1 fan",
        "-5 degrees",
        "3.14 is close",
        "a | b",
        "+1 from me",
    ],
)
def test_harmless_text_gets_no_backslash(markdown_of, text):
    assert markdown_of(f"<p>{escape(text)}") == text


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("2001. A year", "2001\\. A year"),
        ("a<br>2001. A year", "a\\\n2001. A year"),
        ("a<br>1. first", "a\\\n1\\. first"),
        ("a | b<br>--|--", "a | b\\\n\\--|--"),
        ("Wow!<a href=/x>go</a>", "Wow\\![go](/x)"),
        ("<b>~ a</b>", "**\\~ a**"),
        ("<img src=/i alt=^up>", "![\\^up](/i)"),
        ("<h2>Take C #</h2>", "## Take C \\#"),
        ("<h2>Take C#</h2>", "## Take C#"),
        ("<a href=/x>[1]</a>", "[[1]](/x)"),
        ("<a href=/x>1]</a>", "[1\\]](/x)"),
    ],
)
def test_only_the_syntax_is_escaped(markdown_of, html, markdown):
    assert markdown_of(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<b>a</b><i>b</i>", "**a***b*"),
        ("<b><i>a</i></b><i>b</i>", "***a**b*"),
        ("<b>a </b><b>b</b>", "**a b**"),
        ("<del><b>$5.</b></del> now", "~~**$5.**~~ now"),
        ("x<b>(a)</b>y", "x<strong>(a)</strong>y"),
        ("<code>a</code> <code>b</code>", "`a` `b`"),
        ("<code>f(<i>x</i>)</code>", "`f(x)`"),
        ("<b>a</b><a href=/x><b>b</b> c</a>", "**a**[**b** c](/x)"),
        ("<h2><b>All bold</b></h2>", "## All bold"),
        ("<h2>Half <b>bold</b></h2>", "## Half bold"),
        ("<a href='https://a.example/b'>https://a.example/b</a>", "<https://a.example/b>"),
    ],
)
def test_styles_take_their_plainest_spelling(markdown_of, html, markdown):
    assert markdown_of(html) == markdown


def test_control_characters_never_reach_the_output(markdown_of):
    dirty = "a\x1b\x07\x7f\x9bb"
    html = f"<p>{dirty}<img src='/{dirty}' alt='{dirty}'><pre>{dirty}</pre>"
    assert markdown_of(html) == "ab![ab](/a%1B%07%7F%C2%9Bb)\n\n```\nab\n```"


def test_invisible_characters_count_only_inside_words(markdown_of):
    assert markdown_of("<p>\u200b\u3000</p><p>hy\xadphen 👩\u200d🔬") == "hyphen 👩\u200d🔬"
