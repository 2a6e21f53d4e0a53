import json
import os
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from page2md.batch.output.file_names import stem_of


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
    stems = ["a", "a~2", "a~2~3", "a~4", "a.md_/b", "b~6", "link_/c", "x" * 100]
    assert [line["file"] for line in index] == [*(f"h/{stem}.md" for stem in stems), None, None]
    assert [line["status"] for line in index[-2:]] == ["empty", "error"]
    for number, stem in enumerate(stems):
        assert Path(f"out/h/{stem}.md").read_text().startswith(f"# Page {number}\n")
    assert os.listdir("outside") == []


def test_no_names_clash_on_macos_or_windows(batch, results, warc):
    routes = ["Docs/Caf%C3%A9", "docs/cafe%CC%81", "DOCS/b", "readme"]
    records = [warc.record(warc.html(0), f"https://h/{route}") for route in routes]
    Path("a.warc").write_bytes(b"".join(records))
    os.makedirs("out/h")
    Path("out/h/README.md").write_text("mine")
    batch("a.warc", "-o", "out/", "--force")
    files = [line["file"] for line in results("out/.page2md-index.jsonl")]
    assert files == ["h/Docs/Café.md", "h/Docs/cafe\u0301~2.md", "h/Docs/b.md", "h/readme~4.md"]


def test_force_removes_only_what_an_earlier_run_wrote(batch, results):
    os.mkdir("site")
    for name in ("site/a.html", "b.html"):
        Path(name).write_text("<p>new")
    batch("site/a.html", "-o", "out/")
    for name in ("out/b.md", "out/notes.md"):
        Path(name).write_text("mine")
        os.utime(name, (0, 0))
    batch("b.html", "-o", "out/", "--force")
    assert results("out") == {"b.md": "mine", "b~1.md": "new\n", "notes.md": "mine"}
    assert not Path("out/site").exists()


class TestFolderOfVersion1:
    """As 0.1 left it when it was killed in the second of three pages."""

    @pytest.fixture(autouse=True)
    def stopped_run(self):
        os.mkdir("out")
        index = ""
        for name in "abc":
            Path(f"{name}.html").write_text(f"<p>New <a href=a.html>{name}</a>")
        for name, file in [("a", "a.md"), ("b", "b.md"), ("x", "../outside.md")]:
            Path("out", file).write_text("Old [c](c.html)\n")
            line = {"file": file, "id": f"{name}.html", "input": f"{name}.html", "url": None}
            index += json.dumps(line | {"status": "ok", "error": None, "truncated": False}) + "\n"
        Path("out/.page2md-index.jsonl").write_text(index + '{"file": "c.m')
        facts = ([f"{n}.html", 27, os.stat(f"{n}.html").st_mtime_ns] for n in "abc")
        state = json.loads(Path(__file__).with_name("state-version-1.json").read_text())
        state["inputs"] = sha256("".join(map(json.dumps, facts)).encode()).hexdigest()
        state.update(options={"content": "'all'"}, size=index.index("\n") + 1)
        state["position"].update(file=1, at=0)
        Path("out/.page2md-resume").write_text(json.dumps(state))

    def run(self, batch, results, flag):
        assert batch("a.html", "b.html", "c.html", "-o", "out/", "--content", "all", flag)[0] == 0
        assert Path("outside.md").exists()
        assert [line["file"] for line in results("out/.page2md-index.jsonl")] == sorted(
            results("out")
        )
        return results("out")

    NEW = tuple((f"{name}.md", f"New [{name}](a.md)\n") for name in "abc")

    def test_it_resumes(self, batch, results):
        assert self.run(batch, results, "--resume") == dict(self.NEW) | {"a.md": "Old [c](c.md)\n"}

    def test_a_deleted_file_is_converted_again(self, batch, results):
        os.remove("out/a.md")
        assert self.run(batch, results, "--resume") == dict(self.NEW)

    @pytest.mark.parametrize("flag", ["--update", "--force"])
    def test_its_files_are_known_as_ours(self, batch, results, flag):
        assert self.run(batch, results, flag) == dict(self.NEW)


def test_an_update_keeps_the_pages_after_a_cut_in_a_known_page(batch, results, warc):
    first, second, third = warc.pages(3)
    Path("a.warc").write_bytes(first + second + third)
    batch("a.warc", "-o", "out/")
    before = results("out")
    Path("a.warc").write_bytes(first + second[:-20])
    assert (batch("a.warc", "-o", "out/", "--update")[0], results("out")) == (1, before)
    Path("a.warc").write_bytes(first)
    assert (batch("a.warc", "-o", "out/", "--update")[0], len(results("out"))) == (0, 1)
