"""Appends results to the output, and keeps its state never more than a moment behind."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Literal, Self

from page2md.batch.engine import Done
from page2md.batch.job import Tally
from page2md.batch.output.state import State, refusal
from page2md.batch.output.targets import Lines, StoredLines
from page2md.batch.plan import Position
from page2md.errors import Error, OptionError

Mode = Literal["new", "resume", "force"]

_SAVE_SECONDS = 0.1  # the most finished work that a kill can undo


class Writer:
    """However `with` is left, a stored output holds whole records and can be resumed."""

    def __init__(self, output: Lines, fresh: State, mode: Mode) -> None:
        self._output = output
        self._stored = output if isinstance(output, StoredLines) else None
        self._saved_at = 0.0
        if self._stored is None and mode == "resume":
            raise OptionError("--resume needs a file or a folder as its output")
        with self._errors_named():
            earlier = self._stored and _earlier_state(self._stored, fresh, mode)
            output.open()
            self.state = earlier or fresh
            if self._stored:
                if not earlier:
                    self.state = replace(fresh, began=self._stored.now())
                    self._save()
                self._stored.cut_back(self.state.size)

    def add(self, done: Done) -> None:
        with self._errors_named():
            written = self._output.add(done.report, done.output, self.state)
            tally = self.state.tally + done.report.tally + Tally(bytes_out=written)
            size = self._output.size
            self.state = replace(self.state, size=size, position=done.position, tally=tally)
            if time.monotonic() - self._saved_at >= _SAVE_SECONDS:
                self._save()

    def finish(self, position: Position) -> None:
        with self._errors_named():
            self._output.finish()
            self.state = replace(self.state, size=self._output.size, position=position)
            self._save()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type and self._stored:
            with suppress(OSError):  # the last state that was saved serves as well
                self._stored.cut_back(self.state.size)
                self._save()
        self._output.close()

    def _save(self) -> None:
        if self._stored:
            self.state.save(self._stored.state_path)
            self._saved_at = time.monotonic()

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            name = "stdout" if self._output.name == "-" else self._output.name
            advice = "; put that right, then go on with --resume" if self._stored else ""
            raise Error(f"cannot write to {name}: {error.strerror}{advice}") from error


def _earlier_state(output: StoredLines, fresh: State, mode: Mode) -> State | None:
    if mode == "new" and output.exists():
        raise OptionError(f"{output.name} exists: use --resume to go on, or --force to replace it")
    if mode != "resume" or not output.path.exists() or not output.state_path.exists():
        if mode == "resume" and output.has_results():
            raise refusal(f"{output.name} has no state to go on from")
        return None
    state = State.load(output.state_path)
    state.check_same_run(fresh)
    if output.path.stat().st_size < state.size:
        raise refusal(f"{output.name} is shorter than the earlier run left it")
    return state
