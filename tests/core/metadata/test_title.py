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


def test_an_added_title_stays_text():
    assert (
        page2md.convert("<title>*a* <b></title><p>Text.</p>").markdown
        == "# \\*a\\* \\<b>\n\nText.\n"
    )
