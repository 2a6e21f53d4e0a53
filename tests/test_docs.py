"""Runs the examples in the README and docs/. docs/development.md says how they are marked."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from page2md.core.markdown.slugs import Slugs

ROOT = Path(__file__).resolve().parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(
    r"^(?P<skip><!-- not run.*-->\n+)?(?P<fence>`{3,})(?P<language>\w*)\n"
    r"(?P<code>(?s:.*?))^(?P=fence)\n",
    re.MULTILINE,
)
FETCHES = re.compile(r"\b(fetch|stream_url)\(")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples/tides.html", tmp_path / "page.html")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def assert_shown(printed, shown):
    """A line of three dots stands for any lines."""
    lines = shown.strip().splitlines()
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else f"{re.escape(line)}\n" for line in lines)
    if not re.fullmatch(pattern, f"{printed.strip()}\n" if printed.strip() else ""):
        assert printed.strip() == shown.strip()


@each_page
def test_python_examples_print_what_is_shown(page, capsys):
    text = page.read_text(encoding="utf-8")
    namespace = {"__name__": "example"}
    for block in BLOCK.finditer(text):
        if block["language"] == "python":
            code = compile(block["code"], page.name, "exec")
            if not block["skip"] and not FETCHES.search(block["code"]):
                exec(code, namespace)
                printed = capsys.readouterr().out
                after = BLOCK.match(text, block.end() + 1)
                if after and after["language"] in ("text", "markdown"):
                    assert_shown(printed, after["code"])


@each_page
def test_commands_print_what_is_shown(page):
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        if block["language"] == "console" and not block["skip"]:
            for example in re.split(r"(?m)^\$ ", block["code"])[1:]:
                command, _, shown = example.replace("\\\n ", " ").partition("\n")
                assert_shown(subprocess.getoutput(command, encoding="utf-8"), shown)


@each_page
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for name, fragment in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if fragment:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert fragment in map(Slugs().of, headings), f"{name}#{fragment}"
