"""The images in a zip or tar file, all set aside at once, since a tar is read only in order."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress

from page2md.batch.output.database import as_blob
from page2md.batch.output.file_names import IMAGE_NAME
from page2md.batch.sources.extents import Extent
from page2md.batch.sources.kinds import FileKind, content_of, kind_of
from page2md.batch.sources.tar import TarMember, member_path, tar_members
from page2md.batch.sources.zip import ZipMember, zip_members
from page2md.errors import Error, InputError
from page2md.transfer.byte_stream import CHUNK, ByteStream, file_chunks
from page2md.transfer.compression import unpacked

# Images shrink little, so only a bomb holds this much more than its own size.
_MOST_GROWTH = 20
_LEAST_ROOM = 100_000_000


class ArchivedImages:
    def __init__(self, path: str) -> None:
        self.path = path
        self._db = sqlite3.connect("")  # a temporary file
        self._db.execute("PRAGMA cache_size = -256")
        self._db.execute("CREATE TABLE pieces (name BLOB, data BLOB)")
        self._db.execute("CREATE INDEX by_name ON pieces (name)")
        with suppress(Error, OSError):  # damage has been reported with the pages
            if os.path.isfile(path):
                self._room = _LEAST_ROOM + _MOST_GROWTH * os.path.getsize(path)
                for name, chunks in _members(path):
                    if IMAGE_NAME.search(name) and self._room > 0:
                        self._set_aside(as_blob(member_path(name)), chunks)

    def chunks(self, name: str) -> Iterator[bytes]:
        query = "SELECT data FROM pieces WHERE name = ? ORDER BY rowid"
        rows = self._db.execute(query, (as_blob(name),))
        if not (first := rows.fetchone()):
            raise InputError("the archive has no such image that can be read")
        yield first[0]
        yield from (data for (data,) in rows)

    def close(self) -> None:
        self._db.close()

    def _set_aside(self, name: bytes | None, chunks: Iterable[bytes]) -> None:
        """A later member replaces an earlier one of the same name, as it does in unpacking."""
        self._forget(name)
        try:
            for chunk in chunks:
                self._room -= len(chunk)
                if self._room < 0:
                    raise InputError("the archive is a bomb")
                self._db.execute("INSERT INTO pieces VALUES (?, ?)", (name, chunk))
        except Error:
            self._forget(name)

    def _forget(self, name: bytes | None) -> None:
        self._db.execute("DELETE FROM pieces WHERE name = ?", (name,))


def _members(path: str) -> Iterator[tuple[str, Iterable[bytes]]]:
    with open(path, "rb") as file:
        kind = kind_of(content_of(file.read(CHUNK)), path)
        file.seek(0)
        if kind is FileKind.TAR:
            found = tar_members(ByteStream(unpacked(file_chunks(file))))
            yield from (each for each in found if isinstance(each, TarMember))
        elif kind in (FileKind.ZIP, FileKind.EPUB):
            for member in zip_members(Extent(file, os.path.getsize(path))):
                if isinstance(member, ZipMember) and not member.is_link:
                    yield member.name, member.chunks()
