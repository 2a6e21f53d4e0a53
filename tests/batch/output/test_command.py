import fcntl
import gzip
import io
import json
import os
import pty
import re
import struct
import subprocess
import tarfile
import termios
from pathlib import Path

import pytest

import page2md


@pytest.fixture
def crawl(warc):
    others = [warc.record(b"<p>"), warc.record(b"<p>gone", status="404 Not Found")]
    Path("crawl.warc.gz").write_bytes(warc.pack([*warc.pages(2), *others]))
    return "crawl.warc.gz"


@pytest.mark.parametrize("out", ["o.jsonl", "new/o.jsonl.gz", "o.jsonl.zst"])
def test_outputs_hold_the_records_of_convert_many(batch, results, crawl, warc, out):
    status, said = batch(crawl, "-o", out)
    assert (status, results(out)) == (0, [*page2md.convert_many(crawl)])
    sizes = f"{2 * len(warc.html(0)) + 3} bytes in, {os.path.getsize(out):,} bytes out"
    assert said.startswith(f"page2md: 2 converted, 1 empty, 1 skipped, 0 failed; {sizes}")


@pytest.mark.parametrize("out", ["o.jsonl.gz", "o.jsonl.zst"])
def test_no_page_is_a_failure_that_says_why_and_leaves_a_valid_file(batch, results, out):
    os.mkdir("nothing")
    Path("nothing/a.css").write_text("p {}")
    status, said = batch("nothing", "-o", out)
    assert (status, said.splitlines()[-1]) == (
        1,
        "page2md: error: found no page: skipped not HTML (1)",
    )
    assert os.path.getsize(out) > 0
    assert results(out) == []


def test_options_sections_and_facts(batch, results):
    Path("a.html").write_text("<h1 id=t>Top</h1><p><a href=b>link</a><h2>Sub</h2><p>x<p id=ad>ad")
    common = ["a.html", "-o", "o.jsonl", "--force", "--root-url", "https://a.test/"]
    batch(*common, "--want", "links", "--no-links", "--exclude", "#ad", "--content", "all")
    (record,) = results("o.jsonl")
    assert record["markdown"] == "# Top\n\nlink\n\n## Sub\n\nx\n"
    assert [link["url"] for link in record["facts"]["links"]] == ["https://a.test/b"]
    batch(*common, "--format", "sections", "--max-chars", "200", "--content", "all")
    sections = [(each["id"], each["url"], each["headings"]) for each in results("o.jsonl")]
    page = ("a.html", "https://a.test/a.html")
    assert sections == [(*page, ["Top"]), (*page, ["Top", "Sub"])]


def test_a_failure_is_a_line_a_record_and_status_1(batch, results, crawl):
    status, said = batch("missing.warc", crawl, "-o", "o.jsonl", "--max-bytes", "9")
    assert status == 1
    assert said.splitlines()[:2] == [
        "page2md: error: missing.warc: No such file or directory",
        "page2md: error: crawl.warc.gz: record at byte 0:"
        " the page is over the limit of 9 bytes; raise --max-bytes",
    ]
    assert [record["status"] for record in results("o.jsonl")] == ["error"] * 3 + ["empty"]


@pytest.mark.parametrize(
    ("names", "flags"),
    [(b"\xef\xbb\xbfb b.html\r\n\r\na.html", []), (b"b b.html\0a.html\0", ["-0"])],
)
def test_files_from(batch, results, names, flags):
    for name in ("a.html", "b b.html"):
        Path(name).write_text("<p>text")
    Path("list").write_bytes(names)
    assert batch("a.html", "--files-from", "list", *flags, "-o", "o.jsonl")[0] == 0
    assert [record["id"] for record in results("o.jsonl")] == ["a.html", "b b.html", "a.html"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o out.txt", "use x.jsonl"),
        ("-o out/ --format sections", "needs JSON Lines"),
        ("-o out/ --want links", "facts need JSON Lines"),
        ("-o o.jsonl --format markdown", "needs a folder"),
        ("-o o.jsonl --resume --force", "not both"),
        ("-o out/ --update --force", "not both"),
        ("-o o.jsonl --update", "--update needs a folder"),
        ("-o o.jsonl --llms-txt", "--llms-txt needs a folder"),
        ("-o o.jsonl --stats o.jsonl", "both the results and the summary"),
        ("-o o.jsonl --stats crawl.warc.gz", "is no summary"),
        (". -o old.jsonl --force", "old.jsonl could replace it"),
        ("-o - --resume", "needs a file or a folder"),
        ("-o o.jsonl --jobs 0", "--jobs"),
        ("-o o.jsonl --root-url example.com", "must be a full URL"),
        ("-o o.jsonl --select a[", "select"),
        ("-o o.jsonl --files-from missing", "cannot read the list missing"),
        ("-o o.jsonl --files-from old.jsonl", "pass -0"),
        ("-o old.jsonl", "use --resume to go on, or --force"),
        ("-o ./", "use --update to bring it up to date, --resume to go on, or --force"),
        ("-o o.jsonl --stats no/stats.json", "a folder that exists"),
        ("-o old.jsonl --resume", "has no state"),
        ("old.jsonl -o old.jsonl --force", "both an input and the output"),
    ],
)
def test_wrong_usage_writes_nothing(batch, crawl, arguments, cause):
    Path("old.jsonl").write_text("old\0")
    status, said = batch(crawl, *arguments.split())
    assert (status, said.count("\n")) == (2, 1)
    assert cause in said
    assert sorted(os.listdir()) == [crawl, "old.jsonl"]
    assert Path("old.jsonl").read_text() == "old\0"


