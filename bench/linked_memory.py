"""The peak memory of writing and then updating a linked folder of many small pages.

python bench/linked_memory.py 10000 100000
"""

import sys
import tempfile
from pathlib import Path

from linked import batch

FOLDERS = 100


def name_of(number: int) -> str:
    return f"{number % FOLDERS}/{number}.html"


def write_site(site: Path, count: int) -> None:
    for folder in range(FOLDERS):
        (site / str(folder)).mkdir(parents=True)
    for number in range(count):
        others = ((number * 31 + step * 977) % count for step in range(5))
        links = "".join(f'<li><a href="../{name_of(each)}#more">Page {each}</a>' for each in others)
        page = f"<title>Page {number}</title><h1>Page {number}</h1><h2 id=more>More</h2><ul>{links}"
        (site / name_of(number)).write_text(page)


def main() -> None:
    for count in map(int, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as work:
            write_site(site := Path(work, "site"), count)
            for flag in ("--force", "--update"):
                common = ("--content", "all", "--llms-txt", "-j", "1")
                _, cpu, peak = batch(site, "-o", f"{work}/out/", *common, flag)
                print(f"{count:,} pages, {flag}: {count / cpu:.0f} a CPU second; peak {peak} MiB")


if __name__ == "__main__":
    main()
