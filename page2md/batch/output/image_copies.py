"""Copies the images that pages use into the folder, each once."""

from page2md.batch.output.addressing import Addressing
from page2md.batch.output.database import as_blob
from page2md.batch.output.own_files import OwnFiles, Warn
from page2md.batch.output.page_table import FiledPage, PageTable
from page2md.errors import Error, PageWarning


class ImageCopies:
    def __init__(
        self, table: PageTable, files: OwnFiles, addressing: Addressing, warn: Warn
    ) -> None:
        self._db = table.db
        self._run = table.run
        self._files = files
        self._addressing = addressing
        self._warn = warn

    def file_for(self, page: FiledPage, link: str, is_shown: bool) -> str | None:
        if not (address := self._addressing.image_at(link, is_shown)):
            return None
        source = as_blob(address)
        tried = self._db.run("SELECT file FROM tried WHERE source = ?", (source,)).fetchone()
        file: str | None = tried[0] if tried else self._copy(page, address)
        if not tried:
            self._db.run("INSERT INTO tried VALUES (?, ?)", (source, file))
        return file

    def forget_unused(self) -> None:
        self._db.run("DELETE FROM images WHERE file NOT IN wanted")

    def _copy(self, page: FiledPage, address: str) -> str | None:
        """A site is asked again only if the page has changed. If that fails, the old copy stays."""
        query = "SELECT file, run FROM images WHERE source = ?"
        old, run = self._db.run(query, (as_blob(address),)).fetchone() or (None, None)
        if (run == self._run or page.changed_in != self._run) and self._keep(old):
            return str(old)
        try:
            with self._addressing.open_image(page, address) as image:
                names = self._files.names_for(image.parts, image.suffix, page.id)
                file = self._files.put_under_any(names, image.chunks)
        except Error as error:
            name = address if self._addressing.is_site else address.rpartition("/")[2]
            self._warn(page.file, PageWarning("lost-image", f"{name} is not copied: {error}"))
            return old if self._keep(old) else None
        if self._addressing.is_site:
            row = as_blob(address), file, self._run
            self._db.run("INSERT OR REPLACE INTO images VALUES (?, ?, ?)", row)
        return file

    def _keep(self, file: str | None) -> bool:
        return file is not None and self._files.keep_if_intact(file, self._files.hash_of(file))
