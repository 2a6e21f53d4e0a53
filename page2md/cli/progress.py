"""What a batch says: a bar on a terminal, each failure, an update's changes, and a summary."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, NoReturn

from page2md.batch.job import Outcome, Tally
from page2md.batch.many import counted
from page2md.cli import report
from page2md.errors import PageWarning

if TYPE_CHECKING:
    from tqdm import tqdm

_BAR = "{percentage:3.0f}%|{bar}| {desc}, {remaining} left"
_NO_BAR = "{desc}, {elapsed}"  # a pipe has no known end
_CHANGES = ("added", "changed", "removed")
_MOST_SHOWN = 20  # warnings of one code; the rest are only counted


class BatchProgress:
    """When it `is_quiet`, it prints only errors."""

    def __init__(self, is_quiet: bool) -> None:
        self._is_quiet = is_quiet
        self._has_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._bar: tqdm[NoReturn] | None = None
        self._tally = Tally()
        self._earlier_pages = 0
        self._began = time.monotonic()
        self._file_warnings: Counter[str] = Counter()
        self._changes: dict[str, int] | None = None

    @contextmanager
    def shown(self, tally: Tally) -> Iterator[None]:
        """Ends with the summary, however the run ends. `tally` is what earlier runs have done."""
        self._tally, self._earlier_pages, self._began = tally, tally.pages, time.monotonic()
        try:
            yield
        except BrokenPipeError:
            raise
        except BaseException:
            self._summarize("stopped with ")
            raise
        else:
            self._summarize("")
        finally:
            if self._bar is not None:
                self._bar.close()

    def show(self, tally: Tally, done: int, total: int | None) -> None:
        self._tally = tally
        if self._is_quiet or not self._has_terminal:
            return
        text = f"{tally.pages:,} pages, {self._rate():,.0f} pages/s"
        if self._bar is None:  # only now is it known how far a resumed run had come
            from tqdm import tqdm

            self._bar = tqdm(
                desc=text,
                total=total or None,
                initial=done,
                bar_format=_BAR if total else _NO_BAR,
                smoothing=0.05,
                miniters=0,
                dynamic_ncols=True,
                leave=False,
            )
        self._bar.total = max(total, done) if total else None  # a crawl finds more as it goes
        self._bar.set_description_str(text, refresh=False)
        self._bar.update(done - self._bar.n)

    def say(self, message: str) -> None:
        if not self._is_quiet:
            self._clear_bar()
            report.say(message)

    def warn(self, message: str) -> None:
        self.say(f"warning: {message}")

    def warn_of_file(self, name: str, warning: PageWarning) -> None:
        self._file_warnings[warning.code] += 1
        if not self._is_quiet and self._file_warnings[warning.code] <= _MOST_SHOWN:
            self._clear_bar()
            report.warnings([warning], name)

    def report_failures(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            if outcome.error:
                self._clear_bar()
                report.error(outcome.error, outcome.provenance.input or outcome.provenance.id)

    def report_changes(self, changes: Iterable[tuple[str, str]]) -> None:
        """On stdout, for a program that must follow them."""
        self._clear_bar()
        self._changes = dict.fromkeys(_CHANGES, 0)
        for name, change in changes:
            self._changes[change] += 1
            if not self._is_quiet:
                with suppress(BrokenPipeError):  # the counts and the status still matter
                    print(change, report.printable(name), sep="\t", flush=True)

    def stats(self) -> bytes:
        """The summary as JSON."""
        summary = asdict(self._tally) | {"warnings": self._warnings(), "changes": self._changes}
        summary["seconds"] = round(time.monotonic() - self._began, 3)
        return json.dumps(summary, indent=2).encode() + b"\n"

    def _summarize(self, start: str) -> None:
        tally = self._tally
        unchanged = f" {tally.unchanged:,} unchanged," if tally.unchanged else ""
        self.say(
            f"{start}{tally.converted:,} converted,{unchanged}"
            f" {tally.empty:,} empty, {tally.skipped:,} skipped, {tally.failed:,} failed;"
            f" {tally.bytes_in:,} bytes in, {tally.bytes_out:,} bytes out;"
            f" {self._rate():,.0f} pages/s"
        )
        if tally.skips and tally.pages:
            self.say(f"skipped: {counted(tally.skips)}")
        if warnings := self._warnings():
            self.say(f"warnings: {counted(warnings)}")
        if self._changes is not None:
            self.say("files: " + ", ".join(f"{self._changes[how]:,} {how}" for how in _CHANGES))

    def _warnings(self) -> dict[str, int]:
        return dict(Counter(self._tally.warnings) + self._file_warnings)

    def _clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def _rate(self) -> float:
        return (self._tally.pages - self._earlier_pages) / max(time.monotonic() - self._began, 1e-3)
