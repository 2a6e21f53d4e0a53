import re

import pytest

import page2md
from page2md.api.convert import Stream
from page2md.api.inputs import document_of
from page2md.core.choosing import make_explainer, make_report
from page2md.core.content.main.window import MOST_BLOCKS
from page2md.core.conventions.consent import CONSENT_CLASSES, CONSENT_IDS
from page2md.options import Options

SIZES = pytest.mark.parametrize(("paragraphs", "links"), [(3, 4), (14, 60)], ids=["small", "usual"])


def notes(markdown):
    return [int(number) for number in re.findall(r"Note(\d+)", markdown)]


@SIZES
def test_an_article_is_kept_without_its_site(site, prose, markdown, paragraphs, links):
    article = f"<h1>Island ferry</h1>{prose(paragraphs)}"
    assert markdown(site(f"<div>{article}</div>", links)) == markdown(article, content="all")


@SIZES
def test_structure_among_kept_blocks_is_kept(site, prose, markdown, paragraphs, links):
    structure = (
        "<h2>Fares</h2><pre>f()</pre><table><tr><th>a<th>b<tr><td>1<td>2</table>"
        "<ul><li><a href=/x>Adults</a><li>Dogs</ul><p><img src=/map.png alt=Map></p><hr>"
    )
    article = f"<h1>Island ferry</h1>{prose(paragraphs)}{structure}{prose(2, 50)}"
    html = site(f"<article>{article}</article>", links)
    assert markdown(html) == markdown(article, content="all")


@SIZES
def test_clutter_inside_an_article_is_dropped(site, prose, markdown, paragraphs, links):
    clutter = (
        "<ul class=share-bar><li><a href=/s>Tweet it</a></ul><div class=adSlot>Advertisement</div>"
        "<div class=related><h3>More stories</h3><ul><li><a href=/r>Other boats</a></ul></div>"
    )
    start, end = f"<h1>Island ferry</h1>{prose(paragraphs)}", prose(2, 50)
    html = site(f"<article>{start}{clutter}{end}</article>", links)
    assert markdown(html) == markdown(start + end, content="all")


@SIZES
@pytest.mark.parametrize(
    "sentence",
    [
        "渡轮每天清晨从北码头出发，不到一个小时就能穿过海峡。冬季的班次取决于风力。",
        "Паром отходит от северного причала на рассвете и пересекает пролив меньше чем за час.",
        "تغادر العبارة الرصيف الشمالي عند الفجر وتعبر المضيق في أقل من ساعة بقليل كل يوم.",
    ],
    ids=["Chinese", "Russian", "Arabic"],
)
def test_any_script(site, markdown, sentence, paragraphs, links):
    body = "".join(f"<p>Note{n} {sentence}</p>" for n in range(paragraphs))
    kept = markdown(site(f"<div>{body}</div>", links))
    assert notes(kept) == list(range(paragraphs))
    assert "Menu" not in kept


@pytest.mark.parametrize("count", [6, 80])
def test_a_dashboard_keeps_its_figures(site, markdown, count):
    tiles = "".join(f"<div><div>Note{n}</div><div>{n * 37} ms</div></div>" for n in range(count))
    kept = markdown(site(f"<main><h1>Status</h1>{tiles}</main>"))
    assert notes(kept) == list(range(count))
    assert kept.count(" ms") == count


@pytest.mark.parametrize("place", [0, 15])
def test_a_picture_is_kept_with_its_caption(site, prose, markdown, place):
    figure = f"<figure><img src=/ferry.jpg><figcaption>{prose(1, 40)}</figcaption></figure>"
    body = f"<h1>Island ferry</h1><div>{prose(place)}{figure}{prose(30 - place, place)}</div>"
    converted = markdown(site(f"<main>{body}</main>", links=40))
    assert "Note40" in converted
    assert "![](/ferry.jpg)" in converted


def test_a_box_of_navigation_in_an_article_is_dropped(site, prose, markdown):
    links = " ".join(f"<a href=/{n}>Crossing number {n} of the sound</a>" for n in range(30))
    box = f"<div role=navigation><table><tr><th>A<th>B<tr><td>{links}<td>{links}</table></div>"
    converted = markdown(site(f"<main><h1>Island ferry</h1>{prose(30)}{box}</main>", links=40))
    assert "Note29" in converted
    assert "Crossing number" not in converted


