"""Call-outs become GitHub's alerts. A title that only names the alert is left out."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.probe_results import CALLOUT, ORDINARY
from page2md.core.reading.prose import Prose
from page2md.core.reading.scope import END_QUOTE, HAS_DATA_ROWS, IN_CALLOUT, ReadingScope

RULES: Final[cues.Rules] = {
    cues.CALLOUT: (
        ".admonition .admonitionblock .theme-admonition .callout .alert .markdown-alert .ghd-alert"
        " .notecard .custom-block .custom-container .hint-container .starlight-aside .notice"
        " .confluence-information-macro .archwiki-template-box .aui-message .book-hint .hint"
        " .bd-callout .nextra-callout role=note role=doc-tip role=doc-notice"
    ),
    cues.MAYBE_CALLOUT: ".note .tip .important .warning .caution .danger .attention",
    inline_style.BOLD | inline_style.BLOCK | cues.SHOWN: (
        ".admonition-title .admonition-heading .admonitionheading_ .callout-title .alert-title"
        " .markdown-alert-title .ghd-alert-title .custom-block-title .custom-container-title"
        " .hint-container-title .starlight-aside__title .notice-title"
    ),
}

_ALERTS: Final = {
    word: alert
    for alert, words in {
        b"NOTE": b"note info information seealso accent",
        b"TIP": b"tip hint success",
        b"IMPORTANT": b"important attention",
        b"WARNING": b"warning warn",
        b"CAUTION": b"caution danger error",
    }.items()
    for word in words.split()
}
# The titles that only name a kind. "Error" and "See also" say more than their alert does.
_TITLES: Final = {
    word.encode(): alert
    for alert, words in {
        b"NOTE": "note info information hinweis anmerkung bemerkung remarque nota notitie"
        " Примечание 备注 注解 注記 注釈 メモ 참고",
        b"TIP": "tip hint tipp astuce conseil consejo truco dica suggerimento Совет Подсказка"
        " 提示 ヒント 팁",
        b"IMPORTANT": "important attention wichtig importante belangrijk Важно 重要 중요",
        b"WARNING": "warning warnung avertissement advertencia aviso avvertimento waarschuwing"
        " Предупреждение 警告 경고",
        b"CAUTION": "caution danger achtung vorsicht gefahr prudence precaución peligro cuidado"
        " attenzione Внимание Осторожно 注意 危险 주의",
    }.items()
    for word in words.split()
}
_ICON_WORDS: Final = b"note info tip important warning caution".split()
_TITLE_BLOCKS: Final = (tags.P, tags.DIV, tags.SUMMARY, tags.DT, tags.TH, tags.TD)
_BOXES: Final = (
    tags.ASIDE,
    tags.BLOCKQUOTE,
    tags.DETAILS,
    tags.DIV,
    tags.DL,
    tags.P,
    tags.SECTION,
    tags.TABLE,
)
_WORDS: Final = re.compile(rb"[a-z]+")
_KIND_ATTRIBUTE: Final = re.compile(rb"""\sdata-(?:callout|callout-type|type)=["']?(\w+)""")
_TITLE: Final = re.compile(
    rb"(?:\xe2[\x84-\xad].|\xf0\x9f..|\xef\xb8\x8f| )*"  # emoji
    rb"(" + b"|".join(sorted(_TITLES, reverse=True)) + rb")((?: |\xc2\xa0)?[:!.]|\xef\xbc\x9a)?",
    re.IGNORECASE,
)
_WIDE_COLON: Final = "\uff1a".encode()
_EMOJI: Final = {
    (sign + selector).encode(): alert
    for sign, alert in {
        "\u2139": b"NOTE",
        "💡": b"TIP",
        "❗": b"IMPORTANT",
        "⚠": b"WARNING",
    }.items()
    for selector in ("", "\ufe0f")
}
_TITLE_ROOM: Final = 64
_LONGEST_GUESS: Final = 4096  # more text than this under a class such as "note" is the page


def is_kind(title: bytes) -> bool:
    """Whether a title only names a kind of call-out."""
    return title.lower() in _TITLES


def alert_of_icon(alt: bytes) -> bytes | None:
    """The alert that an image's alt text names. Empty for an icon in another language."""
    word = alt.strip(b"[] ").lower()
    if word in _ICON_WORDS:
        return _ALERTS[word]
    return b"" if alt.startswith(b"[") and alt.endswith(b"]") and b" " not in word else None


def _alert_named_by(element: HtmlElement) -> bytes:
    tag = element.tag
    match = _KIND_ATTRIBUTE.search(tag.source, tag.name_end, tag.end)
    classes = tag.value(attrs.CLASS).lower()
    names = (b"" if match is None else match[1].lower()) + b" " + classes
    # Confluence and VuePress have "information" and "hint" in every call-out's class.
    for word in _WORDS.findall(names.replace(b"information-macro", b"").replace(b"hint-c", b"")):
        if word in _ALERTS:
            return _ALERTS[word]
    return b"NOTE" if b"admonition" in classes or _is_notions(element) else b""


def _is_notions(element: HtmlElement) -> bool:
    """Notion gives its call-outs no kind, but an emoji."""
    tag = element.tag
    if not element.is_block() or b"callout" not in tag.value(attrs.CLASS).split():
        return False
    return element.name == tags.FIGURE or b"block-color-" in tag.value(attrs.CLASS)


