"""Controls, icons and tooltips that only a class tells from text.

Any page may use any class, so none drops more than a few words. One that is an everyday word also
needs a sign of the generator that means it so.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.scope import ReadingScope

RULES: Final[cues.Rules] = {
    cues.DROPPED: "clipboard-copy tool-tip role=tooltip",
    cues.CONTROL: (
        # Icon fonts that spell their glyphs as words.
        ".material-icons .material-icons-outlined .material-icons-round .material-icons-sharp"
        " .material-icons-two-tone .material-symbols-outlined .material-symbols-rounded"
        " .material-symbols-sharp .google-symbols mat-icon md-icon"
        # Links to edit a section or to see its source, and back from a note to its mark.
        " .mw-editsection .editsection .mw-jump-link .viewcode-link .anchorjs-link"
        " .mw-cite-backlink .footnote-back .footnote-backref .data-footnote-backref"
        " .reversefootnote .footnote-return .footnotes-sep"
        # LaTeXML's numbers of a note that stands in its place, and its link to download a listing.
        " .ltx_note_mark .ltx_note_type .ltx_tag_note .ltx_listing_data"
    ),
    cues.MAYBE_CONTROL: (
        ".rightside .hideme .only-dark .dark-only .dark-image .ltx_tag_item .tooltiptext"
        " .tooltip-text .tooltip-content .tooltip-inner .notable-traits .d-none"
    ),
}

# What else a MAYBE_CONTROL needs.
_SOURCE_LINK: Final = 1  # rustdoc's, or its version, on it or in it
_SUMMARY: Final = 2
_NO_WORDS: Final = 4
_HEADING: Final = 8  # it goes there at any length
_ITEM: Final = 16
_TEX_GROUP: Final = 32  # Stack Exchange hides one around each post, to contain its macros
_NEEDS: Final = WordTable(
    {
        "rightside": _SOURCE_LINK,
        "hideme": _SUMMARY,
        "ltx_tag_item": _ITEM,
        "d-none": _TEX_GROUP,
        **dict.fromkeys(["only-dark", "dark-only", "dark-image"], _NO_WORDS),
        **dict.fromkeys(["tooltiptext", "tooltip-text", "tooltip-content"], _HEADING),
        **dict.fromkeys(["tooltip-inner", "notable-traits"], _HEADING),
    }
)
_RUSTDOC: Final = WordTable(dict.fromkeys(["src", "srclink", "since"], 1))

_LONGEST_TEXT: Final = 40
_LONGEST_LINKS: Final = 1024  # a note that is cited often has a link back to each place
_MARKER: Final = re.compile(r"\W*(?:[0-9.]+|[A-Za-z]|[ivx]+|[IVX]+)?\W*")
_GROUP_COMMAND: Final = re.compile(rb"[\\$]+(?:begin|end)group[\\$]+|")  # typeset, it has no text
_WORD: Final = re.compile(rb"[A-Za-z]{3}|[\xc3-\xe1\xe3-\xed]")


def _is_only_hidden(element: HtmlElement) -> bool:
    """Other classes may show it on a wider screen."""
    return element.tag.value(attrs.CLASS) == b"d-none"


@final
class ControlProbe(Probe):
    def __init__(self, root: HtmlElement, needs: i64) -> None:
        super().__init__()
        self._needs = needs
        self._text: Final = Snippet(_LONGEST_TEXT)
        self._link_size: i64 = 0
        self._link_depth: i64 = 0
        self._look_for_source(root)

    def enter(self, element: HtmlElement) -> None:
        name = element.name
        self._look_for_source(element)
        if name == tags.A and self._link_depth == 0 and not self._needs & _NO_WORDS:
            self._link_depth = self.depth
        is_content = name == tags.P or name == tags.LI or name == tags.PRE or name == tags.TABLE
        self.is_settled = is_content or element.is_heading()

    def leave(self, name: i64) -> None:
        if self.depth < self._link_depth:
            self._link_depth = 0

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self._link_depth:
            self._link_size += end - start
        else:
            self._text.add(data, start, end)
        self.is_settled = self._text.is_cut or self._link_size > _LONGEST_LINKS

    def end(self) -> None:
        has_words = self._needs & _NO_WORDS != 0 and _WORD.search(self._text.value()) is not None
        if self._needs & _ITEM:  # an author's own label, such as "RQ1", stays
            has_words = _MARKER.fullmatch(self._text.value().decode(errors="ignore")) is None
        if self._needs & _TEX_GROUP:
            has_words = self._link_size > 0 or not _GROUP_COMMAND.fullmatch(self._text.value())
        self.settle(
            probe_results.ORDINARY
            if has_words or self._needs & _SOURCE_LINK
            else probe_results.DROP
        )

    def _look_for_source(self, element: HtmlElement) -> None:
        if self._needs & _SOURCE_LINK and element.has_class(_RUSTDOC):
            self._needs &= ~_SOURCE_LINK


@final
class Controls(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.cues & cues.CONTROL:
            return ControlProbe(element, 0)
        if element.cues & cues.NOTE_LABEL:
            is_first = self._scope.has(s.IN_NOTE) and not self._writer.has_text
            return ControlProbe(element, _NO_WORDS) if is_first else None
        needs = element.has_class(_NEEDS)
        if needs & _HEADING:
            if self._scope.has(s.IN_HEADING) and self._writer.has_text:
                element.verdict = probe_results.DROP
            return None
        if needs & _SUMMARY and element.name != tags.SUMMARY:
            return None
        if needs & _TEX_GROUP and (element.name != tags.SPAN or not _is_only_hidden(element)):
            return None
        if needs & _ITEM and self._scope.levels_to(s.END_ITEM, 0) != 0:
            return None
        return ControlProbe(element, needs)
