import gzip
import socket
import threading
import time
import tracemalloc
import zlib
from base64 import b64encode
from dataclasses import replace

import brotli
import pytest

from page2md import FetchError, FetchProtectionError, LimitError
from page2md.net.pages import open_page
from page2md.net.settings import FetchSettings
from page2md.options import Options

PUBLIC = "93.184.215.14"
HTML = b"<p>Hello"
LONG = b"".join(b"<p>%d" % number for number in range(5000))


def open_url(url, settings):
    return open_page(url, Options(), settings)


def body_of(url, settings):
    with open_url(url, settings) as document:
        return b"".join(document.chunks)


def test_only_the_url_given_is_requested_as_a_browser_would(site, allowing):
    url = site.page("/caf%C3%A9%20menu?q=1", HTML)
    assert body_of(f"{site.url}/café menu?q=1#part", allowing()) == HTML
    assert body_of(url, allowing(user_agent="mine/1.0")) == HTML
    first, second = site.requests
    assert first.headers["Accept"] == (
        "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
    )
    assert first.headers["User-Agent"].startswith("page2md/")
    assert second.headers["User-Agent"] == "mine/1.0"


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_redirects_lead_to_the_final_url(status, site, allowing):
    final = site.page("/b/%C3%A9", HTML)
    url = site.redirect("/a/old", "../b/é".encode().decode("latin-1"), status)
    with open_url(url, allowing()) as document:
        assert document.provenance.url == final


def test_a_location_may_be_repeated_or_end_in_utf_8_and_inherits_the_fragment(site, allowing):
    final = site.page("/caf%C3%A0", HTML)
    raw = "HTTP/1.1 301 Moved\r\n" + "Location: /cafà\r\n" * 2 + "\r\n"
    url = site.route("/", lambda request: request.wfile.write(raw.encode()))
    with open_url(f"{url}#menu", allowing()) as document:
        assert document.provenance.url == f"{final}#menu"


@pytest.mark.parametrize("kind", ["application/xml", "text/xml; charset=utf-8"])
def test_xml_is_a_page_if_its_root_is_html(kind, site, allowing):
    xhtml = b'<?xml version="1.0"?>\n<html xmlns="http://www.w3.org/1999/xhtml"><p>Hi</p></html>'
    with open_url(site.page("/", xhtml, type=kind), allowing()) as document:
        assert b"".join(document.chunks) == xhtml
        assert document.provenance.media_type == "application/xhtml+xml"
    with pytest.raises(FetchError, match="which is not HTML"):
        body_of(site.page("/", b"<?xml version='1.0'?><rss/>", type=kind), allowing())


def test_twenty_redirects_are_followed_and_no_more(site, allowing):
    site.page("/0", HTML)
    for hop in range(1, 22):
        site.redirect(f"/{hop}", f"/{hop - 1}")
    assert body_of(f"{site.url}/20", allowing()) == HTML
    with pytest.raises(FetchError, match="too many redirects"):
        body_of(f"{site.url}/21", allowing())


@pytest.mark.parametrize("status", [302, 304, 403, 404, 429, 500, 599])
def test_a_status_other_than_2xx_is_an_error(status, site, allowing):
    with pytest.raises(FetchError, match=f"the server answered {status}"):
        body_of(site.page("/", status=status), allowing())


def test_early_hints_are_not_the_answer(site, allowing):
    def hint_first(request):
        request.start(103, Link="</a.css>; rel=preload")
        request.reply(HTML)

    assert body_of(site.route("/", hint_first), allowing()) == HTML


@pytest.mark.parametrize(
    ("header", "charset"),
    [
        ("text/html", None),
        ('Text/HTML; Charset="Shift_JIS"', "shift_jis"),
        ("application/xhtml+xml;charset=koi8-r", "koi8-r"),
        ("text/html; charset=no-such", "no-such"),
        (None, None),
    ],
)
def test_html_types_and_their_charsets(header, charset, site, allowing):
    with open_url(site.page("/", HTML, type=header), allowing()) as document:
        assert (document.provenance.charset, document.provenance.via) == (charset, "html")


@pytest.mark.parametrize("kind", ["application/pdf", "application/json", "image/png", "text/plain"])
def test_any_other_type_is_an_error(kind, site, allowing):
    with pytest.raises(FetchError, match=f"'{kind}', which is not HTML"):
        body_of(site.page("/", HTML, type=kind), allowing())


@pytest.mark.parametrize("name", ["a.md", "A.MARKDOWN", "a.mdown", "a.mkd", "a.mdx", "a.txt?raw=1"])
def test_a_url_that_names_a_text_file_is_markdown_unless_sent_as_html(name, site, allowing):
    for kind in ("text/markdown", "text/x-markdown", "text/plain", "application/octet-stream"):
        with open_url(site.page(f"/{name}", type=kind), allowing()) as document:
            assert document.provenance.via == "markdown"
    with open_url(site.page(f"/{name}"), allowing()) as document:
        assert document.provenance.via == "html"


