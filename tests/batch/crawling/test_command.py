"""`page2md crawl`."""

import json
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from page2md.cli import app
from page2md.transfer.byte_stream import ByteStream
from page2md.transfer.compression import GZIP, ZSTD

LONG_AGO = "2020-01-02"


@pytest.fixture
def kb(tmp_path):
    return tmp_path / "kb"


@pytest.fixture
def arguments(site, kb):
    def arguments(*more, out=None, start="/docs/"):
        flags = ["--allow-host", site.host, "--content", "all", "-j", 1, "-o", out or f"{kb}/"]
        return ["crawl", site.url + start, *flags, *more]

    return arguments


@pytest.fixture
def run(site, arguments, capfd):
    def run(*more, status=0, **named):
        site.requests.clear()
        found = app.run([*map(str, arguments(*more, **named))])
        stdout, stderr = capfd.readouterr()
        assert found == status, stderr
        return SimpleNamespace(stdout=stdout, stderr=stderr)

    return run


@pytest.fixture
def tagged(site):
    """Serves a page with an ETag, and notes in `sent` each time that it is sent whole."""

    def tagged(path, text, *links):
        html = f"<h1>{text}</h1>" + "".join(f"<p><a href='{link}'>Link</a>" for link in links)
        etag = f'"{hash(html)}"'

        def answer(request):
            if request.headers["If-None-Match"] == etag:
                return request.start(304)
            tagged.sent.append(path)
            return request.reply(html, ETag=etag)

        site.route(path, answer)

    tagged.sent = []
    return tagged


def files(folder):
    paths = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.rglob("*.md")}


def test_links_lead_to_files_by_whatever_address_they_use(site, run, kb, tagged):
    tagged("/docs/", "Home", "old#high", "api/index.html?utm_id=1", "/blog", "gone")
    site.redirect("/docs/old", "/docs/tides.html")
    site.page("/docs/tides.html", "<h2 id=high>High water</h2><img src=a.png alt=Chart>")
    site.page("/docs/a.png", b"\x89PNG", type="image/png")
    tagged("/docs/api/index.html", "API")
    run("--save-images", "--llms-txt")
    written = files(kb)
    links = ["tides.md#high-water", "api/index.md", f"{site.url}/blog", f"{site.url}/docs/gone"]
    assert written["index.md"].decode().split()[2:] == [f"[Link]({link})" for link in links]
    [image] = [name for name in written if name.endswith(".png")]
    assert (written[image], f"({image})" in written["tides.md"].decode()) == (b"\x89PNG", True)
    assert b"(api/index.md)" in written["llms.txt"]


def test_an_update_asks_for_little_and_touches_only_what_changed(site, run, kb, tagged, sitemap):
    tagged("/docs/", "Home", "same", "edited", "gone", "moved", "hub")
    for name in ("same", "edited", "gone", "behind", "orphan", "dated", "redated", "today"):
        tagged(f"/docs/{name}", name)
    tagged("/docs/hub", "Hub", "behind"), tagged("/docs/edited", "Old", "orphan")
    site.redirect("/docs/moved", "/docs/target"), tagged("/docs/target", "Target")
    listed = [("/docs/dated", LONG_AGO), ("/docs/today", "2999-01-01")]
    sitemap("/sitemap.xml", *listed, ("/docs/redated", LONG_AGO))
    run()
    before = stamps(kb)

    tagged("/docs/edited", "New", "added"), tagged("/docs/added", "Added")
    site.page("/docs/gone", status=410)
    site.page("/docs/hub", status=403), site.page("/docs/moved", status=403)
    (
        tagged("/docs/redated", "New"),
        sitemap("/sitemap.xml", *listed, ("/docs/redated", "2020-01-03")),
    )
    tagged.sent.clear()
    run("--update", status=1)
    after = stamps(kb)
    assert sorted(tagged.sent) == ["/docs/added", "/docs/edited", "/docs/redated"]
    assert ("/docs/dated" in site.paths, "/docs/today" in site.paths) == (False, True)
    assert before.keys() - after.keys() == {"gone.md", "orphan.md"}
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {"added.md", "edited.md", "redated.md", "index.md"}  # which linked to gone.md

    tagged("/docs/hub", "Hub", "behind"), site.redirect("/docs/moved", "/docs/target")
    (kb / "same.md").unlink()
    tagged.sent.clear()
    run("--update")
    assert set(tagged.sent) <= {"/docs/same"}
    run(out=f"{kb}-fresh/")
    assert files(kb) == files(kb.with_name("kb-fresh"))


