"""A compound selector, such as `li.step[lang]:first-child`: all that it asks of one element."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.html import attrs
from page2md.core.html.tag import Tag

EQUALS: Final = 1
HAS_WORD: Final = 2
HAS_DASHED_PREFIX: Final = 3
HAS_PREFIX: Final = 4
HAS_SUFFIX: Final = 5
CONTAINS: Final = 6
EXISTS: Final = 7


@final
class AttributeTest:
    """Also stands for `#id` and `.class`."""

    def __init__(self, name: str, operator: i64, value: str, ignores_case: bool) -> None:
        self._name = name.encode().lower()
        self._attribute: i64 = attrs.BY_NAME.get(self._name.decode(), 0)
        self._operator = operator
        self._value = value.encode().lower() if ignores_case else value.encode()
        self._ignores_case = ignores_case

    def passes(self, tag: Tag) -> bool:
        if self._attribute:
            return tag.has(self._attribute) and self._accepts(tag.value(self._attribute))
        found = tag.find(self._name) if tag.attribute_count else None
        return found is not None and self._accepts(found)

    def _accepts(self, found: bytes) -> bool:
        operator, value = self._operator, self._value
        if self._ignores_case:
            found = found.lower()
        if operator == EXISTS:
            return True
        if operator == EQUALS:
            return found == value
        if operator == HAS_DASHED_PREFIX:
            return found == value or found.startswith(value + b"-")
        if not value:
            return False
        if operator == HAS_PREFIX:
            return found.startswith(value)
        if operator == HAS_SUFFIX:
            return found.endswith(value)
        return value in found and (operator == CONTAINS or value in found.split())


@final
class PositionTest:
    """`:nth-child(an+b)` or `:nth-of-type(an+b)`."""

    def __init__(self, stride: i64, first: i64, is_of_type: bool) -> None:
        self.is_of_type = is_of_type
        self._stride = stride
        self._first = first

    def passes(self, position: i64) -> bool:
        """Positions count from 1; 0 is one that is not known."""
        if position == 0:
            return False
        distance = position - self._first
        if self._stride == 0:
            return distance == 0
        return distance % self._stride == 0 and distance // self._stride >= 0


@final
class Compound:
    """A complex selector is its last compound, which leads to the others through `ancestor`."""

    def __init__(self, number: i64) -> None:
        self.number = number
        self.name: i64 = 0  # 0 for any element
        self.key = ""  # an id or class that it asks for, by which it is looked up
        self.attributes: list[AttributeTest] = []
        self.positions: list[PositionTest] = []
        self.negated: list[Compound] = []
        self.choices: list[list[Compound]] = []  # one of each list must match
        self.ancestor: i64 = -1  # the number of the compound on its left
        self.needs_parent = False  # the combinator is `>`
        self.is_subject = False  # it ends a selector of the outermost list
        self.is_ancestor = False  # it stands on the left of a combinator
