"""The pages that the benchmarks run on, and how time and memory are taken."""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from peers import MDREAM, URL, Convert, converter

_PAGES_A_TURN = 30
_SECTION = (
    "<section><h2>Part {n}</h2><p>A sentence of plain prose, <em>stressed</em> here, with"
    ' <a href="/notes/{n}">a link</a>, some <code>code()</code> and <strong>bold words</strong>,'
    " that runs on for about as long as people write.</p><ul><li>The first point</li><li>The"
    " <b>second</b> point</li></ul><pre><code>total = {n}</code></pre></section>\n"
)
# A child's peak RSS starts from its parent's, so a bare interpreter starts the command.
_LAUNCHER = """
import os, sys
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Sample:
    html: bytes
    url: str = URL


@dataclass
class Result:
    """A tool's shortest time on a page. With no `markdown`, it raised an error."""

    seconds: float = float("inf")
    markdown: str | None = None


def read_pages(folder: Path, every: int = 1) -> list[Sample]:
    """The .html and .html.gz files under a folder. WCXB's ground-truth folder gives their URLs."""
    pages = []
    for path in sorted([*folder.rglob("*.html"), *folder.rglob("*.html.gz")])[::every]:
        html = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        truth = path.parent.parent / "ground-truth" / f"{path.name.partition('.')[0]}.json"
        url = json.loads(truth.read_bytes()).get("url") if truth.exists() else None
        pages.append(Sample(html, url or URL))
    return pages


def article(size: int) -> Iterator[bytes]:
    """About `size` bytes with a tag in every 20, and no scripts to skip."""
    yield b"<!doctype html><meta charset=utf-8><title>Long</title><main><article><h1>Long</h1>"
    written = number = 0
    while written < size:
        chunk = "".join(_SECTION.format(n=number + step) for step in range(100)).encode()
        written, number = written + len(chunk), number + 100
        yield chunk
    yield b"</article></main>"


def run_tools(tools: Sequence[str], pages: list[Sample], rounds: int) -> dict[str, list[Result]]:
    """The tools take short turns, and each page counts at its best, so that noise favours none."""
    best = {tool: [Result() for _ in pages] for tool in tools}
    with ExitStack() as resources:
        timers = {tool: resources.enter_context(_timer(tool)) for tool in tools}
        for start in [*range(0, len(pages), _PAGES_A_TURN)] * rounds:
            turn = pages[start : start + _PAGES_A_TURN]
            for tool, timer in timers.items():
                for number, result in enumerate(timer(turn), start):
                    if result.seconds < best[tool][number].seconds:
                        best[tool][number] = result
    return best


def node_version() -> int:
    """The major version, or 0 with no Node."""
    if shutil.which("node") is None:
        return 0
    version = subprocess.run(["node", "--version"], stdout=subprocess.PIPE, check=True).stdout
    return int(version[1:].split(b".")[0])


def peak_mib(command: Sequence[str]) -> float:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    return float(subprocess.run(launch, stdout=subprocess.PIPE, check=True).stdout)


def seconds_to_run(command: Sequence[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def verdict(what: str, figure: float, at_least: float = 0, at_most: float = 0) -> None:
    is_met = figure >= at_least if at_least else figure <= at_most
    goal = f"at least {at_least:g}" if at_least else f"at most {at_most:g}"
    print(f"  {what}: {figure:.2f} (goal: {goal}){'' if is_met else '  MISSED'}")


@contextmanager
def _timer(tool: str) -> Iterator[Callable[[list[Sample]], list[Result]]]:
    name, mode = tool.split("/")
    if name != "mdream":
        convert = converter(tool)
        yield lambda pages: [_time(tool, convert, page) for page in pages]
        return
    command, pipe = ["node", str(MDREAM), mode, "time"], subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as node,
    ):
        yield partial(_time_in_node, node, Path(folder))


def _time(tool: str, convert: Convert, page: Sample) -> Result:
    # A new copy each time, as just read. Python also caches the UTF-8 of a str that C has read.
    is_str = tool.endswith("/str")
    html = page.html.decode(errors="replace") if is_str else bytes(memoryview(page.html))
    start = time.perf_counter()
    try:
        markdown = convert(html, page.url)
    except Exception:
        if tool.startswith("page2md"):
            raise
        markdown = None
    return Result(time.perf_counter() - start, markdown)


def _time_in_node(node: subprocess.Popen[str], folder: Path, pages: list[Sample]) -> list[Result]:
    assert node.stdin and node.stdout
    entries = []
    for number, page in enumerate(pages):
        (file := folder / f"{number}.html").write_bytes(page.html)
        entries.append({"file": str(file), "url": page.url})
    print(json.dumps(entries), file=node.stdin, flush=True)
    return [Result(**each) for each in json.loads(node.stdout.readline())]