def test_a_page_that_failed_is_asked_for_again_whatever_its_lastmod(site, run, kb, tagged, sitemap):
    (
        tagged("/docs/", "Home"),
        tagged("/docs/a", "Old"),
        sitemap("/sitemap.xml", ("/docs/a", LONG_AGO)),
    )
    run()
    site.page("/docs/a", status=403), sitemap("/sitemap.xml", ("/docs/a", "2020-01-03"))
    run("--update", status=1)
    tagged("/docs/a", "New")
    run("--update")
    assert files(kb)["a.md"] == b"# New\n"


def test_a_maintenance_page_does_not_empty_the_folder(run, kb, tagged):
    tagged("/docs/", "Home", *range(12))
    for number in range(12):
        tagged(f"/docs/{number}", number)
    run()
    tagged("/docs/", "Back soon")
    assert "kept 12 pages that the site no longer leads to" in run("--update").stderr
    assert len(files(kb)) == 13


@pytest.mark.parametrize("login", ["/login", "/docs/login?next=%2Fdocs%2Fa"])
def test_a_page_behind_a_login_is_kept_and_one_that_moved_away_is_not(login, site, run, kb, tagged):
    tagged("/docs/", "Home", "a", "b"), tagged("/docs/a", "A"), tagged("/docs/b", "B")
    run()
    tagged(login, "Sign in")
    site.redirect("/docs/a", login), site.redirect("/docs/b", "/blog/b", 301)
    assert "behind a login" in run("--update", status=1).stderr
    assert (before := files(kb)).keys() == {"index.md", "a.md"}
    run("--update", "--render", "auto", "--min-words", 0, status=1)
    site.redirect("/docs/", "/login"), tagged("/login", "Sign in")
    run("--update", status=1)
    assert files(kb) == before


def test_a_higher_limit_goes_on_from_where_the_crawl_stopped(site, run, kb, tagged):
    tagged("/docs/", "Home", "a"), tagged("/docs/a", "A")
    run("--max-pages", 1)
    run("--resume")
    assert ("/docs/" in site.paths, b"(a.md)" in files(kb)["index.md"]) == (False, True)


@pytest.mark.parametrize("trouble", ["start", "sitemap", "forbidden", "limit"])
def test_an_update_that_saw_only_a_part_removes_nothing(trouble, site, run, kb, tagged, sitemap):
    tagged("/docs/", "Home", "a", "b")
    tagged("/docs/a", "A"), tagged("/docs/b", "B"), tagged("/docs/c", "C")
    sitemap("/sitemap.xml", "/docs/c")
    run()
    before = files(kb)
    if trouble == "start":
        site.page("/docs/", status=404)
        assert "404" in run("--update", status=1).stderr
    elif trouble == "sitemap":
        site.page("/sitemap.xml", "<urlset><url><loc>", type="text/xml")
        assert "cannot read the sitemap" in run("--update").stderr
    elif trouble == "forbidden":
        site.page("/sitemap.xml", status=403)
        assert "cannot read the sitemap" in run("--update").stderr
    else:
        assert "stopped at 2 pages; raise --max-pages" in run("--update", "--max-pages", 2).stderr
    assert files(kb) == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize(("out", "jobs"), [("kb/", 1), ("kb.jsonl", 2)])
