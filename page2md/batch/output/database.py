"""The SQLite file in which a folder keeps all that grows with its number of pages."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from page2md.errors import OptionError

_VERSION = 1
_BATCH = 64
_CACHE_KIB = 512  # the system's own cache does the rest

# Text that may hold a lone surrogate, as a file's name can, is stored as a BLOB.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS pages (
    id INTEGER PRIMARY KEY,
    key BLOB,           -- its path or URL, by which an update knows it; NULL if an index gave it
    run INTEGER,        -- the last run that met it
    number INTEGER,     -- its place in that run
    changed_in INTEGER, -- the last run in which its Markdown changed
    settings TEXT,      -- a digest of the options that it was converted with
    input BLOB,
    address BLOB,       -- what links call it: a URL or a full path; NULL if it is not linked
    file TEXT,
    hash TEXT,          -- of its Markdown before linking
    has_slugs INTEGER,
    about TEXT,         -- JSON, for the index and llms.txt
    error BLOB
);
CREATE INDEX IF NOT EXISTS pages_by_key ON pages (key, run);
CREATE INDEX IF NOT EXISTS pages_by_run ON pages (run, number);
CREATE INDEX IF NOT EXISTS pages_by_address ON pages (address) WHERE address NOT NULL;
CREATE INDEX IF NOT EXISTS pages_by_file ON pages (file) WHERE key IS NULL;
CREATE INDEX IF NOT EXISTS failed_inputs ON pages (input) WHERE error NOT NULL;
CREATE TABLE IF NOT EXISTS pieces (page INTEGER, data BLOB);
CREATE INDEX IF NOT EXISTS pieces_by_page ON pieces (page);
CREATE TABLE IF NOT EXISTS slugs (
    page INTEGER, id TEXT, slug TEXT, PRIMARY KEY (page, id)
) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS forget_page AFTER DELETE ON pages BEGIN
    DELETE FROM pieces WHERE page = old.id;
    DELETE FROM slugs WHERE page = old.id;
END;
CREATE TABLE IF NOT EXISTS files (
    name TEXT UNIQUE,
    folded TEXT UNIQUE,
    hash TEXT,          -- of what we last wrote, or were about to
    earlier_hash TEXT   -- of what was there before that
);
CREATE TABLE IF NOT EXISTS images (source BLOB PRIMARY KEY, file TEXT, run INTEGER);
CREATE TABLE IF NOT EXISTS changes (name TEXT PRIMARY KEY, change TEXT);
CREATE TEMP TABLE on_disk (folded TEXT PRIMARY KEY, name TEXT, is_folder INTEGER);
CREATE TEMP TABLE listed (folder TEXT PRIMARY KEY);
CREATE TEMP TABLE tried (source BLOB PRIMARY KEY, file TEXT);
CREATE TEMP TABLE wanted (name TEXT PRIMARY KEY);
"""


class Database:
    """While it is open, no other process can open it, which keeps two runs out of one folder."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, timeout=0, check_same_thread=False)
        self.run = self._connection.execute
        self.run_many = self._connection.executemany
        self.commit = self._connection.commit
        self.undo = self._connection.rollback
        self.close = self._connection.close
        try:
            # With one user, the log needs no shared memory, and so works on a network's disks.
            self.run("PRAGMA locking_mode = EXCLUSIVE")
            if (version := self.value("PRAGMA user_version")) > _VERSION:
                raise OptionError(f"{path} was written by a later page2md")
            if not version:
                self.run("PRAGMA auto_vacuum = FULL")  # so that it shrinks with the folder
            self.run("PRAGMA journal_mode = WAL")
            for schema in ("main", "temp"):
                self.run(f"PRAGMA {schema}.cache_size = -{_CACHE_KIB}")
            self._connection.executescript(f"BEGIN EXCLUSIVE; {_SCHEMA}")
            if not version:
                self.run(f"PRAGMA user_version = {_VERSION}")
            self.commit()
        except sqlite3.DatabaseError as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise OptionError(f"another run is writing to {path.parent}/") from None
            if isinstance(error, sqlite3.OperationalError):
                raise
            raise OptionError(f"{path} is damaged: delete it, and use --update") from error

    def set_durable(self, is_durable: bool) -> None:
        """Any commit outlasts a kill. A durable one, which is slow, outlasts a power cut too."""
        self.commit()
        self.run(f"PRAGMA synchronous = {'FULL' if is_durable else 'NORMAL'}")

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.run(query, values).fetchone()
        return row[0] if row else None

    def walk(self, query: str, *values: object, after: int = 0) -> Iterator[Any]:
        """The rows of a query whose first column rises, and which ends by testing that: `id > ?`.

        Unlike a cursor, it holds nothing open, so the caller may change the table and commit.
        """
        query += f" ORDER BY 1 LIMIT {_BATCH}"
        while rows := self.run(query, (*values, after)).fetchall():
            yield from rows
            after = rows[-1][0]


def as_blob(text: str | None) -> bytes | None:
    return None if text is None else text.encode(errors="surrogatepass")


def as_text(blob: bytes) -> str:
    return blob.decode(errors="surrogatepass")