def test_a_manual_keeps_the_summary_under_its_title(site, prose, markdown):
    parts = "".join(f"<pre>ferry --at {n}</pre>{prose(6, 6 * n)}" for n in range(5))
    head = "<div id=header><h1>Island ferry</h1><h2>NAME</h2><p>ferry - cross the sound</div>"
    converted = markdown(site(f"{head}<div id=content>{parts}</div>", links=40))
    assert converted.startswith("# Island ferry\n\n## NAME\n\nferry - cross the sound\n")


def test_a_wrapper_named_for_its_sidebar_is_not_one(site, prose, markdown):
    body = f"<h1>Island ferry</h1><p>By Ann</p>{prose(2)}"
    html = site(f"<div class=with-sidebar><div>{body}</div><div class=sidebar>Tags</div></div>")
    assert markdown(html) == markdown(body, content="all")


class TestTitle:
    def test_is_added_when_no_h1_is_kept(self, site, prose, markdown):
        assert markdown(site(prose(3), title="Ferry")).startswith("# Ferry\n\nThe ferry")

    @pytest.mark.parametrize("name", ["h2", "div"])
    def test_is_not_said_twice(self, site, prose, markdown, name):
        kept = markdown(site(f"<div><{name}>Island ferry</{name}>{prose(3)}</div>"))
        assert kept.startswith("# Island ferry\n\nThe ferry")

    def test_keeps_the_anchor_of_the_heading_that_it_replaces(self, site, prose):
        html = site(f"<div><h2 id=top>Island ferry</h2>{prose(3)}</div>")
        assert next(iter(page2md.sections(html))).anchor == "top"

    def test_a_logo_is_not_it(self, prose, markdown):
        html = f"<title>Ferry</title><header><h1><a href=/>Port</a></h1></header>{prose(3)}"
        assert markdown(html).startswith("# Ferry\n\nThe ferry")


class TestConsent:
    @pytest.mark.parametrize(
        "attribute",
        [
            *(f"id={name}" for name in CONSENT_IDS),
            *(f"class='a {name}'" for name in CONSENT_CLASSES),
            "id=sp_message_container_1234",
            "id=a0c1f2e3d-0000-4000-8000-123456789abc consent-skip-blocker=1 data-bg=x",
        ],
    )
    def test_a_tool_is_never_content(self, prose, markdown, attribute):
        assert markdown(f"<div {attribute}>{prose(3)}</div><p>Closed.</p>") == "Closed.\n"

    def test_a_cookie_is(self, prose, markdown):
        assert notes(markdown(f"<div id=cookie class=cookie-jar>{prose(2)}</div>")) == [0, 1]


class TestFootnotes:
    MARK = '<sup><a href="#fn1" role="doc-noteref">1</a></sup>'
    NOTE = '<section role="doc-endnotes"><ol><li id="fn1">Tidal.</li></ol></section>'

    @pytest.mark.parametrize("content", ["main", "landmark"])
    def test_a_kept_mark_keeps_its_note(self, prose, markdown, content):
        html = f"<main>{prose(3)}<p>It varies.{self.MARK}</p></main><footer>{self.NOTE}</footer>"
        assert markdown(html, content=content).endswith("[^1]: Tidal.\n")

    def test_a_note_whose_mark_is_dropped_is_plain_text(self, markdown):
        html = f"<p>Out{self.MARK}</p><main>{self.NOTE}</main>"
        assert markdown(html, content="landmark") == "Tidal.\n"


class TestNeverEmpty:
    @pytest.mark.parametrize("name", ["nav", "footer", "aside", "div class=ad"])
    def test_furniture_is_better_than_nothing(self, markdown, name):
        assert markdown(f"<{name}><a href=/>Home</a>") == "[Home](/)\n"

    def test_a_picture(self, markdown):
        assert markdown("<img src=a.png alt=A>") == "![A](a.png)\n"

    def test_a_menu_longer_than_the_window(self, markdown):
        items = "".join(f"<li><a href=/>Note{n}</a>" for n in range(MOST_BLOCKS + 50))
        assert notes(markdown(f"<nav><ul>{items}</ul></nav>")) == list(range(MOST_BLOCKS + 50))


