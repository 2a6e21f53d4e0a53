"""Text that only an attribute holds: an empty `time`, and an address that Cloudflare scrambled."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.html import attrs, tags
from page2md.core.html.names import element_number
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, TextProbe, is_blank
from page2md.core.reading.scope import ReadingScope

RULES: Final[cues.Rules] = {cues.EXPORT: "time relative-time .__cf_email__"}

_RELATIVE_TIME: Final[i64] = element_number(hash_word("relative-time"))
_SCRAMBLED: Final = re.compile(rb"(?:[0-9a-fA-F]{2}){2,320}")
_CLOUDFLARE: Final = WordTable({"__cf_email__": 1})
_PROTECTION: Final = b"/cdn-cgi/l/email-protection#"
_LONGEST_NOTICE: Final = 40  # as in "[email protected]"


def unscrambled(digits: bytes) -> bytes:
    """The first byte is the key, which each other one is XORed with."""
    if not _SCRAMBLED.fullmatch(digits):
        return b""
    data = bytes.fromhex(digits.decode())
    return bytes([byte ^ data[0] for byte in data[1:]]).decode(errors="ignore").encode()


def hidden_email(element: HtmlElement) -> bytes:
    if not element.has_class(_CLOUDFLARE):
        return b""
    return unscrambled(element.tag.find(b"data-cfemail") or b"")


def plain_href(href: bytes) -> bytes:
    """A link as it was before Cloudflare scrambled it."""
    address = unscrambled(href.partition(_PROTECTION)[2]) if _PROTECTION in href else b""
    return b"mailto:" + address if address else href


@final
class EmptyProbe(Probe):
    def enter(self, element: HtmlElement) -> None:
        self.is_settled = element.name == tags.IMG

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        self.settle(probe_results.TEXT)


@final
class StandIns(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.name == tags.TIME:
            is_for_machines = element.tag.has(attrs.ITEMPROP)
            return EmptyProbe() if element.tag.has(attrs.DATETIME) and not is_for_machines else None
        return TextProbe(_LONGEST_NOTICE) if len(hidden_email(element)) > 0 else None

    def replaces(self, element: HtmlElement) -> bool:
        if element.name == tags.TIME:
            self._writer.note_time()
            self._writer.write(element.tag.value(attrs.DATETIME))
        else:
            self._writer.write(hidden_email(element))
        return True

    def start(self, element: HtmlElement) -> bool:
        if element.name == tags.TIME or element.name == _RELATIVE_TIME:
            self._writer.note_time()
        return False
