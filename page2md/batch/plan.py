"""Cuts the inputs into tasks, from any position that an earlier run reached.

A WARC on disk becomes ranges, of which the parent reads nothing. Anything that must be read from
its start is read here, and goes to the workers a few entries at a time.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from zlib_ng.zlib_ng import crc32

from page2md.batch.sources.entries import Entry, StoredPage
from page2md.batch.sources.input_file import File
from page2md.batch.sources.opening import OpenFile
from page2md.batch.sources.warc_file import RemoteWarc, WarcFile
from page2md.batch.workers.messages import EntriesTask, Payload, RangeTask, Task
from page2md.errors import InputError, LimitError, OptionError
from page2md.transfer.body import limited

URL_WEIGHT = 100_000
"""What a URL counts as beside the bytes of files, to measure progress."""

_TASK_SECONDS = 0.1  # long enough to hide a task's overhead, short enough to lose to a kill
_SMALLEST_TASK = 16 << 10
_LARGEST_RANGE = 4 << 20
_LARGEST_ENTRIES = 512 << 10
_ENTRY_WEIGHT = 4 << 10  # bounds the entries of a task, however small they are


@dataclass(frozen=True, slots=True)
class Position:
    """All before this is done: `file` files, then `part` parts of the next, then up to `at`.

    `at` is an offset in a WARC that workers share, and otherwise a number of entries. In a WARC on
    a server they count from `offset`. `checksum` covers those entries if they came from a pipe or
    a server, which have no size or date to be known by.
    """

    file: int = 0
    part: int = 0
    at: int = 0
    checksum: int = 0
    offset: int = 0


@dataclass(frozen=True, slots=True)
class PlannedTask:
    """A task, the position after it, and how many bytes of the inputs lie before that."""

    task: Task
    payload: Payload | None
    position: Position
    progress: int


class Pace:
    """The size of task that takes _TASK_SECONDS, to judge by the last one."""

    def __init__(self, largest: int) -> None:
        self.size = _SMALLEST_TASK
        self._largest = largest

    def learn(self, size: int, seconds: float) -> None:
        fitting = int(size * _TASK_SECONDS / max(seconds, 1e-6))
        self.size = max(_SMALLEST_TASK, min(fitting, 2 * self.size, self._largest))


class Planner:
    def __init__(self, start: Position, max_bytes: int, new_payload: Callable[[], Payload]) -> None:
        self.ranges = Pace(_LARGEST_RANGE)
        self.entries = Pace(_LARGEST_ENTRIES)
        self._start = start
        self._max_bytes = max_bytes
        self._new_payload = new_payload
        self._task, self._payload = EntriesTask(), new_payload()
        self._position = start
        self._progress = 0

    def steps(self, inputs: Iterable[File | Iterator[Entry]]) -> Iterator[PlannedTask]:
        """`inputs` begin with the file of the starting position. Progress counts from there."""
        for number, item in enumerate(inputs, self._start.file):
            before = self._progress
            if isinstance(item, File):
                yield from self._file_steps(item, number)
                self._progress = before + (URL_WEIGHT if item.download else item.size or 0)
            else:
                yield from self._flush()
                for entry in item:
                    self._pack(entry)
                self._position, self._progress = Position(number + 1), before + URL_WEIGHT
                yield from self._flush()  # the next one may be long in coming
        yield from self._flush()

    def _file_steps(self, file: File, number: int) -> Iterator[PlannedTask]:
        before = self._progress
        start = self._start if number == self._start.file else Position(number)
        opened = OpenFile(file)
        for index, part in islice(enumerate(opened), start.part, None):
            position = start if index == start.part else Position(number, index)
            if isinstance(part, WarcFile):
                yield from self._flush()
                yield from self._ranges(part, position, before + part.base)
                continue
            warc = part.open(position.offset) if isinstance(part, RemoteWarc) else None
            entries = warc.entries() if warc else iter(part)
            version = crc32(opened.version.encode())
            self._pass_over(entries, position, file, version)
            for entry in entries:
                if warc and warc.restart != position.offset:
                    position = Position(number, index, offset=warc.restart)
                checksum = self._pack(entry, position.checksum if position.at else version)
                position = Position(
                    number, index, position.at + 1, checksum if file.is_pipe else 0, position.offset
                )
                self._position, self._progress = position, before + opened.bytes_read
                if isinstance(entry, StoredPage) and isinstance(entry.body, Path):
                    self._task.weight += file.size or 0
                if self._task.weight >= self.entries.size:
                    yield from self._flush()

    def _ranges(self, warc: WarcFile, position: Position, progress: int) -> Iterator[PlannedTask]:
        start = position.at
        while start < warc.size:
            stop = min(start + self.ranges.size, warc.size)
            task = RangeTask(warc, start, stop, is_exact=start == position.at)
            yield PlannedTask(task, None, position, progress + stop)
            start = stop

    def _pass_over(
        self, entries: Iterator[Entry], position: Position, file: File, checksum: int
    ) -> None:
        """`checksum` starts as that of the file's version, if a server gave one."""
        count = 0
        for entry in islice(entries, position.at):
            count += 1
            if file.is_pipe:
                _, checksum = self._copy(entry, len, checksum)
        if position.at and (count, checksum) != (position.at, position.checksum):
            raise OptionError("cannot resume: the input is not what the earlier run read")

    def _pack(self, entry: Entry, checksum: int = 0) -> int:
        start = self._payload.size
        entry, checksum = self._copy(entry, self._payload.write, checksum)
        self._task.entries.append((entry, start, self._payload.size))
        self._task.weight += self._payload.size - start + _ENTRY_WEIGHT
        return checksum

    def _copy(
        self, entry: Entry, write: Callable[[bytes], object], checksum: int
    ) -> tuple[Entry, int]:
        """Write out a body that only this process can read, and give the entry without it."""
        if not isinstance(entry, StoredPage) or isinstance(entry.body, Path):
            return entry, checksum
        chunks = limited(entry.body, self._max_bytes)
        while True:
            try:
                if not (chunk := next(chunks, b"")):
                    return replace(entry, body=()), checksum
            except (InputError, LimitError) as error:
                return entry.fault(error), checksum
            checksum = crc32(chunk, checksum)
            write(chunk)  # if this fails the disk is full, which is no fault of the page

    def _flush(self) -> Iterator[PlannedTask]:
        if self._task.entries:
            yield PlannedTask(self._task, self._payload, self._position, self._progress)
            self._task, self._payload = EntriesTask(), self._new_payload()
