import random
import runpy

import pytest

from page2md.core.html.tag import parse_tag
from page2md.core.selection.matcher import MAX_COUNTED_NAMES, Matcher
from page2md.core.selection.selectors import compile_selector
from page2md.errors import OptionError


def matches(selector, tag):
    return Matcher(compile_selector(selector, "select")).open(parse_tag(tag.encode()))


@pytest.mark.parametrize(
    ("selector", "tag", "expected"),
    [
        ("DIV", "<dIv>", True),
        ("my-card", "<My-Card>", True),
        ("my-card", "<my-cart>", False),
        (r"o\:p", "<o:p>", True),
        (".a", "<p class='A'>", False),
        (".a, .A", "<p class='A'>", True),
        (".a.b", "<p class='b\n c\ta'>", True),
        (".a", "<p id=a>", False),
        ("#a", "<p id='a b'>", False),
        (r"#a\ b", "<p id='a b'>", True),
        (r".\[\&\>p\]\:mt-2", "<p class='x [&amp;&gt;p]:mt-2'>", True),
        (".größe", "<p class='gr&ouml;ße'>", True),
        ("[DATA-X]", "<p Data-x>", True),
        ("[data-x='']", "<p data-x>", True),
        ("[data-x^='']", "<p data-x=a>", False),
        ("[data-x=a]", "<p data-x=b data-x=a>", False),
        ("[data-x=a]", "<p data-x=A>", False),
        ("[data-x=a i]", "<p data-x=A>", True),
        ("[type=submit]", "<input type=SUBMIT>", True),
        ("[type=submit s]", "<input type=SUBMIT>", False),
        ("p:not(.a, .b)", "<p class=b>", False),
        ("p:not(.a, [title=',)'])", "<p class=c>", True),
        ("p:not(:is(.a, .b), .c)", "<p class=b>", False),
        (":where(h1, h2).a", "<h2 class=a>", True),
    ],
)
def test_one_element(selector, tag, expected):
    assert matches(selector, tag) is expected


@pytest.mark.parametrize(
    ("selector", "named"),
    [
        ("li:last-child", ":last-child, which depends on what comes later"),
        ("div:has(p)", ":has, which depends on what comes later"),
        ("p:not(:nth-last-of-type(2))", ":nth-last-of-type, which depends on what comes later"),
        ("p, p:empty", ":empty"),
        ("h1 + p", "sibling combinator +"),
        ("h1 ~ p", "sibling combinator ~"),
        ("a:hover", ":hover, which is not supported"),
        ("p::before", "::before"),
        ("svg|a", "namespace prefix svg|"),
        ("[a!=b]", "operator !="),
        ("li:nth-child(x)", "something other than a position"),
        (f"li:nth-child({10**30})", "too large"),
        ("", "not a valid CSS selector"),
        ("div >", "not a valid CSS selector"),
        ("[a='b", "not a valid CSS selector"),
        (":is(" * 2000, "more than 16 deep"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_option_and_the_construct(selector, named):
    with pytest.raises(OptionError) as refusal:
        compile_selector(selector, "exclude")
    assert str(refusal.value).startswith("exclude: ")
    assert named in str(refusal.value)


def test_a_long_chain_is_not_followed_by_recursion():
    matcher = Matcher(compile_selector(" ".join(["div"] * 1100), "select"))
    tag = parse_tag(b"<div>")
    assert [matcher.open(tag) for _ in range(1100)] == [False] * 1099 + [True]


def test_names_past_the_limit_have_no_position_in_their_type():
    matcher = Matcher(compile_selector(":first-of-type", "select"))
    found = []
    for number in range(MAX_COUNTED_NAMES + 5):
        found.append(matcher.open(parse_tag(b"<x-%d>" % number)))
        matcher.close()
    assert found == [True] * MAX_COUNTED_NAMES + [False] * 5


@pytest.mark.parametrize("check", ["check_matcher", "check_stage"])
def test_agrees_with_lxml_on_generated_trees(root, check):
    pytest.importorskip("lxml", reason="needs the test extra")
    harness = runpy.run_path(str(root / "tests" / "fuzz" / "selector_matching.py"))
    chance = random.Random(0)
    for _ in range(300):
        harness[check](chance.randbytes(120))