def test_a_killed_crawl_resumes_to_the_same_files(
    out, jobs, site, network, arguments, run, tagged, sitemap, tmp_path
):
    def serve(number):
        links = [(number * 2 + 1) % 40, f"old{(number * 2 + 2) % 40}", f"{number // 3}#top"]
        tagged(f"/docs/{number}", f"Page {number}", *links)

    for number in range(41):
        serve(number), site.redirect(f"/docs/old{number}", f"/docs/{number}")
    site.redirect("/docs/", "/docs/0"), sitemap("/sitemap.xml", "/docs/40")
    run("-j", jobs, out=f"{tmp_path}/whole/{out}")

    for stop in (1, 40, 9, 39):
        reached, released = threading.Event(), threading.Event()
        site.route(f"/docs/{stop}", lambda _, a=reached, b=released: (a.set(), b.wait(60)))
        line = arguments("-j", jobs, "--resume", out=f"{tmp_path}/broken/{out}")
        command, environment = network.command(*line)
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as process:
            while not reached.wait(0.02):
                assert process.poll() is None, process.stderr.read()
            process.send_signal(signal.SIGINT if stop == 9 else signal.SIGKILL)
            assert b"Traceback" not in process.communicate(timeout=30)[1]
        released.set(), serve(stop)
    run("-j", jobs, "--resume", out=f"{tmp_path}/broken/{out}")
    assert "/docs/1" not in site.paths

    whole, broken = files(tmp_path / "whole"), files(tmp_path / "broken")
    if out == "kb.jsonl":
        whole, broken = (
            [(record["url"], record["markdown"]) for record in map(json.loads, lines.splitlines())]
            for lines in (whole[out], broken[out])
        )
    assert (len(whole), broken) == (41, whole)


def test_no_secret_is_stored_or_shown(site, proxy, run, tagged, tmp_path):
    tagged("/docs/", "Home", "a"), site.page("/docs/a", status=401)
    flags = ["--header", "X-Token: SECRET", "--proxy", f"http://ann:SECRET@{proxy.host}"]
    done = run(*flags, "--cache", tmp_path / "cache", "--stats", tmp_path / "stats", status=1)
    assert {request.headers["X-Token"] for request in site.requests} == {"SECRET"}
    assert len(proxy.targets) == len(site.requests)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"SECRET" not in stored + done.stderr.encode()


def test_sections_go_down_a_pipe(site, run, tagged):
    tagged("/docs/", "Home", "a"), tagged("/docs/a", "Tides", "./")
    lines = run("--format", "sections", out="-").stdout.splitlines()
    assert [json.loads(line)["headings"] for line in lines] == [["Home"], ["Tides"]]


@pytest.mark.parametrize(("suffix", "jobs"), [("gz", 1), ("zst", 1), ("gz", 2)])
def test_compressed_lines_hold_each_page_once(suffix, jobs, site, run, tagged, tmp_path):
    tagged("/docs/", "Home", "a", "copy", "other")
    for name, text in (("a", "High"), ("copy", "High"), ("other", "Low")):
        site.page(f"/docs/{name}", f"<title>Tides</title><link rel=canonical href=a><p>{text}")
    run("-j", jobs, out=(out := tmp_path / f"kb.jsonl.{suffix}"))
    lines = b"".join({"gz": GZIP, "zst": ZSTD}[suffix].members(ByteStream([out.read_bytes()])))
    names = [json.loads(line)["url"].rpartition("/")[2] for line in lines.splitlines()]
    assert names == ["", "a", "other"]


def test_an_update_with_no_validators_and_front_matter_touches_nothing(site, run, kb):
    site.page("/docs/", "<h1>Home</h1><a href=a>Link</a>"), site.page("/docs/a", "<p>A<!--1-->")
    run("--front-matter")
    before = stamps(kb)
    site.page("/docs/a", "<p>A<!--2-->")
    time.sleep(1)  # `captured_at` moves on
    assert "1 converted, 1 unchanged" in run("--front-matter", "--update").stderr
    assert stamps(kb) == before


def test_a_copy_has_no_file_and_links_to_it_lead_to_the_original(site, run, kb, tagged):
    tagged("/docs/", "Home", "copy")
    for name in ("a", "copy"):
        site.page(f"/docs/{name}", f"<link rel=canonical href=a><h1 id={name}>Tides</h1>")
    run("--front-matter")
    assert (files(kb).keys(), b"(a.md)" in files(kb)["index.md"]) == ({"index.md", "a.md"}, True)


def test_a_resume_without_the_frontier_is_refused(run, kb, tagged):
    tagged("/docs/", "Home", "a"), tagged("/docs/a", "A")
    run()
    (kb / ".page2md-crawl").write_text("damaged " * 999)
    assert "missing or damaged" in run("--resume", status=2).stderr
    run("--update")
    assert files(kb).keys() == {"index.md", "a.md"}
