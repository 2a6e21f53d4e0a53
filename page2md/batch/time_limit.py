"""The time that one page may take, so that none can hold up a run.

It is CPU time, so a busy machine or a slow input fails no page.
"""

import signal
import sys
from time import thread_time

from page2md.api.conversion import COMPILED
from page2md.errors import LimitError

PAGE_TIMEOUT = 10.0
"""Seconds for a page, and as many again for each MB. An ordinary page needs a thousandth."""

TOO_SLOW = "the page took too long to convert; raise `page_timeout`"

_SLOWNESS = 1 if COMPILED else 20
_LONGEST = 1e8  # seconds that a timer can be set to


class TimeLimit:
    """Checked between chunks, which is all that can be done inside a caller's process."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds * _SLOWNESS
        self._end = 0.0

    def start(self) -> None:
        self._end = thread_time() + self._seconds

    def extend(self, size: int) -> float:
        """Allow for `size` more bytes of the page, and give the seconds that are left."""
        self._end += self._seconds * size / 1e6
        if (left := self._end - thread_time()) <= 0:
            raise LimitError(TOO_SLOW)
        return left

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
            signal.signal(signal.SIGPROF, signal.SIG_DFL)

        def extend(self, size: int) -> float:
            left = super().extend(size)
            signal.setitimer(signal.ITIMER_PROF, min(left, _LONGEST))
            return left

        def stop(self) -> None:
            signal.setitimer(signal.ITIMER_PROF, 0)
