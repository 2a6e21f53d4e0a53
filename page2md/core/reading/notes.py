"""Footnotes: a mark names the id of its note, and the element with that id becomes the note."""

import re
from typing import Final, final
from urllib.parse import unquote_to_bytes

from mypy_extensions import i64

from page2md.core.base.word_table import hash_span
from page2md.core.html import attrs, tags
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.prose import Prose
from page2md.core.reading.scope import (
    END_BLOCK,
    END_NOTE,
    IGNORES_TEXT,
    IN_DATA_TABLE,
    IN_NOTE,
    IN_NOTE_LIST,
    IN_PARAGRAPH,
    ReadingScope,
)

RULES: Final[cues.Rules] = {
    cues.NOTE_MARK: (
        "role=doc-noteref .footnote-ref .footnote-reference .footnoteref .footnote-anchor"
        " .footnote-link .fnref .noteref"
    ),
    cues.NOTE_LIST: (
        "role=doc-endnotes .footnotes .footnote-list .footnote .references .reflist"
        " .wp-block-footnotes"
    ),
    cues.NOTE_LABEL: (
        ".label .footnote-label .footnote-number .footnote-definition-label .backrefs .fn-backref"
    ),
}

MAX_NOTES: Final = 8192
"""More than the longest encyclopedia article has. Later marks stay links."""

_NOT_IN_LABEL: Final = re.compile(rb"[^0-9A-Za-z]")
_MOST_LEVELS: Final = 4  # from an anchor at the start of a note up to the block that holds it


@final
class Notes:
    def __init__(
        self, scope: ReadingScope, writer: BlockWriter, prose: Prose, is_wanted: bool
    ) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._prose: Final = prose
        self.is_wanted = is_wanted
        # By the hash of its note's id: a mark's text and its label.
        self._marks: Final[dict[int, tuple[bytes, bytes]]] = {}
        self._awaited: Final[set[int]] = set()
        self._labels: Final[set[bytes]] = set()
        self._label = b""  # of the note that is about to begin
        self.number = b""  # and the text of its mark
        self._progress_at_start: i64 = 0  # the writer's, when the last note began

    def mark(self, text: bytes, fragment: bytes) -> bool:
        """Write a mark; false if it cannot be one."""
        target = unquote_to_bytes(fragment) if b"%" in fragment else fragment
        key = hash_span(target, 0, len(target))
        text = _NOT_IN_LABEL.sub(b"", text)
        if key not in self._marks:
            if len(self._marks) >= MAX_NOTES:
                return False
            self._marks[key] = (text, self._new_label(text))
            self._awaited.add(key)
        first_text, label = self._marks[key]
        if text != first_text and not text.startswith(first_text):
            return False
        if self.is_wanted:
            self._writer.note_mark(label)
        return True

    def enter_list(self, element: HtmlElement) -> bool:
        """False if this is a list of notes, and notes are not wanted."""
        self._scope.context |= IN_NOTE_LIST
        return self.is_wanted or not (self._marks or element.tag.has(attrs.ROLE))

    def is_note(self, element: HtmlElement) -> bool:
        """Whether a mark has named this element, and a note can begin with it."""
        if len(self._awaited) == 0 or _key(element) not in self._awaited or element.is_heading():
            return False
        scope = self._scope
        if scope.has(IN_DATA_TABLE) or self._writer.is_in_line:
            return False
        if scope.has(
            IN_NOTE
        ):  # several notes share a paragraph, each after a break or with its number
            is_next = self._writer.progress != self._progress_at_start and (
                self._writer.is_at_line_start or element.verdict == probe_results.NOTE_NUMBER
            )
            is_direct = scope.levels_to(END_NOTE, _MOST_LEVELS) == self._levels_to_block()
            return is_next and is_direct and not element.is_block()
        # An anchor makes a note of the rest of its block, which must not be the rest of the page.
        return element.is_block() or (
            scope.has(IN_PARAGRAPH | IN_NOTE_LIST) and self._writer.is_at_line_start
        )

    def awaits_definition(self) -> bool:
        return self._label != b""

    def admits(self, element: HtmlElement) -> bool:
        """Take the label of the note that begins here; false if the element is to be left out."""
        key = _key(element)
        if key in self._awaited:
            self._awaited.remove(key)
            self.number, self._label = self._marks[key]
        if element.name == tags.DT:  # only the number: its definition is the note
            return False
        if not self.is_wanted:
            self._label = b""
            if not element.is_block():
                self._scope.extend(self._levels_to_block(), IGNORES_TEXT, 0)
        return self.is_wanted

    def start(self) -> None:
        if self._scope.has(IN_NOTE):
            self._writer.end_note()
        self._scope.extend(self._levels_to_block(), IN_NOTE, END_NOTE)
        self._writer.start_note(self._label)
        self._progress_at_start = self._writer.progress
        self._prose.omit_number(self.number)
        self._label = b""

    def _levels_to_block(self) -> i64:
        return max(self._scope.levels_to(END_BLOCK, _MOST_LEVELS), 0)

    def _new_label(self, text: bytes) -> bytes:
        """The mark's own number, unless another note has it."""
        label = text.lower()
        number = len(self._labels)
        while not label or label in self._labels:
            number += 1
            label = str(number).encode()
        self._labels.add(label)
        return label


def _key(element: HtmlElement) -> i64:
    tag = element.tag
    if tag.has(attrs.ID) or element.name != tags.A:
        return tag.keyword(attrs.ID)
    return tag.keyword(attrs.NAME)
