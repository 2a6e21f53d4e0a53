import re

import pytest

import page2md

NAMES = ("wren", "tern", "pipit", "dunlin")
BUTTONS = "<ul class=x3><li><a href=/q>Quote</a><li><a href=/r>Report</a></ul>"

# Boards whose classes say nothing, as many do.
BOARDS = {
    "signed above": (
        "<div class=x0><div class=x1><img src=/a.png><a href=/member/{n}>{name}</a></div>"
        "<div class=x4>Posts: 4{n}</div><div class=x5>3 May 2024, 9:4{n}</div>"
        "<div class=x2>{text}</div>" + BUTTONS + "</div>"
    ),
    "signed below": (
        "<div class=x0><div class=x2>{text}</div>" + BUTTONS + "<div class=x6>"
        "<div class=x5>3 May 2024, 9:4{n}</div><div class=x1><a href=/users/{n}>{name}</a></div>"
        "</div></div>"
    ),
    "in cells": (
        "<table><tr><td class=x1><div><b>{name}</b></div><div class=x4>Posts: 4{n}</div>"
        "<td><div class=x5>3 May 2024, 9:4{n}</div><div id=post_message_{n}>{text}</div></table>"
    ),
    "with a bold name": (
        "<div class=post><div class=left><b>{name}</b><br>Member<br>Posts: 4{n}</div>"
        "<div class=right><div class=when>3 May 2024, 9:4{n}</div><div class=said>{text}</div>"
        "<a href=/q/{n}>Quote</a></div></div>"
    ),
    "in a list": (
        "<ol><li class=x0><p class=x1><a href=/u/{n}>{name}</a> 3 May 2024, 9:4{n}</p>"
        "<blockquote class=x2>{text}</blockquote></ol>"
    ),
}


def bylines(markdown):
    return re.findall(r"(?m)^[> ]*\*\*\w+\*\*.*", markdown)


def reply(prose, n, inner=""):
    return (
        f"<div class=comment><div class=entry><p><a href=/user/{n}>{NAMES[n]}</a> {n + 2} hours ago"
        f"</p><div class=score>1{n}</div><div class=text>{prose(1, 20 + n)}</div>{BUTTONS}</div>"
        f"<div class=children>{inner}</div></div>"
    )


@pytest.mark.parametrize("board", BOARDS)
def test_each_post_is_its_byline_and_its_body(site, prose, markdown, board):
    texts = [prose(2), prose(1, 2), "<p>Thanks!</p>", prose(1, 3) + "<pre>sail()</pre>"]
    posts = [BOARDS[board].format(n=n, name=NAMES[n], text=texts[n]) for n in range(4)]
    wanted = [f"<p><b>{NAMES[n]}</b> · 3 May 2024, 9:4{n}</p>{texts[n]}" for n in range(4)]
    title = "<h1>Island ferry</h1>"
    converted = markdown(site(f"{title}<div>{''.join(posts)}</div>"))
    assert converted == markdown(title + "".join(wanted), content="all")


def test_replies_keep_their_nesting_and_their_scores(site, prose, markdown):
    thread = reply(prose, 0, reply(prose, 1, reply(prose, 2))) + reply(prose, 3)
    converted = markdown(site(f"<main><h1>Island ferry</h1>{thread}</main>"))
    assert bylines(converted) == [
        "**wren** · 2 hours ago · score 10",
        "> **tern** · 3 hours ago · score 11",
        "> > **pipit** · 4 hours ago · score 12",
        "**dunlin** · 5 hours ago · score 13",
    ]
    assert re.search(r"(?m)^> > \w.*Note22\.$", converted)


class TestComments:
    @pytest.fixture
    def page(self, site, prose):
        def make(heading="", count=3):
            comments = "".join(reply(prose, n) for n in range(count))
            article = f"<article><h1>Island ferry</h1>{prose(9)}</article>"
            return site(f"{article}<section id=comments>{heading}{comments}</section>")

        return make

    def test_are_left_out(self, page, markdown):
        assert markdown(page("<h2>3 replies</h2>")).endswith("Note8.\n")

    @pytest.mark.parametrize("count", [1, 3])
    @pytest.mark.parametrize(
        ("heading", "expected"), [("<h3>Your views</h3>", "### Your views"), ("", "## Comments")]
    )
    def test_are_posts_under_a_heading_on_request(self, page, markdown, heading, expected, count):
        converted = markdown(page(heading, count), comments=True)
        assert f"Note8.\n\n{expected}\n\n**wren** · 2 hours ago" in converted
        assert len(bylines(converted)) == count
        assert "Report" not in converted


def test_comments_that_only_their_heading_names(site, prose, markdown):
    said = [
        f"<div><b>{NAMES[n]}</b> <time>4 May 2024</time>{prose(1, 20 + n)}</div>" for n in (0, 1)
    ]
    html = site(f"<div><h1>Island ferry</h1>{prose(6)}</div><h3>2 Kommentare</h3>{''.join(said)}")
    assert markdown(html).endswith("Note5.\n")
    assert bylines(markdown(html, comments=True)) == [f"**{n}** · 4 May 2024" for n in NAMES[:2]]


def test_dated_entries_of_a_changelog_are_no_posts(site, prose, markdown):
    entries = "".join(
        f"<section><h2>Version 1.{n}</h2><p><time>{n + 1} May 2024</time></p>{prose(2, 2 * n)}"
        "</section>"
        for n in range(4)
    )
    converted = markdown(site(f"<main><h1>Island ferry</h1>{entries}</main>"))
    assert re.findall(r"(?m)^## Version 1\.(\d)", converted) == list("0123")


def test_a_thread_longer_than_the_window_keeps_every_author(site, prose):
    board = BOARDS["signed above"]
    posts = "".join(board.format(n=n % 10, name=f"user{n}", text=prose(1, n)) for n in range(760))
    converted = page2md.convert(site(f"<h1>Island ferry</h1><div>{posts}</div>")).markdown
    pairs = re.findall(r"\*\*user(\d+)\*\*.*\n\n.*Note(\d+)", converted)
    assert pairs == [(str(n), str(n)) for n in range(760)]