@final
class CalloutProbe(Probe):
    """Finds the title to omit, and that a call-out known only by a common word is a small one."""

    def __init__(self, alert: bytes, is_certain: bool, is_table: bool) -> None:
        super().__init__()
        self.alert = alert
        self.title = b""
        self._is_certain = is_certain and not is_table
        self._is_table = is_table
        self._rows: i64 = 0
        self._first_row_size: i64 = 0
        self._start: Final = Snippet(_TITLE_ROOM)
        self._size: i64 = 0
        self._has_heading_title = False
        self._icon_word = b""
        # Where in `_start` a tag touches the text before it, and where a block begins or ends.
        self._tag_edges: Final[set[int]] = set()
        self._block_edges: Final[set[int]] = set()

    def enter(self, element: HtmlElement) -> None:
        if element.is_heading() and element.tag.name == element.name:
            self._has_heading_title = self._has_heading_title or self._start.size == 0
            self.is_settled = element.name <= tags.H2 and not self._is_certain
        elif element.name == tags.TR and self._is_table:
            self._rows += 1
            self._first_row_size = self._start.size
            self.is_settled = self._rows > 2
        elif element.name == tags.IMG and self._start.size == 0:
            alt = element.tag.value(attrs.ALT)
            alert = alert_of_icon(alt)
            if alert is not None:
                self.alert = alert or self.alert
                self._icon_word = alt.strip(b"[] ")
        self._add_edge(element.is_block())

    def leave(self, name: i64) -> None:
        self._add_edge(name in _TITLE_BLOCKS or tags.H1 <= name <= tags.H6)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self._start.add(data, start, end)
        self._size += end - start
        if self._is_certain and self._start.is_cut:
            self.end()
        elif not self._is_certain and self._size > _LONGEST_GUESS:
            self.is_settled = True

    def end(self) -> None:
        text = self._start.value()
        end = self._title_end(text, 0) or self._emoji_end(text)
        if end == 0 and len(self._icon_word) in self._block_edges:
            end = len(self._icon_word) if text.startswith(self._icon_word) else 0
        elif end in self._block_edges and text[end:].lstrip().lower().startswith(
            self.alert.lower()
        ):
            end = self._title_end(text, end) or end  # the first paragraph names the kind again
        is_all = end == len(text) and not self._start.is_cut  # then it is the message
        if not is_all and (not self._has_heading_title or end in self._block_edges):
            self.title = text[:end].replace(b" ", b"")
        # In a table, only the title or an icon may stand beside the text, or above it.
        is_data = self._is_table and (self._first_row_size > end or not (end or self._icon_word))
        self.settle(CALLOUT if self.alert and not is_data else ORDINARY)

    def _title_end(self, text: bytes, start: int) -> int:
        """Past a word that names a kind and stands apart: `Note: x`, but not `Note that`. Or 0."""
        match = _TITLE.match(text, start)
        if match is None:
            return 0
        word_end, end = match.end(1), match.end()
        is_spaced = text[end : end + 1] in b" " or text.endswith(_WIDE_COLON, 0, end)
        if end == word_end or not (end in self._tag_edges or is_spaced):
            is_set_off = word_end in self._tag_edges and not text[word_end:].lstrip()[:1].islower()
            is_set_off = is_set_off and match[1].isascii()  # other scripts have no capital to go by
            if not (is_set_off or word_end in self._block_edges):
                return 0
            end = word_end
        word = match[1].lower()
        if word in _ICON_WORDS or not self.alert:  # other words are used more loosely than classes
            self.alert = _TITLES[word]
        return end

    def _emoji_end(self, text: bytes) -> int:
        """Past an emoji that is a block of its own and stands for a kind. Or 0."""
        for emoji, alert in _EMOJI.items():
            if self.alert and text.startswith(emoji) and len(emoji) in self._block_edges:
                self.alert = alert if self.alert == b"NOTE" else self.alert
                return len(emoji)
        return 0

    def _add_edge(self, is_block: bool) -> None:
        if is_block:
            self._block_edges.add(self._start.size)
        if not self._start.has_pending_space:
            self._tag_edges.add(self._start.size)


@final
class Callouts(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter, prose: Prose) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._prose: Final = prose
        self._probe: CalloutProbe | None = None
        self._alert = b""  # of the last one to begin
        self._progress_at_start: i64 = 0  # the writer's

    def probe_for(self, element: HtmlElement) -> Probe | None:
        is_box = element.name >= tags.COUNT or element.name in _BOXES or _is_notions(element)
        if (
            not is_box
            or element.cues & inline_style.EDITOR_ITEM
            or element.cues & cues.NOTE_LIST
            or self._writer.is_in_line
        ):
            return None
        self._probe = CalloutProbe(
            _alert_named_by(element), element.cues & cues.CALLOUT != 0, element.name == tags.TABLE
        )
        return self._probe

    def start(self, element: HtmlElement) -> bool:
        probe, scope = self._probe, self._scope
        if probe is None or element.verdict != CALLOUT:
            return False
        # DocBook may put one box directly in another, and both have the class.
        is_same = probe.alert == self._alert and self._writer.progress == self._progress_at_start
        if not (is_same and scope.has(IN_CALLOUT)):
            self._writer.start_quote(probe.alert)
            self._alert, self._progress_at_start = probe.alert, self._writer.progress
            scope.exits |= END_QUOTE
        self._prose.omit(probe.title)
        scope.context = scope.context & ~(inline_style.BOLD | HAS_DATA_ROWS) | IN_CALLOUT
        return True

    def end(self, exits: i64) -> None:
        if exits & END_QUOTE:
            self._writer.end_quote()
