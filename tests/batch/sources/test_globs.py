import json

import pytest

import page2md
from page2md.batch.sources.globs import Globs

URL = "https://Example.com/docs/api/caf%C3%A9.html?x=1#top"


FITTING = """api api/ api/* */api/* **/api/** /docs /docs/**/*.html /docs/api/**/*.html *.html
    café.* caf%C3%A9.* *?x=1 https://example.com/docs/* example.com/docs /*"""
UNFITTING = "ap /api /doc *.htm API http://example.com/* *top"


@pytest.mark.parametrize("glob", FITTING.split())
def test_globs_that_fit(glob):
    assert Globs((glob,)).allows(URL)
    assert not Globs(skip=(glob,)).allows(URL)


@pytest.mark.parametrize("glob", UNFITTING.split())
def test_globs_that_do_not(glob):
    assert not Globs((glob,)).allows(URL)
    assert Globs(skip=(glob,)).allows(URL)


@pytest.mark.parametrize("jobs", [1, 2])
def test_pages_of_every_input_are_chosen(warc, tar_of, tmp_path, jobs):
    names = ["docs/a.html", "docs/old/b.html", "c.html"]
    pages = {name: warc.html(n) for n, name in enumerate(names)}
    urls = {f"https://a.test/{name}": html for name, html in pages.items()}
    lines = (json.dumps({"url": url, "html": html.decode()}) for url, html in urls.items())
    files = pages | {
        "a.warc": b"".join(warc.record(html, url) for url, html in urls.items()),
        "a.jsonl": "\n".join(lines).encode(),
        "a.tar": tar_of(pages),
        "old/a.tar": tar_of(pages),
    }
    for name, body in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(body)
    inputs = [tmp_path, "http://127.0.0.1/not-fetched"]
    records = page2md.convert_many(inputs, jobs, match="docs/*", skip=["old"])
    assert [record["title"] for record in records] == ["Page 0"] * 4
