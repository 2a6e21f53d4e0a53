import pytest

from page2md import FetchError, convert_many

TOKEN = {"X-Token": "SECRET"}


def tokens(site):
    return [request.headers["X-Token"] for request in site.requests]


def test_headers_go_to_the_origin_of_the_url_and_to_no_other(site, new_site, fetch):
    other = new_site()
    url = site.redirect("/", other.redirect("/", site.page("/back", "<p>Back")))
    fetch(url, headers=TOKEN, allow_hosts=["127.0.0.1"])
    assert (tokens(site), tokens(other)) == (["SECRET", "SECRET"], [None])


def test_robots_txt_gets_headers_only_where_the_page_would(site, new_site):
    other = new_site()
    url = site.redirect("/", other.page("/", "<p>Elsewhere"))
    [record] = convert_many(url, headers=TOKEN, allow_hosts=["127.0.0.1"])
    assert record["status"] == "ok"
    assert (tokens(site), tokens(other)) == (["SECRET", "SECRET"], [None, None])


def test_header_origin_names_the_one_origin(site, new_site):
    other = new_site()
    urls = [other.page("/", "<p>Other"), site.page("/", "<p>Own")]
    list(convert_many(urls, headers=TOKEN, header_origin=site.url, allow_hosts=["127.0.0.1"]))
    assert (tokens(site), tokens(other)) == (["SECRET", "SECRET"], [None, None])


def test_in_a_list_only_the_first_url_s_origin_gets_the_headers(site, new_site):
    other = new_site()
    urls = [site.page("/", "<p>Own"), other.page("/", "<p>Other"), site.page("/a", "<p>Own")]
    list(convert_many(urls, headers=TOKEN, allow_hosts=["127.0.0.1"]))
    assert (tokens(site), tokens(other)) == (["SECRET"] * 3, [None, None])


def test_a_header_replaces_ours_and_its_page_is_not_cached(site, fetch, tmp_path):
    fetch(site.page("/", "<p>Own", ETag='"1"'), headers={"user-agent": "mine"}, cache=tmp_path)
    assert site.requests[0].headers.get_all("User-Agent") == ["mine"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("target", ["ftp://ann:SECRET@a.test/", "http://ann:SE/CRET@a.test/"])
def test_a_password_in_a_redirect_stays_out_of_the_error(target, site, fetch):
    with pytest.raises(FetchError, match=r"after a redirect to \w+://a\.test/:"):
        fetch(site.redirect("/", target))
