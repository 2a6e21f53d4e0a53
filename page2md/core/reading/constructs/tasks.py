"""The check boxes that note-taking programs draw without an `input`: Notion, Evernote, OneNote."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.html import attrs
from page2md.core.html.names import element_number
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.scope import ReadingScope

RULES: Final[cues.Rules] = {cues.EXPORT: ".checkbox-on .checkbox-off en-todo"}

_EN_TODO: Final[i64] = element_number(hash_word("en-todo"))
_ON: Final = 1
_OFF: Final = 2
_NOTION: Final = WordTable({"checkbox-on": _ON, "checkbox-off": _OFF})
_MOST_LEVELS: Final = 4  # from a box up to the block that it begins


def _state_of(element: HtmlElement) -> i64:
    tag = element.tag
    if element.name == _EN_TODO:
        return _ON if tag.value(attrs.CHECKED) == b"true" else _OFF
    for name in tag.value(attrs.DATA_TAG).split(b","):
        if name.strip().startswith(b"to-do"):
            return _ON if name.endswith(b":completed") else _OFF
    return element.has_class(_NOTION)


@final
class Tasks(Construct):
    def __init__(self, scope: ReadingScope, writer: BlockWriter) -> None:
        self._scope: Final = scope
        self._writer: Final = writer

    def start(self, element: HtmlElement) -> bool:
        """A box outside a list makes an item of its paragraph."""
        state = _state_of(element)
        scope, writer = self._scope, self._writer
        if state == 0 or writer.task_box(state == _ON):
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
