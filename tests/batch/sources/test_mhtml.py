import pytest

SAVED = b"""From: <Saved by Blink>
Snapshot-Content-Location: https://a.test/docs/
Subject: Saved
Date: Fri, 2 Jan 2026 04:04:05 +0100
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html";
\tboundary="----cut"

------cut
Content-Type: text/html; charset=windows-1252
Content-Transfer-Encoding: quoted-printable
Content-Location: https://a.test/docs/

<p><a href=3D"next">Caf=E9 au =
lait</a></p>
------cut
Content-Type: text/html
Content-Location: https://ads.test/

<p>A frame</p>
------cut--
"""


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_root_part_is_the_page(read, line_end):
    (record,) = read(SAVED.replace(b"\n", line_end))
    assert record["markdown"] == "[Café au lait](https://a.test/docs/next)\n"
    assert (record["url"], record["captured_at"]) == (
        "https://a.test/docs/",
        "2026-01-02T03:04:05Z",
    )
    assert not record["truncated"]


def test_a_page_that_is_cut_is_marked(read):
    (record,) = read(SAVED[: SAVED.index(b"lait")])
    assert (record["status"], record["truncated"]) == ("ok", True)


def test_no_html_part(read):
    (record,) = read(SAVED.replace(b"text/html", b"image/png"))
    assert record["error"] == "the MHTML file has no HTML part"


def test_what_chromium_saves(read, chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content("<title>Tides</title><h1>Tides</h1><p>Marée haute = 潮</p>")
        saved = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    assert read(saved.encode())[0]["markdown"] == "# Tides\n\nMarée haute = 潮\n"