def test_the_output_is_no_input_of_its_folder(batch, crawl):
    assert "1 skipped" in batch(".", "-o", "o.jsonl")[1]
    assert batch(".", "-o", "o.jsonl", "--resume")[0] == 0


@pytest.mark.parametrize("kind", ["warc", "tar", "jsonl"])
def test_from_a_pipe_to_a_pipe(start, warc, kind):
    page = warc.html(0)
    with tarfile.open(fileobj=(tarred := io.BytesIO()), mode="w") as tar:
        (info := tarfile.TarInfo("a.html")).size = len(page)
        tar.addfile(info, io.BytesIO(page))
    line = json.dumps({"html": page.decode()}).encode()
    data = {"warc": warc.record(page), "tar": tarred.getvalue(), "jsonl": line}[kind]
    process = start("-o", "-", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    record = json.loads(process.communicate(gzip.compress(data))[0])
    assert (record["title"], record["input"], process.returncode) == ("Page 0", "-", 0)


def test_a_closed_pipe_ends_the_run_quietly(start, crawl):
    process = start(crawl, "-q", "-o", "-", stdout=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_terminal_gets_a_bar(start, crawl):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    assert start(crawl, "-o", "o.jsonl", stderr=terminal).wait() == 0
    shown = b""
    while b"converted" not in shown:
        shown += os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)
    assert re.search(r"%\|.*\| 3 pages, [\d,]+ pages/s, \S+ left", shown.decode())


def test_warnings_and_skips_reach_the_summary_the_stats_and_the_index(batch, results, crawl):
    said = batch(crawl, "-o", "out/", "--select", ".typo", "--stats", "stats.json")[1]
    assert said.splitlines()[1:] == [
        "page2md: skipped: status 404 (1)",
        "page2md: warnings: no-match (3)",
    ]
    stats = json.loads(Path("stats.json").read_text())
    assert (stats["skips"], stats["warnings"]) == ({"status 404": 1}, {"no-match": 3})
    assert results("out/.page2md-index.jsonl")[0]["warnings"][0]["code"] == "no-match"
    assert batch(crawl, "-o", "o.jsonl", "-q", "--stats", "stats.json") == (0, "")
    assert json.loads(Path("stats.json").read_text())["warnings"] == {}


@pytest.mark.parametrize("name", ["crawl.warc.gz", "o.jsonl", ".o.jsonl.resume"])
def test_the_stats_replace_no_input_and_no_result(batch, crawl, name):
    status, said = batch(crawl, "-o", "o.jsonl", "--stats", name)
    assert (status, name in said, os.listdir()) == (2, True, [crawl])


@pytest.mark.parametrize("out", ["o.jsonl", "out/"])
@pytest.mark.parametrize("inputs", [["typo"], ["crawl.warc.gz", "typo"], ["nothing"]])
def test_a_wrong_input_replaces_nothing(batch, results, crawl, out, inputs):
    os.mkdir("nothing")
    batch(crawl, "-o", out)
    before = results(out)
    status, said = batch(*inputs, "-o", out, "--force")
    assert (status, results(out), f"{out} is left as it was" in said) == (1, before, True)


def test_an_interpreted_install_says_so_once(batch, crawl, monkeypatch):
    monkeypatch.setattr("page2md.cli.running.COMPILED", False)
    assert batch(crawl, crawl, "-o", "o.jsonl")[1].count("60 times slower") == 1
