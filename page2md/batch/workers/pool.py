"""The parent's side of the workers. A thread waits on each, and replaces it if it dies."""

import math
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from page2md.batch.job import Job
from page2md.batch.time_limit import TIMED_OUT_STATUS, TOO_SLOW
from page2md.batch.workers.messages import Payload, Task, TaskReport, receive, send
from page2md.batch.workers.worker import journal_line
from page2md.errors import Error, OptionError

if sys.platform == "linux":
    import fcntl

TaskResult = tuple[TaskReport, Payload]

# Not multiprocessing: fork is unsafe beside threads, and spawn runs the caller's script again.
_START = (
    "import gc, sys; gc.disable(); sys.path[:] = sys.argv[1:];"
    "from page2md.batch.workers.worker import main; main()"
)
_MEMORY = 1 << 20  # for the payloads of all tasks under way, and as much for their results
_PIPE_SIZE = 256 << 10  # so that a worker hands over a message without waiting
_MAX_DEATHS_IN_PLACE = 3  # with its page left out, a worker that still dies has another reason


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # a container's quota, which is "max" if there is none
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores or 1, math.ceil(quota / period))
    return cores or 1


class _Death(Exception):
    def __init__(self, page: int, message: str) -> None:
        self.page = page
        self.message = message


class _Worker:
    def __init__(self, job: bytes) -> None:
        self._journal = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._introduction = job
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(os.fspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._journal,
            process_group=0,  # Ctrl-C is for the parent, which ends the workers
        )
        if sys.platform == "linux" and self.process.stdout:
            with suppress(OSError):  # a user has only so much room for pipes
                fcntl.fcntl(self.process.stdout, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)

    def perform(self, message: object, payload: Payload | None, output: Payload) -> TaskReport:
        tasks, reports = self.process.stdin, self.process.stdout
        assert tasks and reports
        with suppress(OSError):  # the worker manages without
            self._journal.seek(0)
            self._journal.write(journal_line(0))
        try:
            with suppress(BrokenPipeError):  # it may have said why it stopped listening
                tasks.write(self._introduction)
                self._introduction = b""
                for chunk in payload.chunks() if payload else ():
                    send(tasks, chunk)
                send(tasks, message)
            report: TaskReport | Exception = receive(reports, output)
        except (EOFError, pickle.UnpicklingError):
            raise self._death() from None
        if isinstance(report, Exception):
            raise report
        return report

    def close(self) -> None:
        self.process.kill()
        with suppress(OSError), self._journal, self.process:
            pass

    def _death(self) -> _Death:
        status = self.process.wait()
        self._journal.seek(0)
        page, *said = self._journal.read().decode(errors="replace").splitlines() or ["0"]
        cause = signal.strsignal(-status) if status < 0 else said[-1] if said else None
        message = f"the worker died ({cause or f'status {status}'})"
        number = int(page) if page.strip().isdigit() else 0
        return _Death(number, TOO_SLOW if status == TIMED_OUT_STATUS else message)


class Pool:
    """Up to `size` workers, each started when it is first needed."""

    def __init__(self, job: Job, size: int) -> None:
        self.window = 2 * size + 2  # tasks under way: enough that a slow one holds no worker up
        self._limits = job.options.limits
        try:
            self._job = pickle.dumps(job)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise OptionError(f"these options cannot be sent to workers: {error}") from error
        self._threads = ThreadPoolExecutor(size, "page2md")
        self._own = threading.local()
        self._workers: set[_Worker] = set()
        self._lock = threading.Lock()
        self._is_closed = False

    def new_payload(self) -> Payload:
        return Payload(self._limits, _MEMORY // self.window)

    def submit(self, task: Task, payload: Payload | None = None) -> Future[TaskResult]:
        return self._threads.submit(self._perform, task, payload)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _perform(self, task: Task, payload: Payload | None) -> TaskResult:
        """After a death the task is done again, with an error in place of the page in hand."""
        deaths: dict[int, str] = {}
        deaths_in_place = 0
        while True:
            output = self.new_payload()
            worker = self._live_worker()
            try:
                return worker.perform((task, deaths), payload, output), output
            except _Death as death:
                deaths_in_place = deaths_in_place + 1 if death.page in deaths else 1
                if deaths_in_place == _MAX_DEATHS_IN_PLACE:
                    raise Error(f"{death.message}, and so did those in its place") from None
                deaths[death.page] = death.message
            except BaseException:  # it was left in the middle of a message
                worker.process.kill()
                worker.process.wait()
                raise

    def _live_worker(self) -> _Worker:
        worker: _Worker | None = getattr(self._own, "worker", None)
        with self._lock:
            if self._is_closed:
                raise Error("the workers have been stopped")
            if worker and worker.process.poll() is not None:
                self._workers.remove(worker)
                worker.close()
                worker = None
            if worker is None:
                worker = self._own.worker = _Worker(self._job)
                self._workers.add(worker)
        return worker
