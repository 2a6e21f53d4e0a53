import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from page2md.batch.output.names import stem_of


@pytest.mark.parametrize(
    ("path", "url", "stem"),
    [
        ("docs/Intro.HTML.gz", "https://ignored.test/", "docs/Intro"),
        ("page.html?x=a/b", None, "page_x=a_b"),
        (None, "https://me:secret@a.test:8080/caf%C3%A9/#top", "a.test_8080/café/index"),
        (None, "https://a.test", "a.test/index"),
        (None, "https://a.test/../%2e%2e/%2Fetc/x.md/.ssh/NUL", "a.test/_etc/x.md_/_.ssh/_NUL"),
        (None, None, "index"),
    ],
)
def test_names(path, url, stem):
    assert "/".join(stem_of(path, url)) == stem


@given(st.lists(st.sampled_from([*"/\\.?%: \0\udc80é", "..", "%2f", "a" * 200])), st.booleans())
def test_every_name_is_a_plain_one(pieces, is_url):
    name = "".join(pieces)
    for part in stem_of(None, "https://" + name) if is_url else stem_of(name, None):
        assert 0 < len(part.encode()) < 200
        assert not part.startswith(".")
        assert not set(part) & set("/\\:\0")


def test_no_page_leaves_the_folder_or_overwrites_another(batch, results, warc):
    routes = ["a", "a", "a~2", "a.html", "a.md/b", "../../../b", "link/c", "x" * 999]
    records = [warc.record(warc.html(n), f"https://h/{route}") for n, route in enumerate(routes)]
    Path("a.warc").write_bytes(b"".join([*records, warc.record(b""), b"junk"]))
    os.makedirs("out/h")
    os.mkdir("outside")
    Path("out/h/link").symlink_to("../../outside")
    Path("out/h/b.md").symlink_to("../../outside/b.md")
    assert batch("a.warc", "-o", "out", "--force")[0] == 1
    index = results("out/.page2md-index.jsonl")
    stems = ["a", "a~2", "a~2~3", "a~4", "a.md_/b", "b~6", "c", "x" * 100]
    assert [line["file"] for line in index] == [*(f"h/{stem}.md" for stem in stems), None, None]
    assert [line["status"] for line in index[-2:]] == ["empty", "error"]
    for number, stem in enumerate(stems):
        assert Path(f"out/h/{stem}.md").read_text().startswith(f"# Page {number}\n")
    assert os.listdir("outside") == []


def test_force_removes_only_what_an_earlier_run_wrote(batch, results):
    os.mkdir("site")
    for name in ("site/a.html", "b.html", "outside.md"):
        Path(name).write_text("<p>new")
    batch("site/a.html", "-o", "out/")
    for name in ("out/b.md", "out/notes.md"):
        Path(name).write_text("mine")
        os.utime(name, (0, 0))
    with open("out/.page2md-index.jsonl", "a") as index:
        index.write(json.dumps({"file": "../outside.md"}) + "\n")
    batch("b.html", "-o", "out/", "--force")
    assert results("out") == {"b.md": "new\n", "notes.md": "mine"}
    assert not Path("out/site").exists()
    assert Path("outside.md").exists()
