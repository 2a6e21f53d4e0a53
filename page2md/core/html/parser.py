"""Joins decoding, tokenizing and balancing: chunks of a page in, balanced events out."""

from typing import Protocol

from page2md.core.html.balancer import Balancer
from page2md.core.html.decoder import Decoder, encoding_of
from page2md.core.html.events import EventSink
from page2md.core.html.tokenizer import Tokenizer
from page2md.errors import WarningLog
from page2md.options import Options
from page2md.page import Provenance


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


def make_parser(
    sink: EventSink, options: Options, provenance: Provenance, warnings: WarningLog
) -> Parser:
    decoder = Decoder(encoding_of(options, provenance), warnings)
    if options.parser == "html5":
        from page2md.core.html.html5.tree import TreeParser

        return Parser(decoder, TreeParser(sink, warnings))
    return Parser(decoder, Tokenizer(Balancer(sink, warnings), warnings))


def check_parsing(options: Options) -> None:
    """Raise an OptionError for a charset that is not known, or a parser that is not installed."""
    make_parser(EventSink(), options, Provenance(), WarningLog())
