import pytest

from page2md.batch.sources.listing import Listing
from page2md.batch.sources.opening import OpenFile

XHTML = "application/xhtml+xml"
PACKAGE = f"""
<?xml version="1.0"?><opf:package xmlns:opf="http://www.idpf.org/2007/opf">
<opf:metadata>A&nbsp;book</opf:metadata><opf:manifest>
<opf:item id="nav" href="nav.xhtml" media-type="{XHTML}"/>
<opf:item id="a" href="text/a.xhtml" media-type="{XHTML}"/>
<opf:item id="b" href="text/b%20%C3%A9.xml" media-type="{XHTML}"/>
<opf:item id="map" href="map.png" media-type="image/png" fallback="c"/>
<opf:item id="c" href="../c.html" media-type="{XHTML}"/>
</opf:manifest><opf:spine>
<opf:itemref idref="b"/><opf:itemref idref="map"/><opf:itemref idref="a" linear="no"/>
</opf:spine></opf:package>"""


@pytest.fixture
def book(warc):
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": PACKAGE,
        "OPS/nav.xhtml": warc.html(9),
        "OPS/text/a.xhtml": warc.html(2),
        "OPS/Text/b é.xml": warc.html(0),
        "c.html": warc.html(1),
    }


def test_chapters_come_in_reading_order(titles, zip_of, book):
    expected = ["Page 0", "Page 1", "Page 2"]
    assert titles(zip_of(book, 0)) == titles(zip_of(book), "a.EPUB") == expected


def test_a_book_in_a_folder_keeps_its_name_and_is_xhtml(zip_of, book, tmp_path):
    (tmp_path / "tides.epub").write_bytes(zip_of(book))
    (file,) = Listing([str(tmp_path)])
    _, (page,), *_ = OpenFile(file)
    assert (page.path, page.provenance.media_type) == ("tides/c.html", XHTML)


def test_a_missing_or_encrypted_chapter_is_an_error(read, zip_of, book):
    del book["c.html"]
    book["META-INF/encryption.xml"] = '<e><CipherReference URI="OPS/text/a.xhtml"/></e>'
    assert [record["error"] for record in read(zip_of(book), "a.epub")] == [
        None,
        "c.html: the book lacks this chapter",
        "OPS/text/a.xhtml: the chapter is encrypted (DRM)",
    ]


def test_without_a_reading_order_the_files_come_as_stored(titles, zip_of, book):
    book["OPS/book.opf"] = PACKAGE[:-9]
    assert titles(zip_of(book), "a.epub") == ["error", "Page 9", "Page 2", "Page 1"]
