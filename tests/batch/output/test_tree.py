"""Links, images and llms.txt in a folder, and `--update`."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import page2md

PNG = b"\x89PNG\r\n\x1a\n"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def visible(folder):
    files = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def tree(command):
    return lambda *more, out="kb/": command("site", "-o", out, "--content", "all", *more)


def test_links_lead_to_files_and_fragments_to_headings(tree):
    expected = {
        "api/pump.html": "api/pump.md",
        "api/pump.html#use": "api/pump.md#set-up-old",
        "api/pump.html#Pump.start": "api/pump.md#set-up-old",
        "api/pump.html#caf%C3%A9": "api/pump.md#set-up-old-1",
        "api/pump.html?highlight=x#nowhere": "api/pump.md",
        "/api/": "api/index.md",
        "api/pump": "api/pump.md",
        "a%20(1)%25.htm": "a%20%281%29%25.md",
        "#top": "#home",
        "missing.html#x": "missing.html#x",
        "https://example.com/api/pump.html": "https://example.com/api/pump.html",
    }
    links = "".join(f'<p><a href="{href}">x</a>' for href in expected)
    write({
        "site/index.html": f"<h1 id=top>Home</h1>{links}<pre>[x](api/pump.html)</pre>",
        "site/api/index.html": "<a href=../index.html#top>up</a>",
        "site/api/pump.html": "<section id=use><h2>Set-up (old)</h2><p id=Pump.start>Go</section>"
        "<a name=café></a><h2>Set-up <code>(old)</code></h2>",
        "site/a (1)%.htm": "text",
    })  # fmt: skip
    assert tree().status == 0
    blocks = Path("kb/index.md").read_text().split("\n\n")
    assert blocks[1:-1] == [f"[x]({link})" for link in expected.values()]
    assert blocks[-1] == "```\n[x](api/pump.html)\n```\n"
    assert Path("kb/api/index.md").read_text() == "[up](../index.md#home)\n"
    tree("--root-url", "https://a.test/", out="rooted/")
    assert Path("rooted/api/index.md").read_text() == "[up](https://a.test/index.html#top)\n"


def test_links_cross_input_folders_and_follow_a_changed_name(command):
    write({"one/a.html": "<a href=../two/A.html>x</a> <a href=../two/a.html>y</a>"})
    write({"two/A.html": "<p>upper", "two/a.html": "<p>lower"})
    command("one", "two", "-o", "kb/", "--content", "all")
    assert Path("kb/one/a.md").read_text() == "[x](../two/A.md) [y](../two/a~3.md)\n"


def test_images_of_kept_text_come_along_but_none_from_outside(tree):
    sources = ["../img/a%20b.png?v=2", "/img/a b.png", "../../secret.png", "out.png", "../.env"]
    page = "".join(f'<p>Text <img alt=x src="{source}">' for source in sources)
    write({"site/doc/p.html": page + "<p hidden><img src=../img/unused.png>", "site/.env": "key"})
    write({"site/img/a b.png": PNG, "site/img/unused.png": PNG, "secret.png": PNG})
    os.symlink("../../secret.png", "site/doc/out.png")
    said = tree().said
    assert visible("kb").keys() == {"doc/p.md", "img/a b.png"}
    assert Path("kb/doc/p.md").read_text().count("![x](../img/a%20b.png)") == 2
    assert "secret.png is not copied: it lies outside the input" in said
    assert "lost-image (2)" in said


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_is_linked_too(command, kind):
    write({
        "book/t/a.html": "<p><a href=b.html#n>b</a> <img alt=x src=../i.png>",
        "book/t/b.html": "<h1 id=n>Next</h1>",
        "book/i.png": PNG,
        "book/unused.png": PNG,
    })  # fmt: skip
    command(shutil.make_archive("book", kind, "book"), "-o", "kb/", "--content", "all")
    assert visible("kb") == {
        "t/a.md": b"[b](b.md#next) ![x](../i.png)\n",
        "t/b.md": b"# Next\n",
        "i.png": PNG,
    }


def test_no_image_comes_from_beside_an_archive_or_stdin(command, start):
    write({"book/a.html": "<p>Text <img alt=x src=../secret.png> <img alt=y src=secret.png>"})
    write({"secret.png": PNG})
    command(shutil.make_archive("book", "zip", "book"), "-o", "kb/", "--content", "all")
    with open("book/a.html") as page:
        start("-o", "piped/", "--content", "all", stdin=page).wait()
    assert [*visible("kb"), *(Path(name).suffix for name in visible("piped"))] == ["a.md", ".md"]


def test_llms_txt(tree):
    write({
        "site/about.html": "<title>a[0] *b*</title><p>About",
        "site/index.html": "<title>Tides</title><meta name=description content='# Two a day'><p>Hi",
        "site/Optional/x.html": "<meta name=description content=More><h1 id=x>X</h1>"
        "<a href=#x>here</a> <a href=../index.html>home</a>",
    })  # fmt: skip
    tree("--llms-txt", "--front-matter")
    assert Path("kb/llms.txt").read_text() == (
        "# Tides\n\n> \\# Two a day\n\n"
        "## Pages\n\n- [Tides](index.md)\n- [a&#91;0&#93; \\*b\\*](about.md)\n\n"
        "## Optional/\n\n- [X](Optional/x.md): More\n"
    )
    assert (
        Path("kb/llms-full.txt")
        .read_text()
        .endswith(
            "About\n\n---\n\nSource: [X](Optional/x.md)\n\n"
            "# X\n\n[here](Optional/x.md#x) [home](index.md)\n"
        )
    )
    write({"mine/llms.txt": "mine"})
    assert "did not write" in tree("--llms-txt", "--force", out="mine/").said
    assert visible("mine") == {"llms.txt": b"mine"}


def test_footnotes_of_different_pages_stay_apart_in_llms_full(tree):
    page = "<p>Deep.<sup><a href=#n>1</a></sup><ol><li id=n>%s metres.</ol>"
    write({"site/a.html": page % "Ten", "site/b.html": page % "Six"})
    tree("--llms-txt")
    text = Path("kb/llms-full.txt").read_text()
    assert "Deep.[^1-1]\n\n[^1-1]: Ten" in text
    assert "Deep.[^2-1]\n\n[^2-1]: Six" in text
    assert Path("kb/b.md").read_text() == "Deep.[^1]\n\n[^1]: Six metres.\n"


class TestUpdate:
    @pytest.fixture(autouse=True)
    def converted(self, tree):
        write({
            "site/a.html": "<a href=b.html#h>b</a> <a href=new.html>new</a>",
            "site/b.html": "<h1 id=h>Old</h1>",
            "site/same.html": "<p>Same <img alt=x src=same.png>",
            "site/old/gone.html": "<p>Gone <img alt=x src=gone.png>",
            "site/same.png": PNG,
            "site/old/gone.png": PNG,
        })  # fmt: skip
        tree()
        for path in Path("kb").rglob("*"):
            os.utime(path, (0, 0))

    def test_it_ends_as_a_new_run_would_and_touches_nothing_else(self, tree):
        write({"site/b.html": "<h1 id=h>New</h1>", "site/new.html": "<p>New"})
        shutil.rmtree("site/old")
        done = tree("--update", "--stats", "stats.json")
        assert done.printed.splitlines() == [
            "changed\tkb/a.md",
            "changed\tkb/b.md",
            "added\tkb/new.md",
            "removed\tkb/old/gone.md",
            "removed\tkb/old/gone.png",
        ]
        assert "files: 1 added, 2 changed, 2 removed" in done.said
        changes = json.loads(Path("stats.json").read_text())["changes"]
        assert changes == {"added": 1, "changed": 2, "removed": 2}
        assert os.path.getmtime("kb/same.md") == os.path.getmtime("kb/same.png") == 0
        assert not Path("kb/old").exists()
        tree(out="new/")
        assert visible("kb") == visible("new")
        index = ".page2md-index.jsonl"
        assert Path("kb", index).read_text() == Path("new", index).read_text()
        assert tree("--update").printed == ""

    def test_a_page_that_fails_is_kept_and_still_linked(self, tree, results):
        before = visible("kb")
        write({"site/b.html": "<p>" + "long " * 99})
        done = tree("--update", "--max-bytes", "200")
        assert (done.status, done.printed, visible("kb")) == (1, "", before)
        line = results("kb/.page2md-index.jsonl")[1]
        assert (line["file"], line["status"]) == ("b.md", "error")

    def test_the_pages_of_an_archive_that_fails_are_kept(self, tree):
        with zipfile.ZipFile("site/more.zip", "w") as more:
            more.writestr("z.html", "<p>Zipped")
        assert tree("--update").printed == "added\tkb/z.md\n"
        os.truncate("site/more.zip", 30)
        assert tree("--update").printed == ""

    @pytest.mark.parametrize("flag", ["--update", "--force"])
    def test_an_input_with_no_page_removes_nothing(self, tree, flag):
        before = visible("kb")
        done = tree(flag, "--match", "typo")
        assert (done.status, visible("kb")) == (1, before)
        assert "kb/ is left as it was" in done.said

    @pytest.mark.parametrize("flag", ["--update", "--force"])
    def test_a_file_that_was_edited_is_never_lost(self, tree, flag):
        write({"kb/b.md": "my notes", "kb/old/gone.md": "more", "site/b.html": "<p>New"})
        shutil.rmtree("site/old")
        assert "edited-file (2)" in tree(flag).said
        assert (visible("kb")["b.md"], visible("kb")["old/gone.md"]) == (b"my notes", b"more")

    def test_a_link_in_place_of_a_folder_is_not_followed(self, tree):
        shutil.move("kb/old", "outside")
        os.symlink("../outside", "kb/old")
        before = visible("outside")
        write({"site/old/gone.html": "<p>Changed"})
        tree("--update")
        assert visible("outside") == before

    def test_without_the_database_the_index_serves(self, tree):
        os.remove("kb/.page2md-pages")
        os.remove("site/b.html")
        assert tree("--update").printed == "changed\tkb/a.md\nremoved\tkb/b.md\n"


@pytest.mark.skipif(sys.platform != "linux", reason="counts memory as Linux does")
def test_a_huge_page_is_linked_in_flat_memory(most_mib):
    count = 60_000 if page2md.COMPILED else 2_000
    entry = "<h2 id=h%d>Entry %d</h2><p id=p%d>" + "Some prose. " * 10 + "<a href=#p%d>x</a>"
    write({"site/a.html": "".join(entry % ((number,) * 4) for number in range(count))})
    launcher = (  # a child's peak starts from its parent's, so a bare interpreter starts it
        "import os, sys; child = os.posix_spawn(sys.executable, sys.argv[1:], os.environ);"
        "print(os.wait4(child, 0)[2].ru_maxrss >> 10)"
    )
    command = [sys.executable, "-m", "page2md", "batch", "site", "-o", "kb/", "--content", "all"]
    peak = int(subprocess.check_output([sys.executable, "-c", launcher, *command, "--llms-txt"]))
    assert "[x](a.md#entry-1999)" in Path("kb/llms-full.txt").read_text()
    assert peak <= most_mib
