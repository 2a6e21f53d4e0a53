import re

import pytest

from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.core.choosing import make_explainer, make_report
from page2md.options import Options


def explain(html, content="main"):
    lines = "".join(
        Stream(document_of(html), Options(content=content), make_explainer, make_report)
    ).splitlines()
    return [
        re.fullmatch(r" *(\S+)  (\w+) +(\S+) +(.+?)  \|  (.*)", line).groups() for line in lines[1:]
    ]


def test_every_block_has_a_score_and_its_real_verdict(site, prose, markdown):
    html = site(f"<div id=story><h1>Island ferry</h1>{prose(3)}</div>", links=2)
    report = explain(html)
    assert [verdict for _, verdict, *_ in report] == 2 * ["dropped"] + 4 * ["kept"] + 3 * [
        "dropped"
    ]
    assert float(report[0][0]) < 0.2 < float(report[3][0])
    assert report[2][2:] == ("title", "div#story h1", "Island ferry")


@pytest.mark.parametrize("content", ["all", "landmark", "main"])
def test_each_selector_reaches_its_block(markdown, content):
    html = "<nav class='a:b'><p>One</p></nav><main><h1 id=1st>Two</h1><x-y class=z><p>Three</x-y>"
    report = explain(html, content)
    assert [text for *_, text in report] == ["One", "Two", "Three"]
    for *_, selector, text in report:
        assert markdown(html, select=selector).strip("# \n") == text


@pytest.mark.parametrize("content", ["all", "landmark", "main"])
def test_a_block_that_waited_keeps_its_selector(prose, content):
    html = f"<div id=app><p>Wait</div><noscript><p id=a>Off</noscript><main>{prose(2)}</main>"
    decisions = {selector: decision for _, _, decision, selector, _ in explain(html, content)}
    assert decisions["noscript p#a"] == "hidden"
    assert decisions["main p"] == ("visible" if content == "all" else "region")
