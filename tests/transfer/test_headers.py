import pytest

from page2md.transfer.headers import is_partial, is_xhtml, parse_content_type, robots_rules


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Text/HTML; Charset=Latin1", ("text/html", "latin1")),
        ('text/html;x="a,b;charset=no"; charset="gbk"', ("text/html", "gbk")),
        ("text/html charset='gbk'", ("text/html", "gbk")),
        ("text/plain;charset=gbk, text/html", ("text/html", None)),
        ("text/html;charset=gbk;a=b, text/html;x=y", ("text/html", "gbk")),
        ("text/html;charset=gbk, x/x, text/html;x=y", ("text/html", None)),
        ("text/html, cannot-parse", ("text/html", None)),
        ("text/html, */*", ("text/html", None)),
        ("text/html, ", ("text/html", None)),
        ("html", ("", None)),
        ("", ("", None)),
    ],
)
def test_content_type(header, expected):
    assert parse_content_type(header) == expected


def test_xhtml_is_known_by_its_root():
    assert is_xhtml(b'<?xml version="1.0"?>\n<!DOCTYPE html [<!ENTITY a "b">]><!-- c --><html>')
    assert is_xhtml("<html lang='en'>".encode("utf-16"))
    assert not is_xhtml(b"<?xml version='1.0'?><rss><html>")


def test_a_206_is_partial_unless_it_holds_all():
    assert is_partial(206, "bytes 0-199/5000") and is_partial(206, "bytes 1-199/200")
    assert is_partial(206, "")
    assert not is_partial(206, "bytes 0-199/200") and not is_partial(200, "bytes 0-1/9")


def test_rules_for_one_crawler_come_last():
    tags = ["GoogleBot: noindex, nofollow", "NoAI", "max-snippet: 5", "noai"]
    expected = "noai, max-snippet: 5, tdm-reservation, googlebot: noindex, nofollow"
    assert robots_rules(tags, "1") == expected
    assert robots_rules([], "0") is None
