"""What a long-running process relies on: no shared state, no growth, and no file left open."""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import page2md

SPILL_AT_ONCE = page2md.Limits(spool_memory=0)
LONG_CODE = "<pre>" + ("x" * 999 + "\n") * 400 + "</pre>"


def page_number(n):
    return (
        f"<title>Page {n} | Site {n}</title><x-{n} class='c{n}' data-{n}=1><h1 id=h{n}>P {n}</h1>"
        f"<p>Text <a href='../{n}'>link</a> <b>{n}</b></p><table><tr><th>a<th>b<tr><td>{n}<td>2"
        f"</table><pre>code {n}</pre><ul><li>item {n}</ul>"
    ).encode()


def convert_number(n):
    content = ("main", "landmark", "all")[n % 3]
    return page2md.convert(page_number(n), base_url=f"https://h{n}.example/a/", content=content)


@pytest.fixture
def open_files():
    """Counts them with the cycle collector off: closing must not wait for it."""
    if not os.path.isdir("/dev/fd"):
        pytest.skip("needs /dev/fd")
    gc.collect()
    gc.disable()
    yield lambda: len(os.listdir("/dev/fd"))
    gc.enable()


def test_threads_share_nothing():
    expected = [convert_number(n) for n in range(200)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(convert_number, range(200))) == expected
    finally:
        sys.setswitchinterval(interval)


def test_interleaved_converters_share_nothing():
    pages = [page_number(n) for n in (1, 2, 3)]
    converters = [page2md.Converter(encoding="utf-8") for _ in pages]
    for column in zip(*pages, strict=True):
        for converter, byte in zip(converters, column, strict=True):
            converter.feed(bytes([byte]))
    results = ["".join(converter.finish()) for converter in converters]
    assert results == [page2md.convert(page).markdown for page in pages]


def test_many_pages_leave_nothing_behind(open_files):
    def blocks_after(numbers):
        gc.enable()
        for n in numbers:
            convert_number(n)
        gc.collect()
        return sys.getallocatedblocks()

    count = 100_000 if page2md.COMPILED and os.environ.get("CI") else 1000
    before, files = blocks_after(range(count // 2)), open_files()
    assert blocks_after(range(count // 2, count)) - before < count // 4
    assert open_files() == files


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("begin", [page2md.stream, page2md.sections])
@pytest.mark.parametrize("is_closed", [True, False])
def test_an_abandoned_stream_leaves_no_file_open(open_files, tmp_path, begin, is_closed):
    path = tmp_path / "page.html"
    path.write_text(LONG_CODE * 2)
    before = open_files()
    pieces = begin(path, content="all", limits=SPILL_AT_ONCE)
    next(pieces)
    assert open_files() > before
    if is_closed:
        pieces.close()
    else:
        del pieces
    assert open_files() == before


@pytest.mark.filterwarnings("error")
def test_an_abandoned_converter_leaves_no_file_open(open_files):
    before = open_files()
    converter = page2md.Converter(content="all", limits=SPILL_AT_ONCE)
    next(converter.feed(LONG_CODE))
    assert open_files() > before
    del converter
    assert open_files() == before


def test_a_failed_page_leaves_no_file_open(open_files):
    before = open_files()
    with pytest.raises(page2md.LimitError, match="`max_spill`"):
        page2md.convert(LONG_CODE, limits=page2md.Limits(spool_memory=0, max_spill=100_000))
    assert open_files() == before


@pytest.mark.skipif(not page2md.COMPILED, reason="takes minutes without the compiled core")
def test_twenty_megabytes_wait_in_memory_when_no_disk_is_writable(tmp_path):
    code = ("x" * 9999 + "\n") * 2000
    limits = page2md.Limits(spill_dir=tmp_path / "absent")
    page = page2md.convert(f"<pre>{code}</pre>", content="all", limits=limits)
    assert page.markdown == f"```\n{code}```\n"
    assert [warning.code for warning in page.warnings] == ["no-spill-file"]


@pytest.mark.parametrize("opening", ["<div class=a>x", "<ul><li>x", "<blockquote>x"])
def test_freeing_a_deep_page_leaves_the_heap_intact(opening):
    code = f"import page2md; page2md.convert({opening!r} * 500)"
    checked = {**os.environ, "PYTHONMALLOC": "debug"}
    assert subprocess.run([sys.executable, "-P", "-c", code], env=checked).returncode == 0
