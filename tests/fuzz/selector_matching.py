"""Fuzz selectors: python tests/fuzz/selector_matching.py -max_total_time=600

An input is read in one of three ways: as a selector's text, which must compile or be refused with
an OptionError; as a tree and a selector, which must match what cssselect and lxml match; or as a
page with `select` and `exclude`, which must give the words that lxml finds, once each and in order.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree
from lxml.cssselect import CSSSelector

NAMES = ["div", "span", "x-y"]
VALUES = ["a", "b", "a b", "a-b", "A", "", "b&a"]
TESTS = [
    *[""] * 12,
    *(".a", ".b", "#a", r".b\&a", "[data-k]", ":first-child", ":first-of-type"),
    *(f"[data-k{sign}=a{flag}]" for sign in ("", *"~|^$*") for flag in ("", " i")),
    *(f":nth-{of}({n})" for of in ("child", "of-type") for n in ("2", "odd", "-n+2", "3n-1")),
    *(":not(.a)", ":not(div:first-child)", ":not(div > span)", ":not(.b *)", ":is(div, .a)"),
]
# Each is a chain of elements that the parser keeps as it is.
CHAINS = ["div", "span", "x-y", "ul li", "ol li", "table tbody tr td", "blockquote", "pre span"]


def pick(choices: Iterator[int], among: list[str]) -> str:
    return among[next(choices, 0) % len(among)]


def make_selector(choices: Iterator[int], names: list[str]) -> str:
    return "".join(
        pick(choices, [" ", " ", " > ", ", "]) + pick(choices, names) + pick(choices, TESTS)
        for _ in range(1 + next(choices, 0) % 3)
    ).lstrip(" >,")


def make_tree(choices: Iterator[int], chains: list[str]) -> etree._Element:
    """Every element that can hold text begins with a word of its own."""
    root = parent = etree.Element("body")
    parents = []
    for number, choice in enumerate(choices):
        if choice % 5 < 2 and parents:
            parent = parents.pop()
            continue
        parents.append(parent)
        for name in pick(choices, chains).split():
            attribute = {pick(choices, ["id", "class", "data-k"]): pick(choices, VALUES)}
            parent = etree.SubElement(parent, name, attribute)
        parent.text = f"w{number}w"
    return root


def check_text(data: bytes) -> None:
    from page2md.core.html.tag import parse_tag
    from page2md.core.selection.matcher import Matcher
    from page2md.core.selection.selectors import compile_selector
    from page2md.errors import OptionError

    with suppress(OptionError):
        selector = compile_selector(data.decode(errors="surrogateescape"), "select")
        Matcher(selector).open(parse_tag(b"<a id=a class='a b' a=a>"))


def check_matcher(data: bytes) -> None:
    from page2md.core.html.tag import parse_tag
    from page2md.core.selection.matcher import Matcher
    from page2md.core.selection.selectors import compile_selector

    choices = iter(data)
    selector = make_selector(choices, NAMES)
    root = make_tree(choices, NAMES)
    matcher = Matcher(compile_selector(selector, "select"))
    found = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            matcher.close()
        elif matcher.open(parse_tag(etree.tostring(element))):
            found.append(element)
    assert found == CSSSelector(selector)(root), (selector, etree.tostring(root))


def check_stage(data: bytes) -> None:
    import page2md

    choices = iter(data)
    names = " ".join(CHAINS).split()
    select, exclude = make_selector(choices, names), make_selector(choices, names)
    root = make_tree(choices, CHAINS)

    def within(selector: str) -> set[etree._Element]:
        return {inner for match in CSSSelector(selector)(root) for inner in match.iter()}

    kept = set(root.iter()) - within(exclude)
    kept = kept & within(select) or kept
    html = etree.tostring(root, method="html")
    markdown = page2md.convert(html, content="all", select=select, exclude=exclude).markdown
    expected = [element.text for element in root.iter() if element in kept and element.text]
    assert re.findall(r"w\d+w", markdown) == expected, (select, exclude, html)


def check(data: bytes) -> None:
    if data:
        [check_text, check_matcher, check_stage][data[0] % 3](data[1:])


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["page2md.core.selection", "cssselect.parser"]):
        import page2md.core.selection.parsing
        import page2md.core.selection.stage  # noqa: F401

    atheris.Setup([sys.argv[0], "-max_len=200", "-len_control=0", *sys.argv[1:]], check)
    atheris.Fuzz()
