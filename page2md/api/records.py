"""A page as a JSON record, built whole or written in flat memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from page2md.api.convert import Stream
from page2md.core.base.spill import PageStore
from page2md.core.base.spool import Spool
from page2md.errors import WarningLog
from page2md.limits import Limits
from page2md.options import Options
from page2md.page import PageInfo

Record = dict[str, Any]
Write = Callable[[bytes], object]

# JSON allows these in a string, but readers such as str.splitlines end a line at them.
_LINE_ENDS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where a record's page came from. What the conversion knows fills `url` and `captured_at`."""

    id: str | None
    input: str | None = None
    url: str | None = None
    captured_at: str | None = None
    truncated: bool = False


LateProvenance = Provenance | Callable[[], Provenance]
"""A function gives what is known only once the input has been read."""


def settled(provenance: LateProvenance) -> Provenance:
    return provenance() if callable(provenance) else provenance


def record_of(provenance: Provenance, info: PageInfo, markdown: str) -> Record:
    record = _blank_record(provenance, "empty" if info.empty else "ok")
    record.update(
        url=provenance.url or info.url,
        captured_at=provenance.captured_at or info.metadata.get("captured_at"),
        title=info.title,
        language=info.metadata.get("language"),
        warnings=[asdict(warning) for warning in info.warnings],
        markdown="" if info.empty else markdown,
    )
    if info.facts is not None:
        record["facts"] = info.facts.to_dict()
    return record


def error_record(provenance: Provenance, error: object, options: Options) -> Record:
    record = _blank_record(provenance, "error")
    record["error"] = str(error)
    if options.want:
        record["facts"] = None
    return record


def json_line(record: Record) -> bytes:
    return _json(record) + b"\n"


def write_record(write: Write, stream: Stream, provenance: LateProvenance) -> PageInfo:
    """Convert, then write one line; nothing if the conversion fails."""
    escaped = (_json(piece)[1:-1] for piece in stream)
    with spooled(escaped, stream.options.limits) as markdown:
        info = stream.info
        record = record_of(settled(provenance), info, "")
        record["markdown"] = record.pop("markdown")  # last, so that it can be spliced in
        end = b'"}\n'
        pending = json_line(record).removesuffix(end)
        if not info.empty:
            pending += next(markdown)
            for piece in markdown:
                write(pending)
                pending = piece
        write(pending + end)
    return info


@contextmanager
def spooled(pieces: Iterable[bytes], limits: Limits) -> Iterator[Iterator[bytes]]:
    """Read all the pieces now, and give their bytes again, cut anywhere."""
    with closing(PageStore(limits, WarningLog())) as store:
        spool = Spool(store)
        for piece in pieces:
            spool.write(piece)
        yield iter(spool.take, b"")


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
    import json  # the command starts without it

    json_text = json.dumps(value, ensure_ascii=False)
    for line_end, escape in _LINE_ENDS.items():
        json_text = json_text.replace(line_end, escape)
    # A file name that is not UTF-8 holds lone surrogates, which this turns into JSON's escapes.
    return json_text.encode(errors="backslashreplace")
