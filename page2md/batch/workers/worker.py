"""A worker process: reads, decompresses, converts, encodes and compresses, one task at a time.

It never touches the output, so it can die at any moment. Its stderr is a file of the parent's, at
the start of which it notes the number of the page in hand.
"""

import gc
import mmap
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from typing import IO

from page2md.batch.job import Job
from page2md.batch.sources.entries import Entry, StoredPage
from page2md.batch.time_limit import WorkerTimeLimit
from page2md.batch.workers.messages import (
    EntriesTask,
    Payload,
    RangeTask,
    Task,
    TaskReport,
    receive,
    send,
)
from page2md.errors import Error
from page2md.transfer.compression import Compression, compressor

_PAYLOAD_MEMORY = 1 << 20  # more than a task of ordinary pages
_SENT_AT_ONCE = 128 << 10  # each message wakes the parent, which may share this core


def journal_line(page: int) -> bytes:
    return b"%-12d\n" % page


def _mapped_journal() -> mmap.mmap:
    """Mapped, so that noting a page takes no system call."""
    size = len(journal_line(0))
    try:
        return mmap.mmap(2, size)
    except (OSError, ValueError):  # on a full disk, a death is blamed on the task's first page
        return mmap.mmap(-1, size)


class _TaskOutput:
    """A task's output, as one gzip member or zstd frame, so that outputs can be joined."""

    def __init__(self, pipe: IO[bytes], compression: Compression | None) -> None:
        self.size = 0
        self._pipe = pipe
        self._compressor = compressor(compression) if compression else None
        self._pending = bytearray()

    def write(self, data: bytes) -> None:
        self.size += len(data)
        self._pending += self._compressor.compress(data) if self._compressor else data
        if len(self._pending) >= _SENT_AT_ONCE:
            self._send()

    def finish(self) -> None:
        if self._compressor and self.size:
            self._pending += self._compressor.flush()
        self._send()

    def _send(self) -> None:
        send(self._pipe, bytes(self._pending))
        self._pending.clear()


def main() -> None:
    tasks, reports = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not pass for a message
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    job = pickle.load(tasks)
    journal = _mapped_journal()
    gc.freeze()  # what was imported stays, so collections need not look at it
    gc.enable()
    while True:
        payload = Payload(job.options.limits, _PAYLOAD_MEMORY)
        try:
            task, deaths = receive(tasks, payload)
            output = _TaskOutput(reports, job.compression)
            send(reports, _perform(job, task, payload, deaths, output, journal))
        except (Error, OSError) as error:  # no fault of a page: the disk is full, or a file is gone
            send(reports, error)
            return


def _end_with_parent(parent: int) -> None:
    """A closed pipe also ends a worker, but only once it has finished a page of any size."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def _perform(
    job: Job,
    task: Task,
    payload: Payload,
    deaths: Mapping[int, str],
    output: _TaskOutput,
    journal: mmap.mmap,
) -> TaskReport:
    """`deaths` has the pages that earlier workers died on, by their number in the task."""
    report = TaskReport()
    began = time.thread_time()
    limit = WorkerTimeLimit(job.page_timeout)
    entries = _read(task, report) if isinstance(task, RangeTask) else _unpack(task, payload)
    for number, entry in enumerate(job.chosen(entries, report.tally)):
        journal[:] = journal_line(number)
        if number in deaths and isinstance(entry, StoredPage):
            entry = entry.fault(deaths[number])
        size = output.size
        outcome = job.write(entry, output.write, report.tally, limit)
        if outcome.error or job.itemizes or not job.form.is_json_lines:
            report.outcomes.append((outcome, output.size - size))
    output.finish()
    report.seconds = time.thread_time() - began
    return report


def _read(task: RangeTask, report: TaskReport) -> Iterator[Entry]:
    with task.warc.open(task.start) as warc:
        if task.is_exact or warc.find_record(task.stop):
            report.start = warc.offset
            yield from warc.entries(task.stop)
            report.end = warc.offset


def _unpack(task: EntriesTask, payload: Payload) -> Iterator[Entry]:
    for entry, start, end in task.entries:
        if isinstance(entry, StoredPage) and end > start:
            entry.body = payload.chunks(start, end)
        yield entry
