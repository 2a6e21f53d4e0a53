import threading
from contextlib import closing

import pytest

from page2md.net.http.client import Client
from page2md.net.http.download import download


@pytest.fixture
def get(site, allowing):
    site.protocol = "HTTP/1.1"

    def get(url):
        with download(client, url) as (document, _):
            return b"".join(document.chunks)

    with closing(Client(allowing())) as client:
        get.client = client
        yield get


def test_one_connection_serves_pages_redirects_and_chunks(site, get):
    def chunked(request):
        request.start(Transfer_Encoding="chunked")
        request.wfile.write(b"1\r\nC\r\n0\r\nDigest: x\r\n\r\n")

    moved = site.page("/old", "Moved", status=301, Location=site.page("/a", "A"))
    urls = [moved, site.route("/c", chunked), site.page("/empty"), moved]
    assert list(map(get, urls)) == [b"A", b"C", b"", b"A"]
    assert site.connections == 1


def test_a_body_that_was_left_unread_is_not_taken_for_the_next(site, get):
    with download(get.client, site.page("/long", b"x" * 500_000)) as (document, _):
        next(document.chunks)
    assert get(site.page("/a", "A")) == b"A"


def test_bytes_after_an_answer_are_not_taken_for_the_next(site, get):
    was_read, was_sent = threading.Event(), threading.Event()

    def says_more(request):
        request.reply("A")
        was_read.wait(5)
        request.reply("Unasked")
        was_sent.set()

    assert get(site.route("/a", says_more)) == b"A"
    was_read.set()
    was_sent.wait(5)
    assert get(site.page("/b", "B")) == b"B"


def test_a_server_that_hangs_up_on_a_kept_connection_is_asked_again(site, get):
    def once_for_each_connection(request):
        if hasattr(request, "has_answered"):
            request.close_connection = True
        else:
            request.has_answered = True
            request.reply("A")

    url = site.route("/", once_for_each_connection)
    assert (get(url), get(url), site.connections, len(site.requests)) == (b"A", b"A", 2, 3)
