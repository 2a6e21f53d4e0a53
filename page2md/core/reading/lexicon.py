from page2md.core.reading.lookahead import make_reader
from page2md.core.reading.precedence import LEXICON

__all__ = ["LEXICON", "make_reader"]
