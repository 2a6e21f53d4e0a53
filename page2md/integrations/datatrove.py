"""A datatrove reader that streams archives into documents of Markdown."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from itertools import chain
from typing import Any

from page2md.api.checking import check_options
from page2md.api.records import Record
from page2md.batch.job import Job, Tally
from page2md.batch.sources.entries import MAX_BODY
from page2md.batch.sources.files import File
from page2md.batch.sources.listing import check_root_url
from page2md.batch.sources.opening import parts_of
from page2md.errors import missing_extra
from page2md.options import Options

try:
    from datatrove.data import Document
    from datatrove.io import DataFolderLike
    from datatrove.pipeline.readers.base import BaseDiskReader
    from datatrove.utils.logging import logger
except ImportError as error:
    raise missing_extra("datatrove", "page2md.integrations.datatrove") from error

__all__ = ["ArchiveReader"]


class ArchiveReader(BaseDiskReader):  # type: ignore[misc]
    """Reads what `page2md batch` reads, from any folder that datatrove can open.

    It takes the options of `page2md.convert` and the arguments of datatrove's other readers. A
    document's text is its Markdown, and its metadata the rest of its batch record. Pages that are
    empty, skipped or failed give no document: they are counted in the stats, and failures logged.
    """

    name = "page2md"

    def __init__(
        self,
        data_folder: DataFolderLike,
        *,
        root_url: str | None = None,
        max_bytes: int = MAX_BODY,
        **keywords: Any,
    ) -> None:
        ours = [option.name for option in fields(Options) if option.name in keywords]
        options = Options(**{name: keywords.pop(name) for name in ours})
        check_options(options)
        check_root_url(root_url)
        super().__init__(data_folder, **keywords)
        self.root_url = root_url
        self.job = Job(options, max_bytes=max_bytes)

    def read_file(self, filepath: str) -> Iterator[Document]:
        tally = Tally()
        file = File(filepath, filepath, self.root_url, is_found=True)
        with self.data_folder.open(filepath, "rb") as stream:
            records = self.job.records(chain.from_iterable(parts_of(file, stream)), tally)
            for number, record in enumerate(self._timed(records)):
                status, error = record.pop("status"), record.pop("error")
                if status == "error":
                    logger.warning("{}: {!r}", filepath, error)
                elif status == "ok":
                    record[self.text_key] = record.pop("markdown")
                    if document := self.get_document_from_dict(record, filepath, number):
                        yield document
        for name, count in asdict(tally).items():
            if name != "bytes_out":
                self.stat_update(name, value=count, unit="input_file")

    def _timed(self, records: Iterator[Record]) -> Iterator[Record]:
        while True:
            with self.track_time():
                record = next(records, None)
            if record is None:
                return
            yield record
