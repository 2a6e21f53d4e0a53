"""A datatrove reader that streams archives into documents of Markdown."""

import json
from collections.abc import Iterator
from dataclasses import fields
from itertools import chain
from typing import Any

from page2md.api.checking import check_options
from page2md.api.records import Record
from page2md.batch.job import Job, Tally
from page2md.batch.sources.entries import MAX_BODY
from page2md.batch.sources.input_file import File
from page2md.batch.sources.listing import check_root_url
from page2md.batch.sources.opening import parts_of
from page2md.batch.time_limit import PAGE_TIMEOUT
from page2md.core.metadata.description import KEYS
from page2md.errors import missing_extra
from page2md.net.settings import without_password
from page2md.options import Options

try:
    from datatrove.data import Document
    from datatrove.io import DataFolderLike
    from datatrove.pipeline.readers.base import BaseDiskReader
    from datatrove.utils.logging import logger
except ImportError as error:
    raise missing_extra("datatrove", "page2md.integrations.datatrove") from error

__all__ = ["ArchiveReader"]

_COUNTS = ("converted", "empty", "skipped", "failed", "bytes_in")
_NO_CONFIDENCE = -1.0  # NaN would come back from JSON as null


class ArchiveReader(BaseDiskReader):  # type: ignore[misc]
    """Reads what `page2md batch` reads, from any folder that datatrove can open.

    It takes the options of `page2md.convert` and the arguments of datatrove's other readers. A
    document's text is its Markdown, and its metadata the rest of its batch record, flat and with
    the same keys and types for every page. Pages that are empty, skipped or failed give no
    document: they are counted in the stats, and failures logged.
    """

    name = "page2md"

    def __init__(
        self,
        data_folder: DataFolderLike,
        *,
        root_url: str | None = None,
        max_bytes: int = MAX_BODY,
        page_timeout: float = PAGE_TIMEOUT,
        **keywords: Any,
    ) -> None:
        ours = [option.name for option in fields(Options) if option.name in keywords]
        options = Options(**{name: keywords.pop(name) for name in ours})
        check_options(options)
        check_root_url(root_url)
        super().__init__(data_folder, **keywords)
        self.root_url = root_url and without_password(root_url)
        self.job = Job(options, max_bytes=max_bytes, page_timeout=page_timeout)

    def read_file(self, filepath: str) -> Iterator[Document]:
        tally = Tally()
        file = File(
            filepath, filepath, self.root_url, is_found=True, limits=self.job.options.limits
        )
        with self.data_folder.open(filepath, "rb") as stream:
            records = self.job.records(chain.from_iterable(parts_of(file, stream)), tally)
            for number, record in enumerate(self._timed(records)):
                status, error = record.pop("status"), record.pop("error")
                if status == "error":
                    logger.warning("{}: {!r}", filepath, error)
                elif status == "ok":
                    text = record.pop("markdown")
                    row = {**_with_stable_types(record), self.text_key: text}
                    if document := self.get_document_from_dict(row, filepath, number):
                        yield document
        counts = {name: getattr(tally, name) for name in _COUNTS}
        counts |= {f"skipped: {reason}": count for reason, count in tally.skips.items()}
        counts |= {f"warning: {code}": count for code, count in tally.warnings.items()}
        for name, count in counts.items():
            self.stat_update(name, value=count, unit="input_file")

    def _timed(self, records: Iterator[Record]) -> Iterator[Record]:
        while True:
            with self.track_time():
                record = next(records, None)
            if record is None:
                return
            yield record


def _with_stable_types(record: Record) -> Record:
    """Parquet takes its schema from the first page, where a null or an empty list has no type."""
    row: Record = dict.fromkeys(KEYS) | record.pop("metadata") | record
    if row["confidence"] is None:
        row["confidence"] = _NO_CONFIDENCE
    for name, value in row.items():
        if isinstance(value, list | dict):
            row[name] = json.dumps(value)
        elif value is None:
            row[name] = ""
        elif isinstance(value, str):  # a file name that is not UTF-8 holds lone surrogates
            row[name] = value.encode(errors="backslashreplace").decode()
    return row
