"""A folder with a Markdown file for each page, an index, and the images and llms.txt asked for.

Pages go into a table as they come, and a new page's file is written once that is saved. At
the end, when every page is known, each file is linked, and rewritten if that changes it.
"""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from page2md import __version__
from page2md.api.formats import Format
from page2md.batch.engine import Done
from page2md.batch.job import Outcome, Tally
from page2md.batch.output.addressing import Addressing
from page2md.batch.output.adoption import adopt
from page2md.batch.output.base import StoredOutput
from page2md.batch.output.database import Database
from page2md.batch.output.file_names import LLMS_FULL, LLMS_INDEX, OWN_PREFIX
from page2md.batch.output.image_copies import ImageCopies
from page2md.batch.output.linking import Linker
from page2md.batch.output.llms_txt import llms_full, llms_index
from page2md.batch.output.mapped_format import MappedFormat, read_slugs
from page2md.batch.output.own_files import Change, OwnFiles, Warn
from page2md.batch.output.page_table import PageTable
from page2md.batch.output.state import State
from page2md.errors import OptionError
from page2md.options import Limits
from page2md.transfer.atomic import replacing


@dataclass(frozen=True, slots=True)
class TreeSettings:
    addressing: Addressing
    has_llms_txt: bool
    limits: Limits
    warn: Warn


def is_folder_name(name: str) -> bool:
    return name.endswith(("/", os.sep)) or os.path.isdir(name)


