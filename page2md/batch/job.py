"""What is done with each entry, wherever that happens: one entry in, at most one record out."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from typing import Literal

from page2md.api.formats import Format
from page2md.api.records import Provenance, Record, Write, error_record, json_line
from page2md.batch.sources.entries import MAX_BODY, Document, Entry, Fault, Skipped, is_base_url
from page2md.core.html.decoder import is_known_charset
from page2md.errors import Error
from page2md.options import Options
from page2md.page import Origin

Compression = Literal["gz", "zst"]

_JSON = Format("json")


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

    def count_skips(self, entries: Iterable[Entry]) -> Iterator[Document | Fault]:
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
    form: Format = _JSON
    max_bytes: int = MAX_BODY
    compression: Compression | None = None

    def write(self, entry: Document | Fault, write: Write, tally: Tally) -> Outcome:
        if isinstance(entry, Document):
            try:
                return self._convert(entry, write, tally)
            except Error as error:
                entry = entry.fault(error)
            except Exception as error:  # even a bug of ours must cost only the page that meets it
                entry = entry.fault(f"internal error: {error!r}")
        tally.failed += 1
        if self.form.name == "json":
            write(json_line(error_record(entry.provenance, entry.message, self.options)))
        return Outcome(entry.provenance, "error", entry.message)

    def records(self, entries: Iterable[Entry], tally: Tally) -> Iterator[Record]:
        for entry in tally.count_skips(entries):
            line = bytearray()
            self.write(entry, line.extend, tally)
            yield json.loads(line)

    def _convert(self, document: Document, write: Write, tally: Tally) -> Outcome:
        html = _counted(document.html(self.max_bytes), tally)
        provenance = document.provenance
        source = provenance.url or provenance.id
        origin = document.origin or Origin(source, captured_at=provenance.captured_at)
        stream = self.form.stream(html, self._options_for(document), origin)
        is_empty = self.form.write(write, stream, lambda: document.provenance).empty
        tally.empty += is_empty
        tally.converted += not is_empty
        return Outcome(document.provenance, "empty" if is_empty else "ok", path=document.path)

    def _options_for(self, document: Document) -> Options:
        """The job's URL and charset serve the pages that have none of their own."""
        url, charset, options = document.provenance.url, document.charset, self.options
        return replace(
            options,
            base_url=url if url and is_base_url(url) else options.base_url,
            encoding=charset if charset and is_known_charset(charset) else options.encoding,
        )


def _counted(chunks: Iterator[bytes], tally: Tally) -> Iterator[bytes]:
    for chunk in chunks:
        tally.bytes_in += len(chunk)
        yield chunk
