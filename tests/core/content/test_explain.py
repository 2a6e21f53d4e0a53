import re

import pytest

from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.core.choosing import make_explainer
from page2md.options import Options


def explain(html, content="main"):
    lines = "".join(
        Stream(document_of(html), Options(content=content), make_explainer)
    ).splitlines()
    return [re.fullmatch(r" *(\S+)  (\w+) +(.+?)  \|  (.*)", line).groups() for line in lines[1:]]


def test_every_block_has_a_score_and_its_real_verdict(site, prose, markdown):
    html = site(f"<div id=story><h1>Island ferry</h1>{prose(3)}</div>", links=2)
    report = explain(html)
    assert [verdict for _, verdict, _, _ in report] == 2 * ["dropped"] + 4 * ["kept"] + 3 * [
        "dropped"
    ]
    assert float(report[0][0]) < 0.2 < float(report[3][0])
    assert report[2][2:] == ("div#story h1", "Island ferry")


@pytest.mark.parametrize("content", ["all", "landmark", "main"])
def test_each_selector_reaches_its_block(markdown, content):
    html = "<nav class='a:b'><p>One</p></nav><main><h1 id=1st>Two</h1><x-y class=z><p>Three</x-y>"
    report = explain(html, content)
    assert [text for *_, text in report] == ["One", "Two", "Three"]
    for _, _, selector, text in report:
        assert markdown(html, select=selector).strip("# \n") == text
