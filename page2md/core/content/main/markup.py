"""Reads an element's name, role, classes and id into its container's roles and weights."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.memo import UNKNOWN, Memo
from page2md.core.base.numbers import zeros
from page2md.core.base.word_table import extend_hash
from page2md.core.content import roles
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import Model, slot_of
from page2md.core.conventions.class_words import ClassScanner
from page2md.core.conventions.consent import has_consent_id, is_consent_class
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag

# The share of its parent's near and far weights that an element inherits, in 256ths.
NEAR_DECAY: Final = 128
FAR_DECAY: Final = 240

_AROUND_TEXT: Final = roles.MAIN | roles.ARTICLE | roles.POST | roles.COMMENTS
_AMONG_POSTS: Final = roles.POST | roles.COMMENTS
_MARGIN: Final = re.compile(rb"(?:margin|padding)-left: ?([0-9]{1,4})")
_LONGEST_NAMES: Final = 96  # bytes read of a class or id; past that come utility classes
_MOST_SLOTS: Final = 4 * _LONGEST_NAMES
_OTHER_ATTRIBUTES: Final = (
    1 << attrs.ID | 1 << attrs.ROLE | 1 << attrs.ITEMPROP | 1 << attrs.ARIA_LABEL
)

# What a class says fits one number, which a memo can keep: three fields of 13 bits, then roles.
_FAR: Final = 13
_FIRST_WORD: Final = 26
_ROLES: Final = 39
_FIELD: Final = 0x1FFF
_ZERO_WEIGHT: Final = 0x1000


@final
class MarkupWords:
    """The words of one element, as slots in the model's tables, and the roles that they name."""

    def __init__(self) -> None:
        self.slots: Final = zeros(_MOST_SLOTS)
        self.count: i64 = 0
        self.roles: i64 = 0
        self.first_word: i64 = 0
        self._scanner: Final = ClassScanner()

    def read_class(self, tag: Tag) -> None:
        self.count = self.roles = self.first_word = 0
        if tag.has(attrs.CLASS) and not _is_whole_page(tag):
            self._read_names(tag, attrs.CLASS)

    def read_rest(self, tag: Tag) -> None:
        self.count = self.roles = 0
        self._add(tag.name)
        if not tag.present & _OTHER_ATTRIBUTES or _is_whole_page(tag):
            return
        if tag.has(attrs.ID):
            self._read_id(tag)
        if tag.has(attrs.ROLE):
            self._add(extend_hash(tag.keyword(attrs.ROLE), attrs.ROLE))
        if tag.has(attrs.ITEMPROP):
            self._add(extend_hash(tag.keyword(attrs.ITEMPROP), attrs.ITEMPROP))
            self.roles |= roles.BY_WORD.get(tag.keyword(attrs.ITEMPROP))
        if tag.has(attrs.ARIA_LABEL):
            self._add(tag.keyword(attrs.ARIA_LABEL))

    def _read_id(self, tag: Tag) -> None:
        """The id of a heading, a term or a section is made from its text, so it names no role."""
        name = tag.name
        if tags.H1 <= name <= tags.H6 or name == tags.DT:
            return
        self._read_names(tag, attrs.ID)
        self.roles &= roles.COMMENTS if name == tags.SECTION else ~roles.CONSENT
        if has_consent_id(tag):
            self.roles |= roles.CONSENT

    def _read_names(self, tag: Tag, attribute: i64) -> None:
        scanner, start = self._scanner, tag.value_start(attribute)
        scanner.start(tag.source, start, min(tag.value_end(attribute), start + _LONGEST_NAMES))
        while scanner.next_name():
            name = scanner.name()
            self._add_word(name)
            if is_consent_class(name):
                self.roles |= roles.CONSENT
            word = scanner.next_word()
            if self.first_word == 0:
                self.first_word = word
            while word != 0 and word != name:
                self._add_word(word)
                word = scanner.next_word()

    def _add_word(self, hashed: i64) -> None:
        self.roles |= roles.BY_WORD.get(hashed)
        self._add(hashed)

    def _add(self, hashed: i64) -> None:
        self.slots[self.count] = slot_of(hashed)
        self.count += 1


