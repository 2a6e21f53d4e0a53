"""A page as a JSON record, built whole or written in flat memory."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from typing import Any

from page2md.api.convert import Stream
from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.errors import WarningLog, with_flags
from page2md.options import Options
from page2md.page import Document, PageInfo, Provenance

Record = dict[str, Any]
Write = Callable[[bytes], object]

# JSON allows these in a string, but readers such as str.splitlines end a line at them.
_LINE_ENDS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def convert_to_record(document: Document, options: Options) -> Record:
    page = Stream(document, options).page()
    return _record_of(document.provenance, page, page.markdown)


def error_record(provenance: Provenance, error: object, options: Options) -> Record:
    record = _blank_record(provenance, "error")
    record["error"] = str(error)
    if options.want:
        record["facts"] = None
    return record


def json_line(record: Record) -> bytes:
    return _json(record) + b"\n"


def write_record(write: Write, document: Document, options: Options, names_flags: bool) -> PageInfo:
    """Convert, then write one line; nothing if the conversion fails."""
    with (
        closing(SpillStore(options.limits, WarningLog())) as store,
        Stream(document, options) as stream,
    ):
        markdown = Spool(store)
        for piece in stream:
            markdown.write(_json(piece)[1:-1])
        info = stream.info
        record = _record_of(document.provenance, info, "")
        if names_flags:
            for warning in record["warnings"]:
                warning["message"] = with_flags(warning["message"])
        record["markdown"] = record.pop("markdown")  # last, so that it can be spliced in
        end = b'"}\n'
        pending = json_line(record).removesuffix(end)
        if not info.empty:
            pending += markdown.take()
            for escaped in iter(markdown.take, b""):
                write(pending)
                pending = escaped
        write(pending + end)
    return info


def _record_of(provenance: Provenance, info: PageInfo, markdown: str) -> Record:
    record = _blank_record(provenance, "empty" if info.empty else "ok")
    record.update(
        url=info.url or provenance.url,
        title=info.title,
        language=info.metadata.get("language"),
        warnings=[asdict(warning) for warning in info.warnings],
        markdown="" if info.empty else markdown,
    )
    if info.facts is not None:
        record["facts"] = info.facts.to_dict()
    return record


def _blank_record(provenance: Provenance, status: str) -> Record:
    return {
        "id": provenance.id,
        "input": provenance.input,
        "url": provenance.url,
        "captured_at": provenance.captured_at,
        "status": status,
        "error": None,
        "truncated": provenance.truncated,
        "title": None,
        "language": None,
        "warnings": [],
        "markdown": "",
    }


def _json(value: Record | str) -> bytes:
    json_text = json.dumps(value, ensure_ascii=False)
    for line_end, escape in _LINE_ENDS.items():
        json_text = json_text.replace(line_end, escape)
    # A file name that is not UTF-8 holds lone surrogates, which this turns into JSON's escapes.
    return json_text.encode(errors="backslashreplace")
