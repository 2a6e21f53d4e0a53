"""The installed, compiled build against this clone's source, on spliced and damaged pages.

    python tests/fuzz/compiled_build.py FOLDER_OF_PAGES --seconds 600

The two must give the same Markdown, facts, cleaned HTML, warnings and errors. The compiled one
runs with Python's checks on the heap, and gets its input in small chunks.
"""

import argparse
import gzip
import os
import pickle
import random
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DAMAGE = [*(bytes([byte]) for byte in b"<>\"'&/= \0\r\x7f\x8f\xff*`["), b"\xc2\xa0", b"\xff" * 8]


def outcome(chunks: list[bytes], content: str) -> object:
    import page2md

    url = "https://example.com/a/b"
    try:
        page = page2md.convert(chunks, base_url=url, content=content, want=["all"])
        cleaned = "".join(page2md.clean(chunks, remove=["scripts", "styles"]))
    except page2md.Error as error:
        return str(error)
    return page.markdown, page.metadata, page.facts.to_dict(), cleaned


def serve() -> None:
    import page2md

    assert page2md.COMPILED, "install the compiled build first"
    while sys.stdin.buffer.peek(1):
        pickle.dump(outcome(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def made_up_page(pages: list[bytes], chance: random.Random) -> bytes:
    parts = [b"<meta charset=utf-8>"]
    for page in chance.choices(pages, k=chance.randint(1, 8)):
        start = page.find(b"<", chance.randrange(len(page)))
        part = bytearray(page[start : start + chance.randint(10, 1500)])
        for _ in range(chance.randrange(4)):
            at = chance.randint(0, len(part))
            part[at : at + chance.randrange(3)] = chance.choice(DAMAGE)
        parts.append(bytes(part) * chance.choice([1, 1, 1, 1, 3, 60 if len(part) < 100 else 1]))
    return b"".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of .html.gz files")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    pages = [gzip.decompress(p.read_bytes()) for p in sorted(arguments.pages.rglob("*.html.gz"))]
    sys.path.insert(0, str(ROOT))
    chance, deadline, count = random.Random(arguments.seed), time.time() + arguments.seconds, 0
    command, checked = [sys.executable, "-P", __file__], {**os.environ, "PYTHONMALLOC": "debug"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=checked
    ) as compiled:
        while time.time() < deadline:
            page, content = made_up_page(pages, chance), chance.choice(["all", "landmark", "main"])
            size = chance.choice([1, 7, 100, len(page)])
            chunks = [page[at : at + size] for at in range(0, len(page), size)]
            pickle.dump((chunks, content), compiled.stdin)
            compiled.stdin.flush()
            assert outcome([page], content) == pickle.load(compiled.stdout), (content, size, page)
            count += 1
    print(f"{count:,} pages, no difference")


if __name__ == "__main__":
    main() if sys.argv[1:] else serve()
