"""The time that one page may take, so that none can hold up a run.

It is CPU time, so a busy machine or a slow input fails no page.
"""

import signal
import sys
from time import thread_time

from page2md.api.conversion import COMPILED
from page2md.errors import LimitError

PAGE_TIMEOUT = 10.0
"""Seconds for a page, and as many again for each full MB. An ordinary page needs a thousandth."""

TOO_SLOW = "the page took too long to convert; raise `page_timeout`"

_SLOWNESS = 1 if COMPILED else 20
_MB = 1_000_000
_LONGEST = 1e8  # seconds that a timer can be set to


class TimeLimit:
    """Checked between chunks, which is all that can be done inside a caller's process."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds * _SLOWNESS
        self._began = 0.0

    def start(self) -> None:
        self._began = thread_time()

    def note(self, size: int) -> None:
        """The page has come to `size` bytes so far."""
        if thread_time() - self._began > self._seconds * (1 + size // _MB):
            raise LimitError(TOO_SLOW)

    def stop(self) -> None:
        pass


if sys.platform == "win32":
    WorkerTimeLimit = TimeLimit
    TIMED_OUT_STATUS = None
else:
    TIMED_OUT_STATUS = -signal.SIGPROF

    class WorkerTimeLimit(TimeLimit):
        """The kernel ends the process, which works even in the middle of compiled code."""

        def __init__(self, seconds: float) -> None:
            super().__init__(seconds)
            self._megabytes = 0
            signal.signal(signal.SIGPROF, signal.SIG_DFL)

        def start(self) -> None:
            self._megabytes = 0
            _end_after(self._seconds)

        def note(self, size: int) -> None:
            if more := size // _MB - self._megabytes:
                self._megabytes += more
                _end_after(signal.getitimer(signal.ITIMER_PROF)[0] + more * self._seconds)

        def stop(self) -> None:
            _end_after(0)

    def _end_after(seconds: float) -> None:
        signal.setitimer(signal.ITIMER_PROF, min(seconds, _LONGEST))