class MarkdownFolder(StoredOutput):
    default_format = "markdown"
    ways_on = "--update to bring it up to date, --resume to go on"

    def __init__(self, name: str, settings: TreeSettings) -> None:
        super().__init__(name)
        self._settings = settings
        self._addressing = settings.addressing
        self._root = Path(os.path.realpath(name))
        self._index = self._root / f"{OWN_PREFIX}index.jsonl"
        self.state_path = Path(name, f"{OWN_PREFIX}resume")
        self.crawl_path = Path(name, f"{OWN_PREFIX}crawl")
        self._shown = 0  # how many of the run's pages have their file and their line in the index
        self._db: Database
        self._files: OwnFiles
        self._table: PageTable

    @property
    def own_paths(self) -> frozenset[str]:
        return frozenset([str(self._root)])

    @property
    def restored(self) -> int:
        """How many files were missing or damaged, and have been written again."""
        return self._files.restored

    def format_for(self, form: Format) -> Format | None:
        return None if form.is_json_lines else MappedFormat(self._addressing.is_site)

    def exists(self) -> bool:
        return self._root.exists() and any(self._root.iterdir())

    def has_results(self) -> bool:
        names = self._root.iterdir() if self._root.exists() else ()
        return any(not path.name.startswith(OWN_PREFIX) for path in names)

    def could_replace(self, source: Path) -> bool:
        is_like_ours = source.name.startswith(OWN_PREFIX) or source.suffix in (".md", ".txt")
        return is_like_ours and source.is_file() and source.is_relative_to(self._root)

    def is_current(self, options: dict[str, str], url: str) -> bool:
        """Whether the page is stored, as these options convert it. Any thread may ask."""
        return PageTable(self._db, 0, _digest_of(options)).is_current(url)

    def changes(self) -> Iterator[tuple[str, Change]]:
        """Since the last run that finished."""
        return self._db.run("SELECT name, change FROM changes ORDER BY name")

    def open(self) -> None:
        self._root.mkdir(parents=True, exist_ok=True)
        self._db = Database(self._root / f"{OWN_PREFIX}pages")
        self._db.set_durable(True)
        self._files = OwnFiles(self._root, self._db, self._settings.limits, self._settings.warn)
        for name in self._llms_names():
            if not (self._files.is_claimed(name) or self._files.is_free(name)):
                self.close()
                path = os.path.join(self.name, name)
                raise OptionError(f"{path} is a file that page2md did not write: move it away")

    def resume(self, state: State) -> State | None:
        self._use_table_of(state)
        if state.checksum is None:  # version 1 counted the bytes of the index
            state = replace(state, size=state.tally.pages, checksum=0)
        lost = self._adopt(self._table)
        if (lost and lost <= state.size) or not self._table.go_back_to(state.size):
            return None
        if not state.is_update:
            self._write_index(is_final=False)
        self._shown = state.size
        return state

    def begin(self, state: State) -> None:
        self._use_table_of(state)
        self._adopt(replace(self._table, run=0))
        self._db.run("UPDATE pages SET run = 0 WHERE run >= ?", (state.began,))  # a clock set back
        if not state.is_update:
            self._db.run("DELETE FROM pages")
            self._db.run("DELETE FROM images")
            self._files.sweep()
            self._files.forget_listings()
            self._write_index(is_final=False)
        if not state.is_update or self._was_finished():
            self._db.run("DELETE FROM changes")

    def add(self, done: Done, state: State) -> State:
        at = written = 0
        for number, (outcome, size) in enumerate(done.report.outcomes, state.size + 1):
            written += self._add_page(outcome, number, done.output.chunks(at, at + size))
            at += size
        size = state.size + len(done.report.outcomes)
        return replace(state, size=size, tally=state.tally + Tally(bytes_out=written))

    def save(self, state: State) -> None:
        self._db.commit()
        state.save(self.state_path)
        for _, page, file in self._table.unlinked_files(self._shown):
            self._files.create(file, self._table.markdown(page))
        if self._shown < state.size and not state.is_update:
            with self._index.open("ab") as index:
                index.writelines(self._table.index_lines(self._shown))
        self._shown = state.size

    def stop(self, state: State) -> None:
        self._db.undo()

    def finish(self, state: State) -> State:
        self._db.set_durable(False)
        self._drop_gone_pages(state)
        images = ImageCopies(self._table, self._files, self._addressing, self._settings.warn)
        linker = Linker(self._table, self._addressing, images)
        for page in self._table.filed():
            if page.address or not self._files.keep_if_intact(page.file, page.hash):
                unlinked = self._table.markdown(page.id)
                self._files.put(page.file, linker.markdown(page, page.file), unlinked)
        texts = llms_index(self._table), llms_full(self._table, linker)
        for name, text in zip(self._llms_names(), texts, strict=False):
            self._files.claim(name)
            self._files.put(name, text)
        self._files.sweep()
        images.forget_unused()
        self._write_index(is_final=True)
        self._db.set_durable(True)
        return state

    def close(self) -> None:
        self._db.close()

    def _use_table_of(self, state: State) -> None:
        self._table = PageTable(self._db, state.began, _digest_of(state.options))

    def _llms_names(self) -> tuple[str, ...]:
        return (LLMS_INDEX, LLMS_FULL) if self._settings.has_llms_txt else ()

    def _adopt(self, table: PageTable) -> int | None:
        is_known = self._db.value("SELECT 1 FROM pages UNION ALL SELECT 1 FROM files")
        if is_known or not self._index.exists():
            return None
        return adopt(self._index, table, self._files, self._addressing)

    def _was_finished(self) -> bool:
        try:
            return State.load(self.state_path).is_finished
        except (OSError, OptionError):
            return True

    def _add_page(self, outcome: Outcome, number: int, chunks: Iterator[bytes]) -> int:
        """Gives the size of its Markdown. A page keeps its file's name from run to run."""
        source, table = outcome.provenance, self._table
        key = outcome.path or source.url or source.id or ""
        page, file = table.find_earlier(key) or (None, None)
        if file is None and (outcome.status == "ok" or page is None):
            page, file = self._place_for(outcome, number, page)
        page = page or table.new_page()
        table.meet(page, number, key, self._addressing.address_of(outcome), outcome)
        if outcome.status not in ("ok", "empty"):
            return 0
        table.clear_slugs(page)
        if outcome.status == "empty" or file is None:
            table.store(page, None, ())
            return 0
        markdown = read_slugs(chunks, partial(table.add_slugs, page))
        content_hash, size = table.store(page, file, markdown)
        if not self._files.is_claimed(file):
            self._files.claim(file, content_hash)
            self._files.note(file, "added")
        return size

    def _place_for(
        self, outcome: Outcome, number: int, page: int | None
    ) -> tuple[int | None, str | None]:
        """A name that is taken gets the page's number. An adopted page is known by its name."""
        names = self._files.names_for(self._addressing.parts_of(outcome), ".md", number)
        while not (adopted := self._table.find_adopted(name := next(names))):
            if self._files.is_free(name):
                return page, name if outcome.status == "ok" else None
        return adopted, name

    def _drop_gone_pages(self, state: State) -> None:
        """In an update, a page stays if it may only have been out of reach."""
        self._table.remove_unmet_without_files()
        if state.is_update and state.tally.pages == state.tally.failed:
            return
        for page, address, source in self._table.unmet():
            is_unread = source is not None and self._table.is_unread(source)
            if not state.is_update or (self._addressing.is_gone(address) and not is_unread):
                self._table.remove(page)

    def _write_index(self, is_final: bool) -> None:
        """Until it is final, it has only this run's pages. If it is right, it stays untouched."""
        after = None if is_final else 0
        if self._index.is_file():
            with self._index.open("rb") as old:
                lines = self._table.index_lines(after)
                if all(old.read(len(line)) == line for line in lines) and not old.read(1):
                    return
        with replacing(self._index, self._root / f"{OWN_PREFIX}draft") as index:
            index.writelines(self._table.index_lines(after))


def _digest_of(options: dict[str, str]) -> str:
    return sha256(json.dumps([__version__, options], sort_keys=True).encode()).hexdigest()[:16]
