import json
import random

import pytest

import page2md
from page2md.core.context import Context
from page2md.core.front import Front
from page2md.core.html.events import EventSink
from page2md.core.metadata.description import KEYS, describe
from page2md.options import Options
from page2md.page import Provenance

PROSE = f"<p>{'The ferry stopped running when the landing stage shifted. ' * 5}</p>" * 8
TEASER = "<div><time datetime=2001-01-01></time><h3><a href=/x>Bees</a></h3>By Ben Reed</div>"
COMMENT = "<ol class=comment-list><li><b class=author>Ben Reed</b><time>1 May 2001</time></ol>"


def page(byline="", head="", before="", after=""):
    return (
        f"<title>Ferry returns | Estuary Post</title>{head}"
        f"<meta property=og:site_name content='Estuary Post'><body>{before}"
        f"<article><h1>Ferry returns</h1>{byline}{PROSE}</article>{after}"
    )


def meta(name, *values):
    return "".join(f'<meta name="{name}" content="{value}">' for value in values)


def json_ld(*nodes, **article):
    data = [*nodes, {"@type": "NewsArticle", **article}] if article else nodes
    return f"<script type=application/ld+json>{json.dumps(data)}</script>"


def described(html, **options):
    return page2md.convert(html, content="all", **options).metadata


AUTHORS = [
    page(head=json_ld(author={"givenName": "Ada", "familyName": "Marsh"})),
    page(head=json_ld({"@id": "#a", "name": "Ada Marsh"}, author={"@id": "#a"})),
    page(head=json_ld(author="By Ada Marsh", text="a b").replace("a b", "a\nb")),
    page(
        head=json_ld(
            {"@type": "WebPage", "mainEntity": {"@type": "Article", "author": "Ada Marsh"}}
        )
    ),
    page(head=meta("author", "ada@example.com (Ada Marsh)")),
    page("By Ada Marsh", meta("author", "Estuary Post")),
    page("By Ada Marsh", json_ld(author="Estuary Post")),
    page("By Ada Marsh", meta("author", "Webdesign Reed GmbH")),
    page("<a rel='nofollow author' href=/a>Ada Marsh</a>"),
    page("<p itemprop=author>Photo <meta itemprop=name content='Ada Marsh'>"),
    page("<p class=post-author><b>Ada</b> <b>Marsh</b>"),
    page("<p class=byline><b>Ada Marsh</b><i>River Desk</i>"),
    page("<p>Veröffentlicht am 5. März 2019 von <a href=/a>Ada Marsh</a> in Häfen"),
    page("<p>Par Ada Marsh, le 5 mars 2019"),
    page("<p>作者：Ada Marsh"),
    page(before="<p>By Ada Marsh | 5 min"),
    page(after="<p>Text: Ada Marsh"),
    page(after="<div class=author-box><h4 class=author-name>Ada Marsh</h4></div>" + COMMENT),
    page(TEASER + "By Ada Marsh"),
]


@pytest.mark.parametrize("html", AUTHORS, ids=range(len(AUTHORS)))
def test_the_author_is_found(html):
    assert described(html)["author"] == "Ada Marsh"


@pytest.mark.parametrize(
    ("html", "author"),
    [
        (page(head=meta("citation_author", "Marsh, Ada", "Reed, Ben")), "Marsh, Ada; Reed, Ben"),
        (page("By Ada Marsh and Jan van der Berg"), "Ada Marsh, Jan van der Berg"),
        (
            page("<a rel=author>Ada Marsh</a> &amp; <a rel=author>Ben Reed</a>"),
            "Ada Marsh, Ben Reed",
        ),
        (page(head=meta("author", "Von Miller")), "Von Miller"),
        (page("<p>2019年3月5日 作者：王小明 来源：港务局"), "王小明"),
        ("<title>渡轮复航</title><p>渡轮周一复航。（本报记者 王小明 李华）", "王小明, 李华"),
        ("<title>여객선 운항</title><p>여객선이 운항한다. 김민수 기자", "김민수"),
    ],
    ids=range(7),
)
def test_names(html, author):
    assert described(html)["author"] == author


DATES = [
    page(head=json_ld(datePublished="5 March 2019")),
    page("<time>1 May 2001</time>", meta("article:published_time", "2019-03-05")),
    page("5 March 2019", meta("article:published_time", "01/07/16")),
    page(head=meta("date", "2019-03-05")),
    page("<time datetime=2019-03-05>Tuesday</time>", before="<nav>1 May 2001</nav>"),
    page("<p>Updated <time>7 March 2019</time><p>Published <time>5 March 2019</time>"),
    page("<time class=updated>7 March 2019</time><time class=published>5 March 2019</time>"),
    page("<abbr class=updated title=2019-03-05>Tuesday</abbr>"),
    page(f"<p>Berlin, 05.03.2019 – {'Die Fähre fährt wieder. ' * 9}"),
    page(after="<meta itemprop=datePublished content=2019-03-05>"),
    page(after="<p>Posted on March 5, 2019" + COMMENT),
    page(head="<link rel=canonical href=https://a.org/2019/3/5/ferry>"),
    page(TEASER + "5 March 2019"),
    page(
        head=meta("article:published_time", "2019-03-04T23:30:00Z")
        + json_ld(datePublished="2019-03-05T00:30:00+01:00")
    ),
]


