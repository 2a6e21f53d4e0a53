import gzip
import json
import os
import signal
import subprocess
import sys
import time
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

import pytest

from page2md.cli.app import run

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


Ran = namedtuple("Ran", "status said printed")


@pytest.fixture
def command(capfd, monkeypatch):
    """Run `batch` here, with real workers. It says the same whether it is compiled or not."""
    monkeypatch.setattr("page2md.cli.running.COMPILED", True)

    def command(*arguments):
        status = run(["batch", "-j", "1", *arguments])
        printed, said = capfd.readouterr()
        return Ran(status, said, printed)

    return command


@pytest.fixture
def batch(command):
    """Gives the status and stderr."""
    return lambda *arguments: command(*arguments)[:2]


@pytest.fixture
def results():
    """The records of a file; or for a folder, the text of each Markdown file."""

    def results(name):
        if (path := Path(name)).is_dir():
            return {str(each.relative_to(path)): each.read_text() for each in path.rglob("*.md")}
        unpack = {".gz": gzip.decompress, ".zst": zstd.decompress}.get(path.suffix, bytes)
        return [json.loads(line) for line in unpack(path.read_bytes()).splitlines()]

    return results


class Process(subprocess.Popen):
    def __init__(self, *arguments, **keywords):
        command = [sys.executable, "-m", "page2md", "batch", *arguments]
        super().__init__(command, **{"stderr": subprocess.PIPE, "process_group": 0, **keywords})

    def workers(self):
        return [
            pid
            for pid in map(int, filter(str.isdigit, os.listdir("/proc")))
            if self.status(pid)[1:2] == [str(self.pid)]
        ]

    @staticmethod
    def status(pid):
        """A live process's state, parent and so on, as proc(5) lists them."""
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            return [] if fields[0] == "Z" else fields
        return []

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.005)
        return value


@pytest.fixture
def start():
    """Start the command as a process of its own."""
    if sys.platform != "linux":
        pytest.skip("watches processes through /proc")
    started = []

    def start(*arguments, **keywords):
        # A shell's background job ignores SIGINT, and its children would too.
        keywords.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        started.append(Process(*arguments, **keywords))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def most_mib():
    """The peak memory of a process. Later Pythons start a few MiB larger."""
    return 48 if sys.version_info < (3, 12) else 53
