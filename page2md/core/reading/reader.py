"""Reads a page as a person sees it, and describes it to the block writer.

An element opens in steps: is it seen, does something stand in its place, what box is it, and what
does it begin. Each step notes in the `Scope` what the element's end must undo.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import Chooser
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IN_SVG
from page2md.core.markdown.destinations import Destinations
from page2md.core.markdown.inline import styles
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import flags, verdicts
from page2md.core.reading import scope as s
from page2md.core.reading.constructs.boxes import Seams
from page2md.core.reading.constructs.buttons import Buttons
from page2md.core.reading.constructs.callouts import ALERTS, probe_for_callout
from page2md.core.reading.constructs.code import CodeReader
from page2md.core.reading.constructs.formulas import MathProbe, is_tex_script
from page2md.core.reading.constructs.images import Images
from page2md.core.reading.constructs.links import Links
from page2md.core.reading.constructs.lists import CountProbe, WordItemProbe, WordLists, is_word_item
from page2md.core.reading.constructs.notes import Notes
from page2md.core.reading.constructs.regions import Regions
from page2md.core.reading.constructs.structure import Structure
from page2md.core.reading.constructs.tables import TableProbe
from page2md.core.reading.constructs.tabs import PanelProbe, Tabs
from page2md.core.reading.element import Element
from page2md.core.reading.probe import Probe
from page2md.core.reading.prose import Prose
from page2md.core.reading.scope import Scope
from page2md.options import Options

_CODE: Final = (
    flags.CODE_BLOCK | flags.CODE_WRAPPER | flags.GUTTER | flags.CODE_TOOL | inline_style.MONOSPACE
)
_MATH: Final = flags.MATH | flags.MAYBE_MATH
_CALLOUT: Final = flags.CALLOUT | flags.MAYBE_CALLOUT
_ANCHOR: Final = inline_style.RAISED | flags.PERMALINK | flags.ICON
_TABS: Final = flags.TAB_LIST | flags.TAB_PANEL
_PROBED: Final = (
    flags.STRUCTURE | _CODE | _MATH | _CALLOUT | _ANCHOR | _TABS | inline_style.WORD_LEVEL
)
_INHERITED: Final = s.STYLES | inline_style.KEEPS_LINES | inline_style.FLEX
_CANCELLING: Final = inline_style.NOT_BOLD | inline_style.NOT_ITALIC | inline_style.JOINS_LINES
_PARENTAL: Final = inline_style.FLEX | s.MUTED  # what affects even a plain child
_TIES: Final = 1 << attrs.ID | 1 << attrs.NAME | 1 << attrs.ARIA_CONTROLS
_FAMILY_EXITS: Final = s.END_NOTE | s.END_PANEL | s.END_LANGUAGE | s.END_WORD_LIST


@final
class Reader:
    def __init__(
        self, writer: BlockWriter, chooser: Chooser, destinations: Destinations, options: Options
    ) -> None:
        self._writer: Final = writer
        self._chooser: Final = chooser
        self._scope = scope = Scope()
        self._prose: Final = Prose(writer)
        self._seams: Final = Seams()
        self._code: Final = CodeReader(scope, writer)
        self._regions: Final = Regions(scope, writer, chooser, options.include_hidden)
        self._buttons: Final = Buttons(scope, writer, self._regions)
        self._notes: Final = Notes(scope, writer, options.citations)
        self._links: Final = Links(
            scope, writer, self._prose, self._notes, destinations, options.links
        )
        self._images: Final = Images(writer, destinations, options)
        self._structure: Final = Structure(scope, writer, self._images)
        self._tabs: Final = Tabs(writer)
        self._word_lists: Final = WordLists(scope, writer)

    def probe_for(self, element: Element) -> Probe | None:
        """What must look ahead before this element can be opened."""
        if self._prose.is_holding:
            self._prose.flush()
        found = element.marks
        if self._code.is_open:
            return self._code.probe_within(element)
        if not found & _PROBED or self._scope.has(s.MUTED):
            return None
        name = element.name
        if self._scope.has(s.UNSEEN):
            return TableProbe(False) if name == tags.TABLE else self._code.probe_for(element)
        is_whole = name == tags.IMG or not found & flags.STRUCTURE  # a cell must stay a cell
        if (found & _MATH and is_whole) or is_tex_script(element.tag):
            return MathProbe(element)
        if found & flags.DROPPED:
            return None
        if found & flags.TAB_PANEL:
            return PanelProbe()
        if element.hiding and name != tags.TABLE and not found & _CODE:
            return None
        if found & flags.TAB_LIST and name != tags.A:
            return self._tabs.probe_list(element)
        if found & flags.CODE_TOOL and self._scope.has(s.IN_CODE_WRAPPER):
            return self._code.probe_for(element)
        if name == tags.A or (
            found & _ANCHOR and not found & (flags.STRUCTURE | inline_style.BLOCK)
        ):
            return self._links.probe_for(element)
        if found & flags.STRUCTURE and name != tags.BLOCKQUOTE:
            return self._probe_by_name(element)
        if is_word_item(element):
            return WordItemProbe()
        if found & _CALLOUT and not found & flags.NOTE_LIST and not self._writer.is_in_line:
            return probe_for_callout(element)
        return self._code.probe_for(element)

    def open(self, element: Element) -> bool:
        """False declines the element: neither its content nor its end is to follow."""
        if self._code.is_open:
            return self._code.open(element)
        scope = self._scope
        outer = scope.context
        scope.push()
        self._seams.open(element)
        if self._start(element, outer):
            return True
        scope.pop()
        return False

    def close(self) -> None:
        if self._prose.is_holding:
            self._prose.flush()
        if self._code.is_open and self._code.close():
            return
        scope = self._scope
        inner, exits = scope.context, scope.exits
        scope.pop()
        self._seams.close()
        if (inner ^ scope.context) & s.STYLES:
            self._restyle(inner, scope.context)
        if exits:
            self._end(exits)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        context = self._scope.context
        if self._code.is_open:
            self._code.text(data, start, end)
            return
        if context & (s.UNSEEN | s.MUTED):
            return
        is_code = context & inline_style.MONOSPACE != 0
        self._links.is_adjacent = False
        if self._seams.parts_words(data[start], data[end - 1]) and not is_code:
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
            self._links.end()
        self._restyle(before, scope.context)

    def finish(self) -> None:
        self._prose.flush()
        self._writer.finish()

    def _probe_by_name(self, element: Element) -> Probe | None:
        name = element.name
        if name == tags.BUTTON:
            return self._buttons.probe_for(element)
        if name == tags.TABLE and not self._scope.has(s.IN_DATA_TABLE):
            return TableProbe(self._scope.has(s.IN_CALLOUT))
        if name == tags.OL and element.tag.has(attrs.REVERSED):
            return CountProbe()
        return self._images.probe_for(element)

    def _start(self, element: Element, outer: i64) -> bool:
        scope = self._scope
        is_panel = element.marks & flags.TAB_PANEL != 0 or outer & s.HOLDS_PANELS != 0
        is_note = False
        if element.tag.present & _TIES:
            is_panel = is_panel or self._tabs.is_panel(element)
            self._regions.note_control(element)
            is_note = self._notes.is_note(element)
        if not (element.marks or element.hiding or is_panel or is_note or outer & _PARENTAL):
            return True
        if not self._is_seen(element, is_panel):
            return False
        if element.marks & flags.CODE_WRAPPER:
            self._code.note_wrapper(element)
        if scope.has(s.UNSEEN):
            return True
        is_note = is_note or (element.name == tags.DD and self._notes.awaits_definition())
        if is_note and not self._notes.admits(element):
            return False
        if element.verdict and not is_note and self._replace(element):
            return False
        self._start_box(element, outer)
        if is_panel and self._tabs.start_panel(element):
            scope.exits |= s.END_PANEL
        if is_note:
            self._notes.start()
            if verdicts.PERMALINK <= element.verdict <= verdicts.NUMBER:
                self._prose.omit(b".")
                scope.context |= s.MUTED
        is_read = self._start_content(element)
        if (outer ^ scope.context) & s.STYLES:
            self._restyle(outer, scope.context)
        if not is_read:
            scope.context |= s.MUTED
        return True

    def _is_seen(self, element: Element, is_panel: bool) -> bool:
        """Whether anything in the element can count. It may then be unseen, or a fallback."""
        scope, found = self._scope, element.marks
        if element.name == tags.SCRIPT:
            self._prose.note_script(element.tag)
            return (
                element.verdict == verdicts.INLINE_MATH or element.verdict == verdicts.DISPLAY_MATH
            )
        if found & flags.DROPPED or element.verdict == verdicts.DROP:
            return False
        if scope.has(s.MUTED):
            return element.tag.flags & IN_SVG != 0 and self._structure.draws_text(element)
        if found & flags.NOTE_LIST and not self._notes.enter_list(element):
            return False
        if found & flags.NOTE_LABEL and scope.has(s.IN_NOTE) and not self._writer.has_text:
            return False
        if found & inline_style.WORD_MARKER and scope.has(s.IN_WORD_ITEM):
            return False
        if scope.has(s.IN_BUTTON) and self._buttons.is_glyph(element):
            return False
        return self._regions.enter(element, is_panel)

    def _replace(self, element: Element) -> bool:
        """Write what a probe found in the element's place; false if it is to be read itself."""
        verdict = element.verdict
        if verdict == verdicts.INLINE_MATH or verdict == verdicts.DISPLAY_MATH:
            self._write_math(element)
        elif verdict == verdicts.TABS or verdict == verdicts.LONE_TABS:
            self._tabs.take_list(verdict == verdicts.TABS)
        elif verdict == verdicts.CONTROL:
            self._buttons.drop()
        elif verdict == verdicts.STAND_IN:
            self._images.follows_stand_in = True
        else:
            return verdicts.PERMALINK <= verdict <= verdicts.BRACKETED and self._links.replaces(
                element
            )
        return True

    def _write_math(self, element: Element) -> None:
        if element.is_block():
            self._writer.end_block()
        self._writer.math(element.label, element.verdict == verdicts.DISPLAY_MATH)
        if element.is_block():
            self._writer.end_block()

    def _start_box(self, element: Element, outer: i64) -> None:
        scope, writer = self._scope, self._writer
        found = element.marks
        name = element.name
        if (name == tags.TD or name == tags.TH) and not outer & s.HAS_DATA_ROWS:
            found |= inline_style.BLOCK | flags.CONTAINER
        if found & inline_style.BLOCK:
            writer.end_block()
            scope.exits |= s.END_BLOCK
        elif found & (inline_style.INLINE_BOX | flags.SCREEN_READER) or outer & inline_style.FLEX:
            writer.space()
            scope.exits |= s.SPACE
        elif found & (inline_style.GAP_BEFORE | inline_style.GAP_AFTER):
            if found & inline_style.GAP_BEFORE:
                writer.space()
            if found & inline_style.GAP_AFTER:
                scope.exits |= s.SPACE
        if found & flags.CONTAINER and not outer & (s.IN_DATA_TABLE | s.IN_HEADING):
            self._chooser.enter(element.tag, scope.regions())
            scope.exits |= s.LEAVE
        context = scope.context | found & _INHERITED
        if name == tags.P or name == tags.LI:
            context |= s.IN_PARAGRAPH
        if found & _CANCELLING:
            context &= ~((found & _CANCELLING) >> 1)
        if element.is_heading() or outer & s.IN_HEADING:
            context &= ~(inline_style.BOLD | inline_style.KEEPS_LINES)
        scope.context = context

    def _start_content(self, element: Element) -> bool:
        """False if the element's content is not to be read."""
        scope = self._scope
        verdict = element.verdict
        name = element.name
        if element.marks & flags.CODE_BLOCK or verdict == verdicts.CODE:
            self._code.start(element)
        elif verdict >= verdicts.FIRST_ALERT:
            self._writer.start_quote(ALERTS[verdict - verdicts.FIRST_ALERT])
            self._prose.omit(element.label)
            scope.context = scope.context & ~inline_style.BOLD | s.IN_CALLOUT
            scope.exits |= s.END_QUOTE
        elif verdict == verdicts.WORD_ITEM or verdict == verdicts.LAST_WORD_ITEM:
            self._word_lists.start_item(element)
        elif name == tags.A:
            self._links.start(element)
        elif name == tags.BUTTON:
            self._buttons.start(element)
        elif element.marks & flags.STRUCTURE:
            is_read = self._structure.start(element)
            if scope.exits & s.END_LABEL:
                self._buttons.follows_control = False
            return is_read
        elif element.marks & flags.TAB_PANELS and self._tabs.awaits_panels():
            scope.context |= s.HOLDS_PANELS
        return True

    def _end(self, exits: i64) -> None:
        if exits & s.END_LINK:
            self._links.end()
        if exits & s.STRUCTURAL_EXITS:
            self._structure.end(exits)
        if exits & _FAMILY_EXITS:
            if exits & s.END_WORD_LIST:
                self._word_lists.end_down_to(0)
            if exits & s.END_NOTE:
                self._writer.end_note()
            if exits & s.END_PANEL:
                self._tabs.end_panel()
            if exits & s.END_LANGUAGE:
                self._code.wrapper_language = b""
        if exits & s.END_BLOCK:
            self._writer.end_block()
        elif exits & s.SPACE:
            self._seams.leave_gap()
        if exits & s.LEAVE:
            self._chooser.leave()

    def _restyle(self, old: i64, new: i64) -> None:
        self._switch(old, new, inline_style.BOLD, styles.STRONG)
        self._switch(old, new, inline_style.ITALIC, styles.EMPHASIS)
        self._switch(old, new, inline_style.MONOSPACE, styles.CODE)
        self._switch(old, new, inline_style.STRUCK, styles.STRIKE)
        self._switch(old, new, inline_style.RAISED, styles.SUP)
        self._switch(old, new, inline_style.LOWERED, styles.SUB)

    def _switch(self, old: i64, new: i64, bit: i64, style: i64) -> None:
        if new & ~old & bit:
            self._writer.start_style(style)
        elif old & ~new & bit:
            self._writer.end_style(style)
