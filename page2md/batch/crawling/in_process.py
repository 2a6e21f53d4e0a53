"""Converts in this process. A crawl gets one page at a time, so workers mostly add their cost."""

from collections.abc import Generator, Iterable, Iterator

from page2md.batch.engine import Done
from page2md.batch.job import Job, Outcome, Tally
from page2md.batch.plan import Position
from page2md.batch.sources.entries import Entry, Fault, StoredPage
from page2md.batch.workers.messages import Payload, TaskReport
from page2md.transfer.compression import compressor

_OUTPUT_MEMORY = 1 << 20


def perform_here(
    items: Iterable[Iterator[Entry]], job: Job, start: Position
) -> Generator[Done, None, None]:
    """As `engine.perform` does, for items of one entry each."""
    for number, entries in enumerate(items, start.file + 1):
        report, output = TaskReport(), Payload(job.options.limits, _OUTPUT_MEMORY)
        for entry in job.chosen(entries, report.tally):
            report.outcomes.append((_write(job, entry, output, report.tally), output.size))
        yield Done(report, output, Position(number), number)


def _write(job: Job, entry: StoredPage | Fault, output: Payload, tally: Tally) -> Outcome:
    if not job.compression:
        return job.write(entry, output.write, tally)
    member = compressor(job.compression)
    outcome = job.write(entry, lambda data: output.write(member.compress(data)), tally)
    output.write(member.flush())
    return outcome
