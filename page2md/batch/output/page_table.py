"""The pages of a folder, each with its Markdown as it was before linking.

Files are made from this, so a lost one can be written again, and a page that a crawl did not
fetch again can follow the pages that it links to.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from zlib_ng.zlib_ng import compress, decompress

from page2md.api.records import json_line
from page2md.batch.job import Outcome
from page2md.batch.output.database import Database, as_blob, as_text
from page2md.errors import with_flags

_INDEX_KEYS = ("id", "input", "url", "status", "error", "truncated", "title", "warnings")
_CAPTURE_TIME = re.compile(rb'---\n(?:[^\n]+\n)*?captured_at: ("[^\n]*")\n')
_COLUMNS = "id, file, address, hash, changed_in, about"


class FiledPage(NamedTuple):
    """A page that has a file."""

    id: int
    file: str
    address: str | None
    hash: str
    changed_in: int
    about: dict[str, Any]


@dataclass(frozen=True, slots=True)
class PageTable:
    """As one `run` sees it, which converts with these `settings`."""

    db: Database
    run: int
    settings: str

    def find_earlier(self, key: str) -> tuple[int, str | None] | None:
        """The id and file of a page that this run has not met yet."""
        query = "SELECT id, file FROM pages WHERE key = ? AND run < ? ORDER BY file IS NULL, id"
        row = self.db.run(query, (as_blob(key), self.run)).fetchone()
        return (row[0], row[1]) if row else None

    def find_adopted(self, file: str) -> int | None:
        query = "SELECT id FROM pages WHERE key IS NULL AND file = ? AND run < ?"
        found: int | None = self.db.value(query, file, self.run)
        return found

    def is_current(self, key: str) -> bool:
        query = "SELECT 1 FROM pages WHERE key = ? AND settings = ?"
        return bool(self.db.value(query, as_blob(key), self.settings))

    def new_page(self) -> int:
        return self.db.run("INSERT INTO pages DEFAULT VALUES").lastrowid or 0

    def meet(
        self, page: int, number: int, key: str | None, address: str | None, outcome: Outcome
    ) -> None:
        """A page that failed or did not change keeps what is known of it."""
        source, error = outcome.provenance, outcome.error and with_flags(outcome.error)
        query = """UPDATE pages SET run = ?, number = ?, key = ?, input = ?, address = ?, error = ?,
            about = CASE WHEN ? OR about IS NULL THEN ? ELSE about END WHERE id = ?"""
        texts = map(as_blob, (key, source.input, address, error))
        about = json.dumps(_about(outcome))
        self.db.run(query, (self.run, number, *texts, outcome.info is not None, about, page))

    def clear_slugs(self, page: int) -> None:
        self.db.run("DELETE FROM slugs WHERE page = ?", (page,))
        self.db.run("UPDATE pages SET has_slugs = 0 WHERE id = ?", (page,))

    def add_slugs(self, page: int, pairs: list[list[str]]) -> None:
        self.db.run("UPDATE pages SET has_slugs = 1 WHERE id = ?", (page,))
        self.db.run_many("INSERT INTO slugs VALUES (?, ?, ?)", [(page, *pair) for pair in pairs])

    def store(self, page: int, file: str | None, markdown: Iterable[bytes]) -> tuple[str, int]:
        """Gives its hash and size. If only the time of capture has changed, the old one stays."""
        chunks = iter(markdown)
        start = b"".join(islice(chunks, 2))  # the first alone may end inside the front matter
        old_start = _with_capture_time_of(self.markdown(page), start)
        self.db.run("DELETE FROM pieces WHERE page = ?", (page,))
        first = self._add_piece(page, start)
        digest, old_digest, size = sha256(start), sha256(old_start), len(start)
        for chunk in chunks:
            digest.update(chunk)
            old_digest.update(chunk if old_start else b"")
            size += len(chunk)
            self._add_piece(page, chunk)
        query = "SELECT 1 FROM pages WHERE id = ? AND hash = ?"
        if old_start and self.db.value(query, page, old_digest.hexdigest()):
            self.db.run("UPDATE pieces SET data = ? WHERE rowid = ?", (compress(old_start), first))
            digest = old_digest
        query = """UPDATE pages SET changed_in = CASE WHEN hash IS ?1 THEN changed_in ELSE ?2 END,
            hash = ?1, file = ?3, settings = ?4 WHERE id = ?5"""
        values = digest.hexdigest(), self.run, file, self.settings, page
        self.db.run(query, values)
        return digest.hexdigest(), size

    def markdown(self, page: int) -> Iterator[bytes]:
        query = "SELECT rowid FROM pieces WHERE page = ? ORDER BY 1"
        for (row,) in self.db.run(query, (page,)).fetchall():
            yield decompress(self.db.value("SELECT data FROM pieces WHERE rowid = ?", row))

    def filed(self) -> Iterator[FiledPage]:
        query = f"SELECT {_COLUMNS} FROM pages WHERE file NOT NULL AND id > ?"
        return map(_filed_page, self.db.walk(query))

    def by_folder(self) -> Iterator[FiledPage]:
        """In each folder, its index page comes first, and the rest in the order of the run."""
        folder = "rtrim(file, replace(file, '/', ''))"
        query = f"""SELECT {_COLUMNS} FROM pages WHERE file NOT NULL
            ORDER BY {folder}, file != {folder} || 'index.md', run DESC, number"""
        return map(_filed_page, self.db.run(query))

    def unlinked_files(self, after: int) -> Iterator[tuple[int, int, str]]:
        """The number, id and file of this run's new pages, whose files are not linked yet."""
        query = """SELECT number, id, file FROM pages JOIN files ON name = file
            WHERE run = ? AND changed_in = run AND pages.hash = files.hash AND number > ?"""
        return self.db.walk(query, self.run, after=after)

    def at_address(self, address: str) -> tuple[int, str, bool] | None:
        """The page's id and file, and whether its slugs are known."""
        query = """SELECT id, file, has_slugs FROM pages WHERE address = ? AND file NOT NULL
            ORDER BY run DESC, number"""
        found: tuple[int, str, bool] | None = self.db.run(query, (as_blob(address),)).fetchone()
        return found

    def slug_of(self, page: int, target: str) -> str | None:
        query = "SELECT slug FROM slugs WHERE page = ? AND id = ?"
        slug: str | None = self.db.value(query, page, target)
        return slug

    def go_back_to(self, count: int) -> bool:
        """Forget that this run met any but its first pages. False if it did not meet them all."""
        self.db.run("UPDATE pages SET run = 0 WHERE run = ? AND number > ?", (self.run, count))
        return bool(self.db.value("SELECT count(*) FROM pages WHERE run = ?", self.run) == count)

    def unmet(self) -> Iterator[tuple[int, str | None, str | None]]:
        """The id, address and input of each page with a file that only earlier runs met."""
        query = "SELECT id, address, input FROM pages WHERE +run < ? AND file NOT NULL AND id > ?"
        for page, address, source in self.db.walk(query, self.run):
            yield page, address and as_text(address), source and as_text(source)

    def is_unread(self, source: str) -> bool:
        """Whether this input, or a folder around it, had a fault, which may hide other pages."""
        query = "SELECT 1 FROM pages WHERE input = ? AND error NOT NULL AND +run = ?"
        ends = (at for at, char in enumerate(source + os.sep) if char == os.sep)
        names = (source[:end] + slash for end in ends for slash in ("", os.sep))
        return any(self.db.value(query, as_blob(name), self.run) for name in names)

    def remove(self, page: int) -> None:
        self.db.run("DELETE FROM pages WHERE id = ?", (page,))

    def remove_unmet_without_files(self) -> None:
        self.db.run("DELETE FROM pages WHERE run < ? AND file IS NULL", (self.run,))

    def index_lines(self, after: int | None = None) -> Iterator[bytes]:
        """Of all pages; or of those that this run met `after` so many."""
        query = """SELECT file, files.hash, about, error
            FROM pages LEFT JOIN files ON name = file """
        if after is None:
            rows = self.db.run(query + "ORDER BY run DESC, number, id")
        else:
            query += "WHERE run = ? AND number > ? ORDER BY number"
            rows = self.db.run(query, (self.run, after))
        for file, file_hash, stored, error in rows:
            about = json.loads(stored)
            if error:
                about.update(status="error", error=as_text(error))
            known = {key: about.get(key) for key in _INDEX_KEYS}
            yield json_line({"file": file, **known, "file_hash": file_hash})

    def _add_piece(self, page: int, data: bytes) -> int | None:
        return self.db.run("INSERT INTO pieces VALUES (?, ?)", (page, compress(data, 2))).lastrowid


def _with_capture_time_of(old: Iterator[bytes], start: bytes) -> bytes:
    """The start of a page with the old time in its front matter; empty unless both have one."""
    if (new := _CAPTURE_TIME.match(start)) and (earlier := _CAPTURE_TIME.match(next(old, b""))):
        return start[: new.start(1)] + earlier[1] + start[new.end(1) :]
    return b""


def _about(outcome: Outcome) -> dict[str, Any]:
    source, info = outcome.provenance, outcome.info
    metadata = info.metadata if info else {}
    return {
        "id": source.id,
        "input": source.input,
        "url": source.url,
        "status": outcome.status,
        "truncated": source.truncated,
        "warnings": [
            {"code": each.code, "message": with_flags(each.message)}
            for each in (info.warnings if info else ())
        ],
        **{key: metadata[key] for key in ("title", "description", "site") if key in metadata},
        "is_markdown": source.via == "markdown",
    }


def _filed_page(row: tuple[Any, ...]) -> FiledPage:
    page, file, address, content_hash, changed_in, about = row
    address = address and as_text(address)
    return FiledPage(page, file, address, content_hash, changed_in, json.loads(about))
