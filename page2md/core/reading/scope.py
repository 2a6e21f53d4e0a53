"""What holds where the reader stands, and what is owed when each open element closes."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from page2md.core.conventions import inline_style

# The context, which an element inherits. Its low bits are those of `css`.
STYLES: Final = (
    inline_style.BOLD
    | inline_style.ITALIC
    | inline_style.STRUCK
    | inline_style.RAISED
    | inline_style.LOWERED
    | inline_style.MONOSPACE
)
_REGIONS_SHIFT: Final = 24  # four bits of `content.chooser`
UNSEEN: Final = 1 << 28  # hidden: only code blocks and a main landmark count
ONLY_VEILED: Final = 1 << 29  # unseen for `aria-hidden` or `inert` alone
MUTED: Final = 1 << 30  # no content counts, but for the text elements of SVG
IN_LANDMARK: Final = 1 << 31
IN_LINK: Final = 1 << 32
IN_HEADING: Final = 1 << 33
IN_CELL: Final = 1 << 34
IN_DATA_TABLE: Final = 1 << 35
HAS_DATA_ROWS: Final = 1 << 36  # the innermost table is a data table
IN_BUTTON: Final = 1 << 37
IN_NOTE: Final = 1 << 38
IN_NOTE_LIST: Final = 1 << 39
IN_CODE_WRAPPER: Final = 1 << 40
IN_TASK_LIST: Final = 1 << 41
IN_WORD_ITEM: Final = 1 << 42
IN_CALLOUT: Final = 1 << 43
IN_NOSCRIPT: Final = 1 << 44
IN_PARAGRAPH: Final = 1 << 45  # or list item
HOLDS_PANELS: Final = 1 << 46
_NOT_INHERITED: Final = inline_style.FLEX | HOLDS_PANELS

# Exits.
END_BLOCK: Final = 1 << 0
LEAVE: Final = 1 << 1
SPACE: Final = 1 << 2
END_LINK: Final = 1 << 3
END_ITEM: Final = 1 << 4
END_LIST: Final = 1 << 5
END_HEADING: Final = 1 << 6
END_CELL: Final = 1 << 7
END_ROW: Final = 1 << 8
END_TABLE: Final = 1 << 9
END_TERM: Final = 1 << 10
END_DEFINITION: Final = 1 << 11
END_QUOTE: Final = 1 << 12
END_QUOTATION: Final = 1 << 13
END_RUBY_TEXT: Final = 1 << 14
END_PICTURE: Final = 1 << 15
END_LANGUAGE: Final = 1 << 16
END_NOTE: Final = 1 << 17
END_PANEL: Final = 1 << 18
END_WORD_LIST: Final = 1 << 19
END_LABEL: Final = 1 << 20  # of an element that a button may fill; nothing is owed
STRUCTURAL_EXITS: Final = (END_PICTURE << 1) - END_ITEM


@final
class Scope:
    def __init__(self) -> None:
        self.context: i64 = 0
        self.exits: i64 = 0
        self.depth: i64 = 0
        self._outer = vec[i64]([0, 0])  # each ancestor's context and exits, in turn

    def push(self) -> None:
        at = 2 * self.depth
        if at == len(self._outer):
            self._outer = append(append(self._outer, 0), 0)
        self._outer[at] = self.context
        self._outer[at + 1] = self.exits
        self.depth += 1
        self.context &= ~_NOT_INHERITED
        self.exits = 0

    def pop(self) -> None:
        self.depth -= 1
        self.context = self._outer[2 * self.depth]
        self.exits = self._outer[2 * self.depth + 1]

    def has(self, bits: i64) -> bool:
        return self.context & bits != 0

    def regions(self) -> i64:
        return self.context >> _REGIONS_SHIFT & 0xF

    def set_regions(self, regions: i64) -> None:
        self.context = self.context & ~(0xF << _REGIONS_SHIFT) | regions << _REGIONS_SHIFT

    def levels_to(self, exits: i64, most: i64) -> i64:
        """How far up the nearest element with one of these exits is: 0 for this, -1 for none."""
        if self.exits & exits:
            return 0
        for levels in range(i64(1), min(most, self.depth) + 1):
            if self._outer[2 * (self.depth - levels) + 1] & exits:
                return levels
        return -1

    def extend(self, levels_up: i64, context: i64, exits: i64) -> None:
        """Give more context and exits to an open element, and that context to those inside it."""
        self.context |= context
        if levels_up == 0:
            self.exits |= exits
            return
        self._outer[2 * (self.depth - levels_up) + 1] |= exits
        for depth in range(self.depth - levels_up, self.depth):
            self._outer[2 * depth] |= context

    def withdraw(self, levels_up: i64) -> bool:
        """Undo the styles and the link that an ancestor began; true if it began a link."""
        first = self.depth - levels_up
        if levels_up < 1 or first < 1:
            return False
        begun = self._outer[2 * first] & ~self._outer[2 * first - 2] & (STYLES | IN_LINK)
        self.context &= ~begun
        for depth in range(first, self.depth):
            self._outer[2 * depth] &= ~begun
        exits = self._outer[2 * first + 1]
        self._outer[2 * first + 1] = exits & ~END_LINK
        return exits & END_LINK != 0
