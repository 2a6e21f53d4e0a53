"""A former price is struck through, as a style sheet would show it, so that it misleads no one."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.conventions import inline_style
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.html import attrs
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, TextProbe

_PRICE: Final = 1
_FORMER: Final = 2
_ABOUT_ANOTHER: Final = 4  # as in "price--has-compare"
_WORDS: Final = WordTable(
    {
        word: kind
        for kind, words in {
            _PRICE: "price",
            _FORMER: "old was compare strike strikethrough crossed before previous rrp msrp",
            _PRICE | _FORMER: "oldprice wasprice compareprice strikeprice",
            _ABOUT_ANOTHER: "has no not with without now show hide",
        }.items()
        for word in words.split()
    }
)
_LONGEST: Final = 60
_ONE_AMOUNT: Final = re.compile(rb"[^0-9]*[0-9](?:[0-9.,' ]|\xc2\xa0)*[^0-9]*")


@final
class OldPrices(Construct):
    def __init__(self) -> None:
        self._scanner: Final = ClassScanner()
        self._probe: TextProbe | None = None

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.cues & cues.STRUCTURE or not self._names_old_price(element):
            return None
        self._probe = TextProbe(_LONGEST)
        return self._probe

    def replaces(self, element: HtmlElement) -> bool:
        """A wrapper of both prices may have such a class too."""
        if self._probe is not None and _ONE_AMOUNT.fullmatch(self._probe.snippet.value()):
            element.cues |= inline_style.STRUCK
        return False

    def _names_old_price(self, element: HtmlElement) -> bool:
        tag, scanner = element.tag, self._scanner
        scanner.start(tag.source, tag.value_start(attrs.CLASS), tag.value_end(attrs.CLASS))
        while scanner.next_name():
            kinds: i64 = 0
            while word := scanner.next_word():
                kinds |= _WORDS.get(word)
            if kinds == _PRICE | _FORMER:
                return True
        return False
