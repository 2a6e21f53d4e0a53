import re

import pytest

import page2md

NAMES = ("wren", "tern", "pipit", "dunlin")
FORUM = "<link rel=canonical href=https://forum.example/t/7>"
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


def thread_of(prose):
    board = BOARDS["signed above"]
    return "".join(board.format(n=n, name=NAMES[n], text=prose(2, 2 * n)) for n in range(4))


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


INDENTS = {
    "by a cell": "<table><tr><td indent={level}></td><td>{post}</table>",
    "by a cell of one table": "<tr><td indent={level}></td><td class=postbody>{post}",
    "by a margin": "<div style='margin-left: {level}0px'>{post}</div>",
}


@pytest.mark.parametrize("indent", INDENTS)
def test_replies_that_are_only_indented_keep_their_nesting(site, prose, markdown, indent):
    rows = [
        INDENTS[indent].format(level=level, post=reply(prose, n))
        for n, level in enumerate([0, 1, 2, 1])
    ]
    name = "table" if rows[0].startswith("<tr>") else "div"
    html = site(f"<h1>Island ferry</h1><{name} class=comment-tree>{''.join(rows)}</{name}>")
    assert [line.count(">") for line in bylines(markdown(FORUM + html))] == [0, 1, 2, 1]


def test_replies_whose_element_also_holds_theirs(site, prose, markdown):
    def post(n, inner=""):
        head = (
            f"<div><div class=user>{NAMES[n]}</div><div><time>{n + 2} hours ago</time></div></div>"
        )
        return f"<x-comment class=comment>{head}<div>{prose(1, 20 + n)}</div>{inner}</x-comment>"

    opening = f"<div><div><div><time>9 hours ago</time></div></div><div>{prose(5)}</div></div>"
    thread = post(0, post(1, post(2))) + post(3)
    converted = markdown(FORUM + site(f"<h1>Island ferry</h1>{opening}<div>{thread}</div>"))
    found = re.findall(r"(?m)^([> ]*)\*\*(\w+)\*\*.*\n.*\n.*Note(\d+)", converted)
    assert found == [
        ("", "wren", "20"),
        ("> ", "tern", "21"),
        ("> > ", "pipit", "22"),
        ("", "dunlin", "23"),
    ]


def test_answers_stand_level_and_the_comments_on_each_are_quoted(site, prose, markdown):
    def post(kind, n):
        remark = (
            f"<div class=comments><ul><li><div class=said>Which of the quays do you mean, no. {n}?"
            f"</div><div class=by><a href=/users/9>gull{n}</a></div></ul></div>"
        )
        body = BOARDS["signed below"].format(n=n, name=NAMES[n], text=prose(3, 3 * n))
        return f"<div class={kind}><div class=layout>{body}{remark if n < 2 else ''}</div></div>"

    answers = "".join(post("solution", n) for n in (1, 2, 3))
    html = site(f"<h1>Island ferry</h1><div>{post('question', 0)}<div>{answers}</div></div>")
    converted = markdown(FORUM + html)
    assert [line.partition(" ·")[0] for line in bylines(converted)] == [
        "**wren**",
        "> **gull0**",
        "**tern**",
        "> **gull1**",
        "**pipit**",
        "**dunlin**",
    ]
    assert "> **gull1**\n>\n> Which of the quays do you mean, no. 1?\n" in converted


def test_a_post_that_nobody_answered_is_signed(site, prose, markdown):
    post = BOARDS["signed above"].format(n=0, name="wren", text=prose(3))
    converted = markdown(FORUM + site(f"<h1>Island ferry</h1>{post}"))
    assert converted.startswith("# Island ferry\n\n**wren** · 3 May 2024, 9:40\n\nThe ferry")


def test_a_guest_with_no_profile_is_an_author_too(site, prose, markdown):
    html = FORUM + site(f"<h1>Island ferry</h1><div>{thread_of(prose)}</div>")
    guest = html.replace("<a href=/member/2>pipit</a>", "pipit")
    assert bylines(markdown(guest)) == bylines(markdown(html))
    assert len(bylines(markdown(guest))) == 4


