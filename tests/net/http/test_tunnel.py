import pytest

from page2md import FetchError, FetchProtectionError

LOOPBACK = ["127.0.0.1"]


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks5h"])
def test_the_proxy_is_given_the_address_that_the_guard_checked(scheme, site, proxy, network, fetch):
    network.names["site.test"] = LOOPBACK
    site.page("/", "<p>Through")
    page = fetch(f"http://site.test:{site.port}/", proxy=f"{scheme}://ann:p%40ss@{proxy.host}")
    assert (page.markdown, proxy.targets, proxy.logins) == ("Through\n", [site.host], [b"ann:p@ss"])
    assert site.requests[0].headers["Host"] == f"site.test:{site.port}"
    assert site.requests[0].headers["Proxy-Authorization"] is None


def test_a_proxy_opens_nothing_that_the_guard_refuses(site, new_site, proxy, network, fetch):
    network.names["inner.test"] = LOOPBACK
    inner = f"http://inner.test:{new_site().port}/"
    for url in (inner, site.redirect("/", inner)):
        with pytest.raises(FetchProtectionError):
            fetch(url, proxy=proxy.url)
    assert proxy.targets == [site.host]


def test_tls_runs_from_end_to_end(new_site, proxy, network, fetch, monkeypatch):
    authority = pytest.importorskip("trustme", reason="needs the test extra").CA()
    site = new_site(authority.issue_cert("right.test"))
    site.protocol = "HTTP/1.1"
    site.redirect("/", "/page"), site.page("/page", "<p>Safe")
    network.names["right.test"] = LOOPBACK
    with authority.cert_pem.tempfile() as trusted:
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        page = fetch(f"https://right.test:{site.port}/", proxy=proxy.url, allow_hosts=LOOPBACK)
    assert (page.markdown, proxy.targets) == ("Safe\n", [site.host])


def test_only_an_allowed_name_is_left_for_the_proxy_to_look_up(site, proxy, fetch):
    url = f"http://wiki.test:{site.port}/"
    site.page("/", "<p>Wiki")
    with pytest.raises(FetchError, match="cannot look up"):
        fetch(url, proxy=proxy.url)
    assert fetch(url, proxy=proxy.url, allow_hosts=["wiki.test"]).markdown == "Wiki\n"
    assert proxy.targets == [f"wiki.test:{site.port}"]


def test_a_proxy_without_tunnels_forwards_only_for_an_allowed_name(site, new_site, network, fetch):
    network.names["site.test"] = LOOPBACK
    forwarder, url = new_site(), f"http://site.test:{site.port}/"
    forwarder.page(url, "<p>Forwarded")
    with pytest.raises(FetchError, match="the proxy answered 501 Not Implemented to CONNECT"):
        fetch(url, proxy=forwarder.url)
    assert fetch(url, proxy=forwarder.url, allow_hosts=["site.test"]).markdown == "Forwarded\n"


def test_a_proxy_that_is_down_is_named_and_not_passed_by(site, proxy, network, fetch):
    network.ports.remove(proxy.port)
    with pytest.raises(FetchError, match=f"cannot connect to the proxy {proxy.host}: Network"):
        fetch(site.page("/", "<p>Direct"), proxy=f"http://ann:secret@{proxy.host}")
    assert site.connections == 0
