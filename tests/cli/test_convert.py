import gzip
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

import page2md
from page2md.cli.app import run
from page2md.cli.flags.conversion import parse_size
from page2md.cli.table import COMMANDS

COMMAND = [sys.executable, "-P", "-m", "page2md"]
HTML = "<h1>Café</h1><p>A <a href='/x'>link</a> <img src=i.png alt=pic></p>"
MARKDOWN = "# Café\n\nA [link](/x) ![pic](i.png)\n"
KEYS = "id input url captured_at status error truncated title language"
KEYS += " metadata confidence hash warnings markdown"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.html").write_bytes(HTML.encode())
    Path("empty.html").write_bytes(b"<p></p>")
    Path("cut.html.gz").write_bytes(gzip.compress(b"<p>Some text.</p>" * 8000)[:-30])


@pytest.fixture
def cli(capsys):
    return lambda *arguments: (run(list(arguments)), *capsys.readouterr())


@pytest.fixture
def start():
    """Runs the real command on pipes. One that hangs is killed, which fails its test."""
    started = []

    def start(*arguments, **settings):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        child = subprocess.Popen([*COMMAND, *arguments], bufsize=0, **pipes | settings)
        started.append((child, threading.Timer(60, child.kill)))
        started[-1][1].start()
        return child

    yield start
    for child, timer in started:
        timer.cancel()
        with child:
            child.kill()


def test_a_file_is_converted(cli):
    assert cli("a.html") == (0, MARKDOWN, "")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("arguments", [(), ("-",)])
def test_stdin_is_the_default(cli, monkeypatch, pack, arguments):
    file = io.BufferedReader(io.BytesIO(pack(HTML.encode())))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file))
    assert cli(*arguments) == (0, MARKDOWN, "")


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--base-url https://example.com/", {"base_url": "https://example.com/"}),
        ("--content all", {"content": "all"}),
        ("--select p", {"select": "p"}),
        ("--exclude h1", {"exclude": "h1"}),
        ("--include-hidden", {"include_hidden": True}),
        ("--no-images", {"images": False}),
        ("--table-images", {"table_images": True}),
        ("--no-links", {"links": False}),
        ("--no-citations", {"citations": False}),
        ("--front-matter", {"front_matter": True}),
        ("--encoding latin1", {"encoding": "latin1"}),
    ],
)
def test_each_flag_is_its_option(cli, flags, options):
    page = Path("b.html")
    page.write_bytes(
        f"<nav>Menu</nav><main>{HTML}<p hidden>Unseen</p><p>So<sup class=reference><a href=#n>[1]"
        "</a></sup><table><tr><th>a<th>b<tr><td><img src=c.png alt=c><td>d</table>".encode()
    )
    plain = page2md.convert(page, content="landmark").markdown
    expected = page2md.convert(page, **{"content": "landmark"} | options).markdown
    assert cli("b.html", "--content", "landmark", *flags.split())[1] == expected != plain


def test_limits_are_set_by_flags(cli):
    Path("b.html").write_text("<pre>" + "x" * 300_000)
    status, _, errors = cli("b.html", "--spool-memory", "0", "--max-spill", "64K")
    assert status == 1
    assert "over 65,536 bytes" in errors
    assert "in absent" in cli("b.html", "--spool-memory", "0", "--spill-dir", "absent")[2]


def test_sizes_take_units():
    assert [*map(parse_size, ["5", "2k", "1.5MiB", "3 MB"])] == [5, 2048, 3 << 19, 3_000_000]


def test_several_inputs_each_start_with_front_matter(cli):
    page = f'---\ntitle: "Café"\nsource: "a.html"\n---\n\n{MARKDOWN}'
    status, output, errors = cli("a.html", "absent.html", "empty.html", "a.html")
    assert (status, output) == (1, f"{page}\n{page}")
    assert errors.splitlines() == [
        "page2md: error: absent.html: No such file or directory",
        "page2md: warning: empty.html: no content found",
    ]
    assert cli("a.html", "empty.html")[:2] == (3, page)


