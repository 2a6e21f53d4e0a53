"""Hands results to the output, and keeps its state never more than a moment behind."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Self

from page2md.batch.engine import Done
from page2md.batch.output.base import BatchOutput, StoredOutput
from page2md.batch.output.state import State, refusal
from page2md.errors import Error, OptionError

# The seconds between saves, and so the most work that a kill can undo. The wait grows as the run
# goes on, and where saving is slow.
_SHORTEST_WAIT = 0.1
_LONGEST_WAIT = 1.0
_SHARE_AT_RISK = 0.25  # of the run so far
_SHARE_OF_SAVING = 0.05
_MOST_HELD = 100  # tasks in which every page failed


@dataclass(frozen=True, slots=True)
class Mode:
    """What to do with an output that exists."""

    resumes: bool = False
    forces: bool = False
    updates: bool = False

    @property
    def replaces(self) -> bool:
        return self.forces or self.updates


def earlier_state(output: BatchOutput, mode: Mode) -> State | None:
    """The state to go on from, if there is one. Refuses a mode that does not fit the output."""
    if not isinstance(output, StoredOutput):
        if mode.resumes:
            raise OptionError("--resume needs a file or a folder as its output")
        return None
    if mode == Mode() and output.has_results():
        raise OptionError(f"{output.name} exists: use {output.ways_on}, or --force to replace it")
    if mode.resumes and output.exists() and output.state_path.exists():
        state = State.load(output.state_path)
        return None if mode.updates and state.is_finished else state
    if mode.resumes and not mode.updates and output.has_results():
        raise refusal(f"{output.name} has no state to go on from")
    return None


class BatchWriter:
    """However `with` is left, a stored output holds whole results and can be resumed.

    A new run touches earlier results only once a page has converted, so that a wrong address or
    a site that is down costs nothing.
    """

    def __init__(
        self, output: BatchOutput, fresh: State, earlier: State | None, mode: Mode
    ) -> None:
        self._output = output
        self._stored = output if isinstance(output, StoredOutput) else None
        self._written = replace(fresh, began=time.time_ns(), is_update=mode.updates)
        self._opened_at = time.monotonic()
        self._save_at = 0.0
        self._is_whole = True  # false while the output is in the middle of a change
        self._held: list[Done] | None = None
        self.is_resumed = False
        if earlier and (difference := earlier.difference_from(fresh)):
            if not mode.updates:
                raise refusal(difference)
            earlier = None
        with self._errors_named(), ExitStack() as on_error:
            has_results = self._stored is not None and self._stored.has_results()
            output.open()
            on_error.callback(output.close)
            if self._stored:
                self._start(self._stored, earlier, has_results)
            on_error.pop_all()
        self.start = self._written.position
        self.tally = self._written.tally
        self.is_update = self._written.is_update

    @property
    def has_begun(self) -> bool:
        return self._held is None

    def add(self, done: Done) -> None:
        with self._errors_named():
            if self._held is None:
                self._write(done)
            else:
                self._hold(done, self._held)

    def finish(self) -> None:
        if self.has_begun:
            with self._errors_named():
                self._save()
                self._is_whole = False
                state = self._output.finish(self._written)
                self._written = replace(state, is_finished=True, is_closed=True)
                self._save()
                self.tally = state.tally

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type and self._stored and self.has_begun:
            with suppress(OSError, sqlite3.Error):  # the last state that was saved serves as well
                if self._is_whole:
                    self._written = replace(self._written, is_closed=True)
                    self._save()
                self._stored.stop(self._written)
        self._output.close()

    def _start(self, output: StoredOutput, earlier: State | None, has_results: bool) -> None:
        if earlier and (resumed := output.resume(earlier)):
            self._written = replace(resumed, is_closed=False)
            self.is_resumed = True
            self._save()
            return
        if earlier:
            self._written = replace(self._written, is_update=True)
        if has_results:
            self._held = []
        else:
            self._begin()

    def _begin(self) -> None:
        if self._stored:
            self._stored.begin(self._written)
            self._save()
            self._save_at = 0

    def _hold(self, done: Done, held: list[Done]) -> None:
        tally = done.report.tally
        self.tally += tally
        if held and not tally.pages:  # it has only skips, which join the one before
            held[-1].report.tally += tally
            held[-1] = replace(held[-1], position=done.position)
        else:
            held.append(done)
        if tally.pages > tally.failed or len(held) > _MOST_HELD:
            self._begin()
            self._held = None
            for each in held:
                self._write(each)

    def _write(self, done: Done) -> None:
        self._is_whole = False
        state = self._output.add(done, self._written)
        self.tally = state.tally + done.report.tally
        is_finished = state.is_finished and not done.report.tally.pages
        self._written = replace(
            state, position=done.position, tally=self.tally, is_finished=is_finished
        )
        self._is_whole = True
        if time.monotonic() >= self._save_at:
            self._save()

    def _save(self) -> None:
        if self._stored:
            began = time.monotonic()
            self._is_whole = False
            self._stored.save(self._written)
            self._is_whole = True
            now = time.monotonic()
            wait = max((now - self._opened_at) * _SHARE_AT_RISK, (now - began) / _SHARE_OF_SAVING)
            self._save_at = now + min(max(wait, _SHORTEST_WAIT), _LONGEST_WAIT)

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (OSError, sqlite3.OperationalError) as error:
            name = "stdout" if self._output.name == "-" else self._output.name
            advice = "; put that right, then go on with --resume" if self._stored else ""
            cause = getattr(error, "strerror", error)
            raise Error(f"cannot write to {name}: {cause}{advice}") from error
