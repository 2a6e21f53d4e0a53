import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import pytest

import page2md
from page2md.batch.output.state import State

STRIDE = 1 if page2md.COMPILED else 3  # each step starts three interpreters
STORED_STATE = Path(__file__).with_name("state-version-1.json")


def state_path(out):
    return Path(out, ".page2md-resume") if out.endswith("/") else Path(f".{out}.resume")


def pages_saved(out):
    with suppress(FileNotFoundError):
        return json.loads(state_path(out).read_text())["tally"]["converted"]
    return 0


def crawl(warc, pages=150):
    """With few URLs, so that the names in a folder depend on what came before."""
    return [warc.record(warc.html(n, 40), f"https://example.com/{n % 7}") for n in range(pages)]


@pytest.mark.parametrize(
    ("out", "packing", "blow"),
    [
        ("o.jsonl", "plain", signal.SIGKILL),
        ("o.jsonl.gz", "gz", signal.SIGKILL),
        ("o.jsonl.zst", "whole-gz", signal.SIGKILL),
        ("o/", "gz", signal.SIGKILL),
        ("o.jsonl.gz", "zst", signal.SIGINT),
        ("o/", "plain", signal.SIGTERM),
    ],
)
def test_a_killed_run_resumes_to_the_same_results(start, batch, results, warc, out, packing, blow):
    Path("a").write_bytes(warc.pack(crawl(warc), packing))
    # The run cannot end before it is killed, since its last input stays open.
    process = start("a", "-", "-o", out, "--jobs", "2", "--resume", stdin=subprocess.PIPE)
    process.until(lambda: pages_saved(out))
    os.killpg(process.pid, blow)
    assert (b"stopped with" in process.stderr.read()) == (blow != signal.SIGKILL)
    process.wait()
    with open(out + ".page2md-index.jsonl" if out.endswith("/") else out, "ab") as file:
        file.write(b'{"half a rec')
    for name, flag in [(out, "--resume"), ("unbroken-" + out, "--force")]:
        process = start("a", "-", "-o", name, "--jobs", "1", flag, stdin=subprocess.PIPE)
        assert b"151 converted" in process.communicate(b"<p>last")[1]
    assert results(out) == results("unbroken-" + out)
    assert len(results(out)) == 151


@pytest.mark.parametrize("out", ["o.jsonl", "o/"])
def test_a_full_disk_is_a_clear_error_and_the_run_resumes(start, batch, results, out):
    os.mkdir("site")
    for number in range(60):
        Path(f"site/{number}.html").write_text("<p>" + Random(number).randbytes(8000).hex(" ", 8))
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (400_000, 400_000))
    process = start("site", "-o", out, preexec_fn=limit)
    said = process.communicate()[1].decode().splitlines()[-1]
    assert said.startswith(f"page2md: error: cannot write to {out}: ")
    assert said.endswith("; put that right, then go on with --resume")
    assert process.returncode == 1
    assert 0 < pages_saved(out) <= len(results(out)) < 60
    assert batch("site", "-o", out, "--resume")[0] == batch("site", "-o", "all-" + out)[0] == 0
    assert results(out) == results("all-" + out)


# Dies without cleaning up, just before the nth time that it would change the disk.
DYING = """
import os, sys
from page2md.cli.app import main
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and os.path.lexists(arguments[0]):
        if not (left := left - 1):
            os._exit(9)
sys.addaudithook(count)
main()
"""


@pytest.mark.parametrize("flag", ["--force", "--update"])
def test_a_kill_at_any_step_of_a_linked_tree_ends_the_same(batch, flag):
    def write_site(names, word):
        shutil.rmtree("site", ignore_errors=True)
        os.mkdir("site")
        for name in names:
            page = f"<h1 id=h>{word}</h1><a href=b.html#h>b</a><img alt=x src={name}.png>"
            Path(f"site/{name}.html").write_text(page)
            Path(f"site/{name}.png").write_text(word)

    def files(folder):
        hidden = (".page2md-pages", ".page2md-resume")
        return {
            each.name: each.name in hidden or each.read_bytes() for each in Path(folder).iterdir()
        }

    common = ["site", "--content", "all", "--llms-txt", "-q", "-j", "1", "-o"]
    write_site("ab", "Old")
    batch(*common, "old/")
    write_site("bc", "New")
    batch(*common, "unbroken/")
    for step in count(1, STRIDE):
        shutil.copytree("old", out := f"{step}/")
        command = [sys.executable, "-c", DYING, str(step), "batch", *common, out, flag]
        if subprocess.run(command).returncode == 0:
            break
        is_old_state = state_path(out).read_text() == state_path("old/").read_text()
        assert batch(*common, out, flag if is_old_state else "--resume")[0] == 0
        assert files(out) == files("unbroken"), step
    assert step > 8


@pytest.mark.parametrize("out", ["o.jsonl", "o/"])
def test_ctrl_c_just_after_a_save_loses_nothing(batch, results, warc, monkeypatch, out):
    def save_and_stop(state, path):
        save(state, path)
        if state.size:
            raise KeyboardInterrupt

    save = State.save
    Path("a").write_bytes(warc.pack(crawl(warc, 3)))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(State, "save", save_and_stop)
        batch("a", "-o", out)
    assert (batch("a", "-o", out, "--resume")[0], len(results(out))) == (0, 3)


