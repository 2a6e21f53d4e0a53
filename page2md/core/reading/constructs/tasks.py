"""Check boxes: an `input`, and what Notion, Evernote and OneNote draw in its place."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.html.names import element_number
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, is_blank
from page2md.core.reading.scope import ReadingScope

RULES: Final[cues.Rules] = {
    cues.EXPORT: ".checkbox-on .checkbox-off en-todo",
    cues.DROPPED: "en-crypt",  # Evernote's ciphertext
}

_EN_TODO: Final[i64] = element_number(hash_word("en-todo"))
_CHECKBOX: Final[i64] = hash_word("checkbox")
_SIGNS: Final = (b"", "☑".encode(), "☐".encode())  # by state
_ON: Final = 1
_OFF: Final = 2
_NOTION: Final = WordTable({"checkbox-on": _ON, "checkbox-off": _OFF})
_MOST_LEVELS: Final = 4  # from a box up to the block that it begins


def _state_of(element: HtmlElement) -> i64:
    tag = element.tag
    if element.name == tags.INPUT:
        if tag.keyword(attrs.TYPE) != _CHECKBOX:
            return 0
        return _ON if tag.has(attrs.CHECKED) else _OFF
    if element.name == _EN_TODO:
        return _ON if tag.value(attrs.CHECKED) == b"true" else _OFF
    for name in tag.value(attrs.DATA_TAG).split(b","):
        if name.strip().startswith(b"to-do"):
            return _ON if name.endswith(b":completed") else _OFF
    return element.has_class(_NOTION)


@final
class TaskTextProbe(Probe):
    """Finds that text follows a box, and no label, field or block as in a form or a menu."""

    def enter(self, element: HtmlElement) -> None:
        self.is_settled = element.cues & (inline_style.BLOCK | inline_style.INLINE_BOX) != 0

    def leave(self, name: i64) -> None:
        self.is_settled = self.depth < 0

    def see(self, data: bytes, start: i64, end: i64) -> None:
        if not is_blank(data, start, end):
            self.settle(probe_results.TASK)

    def end(self) -> None:
        pass


@final
class Tasks(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def probe_for(self, element: HtmlElement) -> Probe | None:
        """Evernote exports a task as a `div` that begins with a box. A form's would have a name."""
        tag = element.tag
        is_bare = tag.attribute_count == (2 if tag.has(attrs.CHECKED) else 1)
        if element.name != tags.INPUT or not is_bare or _state_of(element) == 0:
            return None
        return TaskTextProbe() if self._scope.exits & s.END_BLOCK else None

    def start(self, element: HtmlElement) -> bool:
        """A box outside a list makes an item of its paragraph."""
        state = _state_of(element)
        scope, writer = self._scope, self._writer
        is_input = element.name == tags.INPUT
        if state == 0 or (is_input and scope.has(s.HAS_TASK_BOX)) or writer.task_box(state == _ON):
            return False
        if is_input and element.verdict != probe_results.TASK:
            return False
        if scope.has(s.IN_DATA_TABLE):
            writer.write_apart(_SIGNS[state])
            return False
        levels = scope.levels_to(s.END_BLOCK, _MOST_LEVELS)
        is_box_alone = element.has_class(_NOTION) != 0
        if levels >= 0 and writer.is_at_line_start and not writer.is_in_line and not is_box_alone:
            if scope.levels_to(s.END_TASK, levels) == levels:
                writer.end_item()
            elif scope.exits_at(levels) >> s.CONSTRUCT_SHIFT:
                return False  # a quote or a definition, which must end after what is in it
            scope.extend(levels, 0, s.END_TASK)
            writer.start_flat_item(0, False, -1)
            writer.task_box(state == _ON)
        return False
