"""Reads an element's name, role, classes and id into its container's marks and weights."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.chars import LOWER_A, SPACE, UPPER_A, UPPER_Z, is_letter, lower
from page2md.core.base.memo import Memo
from page2md.core.base.spans import starts_with
from page2md.core.base.word_table import extend_hash
from page2md.core.content.main import marks
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import Model, slot_of
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag

# The share of its parent's near and far weights that an element inherits, in 256ths.
NEAR_DECAY: Final = 128
FAR_DECAY: Final = 240

_LONGEST_NAMES: Final = 96  # bytes read of a class or id; past that come utility classes
_SECTIONING: Final = marks.MAIN | marks.ARTICLE | marks.SECTION
_OTHER_ATTRIBUTES: Final = 1 << attrs.ROLE | 1 << attrs.ITEMPROP | 1 << attrs.ARIA_LABEL

# What some names say fits one number, which a memo can keep: four fields of 16 bits.
_NEAR: Final = 0
_FAR: Final = 16
_FIRST_WORD: Final = 32
_MARKS: Final = 48
_FIELD: Final = 0xFFFF
_ZERO_WEIGHT: Final = 0x8000


def _element_marks() -> vec[i64]:
    table = vec[i64]([0] * tags.COUNT)
    for name, mark in marks.BY_ELEMENT.items():
        table[tags.BY_NAME[name]] = mark
    return table


_ELEMENT_MARKS: Final = _element_marks()


@final
class MarkupReader:
    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._classes: Final = Memo()
        # Of the element being read.
        self._marks: i64 = 0
        self._near: i64 = 0
        self._far: i64 = 0
        self._slots: list[int] | None = None

    def container(self, tag: Tag, parent: Container, regions: i64) -> Container:
        container = Container(parent, regions)
        name = container.name = tag.name
        if self._model.is_tracing:
            self._slots = container.slots = []
        self._marks = self._near = self._far = 0
        container.path = extend_hash(parent.path, name)
        if name != tags.BODY and name != tags.HTML:  # their classes describe the whole page
            if tag.has(attrs.CLASS):
                container.path = extend_hash(container.path, self._read_classes(tag))
            if tag.has(attrs.ID):
                self._read_id(tag)
            if tag.present & _OTHER_ATTRIBUTES:
                self._read_others(tag)
        self._weigh(name)

        found = container.own_marks = self._marks_under(parent, name)
        container.marks = parent.marks | found
        is_furniture = found & marks.FURNITURE != 0
        container.furniture_depth = container.depth if is_furniture else parent.furniture_depth
        container.worst_weight = min(self._near + self._far, parent.worst_weight)
        container.near = self._near + (parent.near * NEAR_DECAY >> 8)
        container.far = self._far + (parent.far * FAR_DECAY >> 8)
        return container

    def _marks_under(self, parent: Container, name: i64) -> i64:
        found = self._marks
        if name < tags.COUNT:
            found |= _ELEMENT_MARKS[name]
        if found & marks.CALL_OUT:
            found &= ~(marks.ASIDE | marks.FOOTER)
        if name == tags.HEADER and parent.marks & _SECTIONING:
            found &= ~marks.BANNER
        if name == tags.FOOTER and parent.name == tags.BLOCKQUOTE:
            found &= ~marks.FOOTER
        return found

    def _read_classes(self, tag: Tag) -> i64:
        """These come first, so the totals are theirs alone. Return the first word's slot."""
        memo = self._classes
        start = tag.value_start(attrs.CLASS)
        end = min(tag.value_end(attrs.CLASS), start + _LONGEST_NAMES)
        if memo.find(tag.source, start, end) and self._slots is None:
            self._near = (memo.number >> _NEAR & _FIELD) - _ZERO_WEIGHT
            self._far = (memo.number >> _FAR & _FIELD) - _ZERO_WEIGHT
            self._marks = memo.number >> _MARKS
            return memo.number >> _FIRST_WORD & _FIELD
        first = slot_of(self._read_names(tag.source, start, end))
        weights = self._near + _ZERO_WEIGHT << _NEAR | self._far + _ZERO_WEIGHT << _FAR
        memo.keep(weights | first << _FIRST_WORD | self._marks << _MARKS)
        return first

    def _read_id(self, tag: Tag) -> None:
        name = tag.name
        if tags.H1 <= name <= tags.H6 or name == tags.DT:
            return  # made from its text
        before = self._marks
        start, end = tag.value_start(attrs.ID), tag.value_end(attrs.ID)
        self._read_names(tag.source, start, min(end, start + _LONGEST_NAMES))
        if starts_with(tag.source, start, end, b"sp_message_container"):
            self._marks |= marks.CONSENT
        elif name == tags.SECTION:
            self._marks &= before | marks.CONSENT | marks.COMMENTS
        elif end - start >= 36 and tag.find(b"consent-skip-blocker") is not None:
            self._marks |= marks.CONSENT

    def _read_others(self, tag: Tag) -> None:
        if tag.has(attrs.ROLE):
            role = tag.keyword(attrs.ROLE)
            self._weigh(extend_hash(role, attrs.ROLE))
            self._marks |= marks.BY_ROLE.get(role)
        if tag.has(attrs.ITEMPROP):
            self._weigh(extend_hash(tag.keyword(attrs.ITEMPROP), attrs.ITEMPROP))
        if tag.has(attrs.ARIA_LABEL):
            self._weigh(tag.keyword(attrs.ARIA_LABEL))

    def _read_names(self, data: bytes, at: i64, end: i64) -> i64:
        """Weigh each name in the value, and each of its words. Return the first word's hash."""
        first: i64 = 0
        name: i64 = 0
        word: i64 = 0
        previous: i64 = 0
        while at <= end:
            byte: i64 = SPACE
            if at < end:
                byte = data[at]
            at += 1
            if byte >= LOWER_A:
                word = extend_hash(word, byte)
                name = extend_hash(name, byte)
            elif byte > SPACE:
                is_capital = UPPER_A <= byte <= UPPER_Z
                if word and (previous >= LOWER_A or not is_capital):
                    if first == 0:
                        first = word
                    self._read_word(word)
                    word = 0
                if is_letter(byte):
                    word = extend_hash(word, lower(byte))
                name = extend_hash(name, lower(byte))
            elif name:
                if first == 0:
                    first = word
                if word and word != name:
                    self._read_word(word)
                self._read_word(name)
                name = word = 0
            previous = byte
        return first

    def _read_word(self, hashed: i64) -> None:
        self._marks |= marks.BY_NAME.get(hashed)
        self._weigh(hashed)

    def _weigh(self, hashed: i64) -> None:
        slot = slot_of(hashed)
        self._near += self._model.near_weight(slot)
        self._far += self._model.far_weight(slot)
        if self._slots is not None:
            self._slots.append(slot)
