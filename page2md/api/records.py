"""A page as a JSON record, built whole or written in flat memory."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from typing import Any

from page2md.api.conversion import Conversion
from page2md.api.formats import Write
from page2md.core.base.json_text import json_escaped
from page2md.core.base.spool import Spool
from page2md.core.base.utf8 import whole_length
from page2md.core.markdown.front_matter import front_matter
from page2md.errors import with_flags
from page2md.options import Options
from page2md.page import Document, PageInfo, Provenance

Record = dict[str, Any]

_PIECE = 64 << 10
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)
# JSON allows these in a string, but they steer a terminal, or end a line for str.splitlines.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029]")


def convert_to_record(document: Document, options: Options) -> Record:
    with closing(Conversion(options, document.provenance)) as conversion:
        output = conversion.hold_all(document.chunks)
        info = conversion.info
        record = _record_of(document.provenance, info, output, options)
        if not info.empty:
            record["markdown"] += b"".join(whole_pieces(output)).decode()
    return record


def write_record(write: Write, document: Document, options: Options, names_flags: bool) -> PageInfo:
    """Convert, then write one line; nothing if the conversion fails."""
    with closing(Conversion(options, document.provenance)) as conversion:
        output = conversion.hold_all(document.chunks)
        info = conversion.info
        record = _record_of(document.provenance, info, output, options)
        if names_flags:
            for warning in record["warnings"]:
                warning["message"] = with_flags(warning["message"])
        # The Markdown is the last value, so its bytes go in before the closing quote.
        end = b'"}\n'
        line = json_line(record).removesuffix(end)
        for piece in () if info.empty else whole_pieces(output):
            if len(line) > _PIECE:
                write(line)
                line = b""
            line += json_escaped(piece)
        write(line + end)
    return info


def error_record(provenance: Provenance, error: object, options: Options) -> Record:
    record = _blank_record(provenance, "error", options)
    record["error"] = str(error)
    return record


def hash_of(markdown: str) -> str:
    return sha256(markdown.encode()).hexdigest()


def json_line(record: Record) -> bytes:
    return json_bytes(_ENCODER.encode(record) + "\n")


def json_bytes(text: str) -> bytes:
    """JSON as UTF-8 that is safe to print."""
    text = _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    # A file name that is not UTF-8 holds lone surrogates, which this turns into JSON's escapes.
    return text.encode(errors="backslashreplace")


def _record_of(provenance: Provenance, info: PageInfo, output: Spool, options: Options) -> Record:
    """Its `markdown` is only the front matter, if any."""
    record = _blank_record(provenance, "empty" if info.empty else "ok", options)
    record.update(
        url=info.url or provenance.url,
        title=info.title,
        language=info.metadata.get("language"),
        metadata=info.metadata,
        confidence=info.confidence,
        warnings=[{"code": each.code, "message": each.message} for each in info.warnings],
    )
    if info.facts is not None and "facts" in record:
        record["facts"] = info.facts.to_dict()
    if not info.empty:
        digest = sha256()
        for piece in whole_pieces(output):
            digest.update(piece)
        record["hash"] = digest.hexdigest()
        record["markdown"] = front_matter(info.metadata) if options.front_matter else ""
    return record


def whole_pieces(output: Spool) -> Iterator[bytes]:
    """Each ends with a whole character. The spool keeps them."""
    start = output.released
    while start < output.size:
        piece = output.read(start, start + _PIECE)
        if len(piece) == _PIECE:
            piece = piece[: whole_length(piece)]
        start += len(piece)
        yield piece


def _has_facts(options: Options) -> bool:
    if not options.want:
        return False
    from page2md.facts.settings import shows_facts  # slow to load, for each worker

    return shows_facts(options.want)


def _blank_record(provenance: Provenance, status: str, options: Options) -> Record:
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
        "metadata": {},
        "confidence": None,
        "hash": None,
        "warnings": [],
        **({"facts": None} if _has_facts(options) else {}),
        "markdown": "",
    }
