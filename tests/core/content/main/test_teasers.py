import re

import pytest

TITLE = "<h1>Island ferry</h1>"


def teasers(count, name="h3"):
    return "<div class=recirc-list>{}</div>".format(
        "".join(
            f"<div class=promo><img src=/{n}.png><{name} class=promo-title>"
            f"<a href=/s/{n}>Ten walks from quay number {n}</a></{name}></div>"
            for n in range(count)
        )
    )


@pytest.mark.parametrize("name", ["h3", "div"])
def test_a_category_keeps_its_teasers(site, prose, markdown, name):
    converted = markdown(site(f"<main><div>{TITLE}{prose(2)}</div>{teasers(30, name)}</main>"))
    assert re.findall(r"\]\(/s/(\d+)\)", converted) == [str(n) for n in range(30)]
    assert "Note1." in converted
    assert "Menu" not in converted


@pytest.mark.parametrize(
    ("story", "paragraphs"),
    [
        ("<article>{title}{text}</article>", 2),
        ("<div>{title}<p>5 March 2026</p>{text}</div>", 2),
        ("<div>{title}{text}</div>", 6),
    ],
)
def test_a_story_loses_the_teasers_under_it(site, prose, markdown, story, paragraphs):
    story = story.format(title=TITLE, text=prose(paragraphs))
    converted = markdown(site(f"<main>{story}{teasers(30)}</main>"))
    assert "Note1." in converted
    assert "Ten walks" not in converted