@pytest.mark.parametrize("html", DATES, ids=range(len(DATES)))
def test_the_day_of_publishing_is_found(html):
    assert described(html)["published"][:10] == "2019-03-05"


OTHERS = [
    page(TEASER),
    "<title>渡轮复航</title><p>记者 了解到，渡轮周一复航。",
    page(before=TEASER, after=TEASER + COMMENT),
    page(COMMENT),
    page("<figure><figcaption>By Ben Reed, 1 May 2001</figcaption></figure>"),
    page("<div itemprop=review><meta itemprop=datePublished content=2001-01-01></div>"),
    page("<p>By train and on foot</p><p>By Car through the hills of the north"),
    page(f"<p>{'The pier was opened by Ben Reed on 1 May 2001 and it still stands. ' * 3}"),
    page("<p class=author>admin", meta("article:author", "https://example.com/ben")),
    page(after="<p class=author>Ben Reed</p>" + PROSE + "<p class=author>Cleo Sands</p>"),
    page(after="<footer>1 May 2001</footer>"),
    page(
        head=json_ld(
            *[
                {"@type": "Article", "headline": name, "author": "Ben", "datePublished": "2001"}
                for name in ("Bees", "Boats", "Birds")
            ]
        )
    ),
]


@pytest.mark.parametrize("html", OTHERS, ids=range(len(OTHERS)))
def test_what_belongs_to_something_else_is_not_taken(html):
    assert not described(html).keys() & {"author", "published"}


def test_microdata_in_the_head_gives_dates_but_no_description():
    items = "<meta itemprop=description content=a><meta itemprop=datePublished content=2019-03-05>"
    found = described(page(head=items + meta("description", "b")))
    assert (found["description"], found["published"]) == ("b", "2019-03-05")


def test_modified():
    found = described(page("<p>Last updated: 7 March 2019"))
    assert (found.get("published"), found["modified"]) == (None, "2019-03-07")
    earlier = json_ld(datePublished="2019-03-05", dateModified="2018-01-01")
    assert "modified" not in described(page(head=earlier))


@pytest.mark.parametrize(
    ("html", "license"),
    [
        (page(after="<a rel='noopener license' href=/by>CC</a>"), "https://a.org/by"),
        (page(head=json_ld(headline="Ferry", license={"url": "https://b.org/"})), "https://b.org/"),
        (page(head=meta("DCTERMS.license", "CC0")), "CC0"),
        (page("<a rel=license href=javascript:x()>CC</a>"), None),
    ],
    ids=range(4),
)
def test_license(html, license):
    assert described(html, base_url="https://a.org/").get("license") == license


def read(html, provenance):
    context = Context(Options(), provenance)
    front = Front(context, EventSink(), None)
    front.feed(html)
    front.finish()
    return context.metadata


def test_robots_has_the_rules_of_the_page_and_of_its_headers():
    head = meta("ROBOTS", "NoIndex,noai", "noindex, nofollow") + meta("tdm-reservation", "1")
    provenance = Provenance(robots="noai, googlebot: nofollow")
    found = describe(read(page(head=head), provenance), "", provenance)
    assert found["robots"] == "noindex, nofollow, tdm-reservation, noai, googlebot: nofollow"
    assert list(found) == [key for key in KEYS if key in found]
    assert "robots" not in described(page(head=meta("tdm-reservation", "0")))


def test_chunks_change_nothing():
    cuts = random.Random(1)
    for html in AUTHORS[5:] + DATES[4:] + OTHERS[:3]:
        data = html.replace("><", ">\n  <").encode()
        size = cuts.randint(1, 7)
        assert described(data[at : at + size] for at in range(0, len(data), size)) == described(
            data
        )


@pytest.mark.parametrize(
    "piece",
    ["<time>1 May 2001</time>", "<h1>Ferry returns</h1>" + PROSE, meta("citation_author", "A B")],
    ids=["clues", "headings", "meta"],
)
def test_what_is_kept_stops_growing(piece):
    def kept(count):
        metadata = read(page(piece * count), Provenance())
        found = describe(metadata, "", Provenance())
        return (
            len(metadata.byline.text()),
            len(metadata.byline.clues),
            len(metadata.headings),
            found,
        )

    count = 300_000 // len(piece) // (1 if PROSE in piece else 4)
    assert kept(count) == kept(count + 50)
