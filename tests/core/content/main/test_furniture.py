"""What goes by its form alone, each beside a near miss that stays."""

import pytest

HEADLINES = ("Bridge tolls to rise in spring", "Lifeboat crew marks its centenary")


@pytest.fixture
def story(site, prose, markdown):
    def convert(insert):
        body = f"<h1>Island ferry</h1><div>{prose(4)}{insert}{prose(4, 4)}</div>"
        return markdown(site(f"<main><article>{body}</article></main>"))

    return convert


def links(host):
    return "".join(f"<li><a href={host}/s/{n}>{text}</a>" for n, text in enumerate(HEADLINES))


@pytest.mark.parametrize(
    "insert",
    [
        "<div class=x><span>Publicité</span></div>",
        f"<p><b>Lire aussi</b> : <a href=/s/1>{HEADLINES[0]}</a></p>",
        f"<div class=x><h3>From the harbour</h3><ul>{links('')}</ul></div>",
        "<p>Next: <a href=b.html rel=next>Fares</a>, Up: <a href=a.html rel=up>Top</a></p>",
    ],
    ids=["advert", "pointer", "teasers", "paging"],
)
def test_goes(story, insert):
    assert story(insert) == story("")


@pytest.mark.parametrize(
    ("insert", "text"),
    [
        ("<h2>Advertising</h2>", "## Advertising"),
        (f"<p>The council disagreed in <a href=/s/1>{HEADLINES[0]}</a></p>", HEADLINES[0]),
        (f"<p>Two reports cover it:</p><ul>{links('https://other.example')}</ul>", HEADLINES[1]),
        ("<dl><dt>-f<dd>Force.<dt><a href=#q>-q</a><dd>Quiet.</dl>", "[-q](#q)**\n: Quiet."),
    ],
    ids=["heading", "sentence", "sources", "terms"],
)
def test_stays(story, insert, text):
    assert text in story(insert)


def test_a_heading_goes_with_what_it_heads(site, prose, markdown):
    share = "<h2>Tell a friend about the ferry</h2><ul class=share><li><a href=/s>Mail</a></ul>"
    converted = markdown(site(f"<article><h1>Island ferry</h1>{prose(8)}{share}</article>"))
    assert converted.endswith("Note7.\n")


def test_the_next_story_goes(site, prose, markdown):
    stories = (("Island ferry", 0), ("A good winter for bees", 10))
    html = "".join(f"<article><h1>{title}</h1>{prose(5, at)}</article>" for title, at in stories)
    assert markdown(site(f"<main>{html}</main>")).endswith("Note4.\n")


def test_a_copy_that_screen_readers_are_spared_goes(story, prose):
    assert story(f"<div aria-hidden=true>{prose(1, 5)}</div>").count("Note5.") == 1
