"""The labelled pages that the model learns from and is measured on."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

PAGE_SETS = ("fundus", "magic-article", "magic-forum", "trafilatura", "zh-legacy")
_DISTRUSTED = re.compile(r"Leave them out of training: (.*)")


@dataclass(frozen=True)
class Example:
    corpus: str
    name: str
    host: str
    kind: str
    html: bytes
    url: str | None = None
    text: str | None = None  # the true text, where the set gives it whole
    labels: dict = field(default_factory=dict)  # the set's own line: `with`, `without`, `title`
    records: dict | None = None
    is_trusted: bool = True

    @property
    def encoding(self) -> str | None:
        return "utf-8" if self.corpus == "wcxb" else None

    @property
    def is_manual(self) -> bool:
        return self.corpus in ("manuals", "debian")

    def fold(self, count: int, salt: str = "") -> int:
        """All pages of a host fall in one fold, so that no site's template is learnt and tested."""
        return zlib.crc32(f"{salt}{self.host}".encode()) % count


def read_examples(data: Path) -> list[Example]:
    examples = [*_read_wcxb(data / "wcxb/dev"), *_read_set(data / "manuals")]
    for name in PAGE_SETS:
        examples += _read_set(data / "pages" / name)
    return examples


def _read_wcxb(folder: Path) -> Iterator[Example]:
    records = {line["id"]: line for line in _read_lines(folder / "records.jsonl")}
    for path in sorted(folder.glob("ground-truth/*.json")):
        truth = json.loads(path.read_bytes())
        kind = truth.get("_internal", {}).get("page_type", "article")
        url = truth.get("url") or None
        yield Example(
            corpus="wcxb",
            name=path.stem,
            host=(urlsplit(url or "").hostname or path.stem).removeprefix("www."),
            kind=kind.get("primary", "article") if isinstance(kind, dict) else kind,
            html=_read_html(folder, path.stem),
            url=url,
            text=truth["ground_truth"].get("main_content") or "",
            records=records.get(path.stem),
        )


def _read_set(folder: Path) -> Iterator[Example]:
    source = folder / "SOURCE.md"
    distrusted = _DISTRUSTED.findall(source.read_text("utf-8")) if source.exists() else []
    for line in _read_lines(folder / "truth.jsonl"):
        yield Example(
            corpus=folder.name,
            name=line["id"],
            host=(line["host"] or line["id"]).removeprefix("www."),
            kind=line.get("kind", "documentation"),
            html=_read_html(folder, line["id"]),
            url=line.get("url"),
            text=line.get("text"),
            labels=line,
            is_trusted=line["id"] not in " ".join(distrusted).split(),
        )


def _read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def _read_html(folder: Path, name: str) -> bytes:
    return gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes())
