"""Reads a page as a person sees it, and describes it to the block writer.

An element opens in steps: is it seen, does something stand in its place, what box is it, and which
construct does it begin (see `precedence`). Each step notes in the scope what its end must undo.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import EMBEDDED, Chooser
from page2md.core.context import Context
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IN_SVG, Tag
from page2md.core.markdown.inline import inserts
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, precedence, probe_results, visibility
from page2md.core.reading import scope as s
from page2md.core.reading.boxes import WordSpacing
from page2md.core.reading.constructs.buttons import Buttons
from page2md.core.reading.constructs.callouts import Callouts
from page2md.core.reading.constructs.code import CodeBlocks, CodeTools
from page2md.core.reading.constructs.confluence import Confluence
from page2md.core.reading.constructs.controls import Controls
from page2md.core.reading.constructs.definitions import Definitions
from page2md.core.reading.constructs.drawings import Drawings
from page2md.core.reading.constructs.formulas import Formulas
from page2md.core.reading.constructs.grids import Grids
from page2md.core.reading.constructs.hyperlinks import Hyperlinks
from page2md.core.reading.constructs.lists import Lists
from page2md.core.reading.constructs.media import Media
from page2md.core.reading.constructs.prices import OldPrices
from page2md.core.reading.constructs.signatures import Signatures
from page2md.core.reading.constructs.stand_ins import StandIns
from page2md.core.reading.constructs.structure import Structure
from page2md.core.reading.constructs.table_kinds import Tables
from page2md.core.reading.constructs.tabs import Tabs
from page2md.core.reading.constructs.tasks import Tasks
from page2md.core.reading.element import HtmlElement, name_table
from page2md.core.reading.embedded import EmbeddedArticle
from page2md.core.reading.notes import Notes
from page2md.core.reading.probe import Probe
from page2md.core.reading.prose import Prose
from page2md.core.reading.scope import ReadingScope
from page2md.core.reading.visibility import Visibility

_INHERITED: Final = s.STYLES | inline_style.KEEPS_LINES | inline_style.FLEX
_CANCELLING: Final = (
    inline_style.NOT_BOLD
    | inline_style.NOT_ITALIC
    | inline_style.JOINS_LINES
    | inline_style.OWN_FONT
)
_AFFECTS_CHILDREN: Final = inline_style.FLEX | inline_style.ZERO_FONT  # even those that have no cue
_IS_NO_TARGET: Final = name_table("html body script style link meta")
_NAMES: Final = 1 << attrs.ID | 1 << attrs.NAME
_TIES: Final = _NAMES | 1 << attrs.ARIA_CONTROLS  # to another element
_BLOCK: Final = inline_style.BLOCK | cues.CONTAINER
_DOUBTFUL: Final = visibility.CUES | cues.DROPPED | cues.NOTE_LIST | inline_style.WORD_MARKER
_UNWRITTEN: Final = s.IN_HIDDEN | s.IGNORES_TEXT | inline_style.ZERO_FONT
_RARE_EXITS: Final = s.END_TASK | s.END_NOTE | s.END_PANEL | s.END_LANGUAGE


def _may_be_sized(element: HtmlElement) -> bool:
    """`font-size: 0` also closes the gaps between boxes, whose own size a style sheet then sets."""
    name = element.name
    is_box = name == tags.LI or name == tags.A or name == tags.TABLE or element.is_heading()
    return is_box or element.tag.has(attrs.CLASS)


@final
class PageReader:
    def __init__(
        self, context: Context, writer: BlockWriter, chooser: Chooser, embedded: EmbeddedArticle
    ) -> None:
        options = context.options
        self._writer: Final = writer
        self._chooser: Final = chooser
        self._embedded: Final = embedded
        self._inherited: i64 = _INHERITED | (
            0 if options.include_hidden else inline_style.ZERO_FONT
        )
        self._scope: Final = ReadingScope()
        scope = self._scope
        self._prose: Final = Prose(writer)
        self._spacing: Final = WordSpacing()
        self._visibility: Final = Visibility(scope, writer, chooser, options.include_hidden)
        self._notes: Final = Notes(scope, writer, self._prose, options.citations)
        self._code: Final = CodeBlocks(scope, writer)
        self._buttons: Final = Buttons(scope, writer, self._visibility)
        self._links: Final = Hyperlinks(scope, writer, self._prose, self._notes, context)
        self._media: Final = Media(scope, writer, context)
        self._drawings: Final = Drawings(scope, writer)
        self._tabs: Final = Tabs(scope, writer)
        self._constructs: Final = precedence.in_order(
            [
                self._buttons,
                Callouts(scope, writer, self._prose),
                self._code,
                CodeTools(scope, self._code),
                Confluence(scope, writer, self._code, self._media),
                Controls(scope, writer),
                Definitions(scope, writer),
                self._drawings,
                Formulas(writer),
                Grids(scope, writer),
                self._links,
                Lists(scope, writer),
                self._media,
                OldPrices(),
                Signatures(scope, writer),
                StandIns(scope, writer),
                Structure(scope, writer),
                Tables(scope, writer, self._code),
                self._tabs,
                Tasks(scope, writer),
                self._visibility,
            ]
        )
        self._rows: i64 = 0  # of the precedence, that the element about to open is offered to
        self._rows_to_ask: i64 = 0  # those of them that may still want a probe
        self._probing_row: i64 = 0

    def probe_for(self, element: HtmlElement) -> Probe | None:
        """What must look ahead before this element can be opened. It is asked of each."""
        if self._prose.is_holding:
            self._prose.flush()
        self._rows_to_ask = 0
        if self._code.is_open:
            return self._code.probe_within(element)
        if self._scope.has(s.IGNORES_TEXT):
            self._rows = 0
            return self._drawings.probe_within(element)
        rows = self._rows = precedence.rows_for(element)
        if rows == 0:
            return None
        self._rows_to_ask = rows & precedence.rows_that_probe(self._place_of(element))
        return self.next_probe(element)

    def next_probe(self, element: HtmlElement) -> Probe | None:
        """That of a later row, once a probe has found the element to be ordinary."""
        while self._rows_to_ask:
            row = precedence.top_row(self._rows_to_ask)
            self._rows_to_ask &= self._rows_to_ask - 1
            probe = self._constructs[row].probe_for(element)
            if probe is not None:
                self._probing_row = row
                return probe
        return None

    def open(self, element: HtmlElement) -> bool:
        """False declines the element: neither its content nor its end is to follow."""
        if self._code.is_open:
            self.pass_over(element.tag)
            return self._code.open(element)
        scope = self._scope
        outer = scope.context
        scope.push()
        self._spacing.open(element)
        is_read = self._start(element, outer)
        if element.tag.present & _NAMES:
            # A browser scrolls to nothing that is hidden. A permalink goes, but is on the page.
            is_shown = (is_read or element.name == tags.A) and not scope.has(s.IN_HIDDEN)
            self._note_id(element.tag, is_shown)
        if not is_read:
            scope.pop()
        return is_read

    def pass_over(self, tag: Tag) -> None:
        """Take a tag that is not read. A link may still point to it."""
        if tag.present & _NAMES and self._writer.wants_targets:
            self._note_id(tag, False)

    def close(self) -> None:
        if self._prose.is_holding:
            self._prose.flush()
        if self._code.is_open and self._code.close():
            return
        scope = self._scope
        inner, exits = scope.context, scope.exits
        scope.pop()
        self._spacing.close()
        if (inner ^ scope.context) & s.STYLES:
            self._restyle(inner, scope.context)
        if exits:
            self._end(exits)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        context = self._scope.context
        if self._code.is_open:
            self._code.text(data, start, end)
            return
        if context & _UNWRITTEN:
            if context & s.IN_JSON:
                self._embedded.add(data, start, end)
            elif context & (s.IN_DRAWN_TEXT | s.IN_DRAWING_TITLE):
                self._drawings.text(data, start, end)
            return
        is_code = context & inline_style.MONOSPACE != 0
        self._links.is_adjacent = False
        if self._spacing.parts_words(data[start], data[end - 1]) and not is_code:
            self._writer.space()
        if self._prose.is_plain and not context & inline_style.KEEPS_LINES:
            self._writer.text(data, start, end)
        else:
            self._prose.text(data, start, end, is_code, context & inline_style.KEEPS_LINES != 0)

    def end_early(self, levels_up: i64) -> None:
        if self._prose.is_holding:
            self._prose.flush()
        scope = self._scope
        before = scope.context
        if scope.withdraw(levels_up - self._code.depth()):
            self._links.end(s.END_LINK)
        self._restyle(before, scope.context)

    def end_page(self) -> None:
        self._prose.flush()
        self._writer.end_block()

    def begin_embedded(self) -> None:
        """The events that follow are those of an article that the page holds as data."""
        self._scope.set_regions(EMBEDDED)

    def finish(self) -> None:
        self._prose.flush()
        self._writer.finish()

    def _note_id(self, tag: Tag, is_anchor: bool) -> None:
        name = tag.name
        if tag.flags & IN_SVG or (name < tags.COUNT and _IS_NO_TARGET[name]):
            return
        if tag.has(attrs.ID):
            self._writer.note_id(tag.value(attrs.ID), is_anchor)
        if name == tags.A and tag.has(attrs.NAME) and tag.value(attrs.NAME) != tag.value(attrs.ID):
            self._writer.note_id(tag.value(attrs.NAME), is_anchor)

    def _place_of(self, element: HtmlElement) -> i64:
        if self._scope.has(s.IN_HIDDEN):
            return precedence.UNDER_HIDDEN
        if element.cues & cues.DROPPED:
            return precedence.DROPPED
        return precedence.HIDES_ITSELF if element.hiding else precedence.SHOWN

    def _start(self, element: HtmlElement, outer: i64) -> bool:
        scope = self._scope
        if element.name == tags.SCRIPT and element.verdict != probe_results.FORMULA:
            return self._start_script(element.tag)
        if outer & s.IGNORES_TEXT:
            is_drawn = self._drawings.enter(element)
            if is_drawn and not scope.has(s.IGNORES_TEXT):
                self._start_box(element, outer)
            return is_drawn
        is_panel = element.cues & cues.TAB_PANEL != 0 or outer & s.HOLDS_PANELS != 0
        is_note = False
        if element.tag.present & _TIES:
            is_panel = is_panel or self._tabs.is_panel(element)
            self._visibility.note_control(element)
            is_note = self._notes.is_note(element)
        if not (element.cues or is_panel or is_note or outer & _AFFECTS_CHILDREN):
            return True
        if self._is_in_doubt(element, outer) and not self._is_seen(element, is_panel):
            return False
        if element.cues & cues.CODE_WRAPPER:
            self._code.note_wrapper(element)
        if scope.has(s.IN_HIDDEN):
            return True
        is_note = is_note or (element.name == tags.DD and self._notes.awaits_definition())
        if is_note and not self._notes.admits(element):
            return False
        has_verdict = element.verdict != probe_results.ORDINARY and not is_note
        if has_verdict and self._constructs[self._probing_row].replaces(element):
            return False
        self._start_box(element, outer)
        if element.verdict == probe_results.SIGNATURE:  # it is written as it starts
            self._restyle(outer, scope.context)
            outer = scope.context
        if is_panel and self._tabs.start_panel(element):
            scope.exits |= s.END_PANEL
        if is_note:
            self._notes.start()
            if probe_results.PERMALINK <= element.verdict <= probe_results.NOTE_NUMBER:
                scope.context |= s.IGNORES_TEXT  # the note's own number
                self._rows = 0
        if self._rows:
            self._start_construct(element)
        if (outer ^ scope.context) & s.STYLES:
            self._restyle(outer, scope.context)
        return True

    def _start_script(self, tag: Tag) -> bool:
        self._prose.note_script(tag)
        self._scope.context |= s.IGNORES_TEXT | s.IN_JSON
        return self._embedded.start_script(tag)

    def _is_in_doubt(self, element: HtmlElement, outer: i64) -> bool:
        """False for most elements, which `_is_seen` would pass with nothing to note."""
        return (
            (element.cues & _DOUBTFUL) | (outer & s.IN_BUTTON) != 0
            or element.verdict != probe_results.ORDINARY
            or element.name == tags.NOSCRIPT
            or self._visibility.expects_panel
        )

    def _is_seen(self, element: HtmlElement, is_panel: bool) -> bool:
        """Whether anything in the element can count. It may still be hidden, or a fallback."""
        scope, found = self._scope, element.cues
        if element.name == tags.SCRIPT:  # a formula
            self._prose.note_script(element.tag)
            return True
        if found & cues.DROPPED or element.verdict == probe_results.DROP:
            return False
        if found & cues.NOTE_LIST and not self._notes.enter_list(element):
            return False
        if found & inline_style.WORD_MARKER and scope.has(s.IN_WORD_ITEM):
            return False
        if scope.has(s.IN_BUTTON) and self._buttons.is_glyph(element):
            return False
        return self._visibility.enter(element, is_panel)

    def _start_box(self, element: HtmlElement, outer: i64) -> None:
        scope, writer = self._scope, self._writer
        found = element.cues
        name = element.name
        if (name == tags.TD or name == tags.TH) and not outer & s.HAS_DATA_ROWS:
            found |= inline_style.INLINE_BOX if outer & s.IN_EQUATIONS else _BLOCK
        if found & inline_style.BLOCK:
            writer.end_block()
            scope.exits |= s.END_BLOCK
        elif found & (inline_style.INLINE_BOX | cues.SCREEN_READER) or outer & inline_style.FLEX:
            writer.space()
            scope.exits |= s.SPACE
        elif found & (inline_style.GAP_BEFORE | inline_style.GAP_AFTER):
            if found & inline_style.GAP_BEFORE:
                writer.space()
            if found & inline_style.GAP_AFTER:
                scope.exits |= s.SPACE
        if found & cues.CONTAINER and not outer & (s.IN_DATA_TABLE | s.IN_HEADING):
            self._chooser.enter(element.tag, scope.regions())
            scope.exits |= s.LEAVE
        context = scope.context
        if context & inline_style.ZERO_FONT and _may_be_sized(element):
            context &= ~inline_style.ZERO_FONT
        context |= found & self._inherited
        if name == tags.P or name == tags.LI:
            context |= s.IN_PARAGRAPH
        elif name == tags.SECTION:
            context |= s.IN_SECTION
        if element.tag.has(attrs.ARIA_LABEL) and (name == tags.P or element.is_heading()):
            context |= s.HAS_SPOKEN_COPY
        if found & _CANCELLING:
            context &= ~((found & _CANCELLING) >> 1)
        if element.is_heading() or outer & s.IN_HEADING:
            context &= ~(inline_style.BOLD | inline_style.KEEPS_LINES)
        scope.context = context

    def _start_construct(self, element: HtmlElement) -> None:
        scope, rows = self._scope, self._rows
        while rows:
            row = precedence.top_row(rows)
            if self._constructs[row].start(element):
                scope.exits |= row + 1 << s.CONSTRUCT_SHIFT
                if scope.exits & s.HOLDS_LABEL:
                    self._buttons.follows_control = False
                return
            rows &= rows - 1

    def _end(self, exits: i64) -> None:
        if exits >> s.CONSTRUCT_SHIFT:
            self._constructs[(exits >> s.CONSTRUCT_SHIFT) - 1].end(exits)
        if exits & _RARE_EXITS:
            if exits & s.END_TASK:
                self._writer.end_item()
            if exits & s.END_NOTE:
                self._prose.omit_number(None)
                self._writer.end_note()
            if exits & s.END_PANEL:
                self._tabs.end_panel()
            if exits & s.END_LANGUAGE:
                self._code.wrapper_language = b""
        if exits & s.END_BLOCK:
            self._writer.end_block()
        elif exits & s.SPACE:
            self._spacing.leave_gap()
        if exits & s.LEAVE:
            self._chooser.leave()

    def _restyle(self, old: i64, new: i64) -> None:
        self._switch(old, new, inline_style.BOLD, inserts.STRONG)
        self._switch(old, new, inline_style.ITALIC, inserts.EMPHASIS)
        self._switch(old, new, inline_style.MONOSPACE, inserts.CODE)
        self._switch(old, new, inline_style.STRUCK, inserts.STRIKE)
        self._switch(old, new, inline_style.RAISED, inserts.SUP)
        self._switch(old, new, inline_style.LOWERED, inserts.SUB)

    def _switch(self, old: i64, new: i64, bit: i64, style: i64) -> None:
        if new & ~old & bit:
            self._writer.start_style(style)
        elif old & ~new & bit:
            self._writer.end_style(style)
