"""Joins decoding, tokenizing and balancing: chunks of a page in, balanced events out."""

import re
from typing import Final, final

from page2md.core.base.spill import SpillStore
from page2md.core.html.balancer import Balancer
from page2md.core.html.decoder import Decoder, make_decoder
from page2md.core.html.events import EventSink
from page2md.core.html.html5.tree import TreeParser
from page2md.core.html.tokenizer import Tokenizer
from page2md.core.html.unfolding import Unfolder
from page2md.errors import WarningLog
from page2md.options import Options
from page2md.page import Provenance

_XML_TYPES: Final = ("application/xhtml+xml", "application/xml", "text/xml")
_XHTML_NAME: Final = re.compile(r"\.xht(?:ml)?(?:\.\w+)?\Z", re.IGNORECASE)


@final
class Parser:
    def __init__(self, decoder: Decoder, parser: Tokenizer | TreeParser) -> None:
        self._decoder: Final = decoder
        self._parser: Final = parser

    def feed(self, chunk: bytes | str, is_last: bool = False) -> None:
        self._parser.feed(self._decoder.feed(chunk, is_last))

    def finish(self) -> None:
        self._parser.feed(self._decoder.finish())
        self._parser.finish()


def make_parser(
    sink: EventSink,
    options: Options,
    provenance: Provenance,
    warnings: WarningLog,
    store: SpillStore | None = None,
) -> Parser:
    """Shadow roots and `srcdoc` are unfolded only with a `store`, in which their parts can wait."""
    decoder = make_decoder(options, provenance, warnings)
    unfolder = None if store is None else Unfolder(sink, store, warnings, 0)
    is_xhtml = is_named_xhtml(provenance)
    if options.parser == "html5":
        return Parser(decoder, TreeParser(sink, warnings, unfolder, is_xhtml))
    return Parser(decoder, Tokenizer(Balancer(sink, warnings, unfolder, is_xhtml), warnings, store))


def is_named_xhtml(provenance: Provenance) -> bool:
    name = provenance.id
    return provenance.media_type in _XML_TYPES or bool(name and _XHTML_NAME.search(name))


def check_parsing(options: Options) -> None:
    """Raise an OptionError for a charset that is not known, or a parser that is not installed."""
    make_parser(EventSink(), options, Provenance(), WarningLog())
