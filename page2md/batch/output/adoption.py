"""Takes in a folder that has an index and no database: 0.1 wrote it, or the database was lost."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from page2md.batch.job import Outcome
from page2md.batch.output.addressing import Addressing
from page2md.batch.output.own_files import OwnFiles
from page2md.batch.output.page_table import PageTable
from page2md.page import Provenance
from page2md.transfer.byte_stream import file_chunks


def adopt(index: Path, table: PageTable, files: OwnFiles, addressing: Addressing) -> int | None:
    """Record each line as a page of the table's run. Gives the first line whose file is lost."""
    table = replace(table, settings="")  # they are not known, so no page counts as current
    lost = None
    for number, line in enumerate(_lines(index), 1):
        source = Provenance(line["id"], line["input"], line["url"], truncated=line["truncated"])
        outcome = Outcome(source, line["status"], line["error"], path=source.id)
        page, name = table.new_page(), line["file"]
        table.meet(page, number, None, addressing.address_of(outcome), outcome)
        if name is None:
            continue
        path = files.path_of(name) if name.endswith(".md") else None
        if path is None or not path.exists() or files.is_claimed(name):
            lost = lost or number
            continue
        with path.open("rb") as file:
            content_hash, size = table.store(page, name, file_chunks(file))
        files.claim(name, line.get("file_hash") or content_hash)
        lost = lost or (None if size else number)
    return lost


def _lines(index: Path) -> Iterator[dict[str, Any]]:
    with index.open("rb") as file:
        for text in file:
            with suppress(ValueError, TypeError, KeyError):  # half a line, or none of ours
                line = json.loads(text)
                texts = [line[key] for key in ("file", "id", "input", "url", "status", "error")]
                if all(isinstance(each, str | None) for each in texts) and "truncated" in line:
                    yield line
