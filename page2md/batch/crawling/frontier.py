"""What a crawl has yet to visit and what it has found, in SQLite, so that memory stays flat.

Leads are visited in the order of their numbers. Every row says at which lead's visit it was made,
so going back to an earlier position is deleting the later rows.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from zlib_ng import zlib_ng

from page2md.batch.crawling.bounds import key_of, stem_of, stems_above
from page2md.errors import OptionError

VERSION = 1

LeadEnd = Literal["record", "gone", "passed"]

_PAGE_COLUMNS = "url, title, canonical, digest, sample, fetched_at, validators, links"
_SCHEMA = f"""
    PRAGMA user_version = {VERSION};
    CREATE TABLE IF NOT EXISTS run (name PRIMARY KEY, value) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS leads (
        number INTEGER PRIMARY KEY, url, depth, detours, is_repeat, made_at, result,
        UNIQUE (url, is_repeat)
    );
    CREATE TABLE IF NOT EXISTS sitemaps (url PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS listed (key UNIQUE, url, lastmod);
    CREATE TABLE IF NOT EXISTS names (key PRIMARY KEY, url, made_at) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS pages (key UNIQUE, stem, made_at, {_PAGE_COLUMNS});
    CREATE INDEX IF NOT EXISTS by_stem ON pages (stem, digest);
    CREATE INDEX IF NOT EXISTS by_canonical ON pages (canonical, title) WHERE canonical NOT NULL;
    CREATE TABLE IF NOT EXISTS earlier_names (key PRIMARY KEY, url) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS earlier_pages (key UNIQUE, lastmod, {_PAGE_COLUMNS});
"""
# The lock spares a file of shared memory, which network file systems cannot have.
_SETTINGS = ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL")
_MAX_ALIASES = 32
_MAX_RIVALS = 16


class Lead(NamedTuple):
    """An address to visit. `detours` counts the steps to it from the last page that was kept."""

    number: int
    url: str
    depth: int
    detours: int
    is_repeat: bool


@dataclass(slots=True)
class KnownPage:
    """What is kept of a page: enough to know its copies, and to go on if it has not changed.

    `canonical` is None if the page names itself. `digest` is a hash of the HTML, and
    `sample` is of the text (see copies.py).
    """

    url: str
    title: str
    canonical: str | None
    digest: bytes
    sample: bytes
    fetched_at: float
    validators: dict[str, str]
    links: list[str] = field(repr=False)


class Frontier:
    """Nothing lasts until `commit`. The caller lets only one thread in at a time."""

    def __init__(self, path: Path, position: int) -> None:
        """With a `position`, the file must hold a run that came at least so far."""
        try:
            self._open(path)
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError):  # of the disk, not of the file
                raise
            if position:
                raise _refusal(path) from error
            path.unlink()  # an update then asks for every page
            self._open(path)
        if position > (self.get("position") or 0):
            self.close()
            raise _refusal(path)

    def _open(self, path: Path) -> None:
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._run, self.commit, self.close = self._db.execute, self._db.commit, self._db.close
        try:
            for setting in _SETTINGS:
                self._run(f"PRAGMA {setting}")
            if self._value("PRAGMA user_version") not in (0, VERSION):
                raise sqlite3.DatabaseError("an unknown version")
            self._db.executescript(_SCHEMA)
        except sqlite3.DatabaseError:
            self.close()
            raise

    def _value(self, query: str, *arguments: object) -> Any:
        row = self._run(query, arguments).fetchone()
        return row and row[0]

    def get(self, name: str) -> Any:
        return self._value("SELECT value FROM run WHERE name = ?", name)

    def set(self, name: str, value: object) -> None:
        self._run("REPLACE INTO run VALUES (?, ?)", (name, value))

    def begin(self, start: str, is_update: bool) -> None:
        """Start a new run. In an update, what the last one found becomes the earlier pages."""
        is_kept = is_update and self.get("start") == start
        folder = self.get("folder") or self.get("earlier_folder")
        if not is_kept or self.get("is_complete"):
            self._run("DELETE FROM earlier_pages")
            self._run("DELETE FROM earlier_names")
        if is_kept:
            if not self.get("is_finished"):  # the files may be older than these validators
                self._run("UPDATE pages SET validators = '{}', fetched_at = 0")
            self._run("REPLACE INTO earlier_names SELECT key, url FROM names")
            self._run(
                f"REPLACE INTO earlier_pages SELECT key,"
                f" (SELECT lastmod FROM listed WHERE key = pages.key), {_PAGE_COLUMNS} FROM pages"
            )
        else:
            self._run("DELETE FROM sitemaps")
        for table in ("run", "leads", "listed", "names", "pages"):
            self._run(f"DELETE FROM {table}")
        self.set("start", start)
        self.set("earlier_folder", folder if is_kept else None)
        self.add_leads([start], 0, 0, 0)

    def cut_back(self, position: int) -> None:
        for table in ("leads", "names", "pages"):
            self._run(f"DELETE FROM {table} WHERE made_at > ?", (position,))
        self._run("UPDATE leads SET result = NULL WHERE number > ?", (position,))
        self.set("position", position)

    # The leads

    def lead(self, number: int) -> Lead | None:
        query = "SELECT number, url, depth, detours, is_repeat FROM leads WHERE number = ?"
        row = self._run(query, (number,)).fetchone()
        return Lead(*row) if row else None

    def add_leads(
        self, urls: Iterable[str], depth: int, detours: int, made_at: int, is_repeat: bool = False
    ) -> None:
        rows = ((url, depth, detours, is_repeat, made_at) for url in urls)
        self._db.executemany("INSERT OR IGNORE INTO leads VALUES (NULL, ?, ?, ?, ?, ?, NULL)", rows)

    def close_lead(self, lead: Lead, result: LeadEnd) -> None:
        self._run("UPDATE leads SET result = ? WHERE number = ?", (result, lead.number))
        self.set("position", lead.number)

    def count_leads(self) -> int:
        return self._value("SELECT max(number) FROM leads") or 0

    def count_records(self) -> int:
        return self._value("SELECT count(*) FROM leads WHERE result = 'record'") or 0

    def is_gone(self, url: str) -> bool:
        return bool(self._value("SELECT 1 FROM leads WHERE url = ? AND result = 'gone'", url))

    # What sitemaps list

    def add_sitemap(self, url: str) -> None:
        self._run("INSERT OR IGNORE INTO sitemaps VALUES (?)", (url,))

    def has_sitemap(self, url: str) -> bool:
        """Whether this run, or one that it updates, has read a sitemap there."""
        return bool(self._value("SELECT 1 FROM sitemaps WHERE url = ?", url))

    def add_listed(self, url: str, lastmod: str | None) -> None:
        self._run("INSERT OR IGNORE INTO listed VALUES (?, ?, ?)", (key_of(url), url, lastmod))

    def listed(self) -> Iterator[str]:
        return (url for (url,) in self._run("SELECT url FROM listed ORDER BY rowid"))

    def lastmods(self, url: str) -> tuple[str | None, str | None]:
        """What the sitemaps say of the page now, and what they said in the earlier run."""
        now, earlier = (
            self._value(f"SELECT lastmod FROM {table} WHERE key = ?", key_of(url))
            for table in ("listed", "earlier_pages")
        )
        return now, earlier

    # The pages, and the addresses that lead to them

    def add_name(self, address: str, target: str, made_at: int) -> None:
        self._run(
            "INSERT OR IGNORE INTO names VALUES (?, ?, ?)", (key_of(address), target, made_at)
        )

    def has_name(self, address: str) -> bool:
        return bool(self._value("SELECT 1 FROM names WHERE key = ?", key_of(address)))

    def page_named(self, address: str, is_earlier: bool = False) -> str | None:
        """A page's name leads to itself; any other leads to another name, or nowhere."""
        query = f"SELECT url FROM {'earlier_names' if is_earlier else 'names'} WHERE key = ?"
        for _ in range(_MAX_ALIASES):
            target: str | None = self._value(query, key_of(address))
            if not target or target == address:
                return target or None
            address = target
        return None

    def add_page(self, page: KnownPage, made_at: int) -> None:
        links = zlib_ng.compress("\n".join(page.links).encode(), 1)
        self._run(
            "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(key_of(page.url), stem_of(page.url), made_at, page.url, page.title),
                *(page.canonical, page.digest, page.sample, page.fetched_at),
                *(json.dumps(page.validators), links),
            ),
        )
        self.add_name(page.url, page.url, made_at)

    def twin_of(self, page: KnownPage) -> str | None:
        """A page with the same HTML at nearly the same address, or above it.

        Many servers answer any path under a page with that page, whose relative links then lead
        ever deeper: /a/, /a/b/, /a/b/b/.
        """
        stems = stems_above(stem_of(page.url))
        query = f"SELECT url FROM pages WHERE digest = ? AND stem IN (?{', ?' * (len(stems) - 1)})"
        found: str | None = self._value(query, page.digest, *stems)
        return found

    def namesake_of(self, page: KnownPage, ending: str) -> str | None:
        """A page with the same title at nearly the same address, which has that ending."""
        query = "SELECT url FROM pages WHERE stem = ? AND title = ? AND url LIKE ?"
        found: str | None = self._value(query, stem_of(page.url), page.title, f"%{ending}")
        return found

    def rivals_of(self, page: KnownPage, canonical: str | None) -> list[tuple[str, bytes]]:
        """The URL and sample of each page that may be its original. `canonical` is a page's URL."""
        select = "SELECT url, sample FROM pages WHERE title = :title AND"
        return self._run(
            f"{select} key = :key UNION ALL {select} canonical = :group LIMIT {_MAX_RIVALS}",
            {
                "title": page.title,
                "key": canonical and key_of(canonical),
                "group": page.canonical or page.url,
            },
        ).fetchall()

    def earlier_page(self, address: str) -> KnownPage | None:
        query = f"SELECT {_PAGE_COLUMNS} FROM earlier_pages WHERE key = ?"
        if not (row := self._run(query, (key_of(address),)).fetchone()):
            return None
        url, title, canonical, digest, sample, fetched_at, validators, links = row
        urls = zlib_ng.decompress(links).decode().split()
        return KnownPage(
            url, title, canonical, digest, sample, fetched_at, json.loads(validators), urls
        )

    def has_earlier_pages(self) -> bool:
        return bool(self._value("SELECT 1 FROM earlier_pages"))

    def count_lost_pages(self) -> int:
        """The earlier pages that this run does not have, though the site did not call them gone."""
        query = """SELECT count(*) FROM earlier_pages WHERE key NOT IN (SELECT key FROM pages)
            AND url NOT IN (SELECT url FROM leads WHERE result = 'gone')"""
        return self._value(query) or 0


def _refusal(path: Path) -> OptionError:
    return OptionError(f"cannot resume: {path} is missing or damaged; start again with --force")
