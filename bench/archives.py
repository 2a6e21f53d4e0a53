"""`page2md batch` from .warc.gz to JSON Lines: against fastwarc pipelines, on two cores, in memory.

Each side is timed as a whole process, start-up included, and takes its turn in each of three
rounds. Needs the bench extra, Linux, two idle cores, and 1 GB of temporary space.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure import Sample, read_pages, verdict
from warcio import StatusAndHeaders, WARCWriter
from zlib_ng import gzip_ng

import page2md

ROUNDS = 3
TRAFILATURA_EVERY = 20
# Each program ends with what it and its children used. VmHWM, unlike ru_maxrss, starts at exec.
USAGE = """
import json, re, resource
own, workers = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(json.dumps([sum(own[:2]), sum(workers[:2]), max(peak, workers.ru_maxrss) / 1024]))
"""
OURS = """
import sys
from page2md.cli.app import run
archive, output, jobs = sys.argv[1:]
assert run(["batch", archive, "-o", output, "--force", "--jobs", jobs]) == 0
"""
PEER = f"""
import json, sys
sys.path.insert(0, {str(Path(__file__).resolve().parent)!r})
from fastwarc.warc import ArchiveIterator, WarcRecordType
from peers import converter
archive, output, tool = sys.argv[1:]
convert = converter(tool)
with open(archive, "rb") as file, open(output, "wb") as lines:
    for record in ArchiveIterator(file, WarcRecordType.response):
        url = record.headers["WARC-Target-URI"]
        markdown = convert(record.reader.read(), url)
        line = {{"id": record.record_id, "url": url, "markdown": markdown}}
        lines.write(json.dumps(line).encode() + b"\\n")
"""
HEADERS = [
    ("Date", "Fri, 02 Jan 2026 03:04:05 GMT"),
    ("Content-Type", "text/html; charset=utf-8"),
    ("Cache-Control", "private, max-age=0, must-revalidate"),
    ("Set-Cookie", "session=0123456789abcdef0123456789abcdef; Path=/; Secure; HttpOnly"),
    ("Strict-Transport-Security", "max-age=31536000; includeSubDomains"),
    ("Vary", "Accept-Encoding"),
    ("Server", "nginx"),
    ("X-Crawler-Content-Encoding", "gzip"),
]


@dataclass(frozen=True)
class Run:
    pages: int
    seconds: float
    parent_cpu: float
    workers_cpu: float
    peak_mib: float

    @property
    def rate(self) -> float:
        return self.pages / self.seconds

    @property
    def cpu_rate(self) -> float:
        return self.pages / (self.parent_cpu + self.workers_cpu)


def capture(page: Sample) -> bytes:
    """A request, a response and a metadata record, each a gzip member, as in Common Crawl."""
    members = []
    for kind, body, http in [
        ("request", b"", StatusAndHeaders("GET / HTTP/1.1", [], is_http_request=True)),
        ("response", page.html, StatusAndHeaders("200 OK", HEADERS, "HTTP/1.1")),
        ("metadata", b"fetchTimeMs: 100\r\n", None),
    ]:
        writer = WARCWriter(file := io.BytesIO(), gzip=False)
        payload = io.BytesIO(body)
        record = writer.create_warc_record(page.url, kind, payload, len(body), http_headers=http)
        writer.write_record(record)
        members.append(gzip_ng.compress(file.getvalue(), 6))
    return b"".join(members)


def timed(program: str, argument: str, archive: Path, pages: int, cores: int = 1) -> Run:
    """All of the program's processes are held to `cores`."""
    output = archive.with_name("ours.jsonl" if program is OURS else "theirs.jsonl")
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-P", "-c", program + USAGE, archive, output, argument],
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores]),
    )
    seconds = time.perf_counter() - began
    if done.returncode:
        sys.exit(done.stderr.decode())
    with output.open("rb") as lines:
        assert sum(1 for _ in lines) == pages
    output.unlink()
    return Run(pages, seconds, *json.loads(done.stdout))


def show(name: str, runs: list[Run], page_size: float) -> None:
    rate, cpu_rate = median(run.rate for run in runs), median(run.cpu_rate for run in runs)
    print(
        f"  {name:27} {rate:6,.0f} pages/s {rate * page_size / 1e6:5.0f} MB/s"
        f" {cpu_rate:6,.0f} pages a CPU second {max(run.peak_mib for run in runs):5.1f} MiB"
    )


def ratio(ours: list[Run], theirs: list[Run]) -> float:
    return median(one.rate / other.rate for one, other in zip(ours, theirs, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="WCXB's dev folder, or any of .html(.gz) in UTF-8")
    parser.add_argument("--every", type=int, default=1, help="take every Nth page (default: 1)")
    parser.add_argument("--copies", type=int, default=3, help="of the pages (default: 3)")
    arguments = parser.parse_args()
    if len(os.sched_getaffinity(0)) < 2:
        parser.error("this needs two cores")
    if not (pages := read_pages(arguments.pages, arguments.every)):
        parser.error(f"no .html or .html.gz files under {arguments.pages}")
    page_size = sum(len(page.html) for page in pages) / len(pages)
    captures = [capture(page) for page in pages]
    count = len(pages) * arguments.copies
    print(f"page2md {page2md.__version__}, {'compiled' if page2md.COMPILED else 'INTERPRETED'}")
    print(f"{count:,} pages with {page_size / 1000:.0f} kB of HTML each; medians of {ROUNDS} runs")
    one, two, peer = [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "pages.warc.gz")
        archive.write_bytes(b"".join(few := captures[::TRAFILATURA_EVERY]))
        slow_peer = timed(PEER, "trafilatura/main", archive, len(few))
        archive.write_bytes(b"".join(captures))
        small = timed(OURS, "1", archive, len(pages))
        with archive.open("wb") as file:
            file.writelines(captures * arguments.copies)
        for _ in range(ROUNDS):
            one.append(timed(OURS, "1", archive, count))
            peer.append(timed(PEER, "turbohtml/main", archive, count))
            two.append(timed(OURS, "2", archive, count, cores=2))
    show("page2md, one core", one, page_size)
    show("page2md, two cores", two, page_size)
    show("fastwarc with turbohtml", peer, page_size)
    show("with trafilatura, a sample", [slow_peer], page_size)
    share = median(run.parent_cpu / (run.parent_cpu + run.workers_cpu) for run in one)
    print(f"The parent has {share:.1%} of the CPU time.")
    verdict("one core to fastwarc with turbohtml", ratio(one, peer), at_least=1.25)
    verdict("two cores to one", ratio(two, one), at_least=1.7)
    verdict("peak RSS of a process, MiB", max(run.peak_mib for run in one + two), at_most=48)
    growth = max(run.peak_mib for run in one) / small.peak_mib
    verdict("peak RSS to that on one copy", growth, at_most=1.1)


if __name__ == "__main__":
    main()
