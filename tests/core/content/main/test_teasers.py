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


@pytest.mark.parametrize("host", ["", "https://photos.harbour.co.uk"])
def test_a_short_story_loses_teasers_whose_blurbs_outweigh_it(site, prose, markdown, host):
    story = f"<div>{TITLE}<p>5 March 2026</p><div class=article-body>{prose(1)}</div></div>"
    blurbs = "".join(
        f"<div class=x0><h3><a href={host}/s/{n}>Ten walks from quay number {n}</a></h3>"
        f"<div class=excerpt>Along the cliffs to the old signal station, with {n} stops on the way"
        " to the lighthouse, where the keeper...</div></div>"
        for n in range(12)
    )
    html = site(f"<div>{story}<div>{blurbs}</div></div>")
    converted = markdown(html, base_url="https://news.harbour.co.uk/ferry")
    assert "Note0." in converted
    assert "quay number" not in converted
    assert "signal station" not in converted


def test_a_short_story_loses_a_ranking_whose_headlines_have_prices(site, prose, markdown):
    story = f"<div>{TITLE}<p>5 March 2026</p><div class=article-body>{prose(1)}</div></div>"
    items = "".join(
        f"<li><a href=/s/{n}>Council pays ${n + 2} million for a pier that nobody wanted</a>"
        for n in range(12)
    )
    converted = markdown(site(f"{story}<ol class=ranking>{items}</ol>"))
    assert "Note0." in converted
    assert "Council" not in converted


@pytest.mark.parametrize("name", ["h3", "div"])
def test_a_few_teasers_stay_where_the_page_has_nothing_else(site, markdown, name):
    line = "<p>All that we have written about the crossing, with the newest piece first.</p>"
    converted = markdown(site(f"<main><div>{TITLE}{line}</div>{teasers(8, name)}</main>"))
    assert re.findall(r"\]\(/s/(\d+)\)", converted) == [str(n) for n in range(8)]
