"""Code blocks: the text exactly, however the highlighter builds its lines."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE
from page2md.core.base.spans import find_byte, skip_space
from page2md.core.base.word_table import WordTable
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs.gutters import GutterProbe, NumberColumnProbe
from page2md.core.reading.constructs.languages import language_of
from page2md.core.reading.constructs.stand_ins import hidden_email
from page2md.core.reading.element import HtmlElement, name_table
from page2md.core.reading.probe import Probe, Snippet, is_blank
from page2md.core.reading.probe_results import CODE, DROP, ORDINARY
from page2md.core.reading.scope import (
    END_LANGUAGE,
    IN_CELL,
    IN_CODE_WRAPPER,
    IN_HIDDEN,
    IN_LINK,
    ReadingScope,
)

RULES: Final[cues.Rules] = {
    cues.CODE_BLOCK: "pre listing xmp plaintext",
    cues.CODE_BLOCK | inline_style.BLOCK: "en-codeblock",
    cues.CODE_WRAPPER: (
        ".language- .language_ .lang- .highlight .highlight- .highlighter-rouge .codehilite .hljs"
        " .sourcecode .code .code-block .codeblock .code-example .code-toolbar .codeblockcontainer_"
        " .expressive-code .syntaxhighlighter .fragment .mw-highlight .blob-wrapper .example-wrap"
        " .cm-content .codemirror-code .view-lines .crayon-pre .react-code-lines"
        " .ql-code-block-container .ltx_listing"
    ),
    cues.CODE_LINE: (
        ".line .code-line .codeline .token-line .ec-line .cm-line .codemirror-line .view-line"
        " .highlight-line .blob-code .hljs-ln-code .crayon-line .urvanov-syntax-highlighter-line"
        " .react-file-line .ql-code-block .giallo-l .ltx_listingline"
    ),
    cues.CODE_TOOL: (
        ".lang .language-name .language-id .code-lang .code-language .example-header .toolbar"
        " .copy .copy-button .copy-btn .copy-code .copy-code-button .copybtn .btn-copy"
        " .code-copy .copy-to-clipboard .hljs-button .test-arrow .boring .ttc"
        " .twoslash-popup-container"
    ),
}

# Of the tools, these may also be a token of the code, or prose near it.
_EVERYDAY: Final = 1
_HIDDEN_LINE: Final = 2  # of an example in mdBook
_POPUP: Final = 4
_TOOL_KINDS: Final = WordTable(
    {
        **dict.fromkeys(["lang", "copy", "toolbar"], _EVERYDAY),
        "boring": _HIDDEN_LINE,
        **dict.fromkeys(["ttc", "twoslash-popup-container"], _POPUP),
    }
)
_NOT_WRAPPERS: Final = name_table("html body pre p li")

# What each open element of a code block is.
_KEEPS_SPACE: Final = 1
_ENDS_LINE: Final = 2
_IS_LINE: Final = 4  # a line even when empty
_IN_LINE: Final = 8
_IS_BOX: Final = 16  # a plain block, after which a `br` makes an empty line
_IS_CODE: Final = 32
_LONGEST_TOOL: Final = 32
_MOST_TOOLS: Final = 4  # in a row; with no limit, each of many would look past all the others


@final
class LinesProbe(Probe):
    """Finds that a wrapper is itself the code block, because its first child is a line."""

    def enter(self, element: HtmlElement) -> None:
        self.settle(CODE if element.cues & cues.CODE_LINE else ORDINARY)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)


@final
class ToolProbe(Probe):
    """Drops a short label or toolbar. With `needs_code`, the code must be what comes next."""

    def __init__(self, needs_code: bool) -> None:
        super().__init__()
        self._needs_code = needs_code
        self._later_tools: i64 = 0
        self._text: Final = Snippet(_LONGEST_TOOL)

    def skips(self, element: HtmlElement) -> bool:
        is_next_tool = not self.is_inside and element.cues & cues.CODE_TOOL != 0
        if is_next_tool:
            self._later_tools += 1
            self.is_settled = self._later_tools > _MOST_TOOLS
        return super().skips(element) or element.name == tags.BUTTON or is_next_tool

    def enter(self, element: HtmlElement) -> None:
        if self.is_inside:
            self.is_settled = element.is_heading() or element.cues & cues.CODE_BLOCK != 0
        elif element.name == tags.CODE or element.cues & (cues.CODE_BLOCK | cues.CODE_LINE):
            self.settle(DROP)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self._text.add(data, start, end)
        self.is_settled = self._text.is_cut or not (self.is_inside or is_blank(data, start, end))

    def end(self) -> None:
        if not self._needs_code:
            self.settle(DROP)


@final
class LoneCodeProbe(Probe):
    """Finds that a `code` element with no `pre` around it shows several lines."""

    def __init__(self, keeps_lines: bool) -> None:
        super().__init__()
        self._keeps_lines = keeps_lines
        self._has_text = False
        self._has_line_end = False

    def enter(self, element: HtmlElement) -> None:
        if element.name == tags.PRE:
            self.settle(ORDINARY)
        elif element.name == tags.BR or element.cues & (inline_style.BLOCK | cues.CODE_LINE):
            self._has_line_end = self._has_text

    def see(self, data: bytes, start: i64, end: i64) -> None:
        while start < end:
            line_end = find_byte(data, NEWLINE, start, end)
            if not is_blank(data, start, line_end):
                self._has_text = True
                if self._has_line_end:
                    self.settle(CODE)
                    return
            if line_end < end and self._keeps_lines:
                self._has_line_end = self._has_text
            start = line_end + 1


@final
class CodeBlocks(Construct):
    """Once it has started a block, it takes all events until the block closes."""

    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self.is_open = False
        self.wrapper_language = b""
        self._language = b""
        self._kind: i64 = 0
        self._outer = vec[i64]()
        self._is_mid_line = False
        self._is_line_empty = False  # a line element has begun, and nothing has come since
        self._has_ended_line = False  # the markup just ended a line, so a newline would repeat it
        self._has_newline = False  # the text just did
        self._has_ended_box = False
        self._has_text = False
        self._has_left_code = False  # the `code` element in the block has closed
        self._progress_at_end: i64 = -1  # the writer's, after the last block

    def note_wrapper(self, element: HtmlElement) -> None:
        if element.cues & cues.CONTAINER and not element.is_among(_NOT_WRAPPERS):
            self._scope.context |= IN_CODE_WRAPPER
            language = language_of(element.tag)
            if language:
                self.wrapper_language = language
                self._scope.exits |= END_LANGUAGE

    def start(self, element: HtmlElement) -> bool:
        if not (element.cues & cues.CODE_BLOCK or element.verdict == CODE):
            return False
        self.is_open = True
        self._language = language_of(element.tag) or self.wrapper_language
        is_preformatted = element.cues & (cues.CODE_BLOCK | inline_style.MONOSPACE) != 0
        self._kind = _KEEPS_SPACE if is_preformatted else 0
        self._is_mid_line = self._is_line_empty = self._has_ended_line = False
        self._has_newline = self._has_text = self._has_left_code = False
        self._writer.start_code()
        return True

    def depth(self) -> i64:
        return len(self._outer)

    def probe_for(self, element: HtmlElement) -> Probe | None:
        is_free = not element.cues & cues.STRUCTURE or element.name == tags.BLOCKQUOTE
        return self.probe_any(element) if is_free or self._scope.has(IN_HIDDEN) else None

    def probe_any(self, element: HtmlElement) -> Probe | None:
        found = element.cues
        if found & cues.GUTTER and self._scope.has(IN_CODE_WRAPPER):
            return GutterProbe(False)
        if element.name == tags.PRE:
            return NumberColumnProbe()
        if found & cues.CODE_TOOL and self._scope.has(IN_CODE_WRAPPER):
            follows_code = self._writer.progress == self._progress_at_end
            return ToolProbe(element.has_class(_TOOL_KINDS) == _EVERYDAY and not follows_code)
        if element.name == tags.CODE:
            keeps_lines = (
                found & (inline_style.KEEPS_LINES | inline_style.BLOCK | cues.CODE_WRAPPER) != 0
            )
            if keeps_lines or not (self._writer.has_text or self._scope.has(IN_LINK | IN_CELL)):
                return LoneCodeProbe(keeps_lines)
        elif found & cues.CODE_WRAPPER and element.is_block():
            return LinesProbe()
        return None

    def probe_within(self, element: HtmlElement) -> Probe | None:
        begins_line = element.is_block() or not self._is_mid_line
        if element.cues & (cues.GUTTER | inline_style.UNSELECTABLE) and begins_line:
            return GutterProbe(False)
        if element.name == tags.TD or element.name == tags.TH:
            return GutterProbe(True)
        if element.cues & cues.CODE_TOOL and element.name != tags.CODE:
            return self._probe_tool_within(element)
        return None

    def _probe_tool_within(self, element: HtmlElement) -> Probe | None:
        kind = element.has_class(_TOOL_KINDS)
        if kind & _POPUP or (kind & _HIDDEN_LINE and self._language.startswith(b"rust")):
            element.verdict = DROP
        elif kind == _EVERYDAY and element.name == tags.SPAN and not self._has_left_code:
            is_outside_code = not self._has_text and len(self._outer) == 0
            return ToolProbe(True) if is_outside_code else None
        elif kind != _HIDDEN_LINE:
            return ToolProbe(False)
        return None

    def open(self, element: HtmlElement) -> bool:
        found = element.cues
        kind = self._kind & (_KEEPS_SPACE | _IN_LINE)
        if found or element.hiding:
            name = element.name
            if element.is_hidden() or element.verdict == DROP:
                return False
            if found & cues.EXPORT and len(email := hidden_email(element)) > 0:
                self.text(email, 0, len(email))
                return False
            if name == tags.BUTTON or name == tags.SVG or name == tags.NOSCRIPT:
                return False
            if name == tags.BR:
                self._break_line()
            elif name == tags.CODE or name == tags.PRE:
                self._language = language_of(element.tag) or self._language
            elif found & cues.CODE_LINE and element.tag.has(attrs.DATA_LANGUAGE):  # Quill's
                language = language_of(element.tag)
                self._language = self._language or (b"" if language == b"plain" else language)
            kind = _kind_of(element, kind) | (_IS_CODE if name == tags.CODE else 0)
            if kind & _ENDS_LINE and self._is_mid_line:
                self._end_line()
            if kind & _IS_LINE:
                self._is_line_empty = True
        self._outer = append(self._outer, self._kind)
        self._kind = kind
        self._has_newline = self._has_newline and kind & _IN_LINE != 0
        return True

    def close(self) -> bool:
        """False if it is the block itself that has closed."""
        kind = self._kind
        if len(self._outer) == 0:
            self.is_open = False
            self._writer.end_code(self._language)
            self._progress_at_end = self._writer.progress
            return False
        if kind & _ENDS_LINE and (self._is_mid_line or (kind & _IS_LINE and self._is_line_empty)):
            self._end_line()
            self._has_ended_line = True
            self._has_ended_box = kind & _IS_BOX != 0
        if kind & _IS_CODE:
            self._has_left_code = True
        self._outer, self._kind = pop(self._outer)
        self._has_newline = self._has_newline and self._kind & _IN_LINE != 0
        return True

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if not (self._kind & _KEEPS_SPACE or self._is_mid_line or self._has_newline):
            start = skip_space(data, start, end)
        elif self._has_ended_line and not self._is_line_empty and data[start] == NEWLINE:
            start += 1
        self._has_ended_line = False
        if start < end:
            self._writer.code_text(data, start, end)
            self._is_mid_line = data[end - 1] != NEWLINE
            self._has_text = self._has_text or not is_blank(data, start, end)
            self._is_line_empty = False
            self._has_newline = not self._is_mid_line

    def _break_line(self) -> None:
        """A `br` adds nothing to a line element that has ended its line already."""
        has_ended = (
            self._has_newline
            if self._kind & _IN_LINE
            else self._has_ended_line and not self._has_ended_box
        )
        if self._is_line_empty or not has_ended:
            self._end_line()
        self._has_ended_line = self._has_newline = False

    def _end_line(self) -> None:
        self._writer.code_text(b"\n", 0, 1)
        self._has_newline = False
        self._is_mid_line = self._is_line_empty = self._has_ended_line = False


@final
class CodeTools(Construct):
    """A label or toolbar beside code goes, even if it is a link or a button."""

    def __init__(self, scope: ReadingScope, code: CodeBlocks) -> None:
        self._scope: Final = scope
        self._code: Final = code

    def probe_for(self, element: HtmlElement) -> Probe | None:
        return self._code.probe_any(element) if self._scope.has(IN_CODE_WRAPPER) else None


def _kind_of(element: HtmlElement, inherited: i64) -> i64:
    name = element.name
    if element.cues & cues.CODE_LINE or name == tags.LI:
        return _KEEPS_SPACE | _ENDS_LINE | _IS_LINE | _IN_LINE
    if name == tags.TR:
        return _ENDS_LINE | _IS_LINE
    if name == tags.TD:
        return 0 if element.cues & cues.CODE_WRAPPER else _KEEPS_SPACE
    if name == tags.TABLE or name == tags.OL or name == tags.UL:
        return _ENDS_LINE
    if element.cues & (cues.CODE_BLOCK | inline_style.MONOSPACE | inline_style.KEEPS_LINES):
        inherited |= _KEEPS_SPACE
    return inherited | _ENDS_LINE | _IS_BOX if element.is_block() else inherited
