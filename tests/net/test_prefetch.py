import itertools
import pickle
import threading
import time
from email.utils import formatdate

import pytest

from page2md import Error, Limits
from page2md.net import politeness
from page2md.net.prefetch import READ_AHEAD, Prefetcher
from page2md.net.settings import FetchSettings
from page2md.options import Options

SETTINGS = FetchSettings(allow_hosts=["127.0.0.1"])


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(politeness, "RETRY_PAUSES", (0.01, 0.01))


def outcome(fetched):
    try:
        with pickle.loads(pickle.dumps(fetched)).open() as document:
            return b"".join(document.chunks).decode()
    except Error as error:
        return str(error)


def fetched_all(*urls, settings=SETTINGS):
    with Prefetcher(Options(), settings) as prefetcher:
        return [outcome(fetched) for fetched in prefetcher.fetch(urls)]


def in_turn(site, path, *replies):
    """Gives each reply once, and the last from then on. Notes when each request came."""
    times = []

    def answer(request):
        times.append(time.monotonic())
        request.reply(**replies[min(len(times), len(replies)) - 1])

    return site.route(path, answer), times


def test_results_keep_their_places_among_other_items(site, tmp_path):
    site.page("/a", "A")
    items = [f"http://ann:secret@{site.host}/a", "page.html", f"{site.url}/gone", "http://[", 7]
    with Prefetcher(Options(limits=Limits(spill_dir=tmp_path)), SETTINGS) as prefetcher:
        first, path, gone, invalid, number = prefetcher.fetch(items)
        assert (first.url, outcome(first), path, number) == (f"{site.url}/a", "A", "page.html", 7)
        assert outcome(gone) == "the server answered 404 Not Found"
        assert "not a valid URL" in outcome(invalid)
        assert list(tmp_path.glob("*/*")) == []
    assert list(tmp_path.iterdir()) == []


def test_a_list_is_read_only_so_far_ahead(site):
    taken = itertools.count()
    urls = (f"{site.url}/{number}" for number in taken)
    with Prefetcher(Options(), SETTINGS) as prefetcher:
        next(prefetcher.fetch(urls))
        assert next(taken) <= READ_AHEAD


def test_a_few_requests_at_a_time_and_one_for_each_host(site, network):
    hosts = [f"host{number}.test" for number in range(6)]
    network.names = {host: ["127.0.0.1"] for host in hosts}
    active, seen = [], []
    all_busy = threading.Event()

    def slow(request):
        active.append(host := request.headers["Host"])
        seen.append(list(active))
        if len(active) == politeness.MAX_REQUESTS:
            all_busy.set()
        all_busy.wait(5)
        time.sleep(0.02)
        active.remove(host)
        request.reply(host.partition(":")[0])

    site.route("/", slow)
    site.redirect("/moved", f"http://host0.test:{site.port}/")
    urls = [f"http://{host}:{site.port}{path}" for host in hosts for path in ("/", "/", "/moved")]
    assert fetched_all(*urls) == [name for host in hosts for name in (host, host, "host0.test")]
    assert max(map(len, seen)) == politeness.MAX_REQUESTS
    assert all(len(set(at_once)) == len(at_once) for at_once in seen)


def test_robots_txt_is_read_once_and_obeyed_on_every_hop(site, new_site):
    rules = "\ufeffUser-agent: page2md\r\nDisallow: /private\r\n\r\nUser-agent: *\r\nDisallow: /"
    site.page("/robots.txt", rules, type="text/plain")
    private, public = site.page("/private", "secret"), site.page("/public", "open")
    refusal = "refused: the site's robots.txt disallows this URL"
    assert fetched_all(private, public, new_site().redirect("/", private)) == [
        refusal,
        "open",
        f"after a redirect to {private}: {refusal}",
    ]
    assert site.paths == ["/robots.txt", "/public"]
    assert fetched_all(public, settings=FetchSettings(15, "other/1", allow_hosts=[site.host])) == [
        refusal
    ]


def test_a_failing_robots_txt_closes_the_site(site):
    site.page("/robots.txt", status=503)
    failure = "cannot read the site's robots.txt: the server answered 503 Service Unavailable"
    assert fetched_all(site.page("/a", "A"), site.page("/b", "B")) == [failure, failure]
    assert site.paths == ["/robots.txt"] * 3


def test_an_endless_robots_txt_is_cut(site):
    def endless(request):
        request.start()
        request.wfile.write(b"User-agent: *\nDisallow: /b\n")
        while True:
            request.wfile.write(b"#" * 999 + b"\n")

    site.route("/robots.txt", endless)
    allowed, refused = fetched_all(site.page("/a", "A"), site.page("/b", "B"))
    assert allowed == "A"
    assert "disallows" in refused


def test_crawl_delay_spaces_the_requests(site):
    site.page("/robots.txt", "User-agent: *\nCrawl-delay: 0.2")
    url, times = in_turn(site, "/", {"body": "A"})
    assert fetched_all(url, url) == ["A", "A"]
    assert times[1] - times[0] >= 0.2


def test_passing_failures_are_tried_three_times_and_others_once(site):
    cut = {"body": "half", "Content_Length": 99}
    flaky, _ = in_turn(site, "/flaky", {"status": 502}, cut, {"body": "whole"})
    down, tries_of_down = in_turn(site, "/down", {"status": 500})
    gone, tries_of_gone = in_turn(site, "/gone", {"status": 410})
    assert fetched_all(flaky, down, gone) == [
        "whole",
        "the server answered 500 Internal Server Error",
        "the server answered 410 Gone",
    ]
    assert (len(tries_of_down), len(tries_of_gone)) == (3, 1)


def test_retry_after_is_waited_out(site):
    url, times = in_turn(site, "/", {"status": 429, "Retry_After": 1}, {"body": "A"})
    assert fetched_all(url) == ["A"]
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize("later", ["3600", formatdate(time.time() + 7200, usegmt=True)], ids=len)
def test_a_long_retry_after_leaves_the_host_alone(later, site):
    busy, next_one = fetched_all(
        site.page("/a", status=503, Retry_After=later), site.page("/b", "B")
    )
    assert "503" in busy
    assert "asked for no requests" in next_one
    assert site.paths == ["/robots.txt", "/a"]


def test_the_guard_holds_for_robots_txt_too(site):
    [refusal] = fetched_all(site.page("/", "A"), settings=FetchSettings())
    assert refusal.startswith("refused: 127.0.0.1 is a loopback address")
    assert site.connections == 0
