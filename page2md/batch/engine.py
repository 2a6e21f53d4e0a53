"""Runs the tasks on the workers, and gives their results in input order.

One thread plans, so that an input that is slow in coming never holds back finished work. The queue
between it and the caller bounds all that is under way.
"""

import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from queue import SimpleQueue

from page2md.batch.intake import intake
from page2md.batch.job import Job
from page2md.batch.plan import PlannedTask, Planner, Position
from page2md.batch.sources.entries import Entry
from page2md.batch.sources.input_file import File
from page2md.batch.workers.messages import Payload, RangeTask, TaskReport
from page2md.batch.workers.pool import Pool, TaskResult
from page2md.net.settings import FetchSettings

_BEGINNING = Position()


@dataclass(frozen=True, slots=True)
class Done:
    """`progress` is the bytes of input up to `position`, from the file that the run began with."""

    report: TaskReport
    output: Payload
    position: Position
    progress: int


def run(
    inputs: Iterable[File | str],
    job: Job,
    settings: FetchSettings,
    jobs: int,
    start: Position = _BEGINNING,
) -> Generator[Done, None, None]:
    """Convert all of `inputs` that lies after `start`. Closing the generator ends the workers."""
    with ExitStack() as resources:
        items = intake(inputs, job, settings, resources, start.file)
        yield from perform(items, job, jobs, start)


def perform(
    items: Iterable[File | Iterator[Entry]], job: Job, jobs: int, start: Position = _BEGINNING
) -> Generator[Done, None, None]:
    """`items` begin with the one that `start` is in, and are read on another thread.

    An item that is an iterator of entries gives one Done of its own, without waiting for the next.
    """
    pool = Pool(job, jobs)
    planner = Planner(start, job.max_bytes, pool.new_payload)
    with closing(_submitted(planner.steps(items), pool)) as submitted:
        offset = 0
        for step, future in submitted:
            task, position = step.task, step.position
            if isinstance(task, RangeTask):
                offset = task.start if task.is_exact else offset
                if offset >= task.stop:  # it lies inside a record that an earlier range has read
                    future.cancel()
                    continue
                report, output = _range_from(offset, task, future, pool)
                planner.ranges.learn(report.end - offset, report.seconds)
                offset = report.end
                position = replace(position, at=offset)
            else:
                report, output = future.result()
                planner.entries.learn(task.weight, report.seconds)
            yield Done(report, output, position, step.progress)


def _range_from(offset: int, task: RangeTask, future: Future[TaskResult], pool: Pool) -> TaskResult:
    """A worker's guess holds only if it is where the range before ended.

    It can be wrong after damage, or where a WARC holds another. Checking it makes the records the
    same however the file is cut.
    """
    report, output = future.result()
    if report.start == offset:
        return report, output
    return pool.submit(replace(task, start=offset, is_exact=True)).result()


def _submitted(
    steps: Iterator[PlannedTask], pool: Pool
) -> Generator[tuple[PlannedTask, Future[TaskResult]], None, None]:
    """Each step with its future. It closes the pool."""
    queue: SimpleQueue[tuple[PlannedTask, Future[TaskResult]] | BaseException | None] = (
        SimpleQueue()
    )
    room = threading.Semaphore(pool.window)

    def submit_all() -> None:
        try:
            for step in steps:
                room.acquire()
                queue.put((step, pool.submit(step.task, step.payload)))
            queue.put(None)
        except BaseException as error:  # a closed pool's refusal too, which ends this thread
            queue.put(error)

    try:
        threading.Thread(target=submit_all, name="page2md-plan", daemon=True).start()
        while item := queue.get():
            if isinstance(item, BaseException):
                raise item
            yield item
            room.release()
    finally:
        pool.close()
        room.release()
