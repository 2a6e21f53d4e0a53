import pytest

import page2md


def meta(name, value):
    return f'<meta property="{name}" content="{value}">'


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<title>Tides | Port</title>", "Tides | Port"),
        ("<title>Tides | Port</title>" + meta("og:site_name", "PORT"), "Tides"),
        ("<title>Port: Tides</title>" + meta("og:site_name", "Port"), "Tides"),
        ("<title>Ebb - flow - Port</title>" + meta("og:title", "Ebb - flow"), "Ebb - flow"),
        ("<title>Spring tides – Port</title><h1>Spring tides</h1>", "Spring tides"),
        ("<title>Spring tides – Port</title><h1>Port</h1>", "Spring tides – Port"),
        ("<title>Port – Spring tides</title><h1>Port</h1>", "Port – Spring tides"),
        ("<title>潮汐表｜港务局</title>" + meta("og:site_name", "港务局"), "潮汐表"),
        ("<title>Port</title>" + meta("og:site_name", "Port"), "Port"),
        ("<h1>Only  a <em>heading</em></h1>", "Only a heading"),
        ("", None),
    ],
)
def test_a_site_name_is_cut_only_on_evidence(html, title):
    assert page2md.convert(html + "<p>Text.</p>").title == title


@pytest.mark.parametrize(
    ("head", "body", "title"),
    [
        (
            "Ferry back in service - Port",
            "<h1>The ferry is back in service</h1>",
            "The ferry is back in service",
        ),
        (
            "Ferry returns | Port",
            "<h1>Newsletter sign-up</h1><h2>Ferry returns</h2>",
            "Ferry returns",
        ),
        (
            "Ferry | The Estuary Post",
            "<a href=/><h1>The Estuary Post</h1></a><h2>Ferry</h2>",
            "Ferry",
        ),
        ("Ferry returns", "<h1><span>Traffic</span>Ferry returns</h1>", "Ferry returns"),
        (
            "Traffic: Ferry returns",
            "<h1><span>Traffic</span>Ferry returns</h1>",
            "Traffic: Ferry returns",
        ),
        (
            "The big ferry - Port",
            "<h1>The <em>big</em> ferry<a href=#a>¶</a></h1>",
            "The big ferry",
        ),
        ("Ferry returns", "<h1>Ferry returns<button>Copy</button></h1>", "Ferry returns"),
        ("Ferry returns - Port", "<div>Port</div><div>Ferry returns</div>", "Ferry returns"),
        ("Ferry returns", "<h1>Cookies on this site</h1>", "Ferry returns"),
    ],
)
def test_the_title_is_the_heading_that_agrees_with_the_head(head, body, title):
    assert page2md.convert(f"<title>{head}</title>{body}<p>Text.").title == title


def test_an_added_title_stays_text():
    assert (
        page2md.convert("<title>*a* <b></title><p>Text.</p>").markdown
        == "# \\*a\\* \\<b>\n\nText.\n"
    )
