"""Huge pages of the shapes that make a stage wait convert whole, in flat memory."""

import subprocess
import sys

import pytest

import page2md

pytestmark = [
    pytest.mark.skipif(not page2md.COMPILED, reason="takes minutes without the compiled core"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads its peak memory from /proc"),
]

SIZE = 30_000_000
MOST_GROWTH = 12  # MiB
PROSE = "A needle lies in this sentence, which is long enough to pass for real prose. "
PARAGRAPH = f"<p>{PROSE}</p>"
HOST = "<x-a><template shadowrootmode=open><slot></slot>"
POST = f"<div class=post><a class=author href=/u/1>Ada</a> <time>1 May</time>{PARAGRAPH}</div>"
# The call, then the page's opening, its repeated unit and its closing. Every needle must come out.
SHAPES = {
    "hidden page": ("main", "<nav>Menu</nav><div style=display:none>", PARAGRAPH, ""),
    "noscript": ("main", "<nav>Menu</nav><noscript>", PARAGRAPH, ""),
    "aria-hidden": ("main", "<div aria-hidden=true>", PARAGRAPH, ""),
    "JSON script": ("main", "<script type=application/json>[", '"<p>a b<\\/p>",', "</script>"),
    "JSON-LD": ("main", '<script type=application/ld+json>{"articleBody":"', "a b ", "</script>"),
    "bylines": (
        "main",
        "<h1>Tides</h1>",
        f"<p class=byline>By Ada, <time>1 May</time> {PROSE}",
        "",
    ),
    "thread": ("main", "<h1>Tides</h1>", POST, ""),
    "shadow tree": ("all", HOST, PARAGRAPH, "</template>a</x-a>"),
    "slotted children": ("all", HOST + "end</template>", PARAGRAPH, ""),
    "many hosts": ("all", "", f"{HOST}</template>{PARAGRAPH}</x-a>", ""),
    "nested hosts": ("all", f"{HOST}</template>" * 100, PARAGRAPH, ""),
    "srcdoc": ("all", '<iframe srcdoc="', f"&lt;p&gt;{PROSE}", '"></iframe>'),
    "CDATA": (
        "all",
        '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><![CDATA[',
        PROSE,
        "]]>",
    ),
    "self-closed script": ("all", "<script src=a />", PARAGRAPH, ""),
    "charset in doubt": ("all", "<p>", PROSE, "<p>潮汐"),
    "legacy charset": ("all", "<meta charset=gbk><p>", "潮水每天涨落两次needle", ""),
    "diagram": ("all", "<svg><title>Tides</title>", "<text>ab</text>", ""),
    "definition": ("all", "<dl><dt>Tide<dd>", PARAGRAPH, ""),
    "signature": ("all", "<dl><dt class=sig-object>", PROSE, ""),
    "editor's list": ("all", "<ol>", f"<li data-list=bullet class=ql-indent-1>{PROSE}", ""),
    "tasks": ("all", "<div>", f"<en-todo></en-todo>{PROSE}<br>", ""),
    "sections of headings": ("sections", "", f"<h2>{PROSE}</h2>", ""),
    "sections of terms": ("sections", "<dl>", f"<dt>{PROSE}", ""),
    "sections of a block": ("sections", "<p>", PROSE, ""),
    "record": ("record", "", PARAGRAPH, ""),
    "ids": ("excerpt", "<p>", f"<i id=abc></i>{PROSE}", ""),
}
CHILD = """
import itertools, re, sys, page2md
from page2md.api.inputs import document_of
from page2md.api.navigation import excerpt
from page2md.api.records import write_record
from page2md.options import Options

call, opening, unit, closing, count = sys.argv[1:]
ALL = Options(content="all")
found, tail = 0, ""

def take(piece):
    global found, tail
    found, tail = found + (tail + piece).count("needle"), (tail + piece)[-5:]

def peak_after(count):
    parts = itertools.chain([opening], itertools.repeat(unit * 100, count), [closing])
    page = (part.encode("gbk") for part in parts)
    if call == "record":
        write_record(lambda data: take(data.decode()), document_of(page), ALL, False)
    elif call == "sections":
        any(take(each.markdown) for each in page2md.sections(page, content="all"))
    elif call == "excerpt":
        any(map(take, excerpt(document_of(page), "absent", ALL, [])))
    else:
        any(map(take, page2md.stream(page, content=call)))
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024

before, found = peak_after(1), 0
print(peak_after(int(count)) - before, found)
"""


@pytest.mark.parametrize("shape", SHAPES)
def test_a_huge_page_converts_whole_in_flat_memory(shape):
    call, opening, unit, closing = SHAPES[shape]
    count = SIZE // (100 * len(unit))
    command = [sys.executable, "-Pc", CHILD, call, opening, unit, closing, str(count)]
    growth, found = map(float, subprocess.check_output(command).split())
    assert found == 100 * count * unit.count("needle")
    assert growth <= MOST_GROWTH