def test_a_file_that_was_torn_before_it_was_linked_is_written_again(start, batch, results):
    Path("a.html").write_text("<p><a href=a.html>Self</a> and more" + " " * (1 << 20))  # a task
    process = start("a.html", "-", "-o", "o/", stdin=subprocess.PIPE)
    process.until(Path("o/a.md").exists)
    process.kill()
    process.wait()
    os.truncate("o/a.md", len("[Self](a.html)"))
    start("a.html", "-", "-o", "o/", "--resume", stdin=subprocess.PIPE).communicate(b"")
    assert results("o") == {"a.md": "[Self](a.md) and more\n"}


def test_lost_and_torn_files_are_written_again(batch, results, warc):
    Path("a").write_bytes(warc.pack(crawl(warc, 4)))
    batch("a", "-o", "o/")
    before = results("o")
    assert "the run had already finished" in batch("a", "-o", "o/", "--resume")[1]
    os.remove("o/example.com/0.md")
    os.truncate("o/example.com/1.md", 9)
    Path("o/example.com/2.md").write_bytes(bytes(500))
    assert "written again: 3" in batch("a", "-o", "o/", "--resume")[1]
    assert results("o") == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda ours: b'{"other": 1}\n' * 5000, "is not what the earlier run wrote"),
        (lambda ours: ours[:-50] + bytes(50), "is not what the earlier run wrote"),
        (lambda ours: ours + b'{"mine": 1}\n', "something has been added"),
    ],
)
def test_a_file_with_other_content_is_not_cut(batch, warc, spoil, cause):
    Path("a").write_bytes(warc.pack(crawl(warc, 2)))
    batch("a", "-o", "o.jsonl")
    Path("o.jsonl").write_bytes(spoiled := spoil(Path("o.jsonl").read_bytes()))
    status, said = batch("a", "-o", "o.jsonl", "--resume")
    assert (status, cause in said, Path("o.jsonl").read_bytes()) == (2, True, spoiled)


def test_nor_is_it_if_the_run_had_written_nothing(start, batch):
    process = start("-o", "o.jsonl", stdin=subprocess.PIPE)
    process.until(state_path("o.jsonl").exists)
    process.kill()
    process.wait()
    Path("o.jsonl").write_text("mine")
    assert batch("-", "-o", "o.jsonl", "--resume")[0] == 2
    assert Path("o.jsonl").read_text() == "mine"


def test_a_pipe_resumes_only_with_the_same_content(start, results, warc):
    def run(records):
        process = start("-o", "o.jsonl", "--resume", stdin=subprocess.PIPE)
        return process.communicate(warc.pack(records))[1], process.returncode

    records = warc.pages(3)
    run(records[:2])
    said, status = run(records[1:])
    assert (status, b"the input is not what the earlier run read" in said) == (2, True)
    run(records)
    assert [record["title"] for record in results("o.jsonl")] == ["Page 0", "Page 1", "Page 2"]


@pytest.mark.parametrize("out", ["o.jsonl", "o/"])
def test_two_runs_cannot_share_an_output(start, batch, out):
    process = start("-o", out, stdin=subprocess.PIPE)
    process.until(state_path(out).exists)
    status, said = batch("-", "-o", out, "--force")
    assert (status, "another run is writing to" in said) == (2, True)


class TestStoredState:
    """A version 1 state, of a run with --no-links that had done the first of three pages."""

    @pytest.fixture(autouse=True)
    def stopped_run(self):
        lines = "".join(f'{{"html": "<p>{word}"}}\n' for word in ("one", "two", "three"))
        Path("in.jsonl").write_text(lines)
        os.utime("in.jsonl", (1e9, 1e9))
        Path("o.jsonl").write_text('{"markdown": "kept"}\n{"markdown": "undone"}\n')
        state_path("o.jsonl").write_bytes(STORED_STATE.read_bytes())

    @pytest.fixture
    def resume(self, batch):
        return lambda *more: batch("in.jsonl", "-o", "o.jsonl", "--resume", "--no-links", *more)

    def test_it_resumes_and_a_finished_run_stays_as_it_is(self, resume, results):
        for _ in range(2):
            assert "3 converted" in resume("--spill-dir", ".")[1]
            assert [each["markdown"] for each in results("o.jsonl")] == ["kept", "two\n", "three\n"]

    def test_without_its_output_it_starts_again(self, resume, results):
        os.remove("o.jsonl")
        resume()
        assert [each["markdown"] for each in results("o.jsonl")] == ["one\n", "two\n", "three\n"]

    def test_other_options_or_inputs_are_refused(self, resume):
        assert "have changed since the earlier run (content)" in resume("--content", "all")[1]
        assert "(format)" in resume("--format", "sections")[1]
        assert "(root_url)" in resume("--root-url", "https://a.test/")[1]
        assert "the inputs have changed" in resume("in.jsonl")[1]
        os.utime("in.jsonl")
        status, said = resume()
        assert (status, "the inputs have changed" in said) == (2, True)
        assert "undone" in Path("o.jsonl").read_text()

    @pytest.mark.parametrize(
        ("old", "new", "cause"),
        [
            ('"version": 1', '"version": 3', "has version 3, and this page2md reads 1 and 2"),
            ('"size": 21', '"size": 99', "is shorter than the earlier run left it"),
            ('"size": 21', '"size": 30', "is not what the earlier run wrote"),
            ('"converted": 1', '"converted": 2', "is not what the earlier run wrote"),
            ('"size": 21', '"size": "x"', "is damaged"),
            ("{", "", "is damaged"),
        ],
    )
    def test_a_state_that_does_not_fit_is_refused(self, resume, old, new, cause):
        state_path("o.jsonl").write_text(STORED_STATE.read_text().replace(old, new))
        status, said = resume()
        assert (status, cause in said) == (2, True)
