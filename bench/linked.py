"""Converts a manual to a linked folder, checks its links, and updates it after three edits.

    python bench/linked.py /usr/share/doc/python3.11/html
    python bench/linked.py --check kb/

The check shares no code with page2md: cmark-gfm renders each file, and headings get their ids by
GitHub's rule. Given the HTML too, it counts a fragment that was dropped or leads to the wrong
section as broken.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import cmarkgfm
import lxml.etree
import lxml.html
from cmarkgfm.cmark import Options

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
CALLOUTS = ("note", "tip", "important", "caution", "warning")  # DocBook gives them headings
# A child's peak starts from its parent's, so a bare interpreter starts the command.
LAUNCHER = """
import os, sys
command = [sys.executable, "-P", "-m", "page2md", *sys.argv[1:]]
child = os.posix_spawn(sys.executable, command, os.environ)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)
sys.exit(status > 0)
"""


def rendered(markdown: str) -> Any:
    html = cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_FOOTNOTES)
    return lxml.html.fromstring(f"<div>{html}</div>")


def links_in(markdown: str) -> Iterator[tuple[str, str]]:
    for element in rendered(markdown).iter("a", "img"):
        if not any(name.startswith("data-footnote") for name in element.attrib):
            yield element.tag, element.get("href") or element.get("src") or ""


@cache
def headings_in(path: Path) -> dict[str, str]:
    """The text of each, by its id on GitHub."""
    found: dict[str, str] = {}
    for heading in rendered(path.read_text("utf-8")).iter(*HEADINGS):
        text = heading.text_content()
        kept = (c for c in text.lower() if c in " -_" or unicodedata.category(c)[0] in "LMN")
        plain = slug = "".join(kept).replace(" ", "-")
        repeats = 0
        while slug in found:
            slug = f"{plain}-{(repeats := repeats + 1)}"
        found[slug] = text
    return found


@cache
def sections_in(page: str) -> dict[str, str]:
    """For each id in the HTML, the letters of the heading that it opens, or else stands under."""
    sections: dict[str, str] = {}
    waiting: list[str] = []
    heading = ""
    for event, element in lxml.etree.iterwalk(lxml.html.parse(page).getroot(), ("start", "end")):
        if event == "start":
            waiting += filter(None, (element.get("id"), element.tag == "a" and element.get("name")))
            if element.tag in HEADINGS and element.getparent().get("class") not in CALLOUTS:
                heading = letters(element.text_content())
        if ((element.text if event == "start" else element.tail) or "").strip():
            while waiting:
                sections.setdefault(waiting.pop(), heading)
    return sections


def letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def check(folder: Path, records: dict[Path, Any] | None = None) -> Counter[str]:
    """Each file's record has the same Markdown, with the links as the HTML had them."""
    counts: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.md")):
        links = [*links_in(path.read_text("utf-8"))]
        originals = [*links_in(records[path]["markdown"])] if records else links
        for (tag, link), (_, original) in zip(links, originals, strict=True):
            if urlsplit(link).scheme or link.startswith("//"):
                continue
            route, _, fragment = link.partition("#")
            target = (path.parent / unquote(route)).resolve() if route else path
            is_there = target.is_file() and target.is_relative_to(folder)
            results = {"images" if tag == "img" else "links": is_there}
            if tag == "a" and (source := urlsplit(original)).fragment:
                is_page = is_there and target.suffix == ".md"
                heading = headings_in(target).get(unquote(fragment)) if is_page else None
                results["fragments"] = heading is not None
                if records:
                    sections = sections_in(records[target]["input"]) if is_page else {}
                    wanted = sections.get(unquote(source.fragment))
                    results["right sections"] = heading is not None and letters(heading) == wanted
            for kind, is_good in results.items():
                counts[kind] += 1
                counts[f"good {kind}"] += is_good
                if not is_good and "--verbose" in sys.argv:
                    print(kind, path.relative_to(folder), link, original)
    return counts


def print_counts(counts: Counter[str]) -> None:
    for kind in ("links", "fragments", "right sections", "images"):
        if total := counts[kind]:
            good = counts[f"good {kind}"]
            print(f"{kind}: {good:,} of {total:,} ({good / total:.2%})")


def batch(*arguments: str | Path) -> tuple[float, float, int]:
    """Seconds on the clock, seconds of CPU, and the peak of any one process in MiB."""
    began = time.monotonic()
    command = [sys.executable, "-c", LAUNCHER, "batch", "-q", *map(str, arguments)]
    cpu, peak = subprocess.check_output(command).split()
    return time.monotonic() - began, float(cpu), int(peak)


def dates_in(folder: Path) -> dict[Path, int]:
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder): path.stat().st_mtime_ns for path in files}


def measure(manual: Path, work: Path) -> None:
    site, folder, plain = work / "site", work / "linked", work / "plain.jsonl"
    shutil.copytree(manual, site, symlinks=True)
    seconds, cpu, peak = batch(site, "-o", f"{folder}/", "--llms-txt", "-j", "1")
    index = [*map(json.loads, (folder / ".page2md-index.jsonl").read_bytes().splitlines())]
    pages = [path for path in site.rglob("*") if re.search(r"\.html(\.gz)?\Z", path.name)]
    inputs = Counter(line["input"] for line in index if line["file"])
    once = sum(inputs[str(page)] == 1 for page in pages)
    print(f"pages: {once:,} of {len(pages):,} once, in {len([*folder.rglob('*.md')]):,} files")
    print(f"{len(index) / cpu:.0f} pages a CPU second; {seconds:.1f} s; peak {peak} MiB")
    batch(site, "-o", plain)
    records = zip(index, map(json.loads, plain.read_bytes().splitlines()), strict=True)
    print_counts(
        check(folder, {folder / line["file"]: each for line, each in records if line["file"]})
    )
    before = dates_in(folder)
    for page in sorted(pages, key=os.path.getsize)[len(pages) // 2 :][:3]:
        start, tag, end = page.read_bytes().partition(b"</p>")
        page.write_bytes(start + b" Edited." + tag + end.replace(b"</p>", b" Edited.</p>"))
    batch(site, "-o", f"{folder}/", "--llms-txt", "--update")
    touched = {name for name, _ in before.items() ^ dates_in(folder).items()}
    print("an update after three edits touched:", *sorted(touched))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true", help="only check a converted folder")
    parser.add_argument("--verbose", action="store_true", help="list what is broken")
    arguments = parser.parse_args()
    if arguments.check:
        print_counts(check(arguments.folder.resolve()))
    else:
        with tempfile.TemporaryDirectory() as work:
            measure(arguments.folder, Path(work).resolve())


if __name__ == "__main__":
    main()
