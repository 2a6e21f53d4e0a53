"""JSON Lines, down a pipe or into a file.

A file grows only at its end, so undoing all since a saved state is cutting it back.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO

from zlib_ng.zlib_ng import crc32

from page2md.batch.engine import Done
from page2md.batch.job import Tally
from page2md.batch.output.base import BatchOutput, StoredOutput
from page2md.batch.output.state import State, draft_of, refusal
from page2md.errors import InputError, OptionError
from page2md.transfer.atomic import sync
from page2md.transfer.byte_stream import CHUNK, file_chunks
from page2md.transfer.compression import Compression, compressor, unpacked

if sys.platform != "win32":
    import fcntl

_LINES_NAME = re.compile(r"\.(?:jsonl|ndjson|json)(?:\.(gz|zst))?\Z", re.IGNORECASE)
_OPENING_SIZE = 256
_RECORD_START = b'{"id": '
_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")


class Lines(BatchOutput):
    """To stdout, a pipe or a device, which cannot be resumed."""

    def __init__(self, name: str, compression: Compression | None) -> None:
        super().__init__(name)
        self.compression = compression
        self._file: IO[bytes]

    def open(self) -> None:
        target = sys.stdout.fileno() if self.name == "-" else self.name
        self._file = open(target, "wb", 0, closefd=self.name != "-")  # noqa: SIM115

    def add(self, done: Done, state: State) -> State:
        state = self._append(done.output.chunks(), state)
        return replace(state, tally=state.tally + Tally(bytes_out=done.output.size))

    def finish(self, state: State) -> State:
        if self.compression and not state.size:  # an empty file is no valid gzip or zstd
            return self._append(iter([compressor(self.compression).flush()]), state)
        return state

    def close(self) -> None:
        self._file.close()

    def _append(self, chunks: Iterator[bytes], state: State) -> State:
        size, checksum = state.size, state.checksum or 0
        for chunk in chunks:
            size, checksum = size + len(chunk), crc32(chunk, checksum)
            rest = chunk
            while rest:  # unbuffered, so that nothing is left to write after an error
                rest = rest[self._file.write(rest) :]
        return replace(state, size=size, checksum=checksum)


class LinesFile(Lines, StoredOutput):
    """To a file, with the state in a hidden file beside it."""

    def __init__(self, name: str, compression: Compression | None) -> None:
        super().__init__(name, compression)
        self._path = Path(name)
        self.state_path = self._path.with_name(f".{self._path.name}.resume")
        self.crawl_path = self._path.with_name(f".{self._path.name}.crawl")
        self._saved: State

    @property
    def own_paths(self) -> frozenset[str]:
        paths = [self.name, str(self.state_path), str(draft_of(self.state_path))]
        paths += [f"{self.crawl_path}{suffix}" for suffix in _SQLITE_SUFFIXES]
        return frozenset(map(os.path.realpath, paths))

    def exists(self) -> bool:
        return self._path.exists()

    def has_results(self) -> bool:
        return self._path.exists() and self._path.stat().st_size > 0

    def could_replace(self, source: Path) -> bool:
        is_inside = self._path.resolve().is_relative_to(source)
        return is_inside and self.has_results() and not self.state_path.exists()

    def open(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self._path.open("a+b", 0)
        if sys.platform != "win32":
            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._file.close()
                raise OptionError(f"another run is writing to {self.name}") from None
            except OSError:  # some network file systems have no locks
                pass

    def resume(self, state: State) -> State:
        if self._path.stat().st_size < state.size:
            raise refusal(f"{self.name} is shorter than the earlier run left it")
        checksum = 0
        for chunk in self._chunks(state.size):
            checksum = crc32(chunk, checksum)
        rest = self._file.read(CHUNK)
        if state.checksum is None:
            is_ours = self._fits_version_1(state)
        else:
            start = b"" if state.size else rest[: len(state.opening) // 2 or None].rstrip(b"\0")
            is_ours = checksum == state.checksum and state.opening.startswith(start.hex())
        if not is_ours:
            raise refusal(f"{self.name} is not what the earlier run wrote")
        if state.is_closed and (b"\n" in rest or (rest and state.is_finished)):
            raise refusal(f"something has been added to {self.name} since the earlier run")
        self.stop(state)
        return replace(state, checksum=checksum)

    def begin(self, state: State) -> None:
        self.stop(state)

    def save(self, state: State) -> None:
        sync(self._file)
        state.save(self.state_path)
        self._saved = state

    def stop(self, state: State) -> None:
        if self._path.stat().st_size != state.size:  # or its date would change for nothing
            self._file.truncate(state.size)

    def _append(self, chunks: Iterator[bytes], state: State) -> State:
        if not state.size and (first := next(chunks, b"")):
            state = replace(state, opening=first[:_OPENING_SIZE].hex())
            self.save(replace(self._saved, opening=state.opening))
            chunks = chain([first], chunks)
        return super()._append(chunks, state)

    def _chunks(self, size: int) -> Iterator[bytes]:
        self._file.seek(0)
        return file_chunks(self._file, size)

    def _fits_version_1(self, state: State) -> bool:
        """With no checksum to go by, the file must have whole records, and as many as it should."""
        lines, last, has_markdown = 0, b"", False
        with suppress(InputError):
            if not state.size:
                start = next(unpacked(self._chunks(sys.maxsize)), b"")
                return _RECORD_START.startswith(start[: len(_RECORD_START)])
            for chunk in unpacked(self._chunks(state.size)):
                if b"\0" in chunk:
                    return False
                lines += chunk.count(b"\n")
                has_markdown = has_markdown or b'"markdown": "' in last[-16:] + chunk
                last = last[-16:] + chunk
            if not lines:
                return not last and not state.tally.converted
            is_by_page = state.options.get("format") == "'json'"
            is_whole = has_markdown and last.endswith(b'"}\n')
            return is_whole and (lines == state.tally.pages or not is_by_page)
        return False


def lines_named(name: str) -> Lines:
    match = _LINES_NAME.search(name)
    suffix = (match and match[1]) or ""
    compression: Compression | None = "gz" if suffix.lower() == "gz" else "zst" if suffix else None
    if name == "-" or (os.path.exists(name) and not os.path.isfile(name)):
        return Lines(name, compression)
    if not match:
        raise OptionError(
            f"the output cannot be {name}: use x.jsonl, x.jsonl.gz, x.jsonl.zst, folder/ or -"
        )
    return LinesFile(name, compression)
