"""Math, once, from the best source that the markup has: TeX, MathML, or a picture's alt text."""

import re
from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.spans import copy_span, starts_with
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IN_MATHML, Tag
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs.mathml import TOKENS, tex_of, tidied
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, is_blank
from page2md.core.reading.probe_results import DROP, FORMULA, ORDINARY

RULES: Final[cues.Rules] = {
    cues.MATH: (
        "math mjx-container math-renderer .katex .katex-display .mwe-math-element .mathjax_preview"
        " .mathjax .mathjax_display .mathjax_svg .mathjax_svg_display .mathjax_chtml .mjxc-display"
        " .mwe-math-fallback-image-inline .mwe-math-fallback-image-display"
    ),
    cues.MAYBE_MATH: (
        ".math .arithmatex .math-inline .math-display .math-block .math-container .math-tex"
        " .latex .tex .formulainl .formuladsp .stemblock .ql-img-inline-formula"
        " .ql-img-displayed-equation"
    ),
}

_DELIMITED: Final = re.compile(
    rb"\\\((?P<a>.*)\\\)|\\\[(?P<A>.*)\\\]|\$\$(?P<B>.*)\$\$|\$(?P<b>.*)\$|(?P<C>\\begin\{.*\})",
    re.DOTALL,
)
_STYLED: Final = re.compile(rb"\{\\(?:display|text)style\s(.*)\}", re.DOTALL)
_DISPLAYED: Final = re.compile(rb"(?<!inline-)(?:display|block)(?!style)|formuladsp")
_SAYS_TEX: Final = re.compile(rb"\b(?:inline|display|notranslate|arithmatex)\b")
_SOURCE_ATTRIBUTES: Final = (b"alttext", b"data-latex", b"data-tex", b"data-math")


def is_tex_script(tag: Tag) -> bool:
    return (
        tag.name == tags.SCRIPT
        and tag.has(attrs.TYPE)
        and starts_with(
            tag.source, tag.value_start(attrs.TYPE), tag.value_end(attrs.TYPE), b"math/tex"
        )
    )


@final
class _Node:
    """An open element of MathML."""

    def __init__(self, tag: Tag) -> None:
        self.name = tag.name_text().rpartition(":")[2]
        self.attributes = tag.attributes() if tag.attribute_count else {}
        self.parts: Final[list[str]] = []


