"""Inline SVG. A diagram leaves its title, since its labels mean nothing without their places.

The words of any other drawing are written: a logo's few, or the lines of a scanned page.
"""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.spans import copy_span
from page2md.core.html import attrs, tags
from page2md.core.html.tag import IN_SVG
from page2md.core.markdown.inline.characters import one_line
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement, name_table
from page2md.core.reading.probe import Probe, ProseProbe, Snippet
from page2md.core.reading.scope import ReadingScope

_MOST_TEXT: Final = 8 << 10  # bytes that wait; past them, the drawing is judged by these
_LONGEST_TITLE: Final = 512
_LONGEST_LABEL: Final = 24  # bytes, on average
_FEW_LABELS: Final = 4
_PARAGRAPH: Final = 80  # bytes that make a `foreignObject` content, and no label
_DRAWS_NO_TEXT: Final = name_table("path defs symbol desc metadata")
_CREDITS: Final = (b"Created with", b"Created using", b"Generated ", b"Produced by")  # of a tool

_UNDECIDED: Final = 0
_DIAGRAM: Final = 1
_LINES: Final = 2


@final
class Drawings(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._depth: i64 = 0
        self._kind: i64 = _UNDECIDED
        self._stands_alone = False
        self._label = b""
        self._title: Snippet | None = None
        self._description: Snippet | None = None
        self._reading: Snippet | None = None  # one of these two
        self._words: Final = BytesWriter()
        self._pieces: i64 = 0

    def probe_within(self, element: HtmlElement) -> Probe | None:
        is_foreign = element.name == tags.FOREIGNOBJECT
        return ProseProbe(_PARAGRAPH, probe_results.PROSE, False) if is_foreign else None

    def start(self, element: HtmlElement) -> bool:
        scope, writer = self._scope, self._writer
        self.end(0)  # one whose `foreignObject` this is in
        scope.context |= s.IGNORES_TEXT
        self._depth = scope.depth
        self._label = element.tag.value(attrs.ARIA_LABEL)
        is_control = scope.has(s.IN_LINK | s.IN_BUTTON | s.IN_HEADING)
        is_in_text = scope.has(s.IN_DATA_TABLE) or writer.has_text
        self._stands_alone = not (is_control or is_in_text)
        if is_in_text and not is_control:  # an icon that stands for a value or a word
            self._writer.write_apart(self._label)
            self._label = b""
        return True

    def enter(self, element: HtmlElement) -> bool:
        """Take an element whose text is ignored; false unless it may hold text that is drawn."""
        scope, name = self._scope, element.name
        if element.hiding or not (element.tag.flags & IN_SVG or scope.has(s.IN_DRAWN_TEXT)):
            return False
        if (name == tags.TITLE or name == tags.DESC) and scope.depth == self._depth + 1:
            self._reading = Snippet(_LONGEST_TITLE)
            if name == tags.TITLE:
                self._title = self._reading
            else:
                self._description = self._reading
            scope.context |= s.IN_DRAWING_TITLE
            return True
        if element.verdict == probe_results.PROSE:
            scope.context &= ~(s.IGNORES_TEXT | s.IN_DRAWN_TEXT)
        elif name == tags.TEXT or name == tags.FOREIGNOBJECT:
            scope.context |= s.IN_DRAWN_TEXT
            self._pieces += 1
            self.text(b" ", 0, 1)
        elif name == tags.BR or element.is_block():
            self.text(b" ", 0, 1)
        return not (element.cues & cues.DROPPED or element.is_among(_DRAWS_NO_TEXT))

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._scope.has(s.IN_DRAWING_TITLE):
            if self._reading is not None:
                self._reading.add(data, start, end)
            return
        if self._kind == _UNDECIDED and len(self._words) + end - start > _MOST_TEXT:
            self._kind = _DIAGRAM if self._pieces * _LONGEST_LABEL >= _MOST_TEXT else _LINES
            if self._kind == _LINES:
                self._writer.write(self._words.getvalue())
        if self._kind == _UNDECIDED:
            copy_span(self._words, data, start, end)
        elif self._kind == _LINES:
            self._writer.text(data, start, end)

    def end(self, exits: i64) -> None:
        description, self._description = self._description, None
        if self._pieces == 0 and self._title is None and len(self._label) == 0:
            return
        title = (b"" if self._title is None else self._title.value()) or self._label
        if not title and self._pieces > 1 and description is not None:
            title = b"" if description.value().startswith(_CREDITS) else description.value()
        title = title.decode(errors="ignore").encode()  # it may be cut inside a character
        if self._kind == _UNDECIDED:
            words = one_line(self._words.getvalue())
            has_labels = len(words) <= self._pieces * _LONGEST_LABEL
            if len(words) == 0:
                # A phrase describes a picture; a few words only name an icon or a logo.
                self._writer.write_apart(
                    title if self._stands_alone and title.count(b" ") >= 4 else b""
                )
            else:
                is_diagram = has_labels and self._pieces > (1 if title else _FEW_LABELS)
                self._writer.write_apart(title if is_diagram else words)
        elif self._kind == _DIAGRAM:
            self._writer.write_apart(title)
        self._kind = _UNDECIDED
        self._label, self._title, self._pieces = b"", None, 0
        self._words.truncate(0)
