"""The files that we wrote in a folder. Every write and removal there goes through this.

A file is ours if the database names it and it still holds what we wrote, or what a power cut
leaves of that. The database learns of a file before the disk does, so a kill strands none.
"""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import IO, Literal

from page2md.batch.output.database import Database
from page2md.batch.output.file_names import OWN_PREFIX, folded
from page2md.errors import PageWarning
from page2md.options import Limits
from page2md.transfer.atomic import replacing
from page2md.transfer.byte_stream import file_chunks
from page2md.transfer.temporary import spooled_file

Change = Literal["added", "changed", "removed"]
Warn = Callable[[str, PageWarning], None]
"""Takes the name of the file that the warning is about."""

_IN_MEMORY = 256 << 10
_FOLDERS_REMEMBERED = 256
_DISK_BLOCK = 4096
_NO_FILE = ""
_EDITED = "it was changed since page2md wrote it, so it"
_NOT_REMOVED = PageWarning("edited-file", f"{_EDITED} is not removed")
_NOT_REPLACED = PageWarning("edited-file", f"{_EDITED} is kept; delete it to get the page's text")


class OwnFiles:
    """Names are relative to `root`, which is a real path, and have `/` between their parts."""

    def __init__(self, root: Path, database: Database, limits: Limits, warn: Warn) -> None:
        self._root = root
        self._db = database
        self._limits = limits
        self._warn = warn
        self._last_folder: tuple[list[str], str] | None = None
        self._real_folder = lru_cache(_FOLDERS_REMEMBERED)(partial(_if_real, root))
        self._draft = root / f"{OWN_PREFIX}draft"
        self.restored = 0

    def names_for(self, parts: list[str], suffix: str, number: int) -> Iterator[str]:
        """The name that `parts` ask for, and then others, such as `docs/index~7.md`."""
        if self._last_folder is None or self._last_folder[0] != parts[:-1]:
            self._last_folder = parts[:-1], self._folder_for(parts[:-1])
        stem = self._last_folder[1] + parts[-1]
        yield stem + suffix
        yield f"{stem}~{number}{suffix}"
        for further in range(2, 1 << 62):
            yield f"{stem}~{number}-{further}{suffix}"

    def is_free(self, name: str) -> bool:
        """Also on a system that does not tell `A` from `a`."""
        self._list(name[: name.rfind("/") + 1])
        query = (
            "SELECT 1 FROM files WHERE folded = ?1 UNION SELECT 1 FROM on_disk WHERE folded = ?1"
        )
        return not self._db.value(query, folded(name))

    def claim(self, name: str, content_hash: str | None = None) -> None:
        row = name, folded(name), content_hash
        self._db.run("INSERT OR IGNORE INTO files VALUES (?, ?, ?, NULL)", row)

    def hash_of(self, name: str) -> str | None:
        """Of what we last wrote under this name."""
        stored: str | None = self._db.value("SELECT hash FROM files WHERE folded = ?", folded(name))
        return stored

    def is_claimed(self, name: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM files WHERE folded = ?", folded(name)))

    def path_of(self, name: str) -> Path | None:
        """None if the name, or a link on its way, leads anywhere but to a plain file inside."""
        folder, _, last = name.rpartition("/")
        try:
            if not name.startswith("/") and (parent := self._real_folder(folder)):
                path = parent / last
                return path if stat.S_ISREG(path.lstat().st_mode) else None
        except FileNotFoundError:
            return path
        except (NotADirectoryError, ValueError):
            pass
        return None

    def create(self, name: str, chunks: Iterable[bytes]) -> None:
        """Write a file that was claimed with its hash, unless something is there."""
        if (path := self.path_of(name)) and not os.path.lexists(path):
            self._write(path, chunks)

    def keep_if_intact(self, name: str, content_hash: str | None) -> bool:
        path = self.path_of(name)
        if is_intact := bool(path and content_hash and _hash_on_disk(path) == content_hash):
            self._want(name)
        return is_intact

    def put(self, name: str, chunks: Iterable[bytes], created_with: Iterable[bytes] = ()) -> None:
        """Make a claimed file hold this, and leave it untouched if it does."""
        with self._spooled(chunks) as (content, content_hash):
            self._put(name, content, content_hash, created_with)

    def put_under_any(self, names: Iterator[str], chunks: Iterable[bytes]) -> str:
        """Take the first name that is free, is ours and still unused, or has this content."""
        query = "SELECT name FROM files WHERE folded = ? AND name NOT IN wanted"
        with self._spooled(chunks) as (content, content_hash):
            while True:
                name = next(names)
                if self.is_free(name):
                    self.claim(name)
                if unused := self._db.value(query, folded(name)):
                    self._put(unused, content, content_hash)
                    return str(unused)
                if self.keep_if_intact(name, content_hash):
                    return name

    def sweep(self) -> None:
        """Remove each of our files that was neither put nor kept since the folder was opened."""
        query = "SELECT rowid, name FROM files WHERE name NOT IN wanted AND rowid > ?"
        for row, name in self._db.walk(query):
            path = self.path_of(name)
            found = _hash_on_disk(path) if path else None
            if path and (
                found == _NO_FILE or found in self._hashes(name) or _is_left_of(BytesIO(), path)
            ):
                path.unlink(missing_ok=True)
                self._remove_empty_folders(path.parent)
                self.note(name, "removed")
            else:
                self._warn(name, _NOT_REMOVED)
            self._db.run("DELETE FROM files WHERE rowid = ?", (row,))

    def forget_listings(self) -> None:
        """What was seen on the disk is out of date once files have been removed."""
        self._db.run("DELETE FROM on_disk")
        self._db.run("DELETE FROM listed")
        self._last_folder = None

    def note(self, name: str, change: Change) -> None:
        """A file that was added stays so, however often it changes."""
        conflict = "IGNORE" if change == "changed" else "REPLACE"
        self._db.run(f"INSERT OR {conflict} INTO changes VALUES (?, ?)", (name, change))

    @contextmanager
    def _spooled(self, chunks: Iterable[bytes]) -> Iterator[tuple[IO[bytes], str]]:
        with spooled_file(self._limits, _IN_MEMORY) as content:
            digest = sha256()
            for chunk in chunks:
                digest.update(chunk)
                content.write(chunk)
            yield content, digest.hexdigest()

    def _put(
        self, name: str, content: IO[bytes], new: str, created_with: Iterable[bytes] = ()
    ) -> None:
        self._want(name)
        path, ours = self.path_of(name), self._hashes(name)
        found = _hash_on_disk(path) if path else None
        if not path or not (
            found in (new, _NO_FILE, *ours) or self._is_torn(path, content, created_with)
        ):
            self._warn(name, _NOT_REPLACED)
            return
        if found == new == ours[0]:
            return
        if found != new:
            self.note(name, "changed" if found else "added")
            self.restored += ours[0] is not None and (not found or found not in ours)
        query = "UPDATE files SET hash = ?, earlier_hash = ? WHERE folded = ?"
        self._db.run(query, (new, found, folded(name)))
        if found != new:
            self._db.commit()
            content.seek(0)
            self._write(path, file_chunks(content))

    def _is_torn(self, path: Path, content: IO[bytes], created_with: Iterable[bytes]) -> bool:
        with self._spooled(created_with) as (first_content, _):
            return _is_left_of(content, path) or _is_left_of(first_content, path)

    def _write(self, path: Path, chunks: Iterable[bytes]) -> None:
        with replacing(path, self._draft) as file:
            file.writelines(chunks)

    def _want(self, name: str) -> None:
        self._db.run("INSERT OR IGNORE INTO wanted VALUES (?)", (name,))

    def _hashes(self, name: str) -> tuple[str | None, str | None]:
        query = "SELECT hash, earlier_hash FROM files WHERE folded = ?"
        hashes: tuple[str | None, str | None] = self._db.run(query, (folded(name),)).fetchone()
        return hashes

    def _folder_for(self, names: list[str]) -> str:
        """`Docs/` joins a `docs/` that is there. One whose name a file or link has gets another."""
        folder = ""
        for name in names:
            self._list(folder)
            query = "SELECT name, is_folder FROM on_disk WHERE folded = ?"
            while True:
                found = self._db.run(query, (folded(folder + name),)).fetchone()
                if found[1] if found else not self.is_claimed(folder + name):
                    break
                name += "_"
            if not found:
                self._db.run("INSERT INTO on_disk VALUES (?, ?, 1)", (folded(folder + name), name))
            folder += (found[0] if found else name) + "/"
        return folder

    def _list(self, folder: str) -> None:
        if self._db.run("INSERT OR IGNORE INTO listed VALUES (?)", (folder,)).rowcount:
            with suppress(FileNotFoundError), os.scandir(self._root / folder) as entries:
                rows = (
                    (folded(folder + each.name), each.name, each.is_dir(follow_symlinks=False))
                    for each in entries
                    if _is_unicode(each.name)  # no other name can equal one of ours
                )
                self._db.run_many("INSERT OR IGNORE INTO on_disk VALUES (?, ?, ?)", rows)

    def _remove_empty_folders(self, folder: Path) -> None:
        with suppress(OSError):  # at the first that is not empty
            while folder != self._root:
                folder.rmdir()
                folder = folder.parent


def _if_real(root: Path, folder: str) -> Path | None:
    path = root / folder
    return path if os.path.realpath(path) == str(path) else None


def _is_unicode(name: str) -> bool:
    return name.encode(errors="replace").decode() == name


def _hash_on_disk(path: Path) -> str:
    try:
        with path.open("rb", buffering=0) as file:
            digest = sha256()
            for chunk in file_chunks(file):
                digest.update(chunk)
            return digest.hexdigest()
    except FileNotFoundError:
        return _NO_FILE


def _is_left_of(content: IO[bytes], path: Path) -> bool:
    """Whether the file has only parts of `content` and zeros, as a power cut can leave it."""
    content.seek(0)
    with path.open("rb") as file:
        for block in iter(lambda: file.read(_DISK_BLOCK), b""):
            if not content.read(_DISK_BLOCK).startswith(block.rstrip(b"\0")):
                return False
    return True