@final
class MathProbe(Probe):
    """Reads a formula, hidden parts too. What MathJax 2 drew yields to the script after it."""

    def __init__(self, root: HtmlElement) -> None:
        super().__init__()
        classes = root.tag.value(attrs.CLASS).lower()
        self._is_certain = root.cues & cues.MATH != 0 or root.name == tags.SCRIPT
        self._says_tex = _SAYS_TEX.search(classes) is not None
        self._is_preview = b"mathjax_preview" in classes
        self._may_have_script = root.name < tags.COUNT and b"mathjax" in classes
        self.is_display = (
            root.name == tags.DIV and not self._is_certain and b"inline" not in classes
        )
        self.tex = b""
        self._source = b""  # TeX that the markup gives as such
        self._built = b""  # TeX from MathML
        self._alt = b""
        self._text: Final = BytesWriter()  # since the last tag, or in a formula without MathML, all
        self._source_depth: i64 = 0
        self._nodes: Final[list[_Node]] = []
        self.enter(root)

    def skips(self, element: HtmlElement) -> bool:
        name = element.name
        if name == tags.SCRIPT:
            return not is_tex_script(element.tag)
        if name == tags.ANNOTATION:
            return b"tex" not in element.tag.value(attrs.ENCODING).lower().replace(b"text/", b"")
        if name == tags.SVG or name == tags.STYLE or name == tags.ANNOTATION_XML:
            return True
        return self.is_inside and element.tag.value(attrs.CLASS) == b"eqno"

    def enter(self, element: HtmlElement) -> None:
        tag = element.tag
        name = element.name
        if not self.is_inside:
            is_repeated = name == tags.SCRIPT or (self._is_preview and element.cues & cues.MATH)
            self.settle(DROP if is_repeated else self.verdict)
            return
        if element.cues & (cues.MATH | cues.MAYBE_MATH) or name == tags.SCRIPT:
            self._read_attributes(tag)
            self._is_certain = self._is_certain or element.cues & cues.MATH != 0
        if name == tags.SCRIPT or name == tags.ANNOTATION:
            self._text.truncate(0)
            self._source_depth = self.depth
        elif name == tags.IMG:
            self._alt = tag.value(attrs.ALT)
        elif name == tags.MATH or (self._nodes and tag.flags & IN_MATHML):
            self._text.truncate(0)
            self._nodes.append(_Node(tag))
        elif element.is_heading() or name in (tags.UL, tags.A, tags.SUP, tags.SUB, tags.EM):
            self.is_settled = not self._is_certain

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if self.is_inside:
            copy_span(self._text, data, start, end)
        else:
            self.is_settled = not is_blank(data, start, end)

    def leave(self, name: i64) -> None:
        if not self.is_inside:
            self.is_settled = True
            return
        self._end_part(name)
        if name == tags.MATH and self._source and not self._may_have_script and self.depth == 2:
            self.is_settled = self._is_certain and self._conclude()

    def end(self) -> None:
        self._end_part(tags.MATH)
        self._conclude()
        self.is_settled = not self._may_have_script

    def _read_attributes(self, tag: Tag) -> None:
        display = tag.value(attrs.DISPLAY)
        names = tag.value(attrs.CLASS) + b" " + tag.value(attrs.TYPE)
        if display == b"block" or display == b"true" or _DISPLAYED.search(names.lower()):
            self.is_display = True
        if tag.attribute_count > (1 if tag.has(attrs.CLASS) else 0):
            for name in _SOURCE_ATTRIBUTES:
                self._source = self._source or tag.find(name) or b""

    def _end_part(self, name: i64) -> None:
        if self.depth < self._source_depth:
            self._source = self._text.getvalue().strip() or self._source
            self._source_depth = 0
            self._text.truncate(0)
        elif self._nodes and name != tags.SPAN:
            node = self._nodes.pop()
            if node.name in TOKENS or not node.parts:
                node.parts.append(self._text.getvalue().decode(errors="ignore"))
            self._text.truncate(0)
            tex = tex_of(node.name, node.attributes, node.parts)
            if self._nodes:
                self._nodes[-1].parts.append(tex)
            else:
                self._built += tidied(tex).encode()

    def _conclude(self) -> bool:
        text = self._text.getvalue().strip()
        tex = (self._source or self._built or (b"" if text else self._alt) or text).strip()
        match = _DELIMITED.fullmatch(tex)
        if match is not None and match.lastgroup is not None:
            tex = match[match.lastgroup]
            is_built = len(self._built) > 0
            self.is_display = self.is_display or (match.lastgroup.isupper() and not is_built)
        elif tex == text and not (self._is_certain or self._says_tex):
            return False
        match = _STYLED.fullmatch(tex)
        self.tex = (tex if match is None else match[1]).strip()
        self.verdict = FORMULA if self.tex else ORDINARY
        return True


@final
class Formulas(Construct):
    def __init__(self, writer: BlockWriter) -> None:
        self._writer: Final = writer
        self._probe: MathProbe | None = None

    def probe_for(self, element: HtmlElement) -> Probe | None:
        # A cell or an item must stay one, whatever its class.
        can_be_replaced = element.name == tags.IMG or not element.cues & cues.STRUCTURE
        if not (can_be_replaced or is_tex_script(element.tag)):
            return None
        # MathJax writes its own classes with capitals. This one asks it to look through prose.
        if b"mathjax" in element.tag.value(attrs.CLASS).split():
            return None
        self._probe = MathProbe(element)
        return self._probe

    def replaces(self, element: HtmlElement) -> bool:
        probe = self._probe
        assert probe is not None
        if element.is_block():
            self._writer.end_block()
        self._writer.math(probe.tex, probe.is_display)
        if element.is_block():
            self._writer.end_block()
        return True
