import pytest

from page2md.batch.crawling.bounds import Bounds, address_of, key_of, names_no_page

A = "https://a.test"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("/docs/", "/docs/index.html#top"),
        ("/docs/", "/docs/x/../?utm_source=mail"),
        ("/docs/?", "/docs/Default.aspx"),
        ("/~ann/café", "/%7eann/caf%c3%a9"),
        ("/a?x=1&y=2", "/a?y=2&fbclid=3&x=1"),
    ],
)
def test_spellings_of_one_page_have_one_key(one, other):
    assert key_of(address_of(A + one)) == key_of(address_of("HTTPS://ann:pw@A.test:443" + other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("/a/b", "/a%2Fb"),
        ("/a", "/A"),
        ("/", "/myindex.html"),
        ("/", "/default.html"),
        ("/index.html", "/Index.html"),
        ("/?x=1&x=2", "/?x=2&x=1"),
        ("/?x=1%262", "/?x=1&2"),
    ],
)
def test_what_may_be_two_pages_has_two_keys(one, other):
    assert key_of(address_of(A + one)) != key_of(address_of(A + other))


@pytest.mark.parametrize(
    ("given", "final", "link", "folder"),
    [
        ("/docs/", "/docs/v2/intro", "/", "/docs/"),
        ("/docs/intro.html", "/docs/intro.html", "/", "/docs/"),
        ("/docs/intro?v=a/b", "/docs/intro?v=a/b", "/docs/next", "/docs/"),
        ("/docs", "/docs/", "/", "/docs/"),
        ("/docs", "/docs", "/docs/intro", "/docs/"),
        ("/about", "/about", "/team", "/"),
        ("/docs/", "/en/latest/", "/", "/en/latest/"),
    ],
)
@pytest.mark.parametrize("origin", [A, "http://old.test"])
def test_the_folder_of_a_start(origin, given, final, link, folder):
    assert Bounds.of_page(origin + given, A + final, [A + link]).folder == A + folder


def test_bounds_hold_their_folder_and_nothing_beside_it():
    within = Bounds(A + "/docs/").address_within
    assert within("http://a.test/docs/a#b") == A + "/docs/a"
    assert within(A + "/docs?x=1") == A + "/docs?x=1"
    outside = [
        "/docs2/",
        "/docs/../x",
        "/docs/a/../../x",
        "/docs/%2e%2e/x",
        ".evil.test/docs/",
        ":8/docs/",
        "/docs/" * 999,
    ]
    assert not any(within(A + rest) for rest in outside)
    assert not any(map(within, ["mailto:a@a.test", "ftp://a.test/docs/", "http://["]))


def test_only_an_ending_that_no_page_has_spares_the_request():
    assert all(names_no_page(A + path) for path in ("/a.png", "/a.tar.gz", "/_sources/a.rst.txt"))
    pages = ["/node.js", "/a.zip", "/view?a.png", "/File:A.png", "/norm.pdf.html", "/a.norm.pdf"]
    assert not any(names_no_page(A + path) for path in [*pages, "/archive.tar.html"])
