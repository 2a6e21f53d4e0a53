import gzip
import json
import re
import subprocess
import sys

import pytest

import page2md

pytest.importorskip("datatrove", reason="needs the datatrove extra")

JOB = """
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.writers import JsonlWriter
from page2md.integrations.datatrove import ArchiveReader

if __name__ == "__main__":
    pipeline = [ArchiveReader("crawl", glob_pattern="*.warc.gz", links=False), JsonlWriter("out")]
    LocalPipelineExecutor(pipeline, tasks=3, workers=2, logging_dir="logs").run()
"""


def test_two_workers_and_a_rerun_on_the_local_executor(tmp_path, warc):
    def run():
        subprocess.run([sys.executable, "job.py"], cwd=tmp_path, check=True)
        return {path: path.stat().st_mtime_ns for path in sorted((tmp_path / "out").iterdir())}

    (tmp_path / "job.py").write_text(JOB)
    (tmp_path / "crawl").mkdir()
    for number in range(3):
        page = warc.record(b"<p><a href=x>page %d</a>" % number, f"https://example.com/{number}")
        others = [warc.record(b""), warc.record(b"", status="404 Not Found"), b"junk"]
        (tmp_path / f"crawl/{number}.warc.gz").write_bytes(warc.pack([*others, page]))
    first = run()
    stats = json.loads((tmp_path / "logs/stats.json").read_text())[0]["stats"]
    assert [stats[name]["total"] for name in ("converted", "empty", "skipped", "failed")] == [3] * 4

    (tmp_path / "logs/completions/00001").unlink()
    second = run()
    assert [first[path] != second[path] for path in second] == [False, True, False]
    documents = [json.loads(gzip.decompress(path.read_bytes())) for path in second]
    assert [(each["id"], each["metadata"]["url"], each["text"]) for each in documents] == [
        (f"<urn:test:https://example.com/{n}>", f"https://example.com/{n}", f"page {n}\n")
        for n in range(3)
    ]


def test_a_bad_option_is_refused_before_the_job_starts(tmp_path):
    from page2md.integrations.datatrove import ArchiveReader

    with pytest.raises(page2md.OptionError, match="content"):
        ArchiveReader(str(tmp_path), content="most")


def test_parquet_takes_any_page_after_a_bare_one(tmp_path, warc):
    from datatrove.pipeline.writers import ParquetWriter
    from pyarrow.parquet import read_table

    from page2md.integrations.datatrove import ArchiveReader

    rich = b"<html lang=en><title>Tides</title><meta name=author content=Ada><p><a href=/b>b</a>"
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.html").write_text("<p>bare")
    (tmp_path / "in/b.warc").write_bytes(warc.record(rich, X_Robots_Tag="noai"))
    reader = ArchiveReader(str(tmp_path / "in"), want=["links"], content="all")
    assert len([*ParquetWriter(str(tmp_path / "out")).run(reader.run())]) == 2
    bare, full = read_table(tmp_path / "out").column("metadata").to_pylist()
    assert [*map(type, bare.values())] == [*map(type, full.values())]
    assert (bare["url"], bare["title"], bare["author"], bare["confidence"]) == ("", "", "", -1)
    assert (full["title"], full["author"], full["robots"]) == ("Tides", "Ada", "noai")
    assert [link["url"] for link in json.loads(full["facts"])["links"]] == ["https://example.com/b"]


def test_the_documented_pipeline(tmp_path, warc, root):
    from pyarrow.parquet import read_table

    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/archives.md").read_text(), re.DOTALL)
    (code,) = (block for block in blocks if "ParquetWriter" in block)
    code = code.replace("https://data.commoncrawl.org", "crawl").replace("workers=8", "workers=1")
    (tmp_path / "job.py").write_text(re.sub(r"TASKS = \d+", "TASKS = 2", code))
    (tmp_path / "crawl").mkdir()
    (tmp_path / "warc.paths.gz").write_bytes(gzip.compress(b"0.warc.gz\n1.warc.gz\n"))
    for number in range(2):
        records = [
            warc.record(warc.html(7, words=200), f"https://example.com/copy/{number}"),
            warc.record(warc.html(number + 1, words=200), f"https://example.com/{number}"),
            warc.record(warc.html(8, words=200), X_Robots_Tag="noai"),
            warc.record(warc.html(9)),
        ]
        (tmp_path / f"crawl/{number}.warc.gz").write_bytes(warc.pack(records))
    subprocess.run([sys.executable, "job.py"], cwd=tmp_path, check=True)
    rows = read_table(tmp_path / "dataset").column("metadata").to_pylist()
    assert sorted(row["title"] for row in rows) == ["Page 1", "Page 2", "Page 7"]
