import hashlib
import json

import pytest

from page2md import FetchError, FetchProtectionError, LimitError
from page2md.net.pages import open_page
from page2md.net.settings import FetchSettings
from page2md.options import Options

DATE = "Tue, 01 Dec 2026 10:00:00 GMT"


def open_url(url, settings):
    return open_page(url, Options(), settings)


def read(url, settings):
    with open_url(url, settings) as document:
        return b"".join(document.chunks), document.provenance.charset


def revalidating(site, body, condition="If-None-Match", value='"1"', **headers):
    """Serves `body`, or 304 to a request that holds the right validator."""
    validator = {"ETag" if condition == "If-None-Match" else "Last_Modified": value}

    def answer(request):
        if request.headers[condition] == value:
            request.start(304)
        else:
            request.reply(body, type="text/html; charset=koi8-r", **validator, **headers)

    return site.route("/", answer)


@pytest.mark.parametrize(
    ("condition", "value"), [("If-None-Match", 'W/"1"'), ("If-Modified-Since", DATE)]
)
def test_an_unchanged_page_comes_from_the_cache(condition, value, site, allowing, tmp_path):
    settings = allowing(cache=tmp_path / "new" / "folder")
    url = revalidating(site, b"<p>first", condition, value)
    assert read(url, settings) == (b"<p>first", "koi8-r")
    revalidating(site, b"<p>never sent", condition, value)
    assert read(url, settings) == (b"<p>first", "koi8-r")
    assert read(site.redirect("/old", "/#part"), settings) == (b"<p>first", "koi8-r")


def test_a_changed_page_replaces_its_entry(site, allowing, tmp_path):
    settings = allowing(cache=tmp_path)
    read(revalidating(site, b"<p>first"), settings)
    assert read(revalidating(site, b"<p>second", value='"2"'), settings)[0] == b"<p>second"
    assert read(revalidating(site, b"<p>never sent", value='"2"'), settings)[0] == b"<p>second"
    assert len(list(tmp_path.iterdir())) == 1


def test_an_entry_of_version_1_opens(site, allowing, tmp_path):
    url = revalidating(site, b"<p>never sent")
    stored = (
        '{"version": 1, "url": "' + url + '", "headers": {"etag": "\\"1\\"",'
        ' "content-type": "text/html; charset=windows-1252"}, "size": 9}    \n<p>stored'
    )
    (tmp_path / f"{hashlib.sha256(url.encode()).hexdigest()}.page").write_bytes(stored.encode())
    assert read(url, allowing(cache=tmp_path)) == (b"<p>stored", "windows-1252")


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: entry.replace(b'"version": 1', b'"version": 2'),
        lambda entry: entry[:-1],
        lambda entry: b"",
        lambda entry: b"[]\n",
        lambda entry: b"\xff" * 9,
    ],
)
def test_a_damaged_or_newer_entry_is_fetched_again(damage, site, allowing, tmp_path):
    settings = allowing(cache=tmp_path)
    read(revalidating(site, b"<p>first"), settings)
    [entry] = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert read(revalidating(site, b"<p>again"), settings)[0] == b"<p>again"
    assert json.loads(entry.read_bytes().splitlines()[0])["version"] == 1


def test_only_whole_public_pages_with_a_validator_are_kept(site, allowing, tmp_path):
    settings = allowing(cache=tmp_path)
    read(site.page("/", b"<p>x"), settings)
    read(site.page("/", b"<p>x", ETag='"1"', Cache_Control="private, No-Store"), settings)
    site.page("/", b"<p>x" * 50_000, ETag='"1"')
    read(f"http://ann:secret@{site.host}/", settings)
    with open_url(site.url, settings) as abandoned:
        next(iter(abandoned.chunks))
    with pytest.raises(FetchError, match="cut short"):
        read(site.page("/", b"<p>x", ETag='"1"', Content_Length=99), settings)
    assert list(tmp_path.iterdir()) == []


def test_the_guard_and_the_size_limit_hold_for_cached_pages(site, allowing, tmp_path):
    url = revalidating(site, b"<p>first")
    read(url, allowing(cache=tmp_path))
    with pytest.raises(FetchProtectionError):
        read(url, FetchSettings(cache=tmp_path))
    with pytest.raises(LimitError):
        read(url, allowing(cache=tmp_path, max_bytes=3))


def test_a_cache_that_cannot_be_written_is_an_error(site, allowing, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LimitError, match="cannot write to the cache"):
        read(revalidating(site, b"<p>x"), allowing(cache=tmp_path / "file"))


@pytest.mark.parametrize(
    ("vary", "for_the_same_agent", "for_another"),
    [("Accept-Encoding", b"old", b"old"), ("user-agent", b"old", b"new"), ("*", b"new", b"new")],
)
def test_vary_is_honoured(vary, for_the_same_agent, for_another, site, allowing, tmp_path):
    read(revalidating(site, b"old", Vary=vary), allowing(cache=tmp_path))
    url = revalidating(site, b"new", Vary=vary)
    assert read(url, allowing(cache=tmp_path))[0] == for_the_same_agent
    assert read(url, allowing(cache=tmp_path, user_agent="other"))[0] == for_another


def test_a_cached_page_keeps_its_rules_for_crawlers(site, allowing, tmp_path):
    url = revalidating(site, b"<p>x", X_Robots_Tag="NoAI", TDM_Reservation=1)
    for _ in range(2):
        with open_url(url, allowing(cache=tmp_path)) as (chunks, provenance):
            assert (list(chunks), provenance.robots) == ([b"<p>x"], "noai, tdm-reservation")
    assert site.requests[1].headers["If-None-Match"]


def test_a_date_in_the_second_of_the_answer_is_no_validator(site, allowing, tmp_path):
    raw = f"HTTP/1.1 200 OK\r\nDate: {DATE}\r\nLast-Modified: {DATE}\r\n\r\n<p>x".encode()
    read(site.route("/", lambda request: request.wfile.write(raw)), allowing(cache=tmp_path))
    assert list(tmp_path.iterdir()) == []
