"""What a manual keeps that another page would lose, and what it still loses."""

import pytest

BAR = (
    "<table><tr><td>[<a href=a.html>Top</a>]<td>[<a href=b.html>Contents</a>]"
    "<td>[<a href=c.html>Index</a>]<td>[<a href=d.html>?</a>]</table>"
)


@pytest.fixture
def manual(prose, markdown):
    def convert(before="", between="", after="", title="<h1>tides</h1>", top=""):
        entries = [
            f"<div class=part><h2 id=f{n}>tides.level_{n}</h2><p>Call <code>level_{n}()</code>"
            f" first.</p>{prose(2, 2 * n)}<pre>level_{n}(port, day)</pre></div>"
            for n in range(6)
        ]
        menu = "".join(f"<li><a href=m{n}.html>module_{n}</a>" for n in range(30))
        text = f"{title}{before}{between.join(entries)}{after}"
        return markdown(f"<title>tides</title>{top}<nav><ul>{menu}</ul></nav><div>{text}</div>")

    return convert


def test_a_sidebar_of_prose_amid_the_text_stays(manual):
    sidebar = (
        "<div class=sidebar><div class=title>Subscribe to our newsletter?</div><div class=para>"
        "You can sign up to the mailing list, follow us and share your feedback.</div></div>"
    )
    converted = manual(between=sidebar)
    assert converted.count("Subscribe to our") == converted.count("mailing list") == 5


def test_a_sidebar_of_links_amid_the_text_goes(manual):
    links = "".join(f"<li><a href=/s/{n}>Share on service {n}</a>" for n in range(4))
    assert manual(between=f"<div class=sidebar><ul>{links}</ul></div>") == manual()


def test_a_last_section_of_links_stays(manual):
    links = "<p><a href=a.html>moon(3)</a>, <a href=b.html>ports(3)</a>, <a href=c.html>sun(3)</a>"
    converted = manual(after=f"<div class=part><h2>See also</h2>{links}</div>")
    assert converted.endswith(
        "## See also\n\n[moon(3)](a.html), [ports(3)](b.html), [sun(3)](c.html)\n"
    )


def test_a_table_of_links_between_the_sections_goes(manual):
    assert manual(between=BAR) == manual()


def test_the_text_begins_at_its_own_copy_of_the_title(manual):
    top = "<div class=topbar><h1>tides</h1></div>"
    summary = "<div class=x>Sea levels.</div>"
    assert manual(before=summary, top=top) == manual(before=summary)
    assert manual(before=summary).startswith("# tides\n\nSea levels.\n")


def test_the_title_comes_before_sections_that_are_headed_by_h1(prose, markdown):
    sections = "".join(f"<h1>{n + 1}. Part</h1>{prose(3, 3 * n)}" for n in range(3))
    converted = markdown(f"<title>Tide tables</title><body>{sections}")
    assert converted.startswith("# Tide tables\n\n# 1. Part\n")
    assert markdown(f"<title>2. Part</title><body>{sections}").startswith("# 1. Part\n")
