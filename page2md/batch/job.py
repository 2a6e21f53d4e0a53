"""What is done with each entry, wherever that happens: one entry in, at most one record out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from page2md.api.formats import Format, RecordFormat
from page2md.api.records import Record, Write, convert_to_record, error_record
from page2md.batch.sources.entries import MAX_BODY, Entry, Fault, Skipped, StoredPage
from page2md.core.html.decoder import is_known_charset
from page2md.core.html.urls import is_base_url
from page2md.errors import Error
from page2md.options import Options
from page2md.page import Document, Provenance
from page2md.transfer.compression import Compression as Compression

T = TypeVar("T")

_RECORDS = RecordFormat(names_flags=False)


@dataclass(slots=True)
class Tally:
    """`bytes_in` counts HTML, and `bytes_out` what was written, after any compression."""

    converted: int = 0
    empty: int = 0
    skipped: int = 0
    failed: int = 0
    bytes_in: int = 0
    bytes_out: int = 0

    @property
    def pages(self) -> int:
        return self.converted + self.empty + self.failed

    def count(self, is_empty: bool) -> None:
        self.empty += is_empty
        self.converted += not is_empty

    def count_skips(self, entries: Iterable[Entry]) -> Iterator[StoredPage | Fault]:
        """The entries that give a record."""
        for entry in entries:
            if isinstance(entry, Skipped):
                self.skipped += 1
            else:
                yield entry

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))


@dataclass(slots=True)
class Outcome:
    """What became of a page. `path` is its relative path if it was a file."""

    provenance: Provenance
    status: Literal["ok", "empty", "error"]
    error: str | None = None
    path: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    options: Options
    form: Format = _RECORDS
    max_bytes: int = MAX_BODY
    compression: Compression | None = None

    def write(self, entry: StoredPage | Fault, write: Write, tally: Tally) -> Outcome:
        result = self._attempt(entry, tally, partial(self.form.write, write))
        if isinstance(result, Fault):
            write(self.form.failure(result.provenance, result.message, self.options))
            return Outcome(result.provenance, "error", result.message)
        assert isinstance(entry, StoredPage)
        tally.count(result.empty)
        return Outcome(entry.provenance, "empty" if result.empty else "ok", path=entry.path)

    def records(self, entries: Iterable[Entry], tally: Tally) -> Iterator[Record]:
        for entry in tally.count_skips(entries):
            result = self._attempt(entry, tally, convert_to_record)
            if isinstance(result, Fault):
                yield error_record(result.provenance, result.message, self.options)
            else:
                tally.count(result["status"] == "empty")
                yield result

    def _attempt(
        self, entry: StoredPage | Fault, tally: Tally, convert: Callable[[Document, Options], T]
    ) -> T | Fault:
        if isinstance(entry, StoredPage):
            try:
                html = _counted(entry.html(self.max_bytes), tally)
                return convert(Document(html, entry.provenance), self._options_for(entry))
            except Error as error:
                entry = entry.fault(error)
            except Exception as error:  # even a bug of ours must cost only the page that meets it
                entry = entry.fault(f"internal error: {error!r}")
        tally.failed += 1
        return entry

    def _options_for(self, page: StoredPage) -> Options:
        """The job's URL and charset serve the stored pages that have none of their own."""
        options, own = self.options, page.provenance
        if options.base_url and own.url and is_base_url(own.url):
            options = replace(options, base_url=None)
        if options.encoding and own.input and own.charset and is_known_charset(own.charset):
            options = replace(options, encoding=None)
        return options


def _counted(chunks: Iterator[bytes], tally: Tally) -> Iterator[bytes]:
    for chunk in chunks:
        tally.bytes_in += len(chunk)
        yield chunk
