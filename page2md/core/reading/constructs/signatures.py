"""The signature of an API entry is one span of code, whatever its generator styles and links."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.markdown.inline import inserts
from page2md.core.markdown.inline.characters import one_line
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.scope import ReadingScope

_BOXES: Final = """
    member-signature type-signature package-signature module-signature membersignature
    memproto memname tsd-signature
    funcprototype-table cmdsynopsis methodsynopsis constructorsynopsis destructorsynopsis
    fieldsynopsis
"""  # Javadoc's; Doxygen's and TypeDoc's; DocBook's
_OTHERS: Final = [
    "code-header",
    "structfield",
    "src",
    "method-heading",
]  # rustdoc's, Haddock's and RDoc's

RULES: Final[cues.Rules] = {
    cues.SIGNATURE: " ".join([f".{name}" for name in _BOXES.split() + _OTHERS])
}

_IS_BOX: Final = WordTable(dict.fromkeys(_BOXES.split(), 1))
_IS_HEADING: Final = WordTable({"code-header": 1})  # rustdoc's; on a `div` it titles some code
_IS_FIELD: Final = WordTable({"structfield": 1})  # rustdoc's
_MAY_BE_BOX: Final = WordTable({"method-heading": 1})
_IS_TERM: Final = WordTable(dict.fromkeys(["sig-object", "def-line"], 1))  # Sphinx's, Texinfo's

# The parts of a signature.
_NAME: Final = 1
_QUALIFIER: Final = 2
_LABELS: Final = 4  # Doxygen's "inline" and "static", which are not part of the code
_TOOL: Final = 8
_CATEGORY: Final = 16
_DEFINED: Final = 32  # Haddock's name, but an everyday word elsewhere
_PARTS: Final = WordTable(
    {
        **dict.fromkeys(["descname", "sig-name", "def-name"], _NAME),
        **dict.fromkeys(["method-callseq", "method-name"], _NAME),
        "def": _DEFINED,
        **dict.fromkeys(["descclassname", "sig-prename"], _QUALIFIER),
        "mlabel": _LABELS,
        "category-def": _CATEGORY,
        **dict.fromkeys(["headerlink", "copiable-anchor", "copiable-link", "selflink"], _TOOL),
        **dict.fromkeys(["tooltip", "notable-traits", "anchor", "method-click-advice"], _TOOL),
    }
)
_HADDOCK_ENTRY: Final = WordTable({"src": 1})
_HADDOCK_SOURCE: Final = WordTable({"link": 1})

_LONGEST: Final = 4096
_LONGEST_NAME: Final = 200
# Texinfo begins with a category, as in "Function: ", and sets the name after it in bold.
_CATEGORY_TEXT: Final = re.compile(rb"(?:\xe2\x80\x94 )?([^:]{1,80}:)(?: |$)")
_ALIGNING_SPACE: Final = re.compile(rb"(?<=\() | (?=[(),;])")


@final
class SignatureProbe(Probe):
    """Takes the text. Unless its class is proof, the element must hold a part that is a name."""

    def __init__(self, root: HtmlElement, is_certain: bool) -> None:
        super().__init__()
        self.name: Final = Snippet(_LONGEST_NAME)
        self.labels: Final = Snippet(_LONGEST_NAME)
        self._text: Final = Snippet(_LONGEST)
        self._is_certain = is_certain
        self._is_haddock = root.has_class(_HADDOCK_ENTRY) != 0
        self._is_texinfo = _is_indexed(root)
        self._has_cells = False
        self._part: i64 = 0
        self._part_depth: i64 = 0

    def category_and_code(self) -> tuple[bytes, bytes]:
        text = one_line(self._text.value())
        if self._is_texinfo and (category := _CATEGORY_TEXT.match(text)):
            return category[1], text[category.end() :]
        return b"", _ALIGNING_SPACE.sub(b"", text) if self._has_cells else text

    def skips(self, element: HtmlElement) -> bool:
        if self._is_haddock and element.has_class(_HADDOCK_SOURCE):
            return True
        return (
            super().skips(element)
            or element.name == tags.BUTTON
            or element.has_class(_PARTS) & _TOOL != 0
        )

    def enter(self, element: HtmlElement) -> None:
        name = element.name
        if element.cues & (cues.MATH | cues.MAYBE_MATH) or name == tags.IMG:
            self.is_settled = True
        if element.is_block() or name == tags.BR or name == tags.TD:
            self._text.space()
            self._has_cells = self._has_cells or name == tags.TD
        if self._part == 0:
            self._part = self._part_of(element)
            self._part_depth = self.depth
            self.labels.space()
            self._is_certain = self._is_certain or self._part == _NAME

    def leave(self, name: i64) -> None:
        if name == tags.DIV or name == tags.P:
            self._text.space()
        if self.depth < self._part_depth:
            self._part = 0

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self._part == _LABELS:
            self.labels.add(data, start, end)
            return
        self._text.add(data, start, end)
        self.is_settled = self._text.is_cut
        if self._part:
            self.name.add(data, start, end)

    def end(self) -> None:
        self.settle(probe_results.SIGNATURE if self._is_certain else probe_results.ORDINARY)

    def _part_of(self, element: HtmlElement) -> i64:
        part = element.has_class(_PARTS)
        if part == _CATEGORY or (element.name == tags.A and _is_indexed(element)):
            self._is_texinfo = True
            return 0
        if part == _DEFINED:
            return _NAME if self._is_haddock else 0
        is_bold = element.name == tags.STRONG or element.name == tags.B
        is_first = is_bold and self._is_texinfo and self.name.size == 0
        if is_first and _CATEGORY_TEXT.match(self._text.value()):
            return _NAME
        return part


@final
class Signatures(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._probe: SignatureProbe | None = None

    def probe_for(self, element: HtmlElement) -> Probe | None:
        name = element.name
        if self._writer.is_in_line:
            return None
        if name == tags.DT:
            is_certain = element.has_class(_IS_TERM) != 0
        elif element.has_class(_MAY_BE_BOX) or name == tags.P or name == tags.DFN:
            is_certain = False
        elif name == tags.TD:
            is_certain = False
            if self._scope.has(s.HAS_DATA_ROWS):
                return None
        elif name == tags.SPAN and element.has_class(_IS_FIELD):
            is_certain = True
        elif name == tags.DIV or name == tags.TABLE or element.is_heading():
            is_certain = True
            if not element.has_class(_IS_HEADING if element.is_heading() else _IS_BOX):
                return None
        else:
            return None
        self._probe = SignatureProbe(element, is_certain)
        return self._probe

    def replaces(self, element: HtmlElement) -> bool:
        element.cues &= ~inline_style.ITALIC  # that of a `dfn`
        return False

    def start(self, element: HtmlElement) -> bool:
        probe, scope, writer = self._probe, self._scope, self._writer
        if probe is None or element.verdict != probe_results.SIGNATURE:
            return False
        category, code = probe.category_and_code()
        if element.is_heading():
            writer.start_heading(element.name - tags.H1 + 1)
            writer.start_style(inserts.CODE)
            scope.exits |= s.END_HEADING
        else:
            writer.start_term(inserts.CODE, _entry_name(element, probe.name.value()))
        if category:
            writer.end_style(inserts.CODE)
            writer.write_apart(category)
            writer.start_style(inserts.CODE)
        writer.write(code)
        writer.end_style(inserts.CODE)
        writer.space()
        writer.write(probe.labels.value())
        scope.context |= s.IGNORES_TEXT
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_HEADING:
            self._writer.end_heading()
        else:
            self._writer.end_term(inserts.CODE)


def _is_indexed(element: HtmlElement) -> bool:
    """Whether it is the target of an entry in a Texinfo manual's index."""
    tag = element.tag
    return (tag.value(attrs.ID) or tag.value(attrs.NAME)).startswith(b"index-")


def _entry_name(element: HtmlElement, name: bytes) -> bytes:
    """Sphinx shows a method as `start`, and has `pump.Pump.start` as its id."""
    whole = element.tag.value(attrs.ID).removeprefix(b"c.")
    is_fuller = len(name) > 0 and whole.endswith(b"." + name) and len(whole) <= _LONGEST_NAME
    return whole if is_fuller else one_line(name)