class TestLongDocuments:
    @pytest.mark.parametrize("wrapper", ["main", "div"])
    def test_keep_their_tail_and_lose_their_footer(self, site, prose, markdown, wrapper):
        count = MOST_BLOCKS + 30
        kept = markdown(site(f"<{wrapper}>{prose(count)}<p>Fin</p></{wrapper}>"))
        assert notes(kept) == list(range(count))
        assert kept.endswith("\nFin\n")
        assert "Menu" not in kept

    def test_unclosed_elements_lose_nothing(self, prose, markdown):
        html = "".join(f"<div>{prose(1, n)}" for n in range(700))
        assert notes(markdown(html)) == list(range(700))

    def test_output_starts_before_the_input_ends(self, prose):
        with page2md.Converter() as converter:
            assert "Note0." in "".join(converter.feed(prose(MOST_BLOCKS + 30)))

    def test_a_block_is_not_cut_where_a_window_ends(self, prose, markdown):
        code = "".join(f"Note{n} = {'1' * 90}\n" for n in range(15_000))
        kept = markdown(f"<pre>{code}</pre>")
        assert kept == f"```\n{code}```\n"


def test_a_thread_in_noscript_outweighs_the_shell(prose, markdown):
    html = f"<body><div>Loading</div><noscript><h1>Ferry</h1>{prose(4)}</noscript>"
    assert notes(markdown(html)) == [0, 1, 2, 3]


def test_a_page_behind_a_dialog(prose, markdown):
    html = (
        f"<div aria-hidden=true>{prose(3)}</div><div role=dialog><p>Join our club today.</p></div>"
    )
    assert markdown(html) == markdown(prose(3), content="all")


def test_confidence_is_lower_for_a_page_of_scraps(site, prose):
    article = page2md.convert(site(f"<article><h1>Island ferry</h1>{prose(12)}</article>"))
    scraps = page2md.convert(site("<div><a href=/a>Offers</a></div><div>Loading</div>"))
    assert 0 <= scraps.confidence < article.confidence - 0.1 < 0.9


@pytest.mark.parametrize("content", ["all", "landmark"])
def test_there_is_no_confidence_without_a_model(prose, content):
    assert page2md.convert(prose(3), content=content).confidence is None


def test_a_menu_that_is_never_closed_loses_no_text(prose, markdown):
    html = f"<nav><ul><li><a href=/>Home</a></ul><main><h1>Island ferry</h1>{prose(6)}</main>"
    assert notes(markdown(html)) == list(range(6))


def test_a_fragment_keeps_its_short_lists_of_links(markdown):
    html = "<p>Links</p><ul><li><a href=/>Home</a><li><a href=/in>Log in</a></ul><ol><li>Share</ol>"
    assert markdown(html) == markdown(html, content="all")


def test_compact_does_not_change_what_the_model_sees(site, prose):
    address = "https://shop.example/terms/privacy?utm_source=" + "newsletter-" * 12
    table = (
        f"<table><tr><th>Size<th>Fit<tr><td><a href={address}>Large</a>"
        f"<td><img src={address} alt=Loose> cut</table>"
    )
    html = site(f"<main><h1>Island ferry</h1>{prose(1)}{table}</main>")

    def scores(compact):
        options = Options(base_url="https://shop.example/", compact=compact)
        report = "".join(Stream(document_of(html), options, make_explainer, make_report))
        return [line[:14] for line in report.splitlines()]

    assert scores(compact=True) == scores(compact=False)


def test_the_summary_under_the_title_is_kept(site, prose, markdown):
    summary = "Subscribers share their favourite crossings of the sound, and sign up for more."
    head = f"<h1>Island ferry</h1><div class=promo><p>{summary}</p></div>"
    html = site(f"<div>{head}</div><div class=entry-content>{prose(12)}</div>")
    assert summary not in markdown(html)
    assert summary in markdown(f'<meta name=description content="{summary}">{html}')


def test_an_h1_far_from_the_text_is_not_the_title(site, prose, markdown):
    names = "".join(f"<li><a href=/u/{n}>keeper{n}</a>" for n in range(40))
    html = site(f"<aside><h1>Moderators</h1><ul>{names}</ul></aside><div>{prose(6)}</div>")
    assert markdown(html).startswith("# Island ferry")