@pytest.mark.parametrize("path", ["/docs", "/docs?file=a.md", "/a.md/"])
def test_markdown_for_any_other_address_is_refused(path, site, allowing):
    with pytest.raises(FetchProtectionError, match="sent Markdown"):
        body_of(site.page(path, "# Copy", type="text/markdown"), allowing())


@pytest.mark.parametrize(
    ("coding", "compress"),
    [("gzip", gzip.compress), ("deflate", zlib.compress), ("br", brotli.compress)],
)
def test_compressed_bodies(coding, compress, site, allowing):
    assert body_of(site.page("/", compress(LONG), Content_Encoding=coding), allowing()) == LONG
    assert coding in site.requests[0].headers["Accept-Encoding"]


@pytest.mark.parametrize("coding", [None, "gzip"])
def test_a_gzipped_page_is_unpacked(coding, site, allowing):
    body = gzip.compress(HTML)
    url = site.page("/a.html.gz", body, type="application/gzip", Content_Encoding=coding)
    assert body_of(url, allowing()) == HTML


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (HTML, {"Content_Length": 100}),
        (b"3\r\n<p>\r\n", {"Content_Length": None, "Transfer_Encoding": "chunked"}),
        (b"9\r\n<p>", {"Content_Length": None, "Transfer_Encoding": "chunked"}),
        (gzip.compress(LONG)[:2000], {"Content_Length": None, "Content_Encoding": "gzip"}),
    ],
    ids=["length", "last chunk", "in a chunk", "gzip"],
)
def test_a_body_cut_short_is_an_error(body, headers, site, allowing):
    with pytest.raises(FetchError, match="cut short"):
        body_of(site.page("/", body, **headers), allowing())


@pytest.mark.parametrize("said", [b"", b"SSH-2.0\r\n"])
def test_an_answer_that_is_not_http(said, site, allowing):
    with pytest.raises(FetchError, match="no valid HTTP answer"):
        body_of(site.route("/", lambda request: request.wfile.write(said)), allowing())


@pytest.mark.parametrize("headers", [{}, {"Content_Length": None}])
def test_the_size_limit_is_exact(headers, site, allowing):
    url = site.page("/", LONG, **headers)
    assert body_of(url, allowing(max_bytes=len(LONG))) == LONG
    with pytest.raises(LimitError, match="`max_bytes`"):
        body_of(url, allowing(max_bytes=len(LONG) - 1))


@pytest.mark.parametrize("coding", ["gzip", "br"])
def test_the_size_limit_counts_decompressed_bytes_and_a_bomb_takes_no_memory(
    coding, site, allowing
):
    spaces = b" " * (32 << 20)
    bomb = gzip.compress(spaces) if coding == "gzip" else brotli.compress(spaces, quality=3)
    url = site.page("/", bomb, Content_Encoding=coding)
    tracemalloc.start()
    try:
        with pytest.raises(LimitError):
            body_of(url, allowing(max_bytes=1 << 20))
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "drip"),
    [
        (b"", b""),
        (b"HTTP/1.1 200 OK\r\nX-Slow: ", b"x"),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
        (b"HTTP/1.1 200 OK\r\n\r\n", b"x"),
        (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1;", b"x"),
    ],
    ids=["silence", "headers", "interim", "body", "chunk size"],
)
def test_the_deadline_ends_a_server_that_drips(start, drip, site, allowing):
    client_left = threading.Event()
    gave_up = threading.Event()

    def drip_on(request):
        request.wfile.write(start)
        for _ in range(500):
            if client_left.wait(0.02):
                return
            request.wfile.write(drip)
        gave_up.set()

    with pytest.raises(FetchError, match=r"timed out after 0\.2 s"):
        body_of(site.route("/", drip_on), allowing(timeout=0.2))
    client_left.set()
    assert not gave_up.is_set()


def test_the_deadline_is_shared_by_all_hops(site, allowing):
    def slow_loop(request):
        time.sleep(0.1)
        request.reply(status=302, Location="/")

    with pytest.raises(FetchError, match="timed out"):
        body_of(site.route("/", slow_loop), allowing(timeout=0.25))


def test_the_deadline_covers_the_look_up(network):
    released = threading.Event()
    network.names["slow.test"] = lambda: released.wait(10) and [PUBLIC]
    with pytest.raises(FetchError, match="timed out"):
        body_of("http://slow.test/", FetchSettings(timeout=0.1))
    released.set()


