"""Cuts JSON into its top values without parsing them: lines, an array's items, or objects."""

import re
from collections.abc import Iterator
from itertools import chain, count

from page2md.batch.sources.entries import Body
from page2md.transfer.byte_stream import CHUNK, ByteStream, CutOff, drain

_NOT_BY_LINES = re.compile(rb"\s*(\[|\{[ \t]*[\r\n])")  # an array, or objects that are indented
_LINE_END = re.compile(b"\n")
_OLD_MAC_LINE_END = re.compile(b"[\r\n]")
_NOT_A_SEPARATOR = re.compile(rb"[^\s,]")
_STRING_CONTENT = re.compile(rb'(?:[^"\\]++|\\.)*+', re.DOTALL)
_TOKEN = re.compile(rb'"%b"|["\[\]{},]' % _STRING_CONTENT.pattern, re.DOTALL)


def json_values(stream: ByteStream) -> Iterator[tuple[str, int, Iterator[bytes]]]:
    """Each as "line" or "item", its number, and its bytes, to be read before the next."""
    return _items(stream) if _NOT_BY_LINES.match(stream.glance(64)) else _lines(stream)


def string_content(stream: ByteStream) -> Iterator[bytes]:
    """From after a string's opening quote up to its closing one."""
    while (match := _STRING_CONTENT.match(stream.peek(CHUNK))) and match.end():
        yield stream.take(match.end())


def _lines(stream: ByteStream) -> Iterator[tuple[str, int, Iterator[bytes]]]:
    head = stream.glance(CHUNK)
    line_end = _OLD_MAC_LINE_END if b"\n" not in head and b"}\r{" in head else _LINE_END
    for number in count(1):
        if not stream.peek(1):
            return
        line = Body(_line(stream, line_end))
        first = next(line)
        if first.strip() or len(first) == CHUNK:
            yield "line", number, chain([first], line)
        drain(line)


def _line(stream: ByteStream, line_end: re.Pattern[bytes]) -> Iterator[bytes]:
    while (rest := stream.take_through(line_end, CHUNK)) is None:
        if not (chunk := stream.take(CHUNK)):
            return
        yield chunk
    yield rest


def _items(stream: ByteStream) -> Iterator[tuple[str, int, Iterator[bytes]]]:
    is_in_array = False
    numbers = count(1)
    while stream.skip_to(_NOT_A_SEPARATOR):
        if stream.peek(1) == (b"]" if is_in_array else b"["):
            stream.take(1)
            is_in_array = not is_in_array
            continue
        yield "item", next(numbers), (item := Body(_item(stream)))
        drain(item)
        if item.damage:
            return
    if is_in_array:
        raise CutOff(stream)


def _item(stream: ByteStream) -> Iterator[bytes]:
    depth = 0
    while window := stream.glance(CHUNK) or stream.peek(1):
        for token in _TOKEN.finditer(window):
            first = window[token.start()]
            if token[0] == b'"':  # the string goes on past the window
                yield stream.take(token.end())
                yield from string_content(stream)
                yield stream.take(1)
                break
            if first in b",]}" and not depth:  # the end of an item that is no object
                yield stream.take(max(token.start(), 1))
                return
            depth += (first in b"[{") - (first in b"]}")
            if first in b"]}" and not depth:
                yield stream.take(token.end())
                return
        else:
            yield stream.take(len(window))
    raise CutOff(stream)
