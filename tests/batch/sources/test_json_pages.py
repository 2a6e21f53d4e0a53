import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from page2md.batch.sources.json_pages import _unescaped


def test_lines_with_a_bom_blanks_and_faults(read, tmp_path):
    lines = [
        '\ufeff{"html": "<meta charset=koi8-r><a href=/b>é</a>", "url": "https://a.test/"}',
        "",
        '{"html": "<p>two", "id": 7}',
        "{broken",
        '{"url": "https://b.test/"}',
        "[" * 9999,
        '{"html": "<p>last"}',
    ]
    records = read(gzip.compress("\r\n".join(lines).encode()), "pages", encoding="latin1")
    assert [(record["id"], record["markdown"] or record["error"][:22]) for record in records] == [
        ("https://a.test/", "[é](https://a.test/b)\n"),
        ("7", "two\n"),
        (f"{tmp_path}/pages:4", "line 4: not valid JSON"),
        ("https://b.test/", "line 5: the object has"),
        (f"{tmp_path}/pages:6", "line 6: not valid JSON"),
        (f"{tmp_path}/pages:7", "last\n"),
    ]


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_a_line_too_long_to_hold(read, ensure_ascii):
    html = "<!--" + '"\\é😀\n' * 120_000 + '--><a href="b">😀</a>'
    fields = {"other": {"html": "x" * 99_999}, "html": html, "url": "https://a.test/"}
    line = json.dumps(fields, ensure_ascii=ensure_ascii).encode()
    first, cut, last = read(line + b"\n" + line[:-99] + b'\n{"html": "<p>last"}')
    assert first["markdown"] == "[😀](https://a.test/b)\n"
    assert cut["error"] == "line 2: not valid JSON: a string does not end"
    assert last["markdown"] == "last\n"


@given(st.text('a"\\u\né😀\ud800'), st.integers(1, 13))
def test_a_string_unescapes_the_same_wherever_it_is_cut(text, size):
    escaped = json.dumps(text)[1:-1].encode()
    chunks = (escaped[at : at + size] for at in range(0, len(escaped), size))
    assert b"".join(_unescaped(chunks)) == text.encode(errors="surrogatepass")


def test_a_cut_off_file(read):
    records = read(gzip.compress(b'{"html": "<p>one"}\n{"html": "<p>and two"}\n')[:-14])
    assert [record["status"] for record in records] == ["ok", "error"]
    assert records[1]["error"].endswith("the file is cut off")


ROWS = [{"text": '"]}' * 30_000, "n": [1, {}], "html": f"<title>é {n}</title>x"} for n in range(2)]
LINES = "\n".join(map(json.dumps, ROWS))
FORMS = {
    "lines": LINES.encode(),
    "utf-16": LINES.encode("utf-16"),
    "array": json.dumps(ROWS).encode(),
    "indented array": json.dumps(ROWS, indent=1).encode("utf-8-sig"),
    "indented objects": "\r\n".join(json.dumps(row, indent=1) for row in ROWS).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["a.jsonl", "a.JSON"])
def test_every_form_named_or_found_with_its_html_late(titles, zip_of, form, name):
    assert titles(FORMS[form]) == titles(zip_of({name: FORMS[form]})) == ["é 0", "é 1"]


def test_found_json_without_pages_is_skipped(read, zip_of):
    files = {"a.json": '{"html": "<p>one"}', "b.json": '[{"html": "on"}]', "c.jsonl": '{"a": 1}'}
    assert read(zip_of(files)) == []


def test_a_bad_item_costs_itself_and_a_cut_is_reported(read):
    records = read(b'[{"html": "one"}, 7, "a,b", {"html": }, {"html": "two"}, {"html": "thr')
    assert [record["markdown"] or record["error"][:22] for record in records] == [
        "one\n",
        "item 2: not a JSON obj",
        "item 3: not a JSON obj",
        "item 4: not valid JSON",
        "two\n",
        "item 6: the file is cu",
    ]
    assert read(b'[{"html": "one"},')[1]["error"] == "the file is cut off"


def test_json_that_does_not_begin_as_json_is_still_no_page(titles):
    assert titles(b'// exported today\n{"html": "<title>a</title>x"}', "a.json") == ["error", "a"]