def test_a_notice_above_a_thread_goes(site, prose, markdown):
    thread = f"<h1>Island ferry</h1><div>{thread_of(prose)}</div>"
    notice = f"<div>{prose(3, 30)}</div>"
    assert markdown(FORUM + site(notice + thread)) == markdown(FORUM + site(thread))


@pytest.mark.parametrize(
    "signing",
    [
        "<a href=#>[-]</a> <a href=/user/{n}>{name}</a> 3 May 2024, 9:41",
        "<a href=#p{n}>Island ferry</a> by {name} 3 May 2024, 9:41",
        "<a href=/user/{n}>{name}</a> 3 May 2024, 9:41 | <a href=#p>up</a> | <a href=#n>next</a>",
        "<a href=/user/{n}>{name}</a> 3 May 2024, 9:41 {n}",
    ],
    ids=["toggle", "subject", "actions", "number"],
)
def test_a_byline_has_only_the_name_and_the_date(site, prose, markdown, signing):
    posts = "".join(
        f"<div class=x0><p>{signing.format(n=n, name=name)}</p><div>{prose(2, 2 * n)}</div></div>"
        for n, name in enumerate(NAMES)
    )
    converted = markdown(FORUM + site(f"<h1>Island ferry</h1><div>{posts}</div>"))
    assert bylines(converted) == [f"**{name}** · 3 May 2024, 9:41" for name in NAMES]


def test_a_topic_that_members_vote_on_is_a_thread(site, prose, markdown):
    topic = f"<div class=votes>93</div><h1>Island ferry</h1><p><a href=/u/9>gull</a></p>{prose(3)}"
    replies = "".join(reply(prose, n) for n in range(4))
    converted = markdown(
        site(f"<main><div>{topic}</div><div class=comments>{replies}</div></main>")
    )
    assert re.findall(r"Note(2\d)", converted) == ["20", "21", "22", "23"]


def test_an_article_signed_like_its_comments_is_no_thread(site, prose, markdown):
    def signed(n, text):
        signing = f"<div class=x1><a href=/profile/{n}>{NAMES[n]}</a></div><p>May {n + 1}, 2024</p>"
        return f"<div class=x0>{signing}</div>{text}"

    article = f"<article><h1>Island ferry</h1>{signed(0, f'<div>{prose(14)}</div>')}</article>"
    said = "".join(f"<div class=comment>{signed(n, prose(1, 20 + n))}</div>" for n in (1, 2))
    html = site(f"{article}<div class=comments>{said}</div>")
    assert markdown(html).endswith("Note13.\n")
    assert [line[:8] for line in bylines(markdown(html, comments=True))] == ["**tern**", "**pipit*"]


def test_the_parts_of_a_buying_guide_are_no_comments(site, prose, markdown):
    parts = "".join(
        f"<div class=pick>{prose(2, 4 + 2 * n)}<p><a href=//shop.example/u/{n}>Shop {n}x</a></div>"
        for n in range(4)
    )
    guide = f"<article><h1>Island ferry</h1>{prose(4)}{parts}{prose(6, 12)}</article>"
    assert re.findall(r"Note(\d+)", markdown(site(guide))) == [str(n) for n in range(18)]


def test_a_year_in_a_name_is_no_date(site, prose, markdown):
    html = site(f"<h1>Island ferry</h1><div>{thread_of(prose)}</div>").replace("wren", "wren2009")
    assert bylines(markdown(html))[0] == "**wren2009** · 3 May 2024, 9:40"


def test_a_title_inside_the_first_post_comes_before_its_byline(site, prose, markdown):
    thread = thread_of(prose).replace("<div class=x2>", "<h1>Island ferry</h1><div class=x2>", 1)
    assert markdown(FORUM + site(f"<div>{thread}</div>")).startswith("# Island ferry\n\n**wren**")


def test_those_who_liked_a_post_did_not_write_it(site, prose, markdown):
    likes = "<div class=comments><a href=/member/9>gull</a></div>"
    thread = thread_of(prose).replace("<div class=x2>", "<div><div class=x2>")
    html = FORUM + site(f"<h1>Island ferry</h1><div>{thread}</div>")
    converted = markdown(html.replace(BUTTONS, likes + "</div>"))
    assert bylines(converted) == [f"**{NAMES[n]}** · 3 May 2024, 9:4{n}" for n in range(4)]


