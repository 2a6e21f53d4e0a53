import gzip
import os
import random
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import page2md
from page2md.batch import plan, time_limit
from page2md.batch.engine import perform, run
from page2md.batch.job import Job
from page2md.batch.sources.entries import NOT_HTML, StoredPage
from page2md.batch.sources.listing import Listing
from page2md.batch.workers.pool import Pool
from page2md.facts import MarkHidden
from page2md.net.settings import FetchSettings
from page2md.options import Options
from page2md.page import Provenance


@pytest.fixture
def small_tasks(monkeypatch):
    monkeypatch.setattr(plan, "_SMALLEST_TASK", 300)
    monkeypatch.setattr(plan, "_TASK_SECONDS", 0)


def endless_page(warc):
    """A small record that takes many seconds to convert."""
    body = gzip.compress(b"<i></i>" * 150_000) * 900
    return warc.record(body, "https://example.com/endless", Content_Encoding="gzip")


def busy_worker(process):
    """One that has used more CPU time than starting takes."""
    ticks = os.sysconf("SC_CLK_TCK") * 0.7
    busy = (pid for pid in process.workers() if int((process.status(pid) or [0] * 12)[11]) > ticks)
    return next(busy, None)


def test_workers_give_the_records_of_one_process_however_a_file_is_cut(warc, small_tasks):
    packings = ["plain", "gz", "zst", "whole-gz"]
    for packing in packings:
        noise = random.Random(1).randbytes(40_000)  # so that the inner WARC is stored as it is
        inner = noise + warc.pack(warc.pages(9), packing) + noise
        records = warc.pages(20)
        records[5] = warc.record(inner, Content_Type="application/warc")
        records[9] = warc.record(warc.html(9, words=999))
        data = bytearray(warc.pack(records, packing))
        data[-900:-890] = b""
        Path(packing).write_bytes(data[:-20])
    Path("page.html").write_text("<p>last")
    expected = [*page2md.convert_many([*packings, "page.html"])]
    inputs = [record["input"] for record in expected if record["title"] == "Page 18"]
    assert inputs == packings[:3]
    assert [*page2md.convert_many([*packings, "page.html"], jobs=3)] == expected


def test_the_parent_reads_nothing_of_a_warc_and_keeps_a_bounded_lead(
    warc, small_tasks, monkeypatch
):
    Path("a.warc.gz").write_bytes(warc.pack(warc.pages(99)))
    payloads = []
    submit = Pool.submit

    def noting(pool, task, payload=None):
        payloads.append(payload)
        return submit(pool, task, payload)

    monkeypatch.setattr(Pool, "submit", noting)
    with closing(run(Listing(["a.warc.gz"]), Job(Options()), FetchSettings(), 2)) as results:
        next(results)
        assert payloads == [None] * 6


def test_convert_many_checks_its_options_at_once():
    for options in [
        {"jobs": 0},
        {"colour": 1},
        {"select": "a["},
        {"root_url": "x"},
        {"match": [1]},
        {"page_timeout": 0},
    ]:
        with pytest.raises(page2md.OptionError):
            page2md.convert_many("a.warc", **options)
    with pytest.raises(page2md.OptionError, match="cannot be sent to workers"):
        next(page2md.convert_many("a.warc", jobs=2, want=[MarkHidden(lambda *_: False)]))


def test_an_exception_in_one_page_costs_only_that_page(warc):
    Path("a.warc").write_bytes(warc.record(b"<a href=x boom>x</a>") + warc.pages(1)[0])
    rule = MarkHidden(lambda tag, attributes, _: "boom" in attributes and 1 / 0)
    first, second = page2md.convert_many("a.warc", want=["links", rule])
    assert "ZeroDivisionError" in first["error"]
    assert second["status"] == "ok"


def test_workers_that_cannot_start_end_the_run(batch, monkeypatch):
    monkeypatch.setattr("page2md.batch.workers.pool._START", "raise SystemExit('no luck')")
    Path("a.html").write_text("<p>text")
    status, said = batch("a.html", "-o", "o.jsonl")
    assert status == 1
    assert "the worker died (no luck), and so did those in its place" in said


@pytest.mark.parametrize("packing", ["gz", "whole-gz"])
def test_a_killed_worker_costs_the_page_in_hand(start, results, warc, packing):
    *before, after = warc.pages(3)
    Path("a.warc.gz").write_bytes(warc.pack([*before, endless_page(warc), after], packing))
    process = start("a.warc.gz", "-o", "o.jsonl.gz", "--jobs", "1")
    os.kill(process.until(lambda: busy_worker(process)), signal.SIGKILL)
    assert process.wait() == 1
    records = results("o.jsonl.gz")
    assert [record["title"] for record in records] == ["Page 0", "Page 1", None, "Page 2"]
    assert records[2]["url"] == "https://example.com/endless"
    assert records[2]["error"].startswith("record at byte ")
    assert "the worker died (Killed" in records[2]["error"]


@pytest.mark.parametrize(("blow", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_parent(start, warc, blow, status):
    record = warc.pack([endless_page(warc)])
    Path("a.warc.gz").write_bytes(record)
    process = start("a.warc.gz", "-o", "o.jsonl")
    worker = process.until(lambda: busy_worker(process))
    used = int(process.status(worker)[11])
    os.killpg(process.pid, blow)
    assert process.wait() == status
    while fields := process.status(worker):  # it ends at once, not after its page
        assert int(fields[11]) - used < os.sysconf("SC_CLK_TCK")
    assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_page_past_its_time_is_an_error_and_the_run_goes_on(warc, jobs):
    """Its seconds go into a gzip member for each byte, so a faster converter cannot save it."""
    slow = warc.record(gzip.compress(b"x") * 900_000, Content_Encoding="gzip")
    Path("a.warc").write_bytes(slow + warc.record(warc.html(0)))
    first, second = page2md.convert_many("a.warc", jobs, page_timeout=0.1)
    assert first["error"].endswith("the page took too long to convert; raise `page_timeout`")
    assert second["title"] == "Page 0"


def test_the_time_grows_with_the_page(monkeypatch):
    monkeypatch.setattr(time_limit, "_SLOWNESS", 1)
    monkeypatch.setattr(time_limit, "thread_time", iter([100, 125, 135]).__next__)
    limit = time_limit.TimeLimit(10)
    limit.start()
    limit.note(2_000_000)
    with pytest.raises(page2md.LimitError):
        limit.note(2_900_000)


@pytest.mark.skipif(time_limit.TIMED_OUT_STATUS is None, reason="needs a CPU timer")
def test_a_worker_is_ended_even_in_the_middle_of_one_call():
    program = (
        "from page2md.batch.time_limit import WorkerTimeLimit;"
        "limit = WorkerTimeLimit(0.002); limit.start(); limit.note(1_000_000); sum(range(10**11))"
    )
    ended = subprocess.run([sys.executable, "-c", program], timeout=120)
    assert ended.returncode == time_limit.TIMED_OUT_STATUS


def test_each_iterator_of_entries_is_done_by_itself_with_its_counts():
    page = StoredPage(Provenance("a"), [b"<title>Tides</title><p>text"])
    job = Job(Options(select=".typo"), itemizes=True)
    skip, done = perform([iter([NOT_HTML]), iter([page])], job, 1)
    ((outcome, _),) = done.report.outcomes
    assert (outcome.info.title, done.position.file) == ("Tides", 2)
    total = skip.report.tally + done.report.tally + done.report.tally
    assert (total.skips, total.warnings) == ({"not HTML": 1}, {"no-match": 2})
