"""JSON Lines with `html` and `url`. A huge line is parsed with its long strings on disk."""

import codecs
import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import IO, Any

from page2md.batch.sources.entries import Body, Entry, StoredPage
from page2md.errors import InputError, LimitError
from page2md.page import Provenance
from page2md.transfer.byte_stream import CHUNK, ByteStream, drain, file_chunks

_MAX_HELD = 1 << 20  # bytes of a line; parsed, they take several times as much
_LINE_END = re.compile(b"\n")
_STRING_CONTENT = re.compile(rb'(?:[^"\\]++|\\.)*+', re.DOTALL)
# Stops before an escape that a chunk has cut, and before half of a surrogate pair.
_WHOLE_ESCAPES = re.compile(
    r"(?:[^\\]++|\\[^u]|\\u[dD][89abAB]..(?:\\u[dD][c-fC-F]..|(?=.{6}))|\\u(?![dD][89abAB])....)*+",
    re.DOTALL,
)
_PLACEHOLDER = "\0long string "


def json_lines(reader: ByteStream, input: str, member: str = "") -> Iterator[Entry]:
    for number in count(1):
        if not reader.peek(1):
            return
        line = Body(_line(reader))
        first = next(line)
        if first.removeprefix(codecs.BOM_UTF8).strip() or len(first) == CHUNK:
            yield StoredPage(
                Provenance(f"{member or input}:{number}", input, charset="utf-8"),
                chain([first], line),
                f"{member}, line {number}" if member else f"line {number}",
                unwrap=_html_of_line,
            )
        drain(line)


def _line(reader: ByteStream) -> Iterator[bytes]:
    while (rest := reader.take_through(_LINE_END, CHUNK)) is None:
        if not (chunk := reader.take(CHUNK)):
            return
        yield chunk
    yield rest


def _html_of_line(document: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    reader = ByteStream(body)
    if len(reader.peek(_MAX_HELD)) == _MAX_HELD:
        chunks = _html_of_long_line(document, reader)
        return chain([next(chunks)], chunks)
    return iter([_encoded(_read_fields(document, reader.take(_MAX_HELD)))])


def _html_of_long_line(document: StoredPage, reader: ByteStream) -> Iterator[bytes]:
    """The first chunk is empty, and comes once `document` is filled in."""
    try:
        with tempfile.TemporaryFile() as file:
            outline, spans = _move_long_strings(reader, file)
            html = _read_fields(document, outline)
            yield b""
            if html in spans:
                start, size = spans[html]
                file.seek(start)
                yield from _unescaped(file_chunks(file, size))
            else:
                yield _encoded(html)
    except OSError as error:
        raise LimitError(f"cannot write a temporary file: {error.strerror}") from error


def _move_long_strings(
    reader: ByteStream, file: IO[bytes]
) -> tuple[bytes, dict[str, tuple[int, int]]]:
    """The line with a placeholder for each long string, and where in `file` each one went."""
    outline = bytearray()
    spans = {}
    while chunk := reader.read():
        before, quote, after = chunk.partition(b'"')
        reader.unread(len(after))
        outline += before
        if quote:
            pieces = ByteStream(_string_content(reader))
            if len(pieces.peek(CHUNK)) < CHUNK:
                outline += b'"%b"' % pieces.take(CHUNK)
            else:
                start = file.tell()
                file.writelines(pieces.chunks())
                spans[placeholder := f"{_PLACEHOLDER}{start}"] = (start, file.tell() - start)
                outline += json.dumps(placeholder).encode()
        if len(outline) > _MAX_HELD:
            raise LimitError(f"the line has over {_MAX_HELD:,} bytes beside its long strings")
    return bytes(outline), spans


def _string_content(reader: ByteStream) -> Iterator[bytes]:
    while (match := _STRING_CONTENT.match(reader.peek(CHUNK))) and match.end():
        yield reader.take(match.end())
    if reader.take(1) != b'"':
        raise InputError("not valid JSON: a string does not end")


def _unescaped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = ""
    for text in codecs.iterdecode(chunks, "utf-8", "replace"):
        text = rest + text
        end = match.end() if (match := _WHOLE_ESCAPES.match(text)) else 0
        yield _encoded(_parsed(f'"{text[:end]}"'))
        rest = text[end:]
    yield _encoded(_parsed(f'"{rest}"'))


def _read_fields(document: StoredPage, line: bytes) -> str:
    """Fill in `document`, and return the `html`."""
    fields = _parsed(line.decode("utf-8-sig", "replace"))
    if not isinstance(fields, dict):
        raise InputError("not a JSON object")
    url, id = fields.get("url"), fields.get("id")
    url = url if url and isinstance(url, str) else None
    id = str(id) if type(id) in (str, int) else url or document.provenance.id
    document.provenance = replace(document.provenance, id=id, url=url)
    if not isinstance(html := fields.get("html"), str):
        raise InputError('the object has no "html" string')
    return html


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {getattr(error, 'msg', error)}") from error


def _encoded(html: str) -> bytes:
    return html.encode(errors="surrogatepass")  # the decoder replaces a lone surrogate