def test_the_heads_of_a_boards_columns_are_no_post(site, prose, markdown):
    heads = (
        "<li class=head><div class=reply-author>Author</div><div class=reply-content>Posts</div>"
    )
    posts = "".join(
        f"<li class=head><div class=meta>3 May 2024, 9:4{n}</div>"
        f"<div class=reply-author><a href=/users/{n}>{NAMES[n]}</a></div>"
        f"<div class=reply-content>{prose(2, 2 * n)}</div>"
        for n in range(4)
    )
    converted = markdown(site(f"{FORUM}<h1>Island ferry</h1><ul>{heads}{posts}{heads}</ul>"))
    assert bylines(converted) == [f"**{NAMES[n]}** · 3 May 2024, 9:4{n}" for n in range(4)]
    assert "Posts" not in converted


@pytest.mark.parametrize("control", ["<a role=button>Show all</a>", "Show all"])
def test_a_quote_keeps_whose_it_is_and_loses_its_control(site, prose, markdown, control):
    quote = (
        "<blockquote><div class=quote-title><a href=/goto/0>wren said:</a></div>"
        f"<div class=quote-text>{prose(1)}</div><div class=quote-more>{control}</div></blockquote>"
    )
    texts = [prose(1), *(quote + prose(1, n) for n in (1, 2, 3))]
    board = BOARDS["signed above"]
    posts = "".join(board.format(n=n, name=NAMES[n], text=texts[n]) for n in range(4))
    converted = markdown(site(f"<h1>Island ferry</h1><div>{posts}</div>"))
    assert converted.count("> [wren said:](/goto/0)") == 3
    assert "Show all" not in converted


def test_a_date_in_a_bar_above_the_post_is_its_date(site, prose, markdown):
    posts = "".join(
        f"<div class=bar>3 May 2024, 9:4{n} <a href=#{n}>#30{n}</a></div><div class=reply>"
        f"<div class=reply-author><a href=/users/{n}>{NAMES[n]}</a></div>"
        f"<div class=reply-content>{prose(2, 2 * n)}</div></div>"
        for n in range(4)
    )
    converted = markdown(site(f"{FORUM}<h1>Island ferry</h1><div>{posts}</div>"))
    assert bylines(converted) == [f"**{NAMES[n]}** · 3 May 2024, 9:4{n}" for n in range(4)]


@pytest.mark.parametrize("extra", [r"\g<0> \g<0>", r"\g<0> Post #2 of 7"])
def test_a_byline_has_its_date_once_and_no_number(site, prose, markdown, extra):
    thread = re.sub(r"3 May 2024, 9:4\d", extra, thread_of(prose))
    converted = markdown(site(f"<h1>Island ferry</h1><div>{thread}</div>"))
    assert bylines(converted) == [f"**{NAMES[n]}** · 3 May 2024, 9:4{n}" for n in range(4)]


def test_a_heading_in_a_post_is_not_the_title_of_the_thread(site, prose, markdown):
    thread = thread_of(prose).replace("Note2.</p>", "Note2.</p><h1>My route</h1>")
    converted = markdown(site(f"{FORUM}<div>{thread}</div>"))
    assert converted.startswith("# Island ferry")
    assert "# My route" in converted


def test_where_bodies_have_no_one_shape_a_notice_goes_and_an_unsigned_comment_stays(
    site, prose, markdown
):
    post = (
        "<div class=x0><div class=x1><a href=/member/{n}>{name}</a></div>"
        "<div class=x5>3 May 2024, 9:4{n}</div><div class=body{letter}>{text}</div>"
        "<aside><div class=social-share>Share a link to {name} here</div>"
        "<div class=comments>Is that so, {name}?</div></aside></div>"
    )
    posts = "".join(
        post.format(n=n, name=NAMES[n], letter="abcd"[n], text=prose(2, 2 * n)) for n in range(4)
    )
    converted = markdown(site(f"{FORUM}<h1>Island ferry</h1><div>{posts}</div>"))
    assert re.findall(r"Is that so, (\w+)", converted) == list(NAMES)
    assert "Share a link" not in converted