def test_the_deadline_covers_the_tls_handshake(network):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        network.ports.add(port := mute.getsockname()[1])
        with pytest.raises(FetchError, match="timed out"):
            body_of(f"https://127.0.0.1:{port}", FetchSettings(0.1, allow_hosts=["127.0.0.1"]))


def test_the_deadline_covers_connecting(monkeypatch):
    def never_answered(sock, address):
        assert 0 < sock.gettimeout() <= 5
        raise TimeoutError

    monkeypatch.setattr(socket.socket, "connect", never_answered)
    with pytest.raises(FetchError, match="timed out after 5 s"):
        body_of(f"http://{PUBLIC}/", FetchSettings(timeout=5))


def test_a_slow_reader_does_not_use_up_the_deadline(site, allowing):
    with open_url(site.page("/", LONG * 10), allowing(timeout=0.8)) as document:
        time.sleep(1)
        assert b"".join(document.chunks) == LONG * 10


def test_the_guard_is_on_by_default(site):
    with pytest.raises(FetchProtectionError, match=r"loopback.*allow_hosts=..127\.0\.0\.1"):
        body_of(site.page("/", HTML), FetchSettings())
    assert site.connections == 0


def test_each_hop_passes_the_guard(site, new_site, allowing, network):
    other = new_site()
    network.names["inner.test"] = ["127.0.0.1"]
    for target in (other.url, f"http://inner.test:{other.port}/", "file:///notes.html"):
        with pytest.raises(FetchProtectionError, match=f"after a redirect to {target}"):
            body_of(site.redirect("/", target), allowing())
    assert set(network.dialled) == {("127.0.0.1", site.port)}


def test_the_address_that_was_checked_is_the_one_dialled(site, network):
    network.names["rebind.test"] = iter([[PUBLIC], ["127.0.0.1"]]).__next__
    with pytest.raises(FetchError, match=r"cannot connect to rebind\.test"):
        body_of(f"http://rebind.test:{site.port}/", FetchSettings())
    assert network.looked_up == ["rebind.test"]
    assert network.dialled == [(PUBLIC, site.port)]


def test_a_hosts_next_address_is_tried(site, allowing, network):
    network.names["two.test"] = [PUBLIC, "127.0.0.1"]
    site.page("/", HTML)
    assert body_of(f"http://two.test:{site.port}/", allowing()) == HTML
    assert site.requests[0].headers["Host"] == f"two.test:{site.port}"


def test_an_unknown_name_is_an_error():
    with pytest.raises(FetchError, match=r"cannot look up none\.test: Name or service"):
        body_of("http://none.test/", FetchSettings())


def test_proxy_variables_are_ignored(site, new_site, allowing, monkeypatch):
    proxy = new_site()
    for name in ("http_proxy", "HTTP_PROXY", "https_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    monkeypatch.setenv("no_proxy", "")
    assert body_of(site.page("/", HTML), allowing(proxy.host)) == HTML
    assert proxy.connections == 0


def test_credentials_stay_with_their_host_and_out_of_the_final_url(site, new_site, allowing):
    other = new_site()
    site.redirect("/a", "/b")
    site.redirect("/b", other.page("/c", HTML))
    body_of(f"http://ann:p%40ss@{site.host}/a", allowing(other.host))
    login = f"Basic {b64encode(b'ann:p@ss').decode()}"
    assert [request.headers["Authorization"] for request in site.requests] == [login, login]
    assert other.requests[0].headers["Authorization"] is None
    with open_url(f"http://ann:secret@{other.host}/c", allowing(other.host)) as document:
        assert document.provenance.url == f"{other.url}/c"


def test_tls_checks_the_name_and_the_issuer(new_site, network, monkeypatch):
    trustme = pytest.importorskip("trustme", reason="needs the test extra")
    authority = trustme.CA()
    site = new_site(authority.issue_cert("right.test"))
    site.page("/", LONG)
    network.names = {"right.test": ["127.0.0.1"], "wrong.test": ["127.0.0.1"]}
    settings = FetchSettings(allow_hosts=["127.0.0.1"])
    with pytest.raises(FetchError, match="bad TLS certificate"):
        body_of(f"https://right.test:{site.port}/", settings)
    with authority.cert_pem.tempfile() as trusted:
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        assert body_of(f"https://right.test:{site.port}/", settings) == LONG
        with pytest.raises(FetchError, match="Hostname mismatch"):
            body_of(f"https://wrong.test:{site.port}/", settings)

        def drip(request):
            request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            for _ in range(500):
                time.sleep(0.02)
                request.wfile.write(b"x")

        site.route("/slow", drip)
        with pytest.raises(FetchError, match="timed out"):
            body_of(f"https://right.test:{site.port}/slow", replace(settings, timeout=0.3))
