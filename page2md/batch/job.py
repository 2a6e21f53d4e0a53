"""What is done with each entry, wherever that happens: one entry in, at most one record out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, TypeVar

from page2md.api.formats import Format, Write
from page2md.api.json_formats import RecordFormat
from page2md.api.records import Record, convert_to_record, error_record
from page2md.batch.sources.entries import LEFT_OUT, MAX_BODY, Entry, Fault, Skipped, StoredPage
from page2md.batch.sources.globs import Globs
from page2md.batch.time_limit import PAGE_TIMEOUT, TimeLimit
from page2md.core.html.charsets import charset_of
from page2md.core.html.urls import is_base_url
from page2md.errors import Error, OptionError
from page2md.options import Options
from page2md.page import Document, PageInfo, Provenance
from page2md.transfer.compression import Compression

T = TypeVar("T")

_RECORDS = RecordFormat(names_flags=False)
_NO_GLOBS = Globs()


@dataclass(slots=True)
class Tally:
    """`bytes_in` counts HTML, and `bytes_out` what was written, after any compression.

    `skips` counts by reason, and `warnings` counts pages by the warning's code.
    """

    converted: int = 0
    empty: int = 0
    skipped: int = 0
    failed: int = 0
    bytes_in: int = 0
    bytes_out: int = 0
    unchanged: int = 0
    skips: dict[str, int] = field(default_factory=dict)
    warnings: dict[str, int] = field(default_factory=dict)

    @property
    def pages(self) -> int:
        return self.converted + self.empty + self.failed + self.unchanged

    def count(self, is_empty: bool, warning_codes: Iterable[str] = ()) -> None:
        self.empty += is_empty
        self.converted += not is_empty
        for code in warning_codes:
            self.warnings[code] = self.warnings.get(code, 0) + 1

    def count_skip(self, skip: Skipped) -> None:
        self.skipped += 1
        self.skips[skip.reason] = self.skips.get(skip.reason, 0) + 1

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.converted + other.converted,
            self.empty + other.empty,
            self.skipped + other.skipped,
            self.failed + other.failed,
            self.bytes_in + other.bytes_in,
            self.bytes_out + other.bytes_out,
            self.unchanged + other.unchanged,
            _added(self.skips, other.skips),
            _added(self.warnings, other.warnings),
        )


def _added(counts: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return counts | {name: counts.get(name, 0) + count for name, count in more.items()}


@dataclass(slots=True)
class Outcome:
    """What became of a page. `path` is its relative path if it was a file."""

    provenance: Provenance
    status: Literal["ok", "empty", "error", "unchanged"]
    error: str | None = None
    path: str | None = None
    info: PageInfo | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """With `itemizes`, workers report every page's outcome even if it has no file of its own."""

    options: Options
    form: Format = _RECORDS
    max_bytes: int = MAX_BODY
    compression: Compression | None = None
    globs: Globs = _NO_GLOBS
    page_timeout: float = PAGE_TIMEOUT
    itemizes: bool = False

    def __post_init__(self) -> None:
        for name, unit in (("page_timeout", "seconds"), ("max_bytes", "bytes")):
            if type(value := getattr(self, name)) not in (int, float) or not value > 0:
                raise OptionError(f"`{name}` must be a number of {unit} over 0, not {value!r}")

    def chosen(self, entries: Iterable[Entry], tally: Tally) -> Iterator[StoredPage | Fault]:
        """The entries that give a record. The others are counted."""
        for entry in map(self._globbed, entries) if self.globs else entries:
            if isinstance(entry, Skipped):
                tally.count_skip(entry)
            else:
                yield entry

    def write(
        self, entry: StoredPage | Fault, write: Write, tally: Tally, limit: TimeLimit | None = None
    ) -> Outcome:
        limit = limit or TimeLimit(self.page_timeout)
        result = self._attempt(entry, tally, limit, partial(self.form.write, write))
        if isinstance(result, Fault):
            write(self.form.failure(result.provenance, result.message, self.options))
            return Outcome(result.provenance, "error", result.message, result.path)
        tally.count(result.empty, [warning.code for warning in result.warnings])
        status: Literal["ok", "empty"] = "empty" if result.empty else "ok"
        return Outcome(entry.provenance, status, path=entry.path, info=result)

    def records(self, entries: Iterable[Entry], tally: Tally) -> Iterator[Record]:
        limit = TimeLimit(self.page_timeout)
        for entry in self.chosen(entries, tally):
            result = self._attempt(entry, tally, limit, convert_to_record)
            if isinstance(result, Fault):
                yield error_record(result.provenance, result.message, self.options)
            else:
                codes = [warning["code"] for warning in result["warnings"]]
                tally.count(result["status"] == "empty", codes)
                yield result

    def _globbed(self, entry: Entry) -> Entry:
        if isinstance(entry, Fault) and entry.path and self.globs.skips(entry.path):
            return LEFT_OUT
        if not isinstance(entry, StoredPage):
            return entry
        if not (entry.path or entry.provenance.url):  # a JSON line tells its URL once it is parsed
            try:
                entry.body, entry.unwrap = entry.html(self.max_bytes), None
            except Error as error:
                return entry.fault(error)
        source = entry.provenance
        names = [name for name in (source.url, entry.path) if name] or [source.id or ""]
        if self.globs.allows(*names):
            return entry
        damage = entry.damage()  # which may have cost the pages after it too
        return entry.fault(damage) if damage else LEFT_OUT

    def _attempt(
        self,
        entry: StoredPage | Fault,
        tally: Tally,
        limit: TimeLimit,
        convert: Callable[[Document, Options], T],
    ) -> T | Fault:
        if isinstance(entry, StoredPage):
            try:
                html = _metered(entry.html(self.max_bytes), tally, limit)
                return convert(Document(html, entry.provenance), self._options_for(entry))
            except Error as error:
                cause = str(error)  # the error itself would keep this frame, and the page, alive
            except Exception as error:  # even a bug of ours must cost only the page that meets it
                cause = f"internal error: {error!r}"
            finally:
                limit.stop()
            entry = entry.fault(cause)
        tally.failed += 1
        return entry

    def _options_for(self, page: StoredPage) -> Options:
        """The job's URL and charset serve the stored pages that have none of their own."""
        options, own = self.options, page.provenance
        if options.base_url and own.url and is_base_url(own.url):
            options = replace(options, base_url=None)
        if options.encoding and own.input and own.charset and charset_of(own.charset):
            options = replace(options, encoding=None)
        return options


def _metered(chunks: Iterator[bytes], tally: Tally, limit: TimeLimit) -> Iterator[bytes]:
    limit.start()  # only now: finding a page in its JSON or MHTML takes time by their size
    before = tally.bytes_in
    for chunk in chunks:
        tally.bytes_in += len(chunk)
        limit.note(tally.bytes_in - before)
        yield chunk