@final
class MarkupReader:
    def __init__(self, model: Model) -> None:
        self._model: Final = model
        self._words: Final = MarkupWords()
        self._classes: Final = Memo()

    def container(self, tag: Tag, parent: Container, regions: i64) -> Container:
        container = Container(parent, regions)
        name = container.name = tag.name
        words = self._words
        words.read_rest(tag)
        near, far = self._weights()
        found = words.roles | roles.declared_by(tag)
        label = name
        is_classed = tag.has(attrs.CLASS) and not _is_whole_page(tag)
        if is_classed:
            said = self._read_class(tag)
            near += (said & _FIELD) - _ZERO_WEIGHT
            far += (said >> _FAR & _FIELD) - _ZERO_WEIGHT
            label += (said >> _FIRST_WORD & _FIELD) << 9
            found |= said >> _ROLES
        found = roles.in_place(found, name, parent.name, parent.roles)

        container.own_roles = found
        container.nearby_roles = found | parent.own_roles
        container.roles = found | parent.roles
        container.is_menu = _is_menu(found, name, parent.roles)
        depth = container.depth
        container.furniture_depth = depth if found & roles.FURNITURE else parent.furniture_depth
        container.classed_depth = depth if is_classed or found else parent.classed_depth
        if container.roles & _AMONG_POSTS:
            container.indent = _indent_of(tag, parent)
        container.worst_weight = min(near + far, parent.worst_weight)
        container.near = near + (parent.near * NEAR_DECAY >> 8)
        container.far = far + (parent.far * FAR_DECAY >> 8)
        container.label = label
        container.shape = (parent.label & 0xFFFFFF) << 24 | label & 0xFFFFFF
        container.path = extend_hash(parent.path, label)
        return container

    def _read_class(self, tag: Tag) -> i64:
        said = self._classes.find(tag.class_fingerprint())
        if said == UNKNOWN:
            words = self._words
            words.read_class(tag)
            near, far = self._weights()
            first_word = slot_of(words.first_word) & _FIELD
            fields = _field(near) | _field(far) << _FAR | first_word << _FIRST_WORD
            said = self._classes.keep(tag.class_fingerprint(), fields | words.roles << _ROLES)
        return said

    def _weights(self) -> tuple[i64, i64]:
        near: i64 = 0
        far: i64 = 0
        for index in range(self._words.count):
            slot = self._words.slots[index]
            near += self._model.near_weight(slot)
            far += self._model.far_weight(slot)
        return near, far


def _is_menu(found: i64, name: i64, around: i64) -> bool:
    """A third of a page's elements are in its menus and its footer, and tell nothing more."""
    if found & roles.NAVIGATION:
        return True
    is_list_in_banner = name == tags.UL and around & roles.BANNER != 0
    return (found & roles.FOOTER != 0 or is_list_in_banner) and not around & _AROUND_TEXT


def _indent_of(tag: Tag, parent: Container) -> i64:
    """An empty cell with `indent` sets in the cells after it, which inherit from their table."""
    if tag.name == tags.TD:
        level = tag.find(b"indent")
        if level is not None and level.isdigit():
            parent.indent = (parent.parent or parent).indent + int(level[:4])
    margin = _MARGIN.search(tag.value(attrs.STYLE)) if tag.has(attrs.STYLE) else None
    return parent.indent if margin is None else parent.indent + int(margin[1])


def _field(weight: i64) -> i64:
    return min(max(weight + _ZERO_WEIGHT, i64(0)), i64(_FIELD))


def _is_whole_page(tag: Tag) -> bool:
    """The classes of `body` name everything on the page, such as its sidebar."""
    return tag.name == tags.BODY or tag.name == tags.HTML
