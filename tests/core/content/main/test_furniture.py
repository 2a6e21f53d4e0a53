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
        "<p>Next: <a href=b.html rel=next>Fares</a></p><hr>",
    ],
    ids=["advert", "pointer", "teasers", "paging", "paging and its rule"],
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


def test_a_label_whose_links_went_goes_too(site, prose, markdown):
    label = "<p>Further afield:</p><ul class=related><li><a href=/s>Other boats</a></ul>"
    converted = markdown(site(f"<article><h1>Island ferry</h1>{prose(8)}{label}</article>"))
    assert converted.endswith("Note7.\n")


def test_a_list_that_a_sentence_announces_stays(story):
    lead_in = "<p>The harbour office has asked every passenger to read these two notices first:</p>"
    assert HEADLINES[1] in story(f"{lead_in}<div class=x><ul>{links('')}</ul></div>")


def test_a_paragraph_set_twice_for_two_screens_is_kept_once(story, prose):
    twice = "".join(prose(1, 30).replace("<p>", f"<p class={name}>") for name in ("wide", "narrow"))
    assert story(twice).count("Note30.") == 1


class TestManuals:
    LISTS = "".join(
        f"<h3>Menu {n}</h3><ul><li><a href=/{n}a>First stop</a><li><a href=/{n}b>Last stop</a></ul>"
        for n in range(3)
    )

    @pytest.fixture
    def text(self, prose):
        return "".join(
            f"<h2 id=s{n}>Option {n}</h2><pre>ferry --at {n}</pre>{prose(2, 2 * n)}"
            for n in range(6)
        )

    @pytest.mark.parametrize(
        "layout",
        [
            "<div>{intro}<div id=glance>{lists}</div>{text}</div>",
            "{intro}<table><tr><td><h2>Menus</h2>{lists}<td>{text}</table>",
        ],
        ids=["box", "column"],
    )
    def test_a_menu_beside_the_text_goes(self, prose, markdown, text, layout):
        intro = f"<h1>ferry</h1>{prose(2, 40)}"
        html = "<title>ferry</title>" + layout.format(intro=intro, lists=self.LISTS, text=text)
        assert markdown(html) == markdown(intro + text, content="all")

    def test_lists_of_links_after_the_text_stay(self, markdown, text):
        html = f"<title>ferry</title><h1>ferry</h1>{text}<div>{self.LISTS}</div>"
        assert markdown(html) == markdown(html, content="all")

    def test_the_name_in_the_sidebar_is_not_the_title(self, markdown, text):
        sidebar = f"<div id=navigation><h1>Ferry reference</h1>{self.LISTS}</div>"
        html = f"<title>Ferry reference</title>{sidebar}<div><h1>Module tides</h1>{text}</div>"
        assert markdown(html).startswith("# Module tides\n")


def test_a_slide_that_comes_again_at_once_is_kept_once(story, prose):
    slide = f"<div class=x0><h2>Built for weather</h2>{prose(1, 70)}</div>"
    converted = story(slide * 3)
    assert (converted.count("Built for weather"), converted.count("Note70.")) == (1, 1)


@pytest.mark.parametrize("second", ["<div class=x0><h2>Fares</h2>{1}</div>", "<h2>Fares</h2>{0}"])
def test_a_heading_over_other_text_or_in_no_slide_may_come_again(story, prose, second):
    converted = story(f"<h2>Fares</h2>{prose(1, 70)}" + second.format(prose(1, 70), prose(1, 71)))
    assert converted.count("## Fares") == 2
