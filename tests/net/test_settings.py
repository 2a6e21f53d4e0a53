import pytest

from page2md import OptionError
from page2md.net.settings import FetchSettings, is_url, without_password


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("timeout", bad) for bad in (0, -1, float("nan"), float("inf"), "15", True)],
        *[("user_agent", bad) for bad in ("", " ", "a\r\nX: y", "naïve", None)],
        ("max_bytes", -1),
        ("min_words", 1.5),
        ("allow_hosts", "localhost"),
        ("cache", 3),
        ("render", "sometimes"),
        *[("headers", bad) for bad in (["A: SECRET"], {"A": "SECRET\r\nB: c"}, {"SECRET x": ""})],
        ("headers", {"HOST": "a.test"}),
        ("header_origin", "a.test"),
        *[("proxy", bad) for bad in ("a.test:3128", "https://ann:SECRET@a.test", 3128)],
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(OptionError, match=name) as refusal:
        FetchSettings(**{name: value})
    assert "SECRET" not in str(refusal.value)


def test_secrets_are_not_shown():
    assert "SECRET" not in repr(FetchSettings(headers={"A": "SECRET"}, proxy="http://a:SECRET@b"))


def test_urls_are_told_from_paths():
    assert all(map(is_url, ["https://a/", "HTTP://a", "ftp://a"]))
    assert not any(map(is_url, ["a.html", "www.a.test", "C://pages/a.html", "-"]))


def test_a_password_is_removed_and_nothing_else():
    assert without_password("https://ann:p@ss@a.test/@b?c=@d") == "https://a.test/@b?c=@d"
    assert without_password("https://a.test/@b") == "https://a.test/@b"
    assert without_password("https://[::1]:80/@b") == "https://[::1]:80/@b"


@pytest.mark.parametrize(
    "login", ["ann:a/b", "ann:a#b", "ann:a?b@c", "ann:a\\b", "ann:a b", "token"]
)
@pytest.mark.parametrize("start", ["http://", " HTTP:/", "http:\\\\", "http:"])
def test_a_password_is_removed_however_it_is_written(start, login):
    assert without_password(f"{start}{login}@a.test/page") == f"{start}a.test/page"
