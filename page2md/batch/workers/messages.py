"""The units of work, and the messages that carry them between the parent and a worker.

A message is any number of pickled `bytes`, which are its payload, and then one other object.
"""

import pickle
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import IO, Any

from page2md.batch.job import Outcome, Tally
from page2md.batch.sources.entries import Entry
from page2md.batch.sources.warc_file import WarcFile
from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.errors import WarningLog
from page2md.options import Limits
from page2md.transfer.byte_stream import CHUNK


@dataclass(frozen=True, slots=True)
class RangeTask:
    """The records of a WARC that begin from `start` up to `stop`, which the worker reads itself.

    Unless `is_exact`, `start` is anywhere, and the worker guesses where the first record is.
    """

    warc: WarcFile
    start: int
    stop: int
    is_exact: bool


@dataclass(slots=True)
class EntriesTask:
    """Entries that the parent has read, each with where its body starts and ends in the payload."""

    entries: list[tuple[Entry, int, int]] = field(default_factory=list)
    weight: int = 0


Task = RangeTask | EntriesTask


@dataclass(slots=True)
class TaskReport:
    """What a worker did. The payload is the output, ready to append.

    `outcomes` has the failures, or every page if the job itemizes or writes Markdown files, each
    with its size in the payload. `start` and `end` are where a range really began and ended.
    `seconds` is CPU time, lest a busy machine make tasks small and their overhead large.
    """

    tally: Tally = field(default_factory=Tally)
    outcomes: list[tuple[Outcome, int]] = field(default_factory=list)
    start: int | None = None
    end: int = 0
    seconds: float = 0


class Payload:
    """Bytes on their way: `memory` of them in memory, and the rest in a temporary file."""

    def __init__(self, limits: Limits, memory: int) -> None:
        limits = replace(limits, spool_memory=memory, max_spill=sys.maxsize)
        self._store = SpillStore(limits, WarningLog())
        self._spool = Spool(self._store)
        self.write = self._spool.write

    @property
    def size(self) -> int:
        return self._spool.size

    def chunks(self, start: int = 0, end: int = sys.maxsize) -> Iterator[bytes]:
        end = min(end, self.size)
        for at in range(start, end, CHUNK):
            yield self._spool.read(at, min(at + CHUNK, end))

    def __del__(self) -> None:  # it passes between threads and queues, and has no one owner
        self._store.close()


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def receive(pipe: IO[bytes], payload: Payload) -> Any:
    while isinstance(message := pickle.load(pipe), bytes):
        payload.write(message)
    return message
