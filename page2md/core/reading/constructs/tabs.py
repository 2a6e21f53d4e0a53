"""Tabs: the labels are taken from their list, and each is written before its own panel."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import hash_span
from page2md.core.conventions import inline_style
from page2md.core.conventions.hidden import is_true
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag
from page2md.core.markdown.inline import inserts
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet, is_blank
from page2md.core.reading.probe_results import EMPTY_PANEL, LONE_TABS, ORDINARY, TABS
from page2md.core.reading.scope import HOLDS_PANELS, ReadingScope

RULES: Final[cues.Rules] = {
    cues.TAB_LIST: "role=tablist .tabbed-labels .nav-tabs .tabs",
    cues.TAB: "role=tab",
    cues.TAB_PANEL: "role=tabpanel .tabbed-block .tab-pane .tab-panel",
    cues.TAB_PANELS: ".blocks",
    inline_style.BOLD
    | inline_style.BLOCK: ".sd-tab-label .tab-label",  # these stand before their panels already
}

_MAX_TABS: Final = 64
_LONGEST_LABEL: Final = 120
_MAX_NESTING: Final = 16


@final
class TabSet:
    def __init__(self) -> None:
        self.labels: Final[list[bytes]] = []
        self.by_id: Final[dict[int, int]] = {}  # a tab's index by the hash of its id
        self.by_panel: Final[dict[int, int]] = {}  # and by that of its panel's
        self.selected: i64 = -1
        self.next: i64 = 0
        self.written: i64 = -1

    def names_panel(self, tag: Tag) -> bool:
        return tag.has(attrs.ID) and tag.keyword(attrs.ID) in self.by_panel

    def label_for(self, panel: HtmlElement) -> bytes:
        """By the ids that tie them, or else in order."""
        tag = panel.tag
        index: i64 = self.by_panel.get(tag.keyword(attrs.ID), -1)
        if index < 0:
            index = self.by_id.get(tag.keyword(attrs.ARIA_LABELLEDBY), -1)
        if index < 0:
            is_only_shown = self.next == 0 and not panel.hiding and self.selected > 0
            index = self.selected if is_only_shown else self.next
        self.next = index + 1
        return self.labels[index] if index < len(self.labels) and index != self.written else b""


@final
class TabListProbe(Probe):
    """Takes the labels, and sees whether a panel comes next."""

    def __init__(self, root: HtmlElement, tabs: TabSet) -> None:
        super().__init__()
        self._tabs: Final = tabs
        self._is_certain: Final = root.tag.has(attrs.ROLE)
        self._text = Snippet(_LONGEST_LABEL)
        self._tab_depth: i64 = 0

    def skips(self, element: HtmlElement) -> bool:
        if self.is_inside:
            return super().skips(element)
        if element.cues & (cues.TAB_PANEL | cues.TAB_PANELS) or self._tabs.names_panel(element.tag):
            self.settle(TABS)
        return super().skips(element) or element.name == tags.BUTTON

    def enter(self, element: HtmlElement) -> None:
        if not self.is_inside:
            return
        if element.cues & (cues.TAB_PANEL | cues.TAB_LIST) or element.is_heading():
            self.settle(ORDINARY)
        elif self._tab_depth == 0 and self._is_tab(element):
            self._tab_depth = self.depth
            self._text = Snippet(_LONGEST_LABEL)
            self.is_settled = len(self._tabs.labels) == _MAX_TABS
        elif element.is_block() or element.name == tags.BR:
            self._text.space()
        if self._tab_depth:
            self._note_ties(element)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self._tab_depth:
            self._text.add(data, start, end)
            self.is_settled = self._text.is_cut
        else:
            self.is_settled = not is_blank(data, start, end)

    def leave(self, name: i64) -> None:
        if self.is_inside and self.depth < self._tab_depth:
            self._tab_depth = 0
            self._tabs.labels.append(self._text.value())

    def end(self) -> None:
        self.is_settled = not self._tabs.labels
        if self._tabs.labels and self._is_certain:
            self.verdict = LONE_TABS

    def _is_tab(self, element: HtmlElement) -> bool:
        if element.cues & cues.TAB or element.name == tags.LABEL or element.name == tags.BUTTON:
            return True
        return element.tag.value(attrs.HREF).startswith(b"#")

    def _note_ties(self, element: HtmlElement) -> None:
        tag, tabs = element.tag, self._tabs
        index = len(tabs.labels)
        href = tag.value(attrs.HREF)
        if tag.has(attrs.ID):
            tabs.by_id[tag.keyword(attrs.ID)] = index
        if tag.has(attrs.ARIA_CONTROLS):
            tabs.by_panel.setdefault(tag.keyword(attrs.ARIA_CONTROLS), index)
        if len(href) > 1 and href.startswith(b"#"):
            tabs.by_panel.setdefault(hash_span(href, 1, len(href)), index)
        if is_true(tag, attrs.ARIA_SELECTED):
            tabs.selected = index


@final
class PanelProbe(Probe):
    """Finds a panel that has nothing, whose label is then not written."""

    def skips(self, element: HtmlElement) -> bool:
        return element.cues & cues.DROPPED != 0

    def enter(self, element: HtmlElement) -> None:
        self.is_settled = element.name == tags.IMG or element.name == tags.IFRAME

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        self.settle(EMPTY_PANEL)


@final
class Tabs(Construct):
    """The latest list of tabs, and those whose panels are open around it."""

    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self.current: TabSet | None = None
        self._probed = TabSet()
        self._outer: Final[list[TabSet]] = []

    def probe_for(self, element: HtmlElement) -> Probe | None:
        if element.cues & cues.TAB_PANEL:
            return PanelProbe()
        if not element.cues & cues.TAB_LIST or element.hiding or element.name == tags.A:
            return None
        self._probed = TabSet()
        return TabListProbe(element, self._probed)

    def replaces(self, element: HtmlElement) -> bool:
        if element.verdict != TABS and element.verdict != LONE_TABS:
            return False
        self.current = tabs = self._probed
        # With no panel next, what follows belongs to the selected tab.
        if element.verdict == LONE_TABS and 0 <= tabs.selected < len(tabs.labels):
            tabs.written = tabs.selected
            self._write(tabs.labels[tabs.selected])
        return True

    def start(self, element: HtmlElement) -> bool:
        """A wrapper of panels may be another construct as well."""
        is_wrapper = element.cues & (cues.TAB_PANELS | cues.STRUCTURE) == cues.TAB_PANELS
        if is_wrapper and self.current is not None and self.current.next == 0:
            self._scope.context |= HOLDS_PANELS
        return False

    def is_panel(self, element: HtmlElement) -> bool:
        return self.current is not None and self.current.names_panel(element.tag)

    def start_panel(self, element: HtmlElement) -> bool:
        """Write its label; true if `end_panel` must follow."""
        tabs = self.current
        if tabs is None or len(self._outer) == _MAX_NESTING:
            return False
        label = tabs.label_for(element)
        if element.verdict != EMPTY_PANEL:
            self._write(label)
        self._outer.append(tabs)
        self.current = None
        return True

    def end_panel(self) -> None:
        self.current = self._outer.pop()

    def _write(self, label: bytes) -> None:
        writer = self._writer
        writer.end_block()
        writer.start_style(inserts.STRONG)
        writer.write(label)
        writer.end_style(inserts.STRONG)
        writer.end_block()
