"""Archives that are given by their URL."""

import io
import random
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import page2md
from page2md.batch import plan
from page2md.batch.engine import run
from page2md.batch.job import Job
from page2md.net.settings import FetchSettings
from page2md.options import Options

LOOPBACK = {"allow_hosts": ["127.0.0.1"]}
TITLES = [f"Page {number}" for number in range(12)]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.tokens.append(self.headers["X-Token"])
        if "missing" in self.path:
            self.send_error(404)
            return
        wanted = self.headers["Range"] if server.takes_ranges else None
        start = int(wanted[6:-1]) if wanted else 0
        server.starts.append(start)
        self.send_response(206 if wanted else 200)
        self.send_header("ETag", server.etag)
        self.send_header("Content-Length", len(server.data) - start)
        if server.takes_ranges:
            self.send_header("Accept-Ranges", "bytes")
        if wanted:
            size = len(server.data)
            self.send_header("Content-Range", f"bytes {start}-{size - 1}/{size}")
        self.end_headers()
        self.wfile.write(server.data[start : start + server.breaks_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(warc):
    noise = random.Random(1).randbytes(9000).hex().encode()
    records = (
        warc.record(warc.html(n) + b"<!--" + noise, f"https://a.test/{n}") for n in range(12)
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.data, server.etag, server.starts = warc.pack(records), '"one"', []
        server.takes_ranges, server.breaks_after = True, 1 << 30
        server.tokens = []
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("jobs", [1, 2])
def test_headers_go_only_to_the_first_site(server, jobs):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as other:
        other.tokens = []
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        urls = [f"http://127.0.0.1:{each.server_port}/missing.tar" for each in (server, other)]
        records = [*page2md.convert_many(urls, jobs, headers={"X-Token": "secret"}, **LOOPBACK)]
        other.shutdown()
    assert (len(records), server.tokens, other.tokens) == (2, ["secret"], [None])


def test_a_broken_download_goes_on_where_it_stopped(server):
    server.breaks_after = 50_000
    url = server.url + "a.warc.gz?signed=1"
    secret = url.replace("//", "//ada:secret@")
    records = [*page2md.convert_many([server.url + "missing.tar", url], **LOOPBACK)]
    assert [record["title"] for record in records] == [None, *TITLES]
    assert "404" in records[0]["error"]
    assert (records[1]["input"], server.starts) == (url, [0, 50_000, 100_000])
    assert "secret" not in repr([*page2md.convert_many(secret, **LOOPBACK)])


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_wacz(server, takes_ranges):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("archive/a.warc.gz", server.data)
    server.data, server.takes_ranges = data.getvalue(), takes_ranges
    records = page2md.convert_many(server.url + "a.wacz", **LOOPBACK)
    assert [record["title"] for record in records] == TITLES


def test_the_guard_applies(server):
    (record,) = page2md.convert_many(server.url + "a.warc.gz")
    assert (record["status"], server.starts) == ("error", [])


def test_a_page_with_the_name_of_an_archive_keeps_its_url(server):
    server.data = b"<p><a href=next>next</a>"
    (record,) = page2md.convert_many(server.url + "a.jsonl", **LOOPBACK)
    assert record["markdown"] == f"[next]({server.url}next)\n"


def test_a_run_resumes_at_its_offset_unless_the_file_has_changed(server, monkeypatch):
    monkeypatch.setattr(plan, "_TASK_SECONDS", 0)
    server.data = server.data * 6

    def results(*start):
        inputs, settings = [server.url + "a.warc.gz"], FetchSettings(**LOOPBACK)
        return [
            (b"".join(done.output.chunks()), done.position)
            for done in run(inputs, Job(Options()), settings, 1, *start)
        ]

    *_, (_, position), (last, _) = results()
    server.starts.clear()
    assert [output for output, _ in results(position)] == [last]
    assert server.starts == [0, position.offset]
    server.etag = '"two"'
    with pytest.raises(page2md.OptionError, match="cannot resume"):
        results(position)
