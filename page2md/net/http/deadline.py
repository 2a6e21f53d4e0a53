"""The time that one request may take, from the first look-up to the last byte."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class Deadline:
    """A clock that runs only while we wait for the server, so a slow reader costs it nothing."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._unspent = seconds
        self._ends_at = 0.0

    @contextmanager
    def running(self, at_most: float = math.inf) -> Iterator[None]:
        began = time.monotonic()
        self._ends_at = began + min(self._unspent, at_most)
        try:
            yield
        finally:
            self._unspent -= time.monotonic() - began

    def renew(self) -> None:
        self._unspent = self.seconds

    def left(self) -> float:
        """The seconds left on the running clock; TimeoutError if there are none."""
        seconds = self._ends_at - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return seconds


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run `work` on a thread that can be abandoned: unlike a pool's, it never delays an exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