def test_json_has_every_key_for_every_input(cli):
    status, output, _ = cli("--format", "json", "a.html", "cut.html.gz", "empty.html")
    records = [json.loads(line) for line in output.splitlines()]
    assert status == 1
    assert all(list(record) == KEYS.split() for record in records)
    assert [(each["id"], each["status"], each["markdown"]) for each in records] == [
        ("a.html", "ok", MARKDOWN),
        ("cut.html.gz", "error", ""),
        ("empty.html", "empty", ""),
    ]
    assert "cut off" in records[1]["error"]


def test_json_has_the_facts_that_are_wanted(cli):
    output = cli("a.html", "absent.html", "--format", "json", "--want", "links,meta")[1]
    facts = page2md.inspect(HTML, want=["links", "meta"]).to_dict()
    assert [json.loads(line)["facts"] for line in output.splitlines()] == [facts, None]


def test_sections_are_json_lines(cli):
    _, output, _ = cli("a.html", "--format", "sections", "--max-chars", "20")
    expected = list(page2md.sections(Path("a.html"), max_chars=20))
    assert [json.loads(line) for line in output.splitlines()] == expected
    assert len(expected) > 1


def test_explain_shows_what_was_dropped(cli):
    Path("b.html").write_text("<nav>Menu words</nav><main><p>Kept words</p></main>")
    assert "Menu" not in cli("b.html", "--content", "landmark")[1]
    assert "Menu words" in cli("b.html", "--content", "landmark", "--explain")[1]


def test_an_empty_shell_is_named(cli):
    Path("b.html").write_text("<div id=app></div><script src=app.js></script>")
    status, output, errors = cli("b.html", "--front-matter")
    assert (status, output, errors.count("\n")) == (3, "", 1)
    assert "a shell for scripts" in errors


@pytest.mark.parametrize("failing", ["absent.html", "cut.html.gz", "empty.html"])
def test_the_output_file_is_replaced_only_by_a_whole_result(cli, failing):
    Path("out.md").write_text("old")
    before = sorted(os.listdir())
    assert cli(failing, "--content", "all", "-o", "out.md")[0] in (1, 3)
    assert (Path("out.md").read_text(), sorted(os.listdir())) == ("old", before)
    assert cli("a.html", "-o", "out.md") == (0, "", "")
    assert (Path("out.md").read_bytes(), sorted(os.listdir())) == (MARKDOWN.encode(), before)


