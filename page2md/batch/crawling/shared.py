"""What the thread that fetches and the thread that takes the results both know of a crawl."""

import sqlite3
import threading
from collections import deque

from page2md.batch.crawling.bounds import Bounds, key_of
from page2md.batch.crawling.frontier import Frontier
from page2md.batch.sources.globs import Globs
from page2md.errors import Error

_MAX_NOTES = 10


class SharedFrontier:
    """`unsettled` has the keys of each lead that was visited, and whose result has yet to come."""

    def __init__(self, frontier: Frontier, globs: Globs) -> None:
        self.globs = globs
        self.bounds: Bounds | None = None  # known once the first page has come
        self.unsettled: deque[set[str]] = deque()
        self.notes: list[str] = []
        self._frontier = frontier
        self._changed = threading.Condition()
        self._locked = _Locked(frontier, self._changed)
        self._is_stopped = False

    def frontier(self) -> "_Locked":
        return self._locked

    def wait(self) -> None:
        """For the next result. The caller is inside `frontier`."""
        if not self._is_stopped:
            self._changed.wait()
        if self._is_stopped:
            raise Error("the crawl was stopped")

    def settle_oldest(self) -> None:
        with self._changed:
            self.unsettled.popleft()
            self._changed.notify()

    def is_taken(self, address: str) -> bool:
        """Whether an earlier lead came to this page. So the answer never depends on timing."""
        key = key_of(address)
        with self.frontier() as frontier:
            while any(key in keys for keys in self.unsettled):
                self.wait()
            return frontier.has_name(address)

    def report_gap(self, note: str, hides_pages: bool = True) -> None:
        """With `hides_pages`, a page that this run did not find may still exist."""
        with self.frontier() as frontier:
            if hides_pages:
                frontier.set("has_gaps", True)
            if len(self.notes) < _MAX_NOTES:
                self.notes.append(note)

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._frontier.close()


class _Locked:
    """A class, as a generator would cost more than most queries."""

    def __init__(self, frontier: Frontier, lock: threading.Condition) -> None:
        self._frontier = frontier
        self._lock = lock

    def __enter__(self) -> Frontier:
        self._lock.acquire()
        return self._frontier

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._lock.release()
        if isinstance(error, sqlite3.DatabaseError):
            raise FrontierError(error) from error


class FrontierError(Error):
    """It ends the run, whereas a LimitError costs only a page."""

    def __init__(self, cause: sqlite3.DatabaseError) -> None:
        super().__init__(f"cannot keep the crawl's list of pages: {cause}")
