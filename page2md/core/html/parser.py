"""Joins decoding, tokenizing and balancing: chunks of a page in, balanced events out."""

from typing import Protocol

from page2md.core.html.balancer import Balancer
from page2md.core.html.decoder import Decoder
from page2md.core.html.events import EventSink
from page2md.core.html.tokenizer import Tokenizer
from page2md.errors import WarningLog


class _Utf8Parser(Protocol):
    def feed(self, data: bytes) -> None: ...

    def finish(self) -> None: ...


class Parser:
    def __init__(self, decoder: Decoder, parser: _Utf8Parser) -> None:
        self._decoder = decoder
        self._parser = parser

    def feed(self, chunk: bytes | str) -> None:
        self._parser.feed(self._decoder.feed(chunk))

    def finish(self) -> None:
        self._parser.feed(self._decoder.finish())
        self._parser.finish()


def make_parser(kind: str, encoding: str | None, sink: EventSink, warnings: WarningLog) -> Parser:
    decoder = Decoder(encoding, warnings)
    if kind == "html5":
        from page2md.core.html.html5.tree import TreeParser

        return Parser(decoder, TreeParser(sink, warnings))
    return Parser(decoder, Tokenizer(Balancer(sink, warnings), warnings))