@posix_only
def test_the_output_file_keeps_its_link_and_mode(cli):
    Path("real.md").touch(0o600)
    Path("link.md").symlink_to("real.md")
    cli("a.html", "-o", "link.md")
    assert Path("real.md").read_bytes() == MARKDOWN.encode()
    assert Path("real.md").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--nonsense"], 2, "--nonsense"),
        (["a.html", "--content", "most"], 2, "'most'"),
        (["a.html", "a.html", "--select", "p:has(a)"], 2, ":has"),
        (["a.html", "--base-url", "a/b"], 2, "full URL"),
        (["a.html", "--encoding", "klingon"], 2, "klingon"),
        (["a.html", "--max-spill", "lots"], 2, "not a size"),
        (["a.html", "--want", "links"], 2, "--format json"),
        (["a.html", "--max-chars", "50"], 2, "--format sections"),
        (["a.html", "--format", "sections", "--max-chars", "0"], 2, "--max-chars"),
        (["a.html", "--format", "json", "--explain"], 2, "--explain"),
        (["a.html", "-o", "absent/out.md"], 1, "cannot write to absent/out.md"),
        (["a.html", "a.html", "-o", "out/"], 2, "page2md batch INPUT... -o out/"),
        (["example.com/page"], 1, "write https://example.com/page"),
        (["example.org"], 1, "write https://example.org"),
        (["."], 1, "page2md batch"),
        (["crawl.warc.gz"], 1, "page2md batch"),
        (["paper.pdf"], 1, "PDF"),
        (["a\x1b[2J\nb.html"], 1, r"a\x1b[2J\nb.html"),
    ],
)
def test_an_error_is_one_line_that_names_its_cause(cli, arguments, status, cause):
    Path("crawl.warc.gz").write_bytes(gzip.compress(b"WARC/1.1\r\nWARC-Type: warcinfo\r\n\r\n"))
    Path("paper.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    result, output, errors = cli(*arguments)
    assert (result, output, errors.count("\n")) == (status, "", 1)
    assert errors.startswith("page2md: error: ")
    assert cause in errors


def test_an_unforeseen_fault_costs_one_input(cli, monkeypatch):
    def fail(*_):
        monkeypatch.undo()
        raise MemoryError

    page = os.path.abspath("a.html")
    monkeypatch.setattr("page2md.cli.inputs.unpacked_chunks", fail)
    status, output, errors = cli("a.html", page)
    assert (status, errors) == (1, "page2md: error: a.html: unexpected MemoryError()\n")
    assert output.endswith(MARKDOWN)


def test_version_says_which_build_runs(cli):
    build = "compiled" if page2md.COMPILED else "interpreted"
    assert cli("--version") == cli("-V") == (0, f"page2md {page2md.__version__} ({build})\n", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(cli, name):
    assert f"\n  {name}  " in cli("--help")[1]
    assert cli(name, "--help")[1].startswith(f"Usage: page2md {name}")


def test_help_has_examples_and_groups_of_flags(cli):
    headings = re.findall(r"(?m)^(\w.*):$", cli("--help")[1])
    assert {"Examples", "Sections", "What to convert", "Limits"} <= set(headings)


def test_quiet_hides_warnings_and_shows_errors(cli):
    assert "no-match" in cli("a.html", "--select", ".typo")[2]
    assert cli("a.html", "--select", ".typo", "-q")[2] == ""
    assert "absent.html" in cli("absent.html", "-q")[2]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ba", "batch"), ("batch --resu", "--resume"), ("a.html --content l", "landmark")],
)
def test_bash_completes_commands_flags_and_values(cli, tmp_path, typed, offered):
    if not shutil.which("bash"):
        pytest.skip("needs bash")
    program = tmp_path / "page2md"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    program.chmod(0o755)
    script = f"""{cli("--completion", "bash")[1]}
        COMP_WORDS=(page2md {typed}) COMP_CWORD={len(typed.split())}
        _page2md_completion {program}; echo "${{COMPREPLY[@]}}"
    """
    assert subprocess.check_output(["bash", "-c", script], text=True) == f"{offered}\n"


def test_output_is_utf8_in_any_locale(start):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert start("a.html", env=environment).communicate() == (MARKDOWN.encode(), b"")


@pytest.mark.parametrize("flags", [["--encoding", "utf-8"], []])
def test_each_block_is_flushed_as_it_closes(start, flags):
    child = start("--content", "all", *flags)
    child.stdin.write(b"<meta charset=utf-8><p>One</p>" + b" " * (0 if flags else 16 << 10))
    assert child.stdout.read(100) == b"One\n"
    child.stdin.write(b"<h2>Two</h2>")
    assert child.stdout.read(100) == b"\n## Two\n"


def test_a_closed_pipe_ends_the_run_quietly(start):
    Path("b.html").write_text("<p>Some text.</p>" * 50_000)
    child = start("b.html", "--content", "all")
    child.stdout.read(1)
    child.stdout.close()
    assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error(start):
    with open("/dev/full", "wb") as device:
        child = start("a.html", stdout=device)
    message = b"page2md: error: cannot write to stdout: No space left on device\n"
    assert (child.stderr.read(), child.wait()) == (message, 1)


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_stops_an_endless_page_and_leaves_no_file(start, name, status):
    before = sorted(os.listdir())
    child = start("--content", "all", "-o", "out.md", preexec_fn=_hear_ctrl_c)
    chunk = b"<p>Some text.</p>" * 10_000
    child.stdin.write(chunk)  # more than a pipe holds, so the conversion has begun
    child.send_signal(signal.Signals[name])
    with suppress(BrokenPipeError):
        while True:
            child.stdin.write(chunk)
    assert (child.stderr.read(), child.wait(), sorted(os.listdir())) == (b"", status, before)


def _hear_ctrl_c():
    """A test run in the background hands down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@posix_only
def test_it_does_not_wait_for_a_terminal_that_nobody_meant_to_type_in(start):
    keyboard, terminal = os.openpty()
    with open(keyboard), open(terminal):
        child = start(stdin=terminal)
        assert child.wait() == 2
    assert b"no input" in child.stderr.read()
