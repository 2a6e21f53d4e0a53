"""Pages in JSON: objects with `html` and `url`. A huge one is parsed with its strings on disk."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from page2md.batch.sources.entries import StoredPage
from page2md.batch.sources.extents import temporary_file
from page2md.batch.sources.input_file import File
from page2md.batch.sources.json_values import json_values, string_content
from page2md.batch.sources.kinds import content_of, suffix_of
from page2md.errors import InputError, LimitError
from page2md.net.settings import without_password
from page2md.options import Limits
from page2md.page import Provenance
from page2md.transfer.byte_stream import CHUNK, ByteStream, file_chunks, utf_8
from page2md.transfer.compression import unpacked

_MAX_HELD = 512 << 10  # bytes of an object; parsed, they can take ten times as much
_MAX_OUTLINE = _SAMPLE = 1 << 20
_HTML_KEY = re.compile(rb'"html"\s*:')
_HTML_MARKUP = re.compile(rb'"html"\s*:\s*"(?:\s|\\[nrt]|\\ufeff)*+(?:<|\\u003[cC])')
_MANY_OBJECTS = re.compile(rb"\A\s*\[|\}\r?\n\{")
# Stops before an escape that a chunk has cut, and before half of a surrogate pair.
_WHOLE_ESCAPES = re.compile(
    r"(?:[^\\]++|\\[^u]|\\u[dD][89abAB]..(?:\\u[dD][c-fC-F]..|(?=.{6}))|\\u(?![dD][89abAB])....)*+",
    re.DOTALL,
)
_PLACEHOLDER = "\0long string "


def holds_html(raw: ByteStream, name: str) -> bool:
    """Whether JSON that lies among other files is pages, to judge by its first megabyte."""
    heads = (content_of(raw.glance(size), size) for size in (CHUNK, _SAMPLE))
    return any(_shows_html(head, name) for head in heads)


def _shows_html(head: bytes, name: str) -> bool:
    if suffix_of(name) == "json":  # most of these are settings, where "html" is anything
        return bool(_HTML_MARKUP.search(head) and _MANY_OBJECTS.search(head))
    is_line_longer = len(head) > _SAMPLE // 4 and b"\n" not in head.strip()
    return is_line_longer or _HTML_KEY.search(head) is not None


def json_pages(file: File, chunks: Iterator[bytes]) -> Iterator[StoredPage]:
    unwrap = partial(_html_of_object, file.limits)
    for unit, number, body in json_values(ByteStream(utf_8(unpacked(chunks)))):
        source = Provenance(f"{file.member or file.input}:{number}", file.input, charset="utf-8")
        place = f"{file.member}, {unit} {number}" if file.member else f"{unit} {number}"
        yield StoredPage(source, body, place, unwrap=unwrap)


def _html_of_object(limits: Limits, page: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    stream = ByteStream(body)
    if len(stream.peek(_MAX_HELD)) == _MAX_HELD:
        chunks = _html_of_long_object(limits, page, stream)
        return chain([next(chunks)], chunks)
    return iter([_encoded(_read_fields(page, stream.take(_MAX_HELD)))])


def _html_of_long_object(limits: Limits, page: StoredPage, stream: ByteStream) -> Iterator[bytes]:
    """The first chunk is empty, and comes once `page` is filled in."""
    with temporary_file(limits) as file:
        outline, spans = _move_long_strings(stream, file)
        html = _read_fields(page, outline)
        yield b""
        if html in spans:
            start, size = spans[html]
            file.seek(start)
            yield from _unescaped(file_chunks(file, size))
        else:
            yield _encoded(html)


def _move_long_strings(
    stream: ByteStream, file: IO[bytes]
) -> tuple[bytes, dict[str, tuple[int, int]]]:
    """The object with a placeholder for each long string, and where in `file` each one went."""
    outline = bytearray()
    spans = {}
    while chunk := stream.read():
        before, quote, after = chunk.partition(b'"')
        stream.unread(len(after))
        outline += before
        if quote:
            pieces = ByteStream(_string_to_its_end(stream))
            if len(pieces.peek(CHUNK)) < CHUNK:
                outline += b'"%b"' % pieces.take(CHUNK)
            else:
                start = file.tell()
                for piece in pieces.chunks():
                    file.write(piece)
                spans[placeholder := f"{_PLACEHOLDER}{start}"] = (start, file.tell() - start)
                outline += json.dumps(placeholder).encode()
        if len(outline) > _MAX_OUTLINE:
            raise LimitError(f"the object has over {_MAX_OUTLINE:,} bytes beside its long strings")
    return bytes(outline), spans


def _string_to_its_end(stream: ByteStream) -> Iterator[bytes]:
    yield from string_content(stream)
    if stream.take(1) != b'"':
        raise InputError("not valid JSON: a string does not end")


def _unescaped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = ""
    for text in codecs.iterdecode(chunks, "utf-8", "replace"):
        text = rest + text
        end = match.end() if (match := _WHOLE_ESCAPES.match(text)) else 0
        yield _encoded(_parsed(f'"{text[:end]}"'))
        rest = text[end:]
    yield _encoded(_parsed(f'"{rest}"'))


def _read_fields(page: StoredPage, text: bytes) -> str:
    """Fill in `page`, and return the `html`."""
    fields = _parsed(text.decode("utf-8-sig", "replace"))
    if not isinstance(fields, dict):
        raise InputError("not a JSON object")
    url, id = fields.get("url"), fields.get("id")
    source = page.provenance
    source.url = without_password(url) if url and isinstance(url, str) else None
    source.id = without_password(str(id)) if type(id) in (str, int) else source.url or source.id
    if not isinstance(html := fields.get("html"), str):
        raise InputError('the object has no "html" string')
    return html


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        reason = re.sub("( starting)? at$", "", str(getattr(error, "msg", error)))
        raise InputError(f"not valid JSON: {reason}") from error


def _encoded(html: str) -> bytes:
    return html.encode(errors="surrogatepass")  # the decoder replaces a lone surrogate
