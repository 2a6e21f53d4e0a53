"""Fuzz the installed, compiled build with spliced and damaged pages.

    python tests/fuzz/compiled_build.py FOLDER_OF_PAGES --runs 1000000 --jobs 2

Each page must give the same whole and in small chunks. Every tenth also goes through the facts,
`clean` and `sections`, and every 500th is held against this clone's interpreted source. After a
crash, the page that caused it is in the file that is named at the start.
"""

import argparse
import faulthandler
import gzip
import os
import pickle
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import page2md

ROOT = Path(__file__).resolve().parents[2]
URL = "https://example.com/a/b"
MOST_PAGES = 300
OPENINGS = [b"<meta charset=utf-8>"] * 12 + [
    b"<p>",
    b"<meta charset=gbk>",
    b"<?xml version='1.0'?>",
]
DAMAGE = [
    *(bytes([byte]) for byte in b"<>\"'&/= \0\r\x7f\x8f\xff*`["),
    *[b"\xc2\xa0", b"\xff" * 8, b"\xe2\x80\xa8", b"<![CDATA[", b"<script/>", b"<!--", b"<svg>"],
    *[b"<div><template shadowrootmode=open>", b"<slot>", b"</template>", b"<iframe srcdoc='<p>a'>"],
    *[b"<table>", b"<td>", b"<pre>", b"<li>", b"<b>", b"<h2>", b"<noscript>", b"<div hidden>"],
]


def outcome(chunks: list[bytes], content: str, is_thorough: bool) -> object:
    try:
        page = page2md.convert(chunks, base_url=URL, content=content, want=["all"] * is_thorough)
        found: list[object] = [page.markdown, page.metadata, page.warnings]
        if is_thorough:
            found.append(page.facts.to_dict())
            found.append("".join(page2md.clean(chunks, remove=["scripts", "styles"])))
            found.append(list(page2md.sections(chunks, base_url=URL, content=content)))
    except page2md.Error as error:
        return str(error)
    return found


def made_up_page(pages: list[bytes], chance: random.Random) -> bytes:
    parts = [chance.choice(OPENINGS)]
    for page in chance.choices(pages, k=chance.randint(1, 4)):
        start = page.find(b"<", chance.randrange(len(page)))
        part = bytearray(page[start : start + chance.randint(10, 600)])
        for _ in range(chance.randrange(4)):
            at = chance.randint(0, len(part))
            part[at : at + chance.randrange(3)] = chance.choice(DAMAGE)
        parts.append(bytes(part) * chance.choice([1, 1, 1, 1, 3, 30 if len(part) < 50 else 1]))
    return b"".join(parts)


def fuzz(folder: Path, runs: int, seed: int) -> None:
    faulthandler.enable()
    chance = random.Random(seed)
    paths = sorted(folder.rglob("*.html.gz"))
    chosen = chance.sample(paths, min(len(paths), MOST_PAGES))
    pages = [page for path in chosen if (page := gzip.decompress(path.read_bytes()))]
    latest, name = tempfile.mkstemp(prefix="page2md-fuzz-", suffix=".html")
    print(f"seed {seed}: the latest page is in {name}", flush=True)
    command, source = [sys.executable, __file__], {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=source
    ) as interpreted:
        for run in range(runs):
            page, content = made_up_page(pages, chance), chance.choice(["all", "landmark", "main"])
            os.ftruncate(latest, os.pwrite(latest, page, 0))
            size = chance.choice([1, 7]) if run % 49 == 0 else chance.randint(50, 500)
            chunks = [page[at : at + size] for at in range(0, len(page), size)]
            whole = outcome([page], content, run % 10 == 0)
            assert outcome(chunks, content, run % 10 == 0) == whole, (content, size, page)
            if run % 500 == 0:
                pickle.dump(([page], content, True), interpreted.stdin)
                interpreted.stdin.flush()
                assert pickle.load(interpreted.stdout) == whole, (content, "interpreted", page)
    os.unlink(name)


def serve() -> None:
    assert not page2md.COMPILED
    while sys.stdin.buffer.peek(1):
        pickle.dump(outcome(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of .html.gz files")
    parser.add_argument("--runs", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if not page2md.COMPILED:
        parser.error("install the compiled build first")
    each = -(-arguments.runs // arguments.jobs)
    seeds = range(arguments.seed, arguments.seed + arguments.jobs)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        list(pool.map(partial(fuzz, arguments.pages, each), seeds))
    print(f"{each * arguments.jobs:,} runs, no difference")


if __name__ == "__main__":
    main() if sys.argv[1:] else serve()
