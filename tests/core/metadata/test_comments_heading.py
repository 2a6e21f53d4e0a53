import pytest

import page2md

STORY = "<p>The morning ferry was cancelled because of high winds, the operator said.</p>"
COMMENT = "<div><b>Bob</b> <time>4 March 2025</time><p>We waited for hours.</p></div>"


@pytest.mark.parametrize("heading", ["3 Comments", "Kommentare (3)", "Комментарии:", "3条评论"])
@pytest.mark.parametrize(("byline", "day"), [("<p>3 March 2025</p>", "2025-03-03"), ("", None)])
def test_no_date_is_taken_from_under_a_heading_of_comments(heading, byline, day):
    page = page2md.convert(f"<h1>Ferry cancelled</h1>{byline}{STORY}<h3>{heading}</h3>{COMMENT}")
    assert page.metadata.get("published") == day


def test_another_heading_about_comments_ends_nothing():
    html = f"<h1>Ferry</h1>{STORY}<h2>Comments of the mayor</h2><time>3 March 2025</time>"
    assert page2md.convert(html).metadata["published"] == "2025-03-03"
