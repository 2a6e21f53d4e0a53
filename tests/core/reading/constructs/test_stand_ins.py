import pytest

CASES = {
    "empty time": (
        "<p>Due <time datetime=2026-03-14></time>, <time datetime=2026>soon</time><time "
        "itemprop=x datetime=2020></time>",
        "Due 2026-03-14, soon",
    ),
    "scrambled address": (
        "<a href=/cdn-cgi/l/email-protection#016041632f62><span class=__cf_email__ "
        "data-cfemail=016041632f62>[email protected]</span></a>",
        "[a@b.c](mailto:a@b.c)",
    ),
    "scrambled code": (
        "<pre>i <a class=__cf_email__ data-cfemail=016041632f62>[email protected]</a></pre>",
        "```\ni a@b.c\n```",
    ),
    "no key": ("<span class=__cf_email__ data-cfemail=zz>a</span>", "a"),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
