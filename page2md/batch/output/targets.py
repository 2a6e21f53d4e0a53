"""Where a batch goes: down a pipe, into one file, or into a folder of Markdown files.

A stored output grows only at its end, so undoing all since a saved state is cutting it back.
"""

import json
import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from page2md.api.records import json_line
from page2md.batch.job import Outcome
from page2md.batch.output.names import stem_of
from page2md.batch.output.state import State, draft_of
from page2md.batch.workers.tasks import Payload, Report
from page2md.errors import OptionError
from page2md.transfer.compression import Compression, compressor

_LINES_NAME = re.compile(r"\.(?:jsonl|ndjson|json)(?:\.(gz|zst))?\Z", re.IGNORECASE)
_OWN_PREFIX = ".page2md-"


class Lines:
    """JSON Lines to stdout, a pipe or a device, which cannot be resumed."""

    def __init__(self, name: str, compression: Compression | None = None) -> None:
        self.name = name
        self.compression = compression
        self.size = 0
        self._file: IO[bytes]

    def open(self) -> None:
        target = sys.stdout.fileno() if self.name == "-" else self.name
        self._file = open(target, "wb", 0, closefd=self.name != "-")  # noqa: SIM115

    def add(self, report: Report, output: Payload, state: State) -> int:
        """Append a task's output, and return how many bytes of results that was."""
        for chunk in output.chunks():
            self._write(chunk)
        return output.size

    def finish(self) -> None:
        if self.compression and not self.size:  # an empty file is no valid gzip or zstd
            self._write(compressor(self.compression).flush())

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        self.size += len(data)
        while data:  # unbuffered, so that nothing is left to write after an error
            data = data[self._file.write(data) :]


class StoredLines(Lines):
    """JSON Lines in a file, with the state in a hidden file beside it."""

    def __init__(self, name: str, compression: Compression | None = None) -> None:
        super().__init__(name, compression)
        self.path = Path(name)
        self.state_path = self.path.with_name(f".{self.path.name}.resume")

    @property
    def own_paths(self) -> frozenset[str]:
        paths = (self.name, self.state_path, draft_of(self.state_path))
        return frozenset(os.path.realpath(str(path)) for path in paths)

    def exists(self) -> bool:
        return self.path.exists()

    def has_results(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("a+b", 0)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._file.close()
                raise OptionError(f"another run is writing to {self.name}") from None
            except OSError:  # some network file systems have no locks
                pass

    def now(self) -> int:
        """The time by the file system's clock, which dates the files."""
        os.utime(self.path)
        return self.path.stat().st_mtime_ns

    def cut_back(self, size: int) -> None:
        self.size = self._file.truncate(size)


class Folder(StoredLines):
    """A Markdown file for each page. Its lines are an index, which names a file first."""

    def __init__(self, name: str) -> None:
        super().__init__(os.path.join(name, _OWN_PREFIX + "index.jsonl"))
        self.name = name
        self._root = Path(os.path.realpath(name))
        self.state_path = Path(name, _OWN_PREFIX + "resume")

    def exists(self) -> bool:
        return self._root.exists() and any(self._root.iterdir())

    def has_results(self) -> bool:
        names = self._root.iterdir() if self._root.exists() else ()
        return any(not path.name.startswith(_OWN_PREFIX) for path in names)

    def add(self, report: Report, output: Payload, state: State) -> int:
        at = written = 0
        for number, (outcome, size) in enumerate(report.outcomes, state.tally.pages + 1):
            path = self._free_path(outcome, number, state.began) if outcome.status == "ok" else None
            file_name = path.relative_to(self._root).as_posix() if path else None
            self._write(_index_line(outcome, file_name))
            if path:
                path.unlink(missing_ok=True)
                with path.open("xb") as file:
                    file.writelines(output.chunks(at, at + size))
                written += size
            at += size
        return written

    def cut_back(self, size: int) -> None:
        with self.path.open("rb") as index:
            index.seek(size)
            for line in index:
                with suppress(ValueError, TypeError, KeyError):  # half a line, or one with no file
                    self._remove(self._root / json.loads(line)["file"])
        super().cut_back(size)

    def _free_path(self, outcome: Outcome, number: int, began: int) -> Path:
        """A name that is taken gets the page's number in the run, which no other page has."""
        *folders, stem = stem_of(outcome.path, outcome.provenance.url)
        folder = self._root
        for name in folders:
            with suppress(FileExistsError):
                (folder / name).mkdir()
            if not stat.S_ISDIR((folder / name).lstat().st_mode):  # a link could lead outside
                break
            folder /= name
        while _is_taken(path := folder / f"{stem}.md", began):
            stem += f"~{number}"
        return path

    def _remove(self, path: Path) -> None:
        if path.suffix == ".md" and path.parent.resolve().is_relative_to(self._root):
            path.unlink(missing_ok=True)
            with suppress(OSError):  # stops at the first that is not empty: the root, at the latest
                os.removedirs(path.parent)


def output_named(name: str) -> Lines:
    if name.endswith(("/", os.sep)) or os.path.isdir(name):
        return Folder(name)
    match = _LINES_NAME.search(name)
    suffix = (match and match[1]) or ""
    compression: Compression | None = "gz" if suffix.lower() == "gz" else "zst" if suffix else None
    if name == "-" or (os.path.exists(name) and not os.path.isfile(name)):
        return Lines(name, compression)
    if not match:
        raise OptionError(
            f"the output cannot be {name}: use x.jsonl, x.jsonl.gz, x.jsonl.zst, folder/ or -"
        )
    return StoredLines(name, compression)


def _is_taken(path: Path, began: int) -> bool:
    """A file from before this run is there to be replaced, since that took --force."""
    try:
        status = path.lstat()
    except FileNotFoundError:
        return False
    return status.st_mtime_ns >= began or not stat.S_ISREG(status.st_mode)


def _index_line(outcome: Outcome, file: str | None) -> bytes:
    source = outcome.provenance
    return json_line(
        {
            "file": file,
            "id": source.id,
            "input": source.input,
            "url": source.url,
            "status": outcome.status,
            "error": outcome.error,
            "truncated": source.truncated,
        }
    )
