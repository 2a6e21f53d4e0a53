from email.message import EmailMessage

import pytest

from page2md import Limits
from page2md.batch.sources.entries import StoredPage
from page2md.batch.sources.mhtml import html_of_mhtml
from page2md.page import Provenance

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


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_one_part(read, zip_of, encoding):
    head = 'From: "Saved"\r\nContent-Type: text/html; charset="utf-8"\r\n'
    data = (head + "Content-Transfer-Encoding: Quoted-Printable\r\n\r\n<p>Caf=C3=A9").encode(
        encoding
    )
    for records in (read(data), read(zip_of({"a.mht": data, "mail.eml": data}))):
        assert [record["markdown"] for record in records] == ["Café\n"]


def test_a_mail_gives_its_html_if_it_is_named(read, zip_of):
    mail = EmailMessage()
    mail.set_content("Plain")
    mail.add_alternative("<p>Café", subtype="html")
    mail.get_payload()[1].add_related(b"", "image", "png")
    assert read(mail.as_bytes(), "a.eml")[0]["markdown"] == "Café\n"
    assert read(zip_of({"a.eml": mail.as_bytes()})) == []


@pytest.mark.parametrize("coding", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("start", ["<root>", "<absent>"])
def test_what_the_email_library_writes(coding, start):
    html = "".join(f"<p a=b>Marée {n} =3D \n--cut-not\n" for n in range(9000))
    message, nested = EmailMessage(), EmailMessage()
    message.add_related(b"\x89PNG" * 30_000, "image", "png")
    message.add_related("<p>A frame\n", subtype="html")
    nested.add_alternative("text")
    nested.add_alternative(html, subtype="html", cte=coding, cid="<root>")
    message.attach(nested)
    message.set_param("start", start)
    message.set_boundary("cut")
    data = message.as_bytes()
    chunks = (data[at : at + 777] for at in range(0, len(data), 777))
    found = b"".join(html_of_mhtml(Limits(), StoredPage(Provenance(), ()), chunks))
    assert found.decode() == (html if start == "<root>" else "<p>A frame\n")
