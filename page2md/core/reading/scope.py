"""What holds where the reader stands, and what it must do when each open element closes."""

from typing import Final, final

from librt.vecs import append
from mypy_extensions import i64

from page2md.core.base.numbers import zeros
from page2md.core.conventions import inline_style
from page2md.core.conventions.bits import Bits

# The context, which an element inherits. Its low bits are those of `inline_style`.
STYLES: Final = (
    inline_style.BOLD
    | inline_style.ITALIC
    | inline_style.STRUCK
    | inline_style.RAISED
    | inline_style.LOWERED
    | inline_style.MONOSPACE
)
_bits: Final = Bits(inline_style.ALL)
IN_HIDDEN: Final = _bits.next()  # only code blocks and a main landmark count here
STILL_ON_SCREEN: Final = _bits.next()  # IN_HIDDEN for `aria-hidden` or `inert` alone
IGNORES_TEXT: Final = _bits.next()  # no element is read here, and no text written
IN_LINK: Final = _bits.next()
IN_HEADING: Final = _bits.next()
IN_CELL: Final = _bits.next()
IN_DATA_TABLE: Final = _bits.next()
HAS_DATA_ROWS: Final = _bits.next()  # the innermost table is a data table
IN_BUTTON: Final = _bits.next()
IN_NOTE: Final = _bits.next()
IN_NOTE_LIST: Final = _bits.next()
IN_CODE_WRAPPER: Final = _bits.next()
IN_TASK_LIST: Final = _bits.next()
IN_DONE_LIST: Final = _bits.next()
HAS_TASK_BOX: Final = _bits.next()  # the item said its state itself, so a drawn box repeats it
IN_WORD_ITEM: Final = _bits.next()
IN_CALLOUT: Final = _bits.next()
IN_NOSCRIPT: Final = _bits.next()
IN_PARAGRAPH: Final = _bits.next()  # or list item
IN_SECTION: Final = _bits.next()  # within the innermost list item
IN_EQUATIONS: Final = _bits.next()  # a table whose rows are lines of math
HAS_TERM: Final = _bits.next()  # the innermost `dl` has had one
IN_DRAWN_TEXT: Final = _bits.next()
IN_DRAWING_TITLE: Final = _bits.next()
IN_JSON: Final = _bits.next()
HAS_SPOKEN_COPY: Final = _bits.next()  # a paragraph or heading with an `aria-label`
HOLDS_PANELS: Final = _bits.next()
_NOT_INHERITED: Final = inline_style.FLEX | HOLDS_PANELS

_REGIONS_SHIFT: Final = _bits.all().bit_length()  # above these bits lie the chooser's regions

# The exits: what is to be done when the element closes.
_exits: Final = Bits()
END_BLOCK: Final = _exits.next()
LEAVE: Final = _exits.next()
SPACE: Final = _exits.next()
END_LINK: Final = _exits.next()
END_ITEM: Final = _exits.next()
END_LIST: Final = _exits.next()
END_HEADING: Final = _exits.next()
END_CELL: Final = _exits.next()
END_ROW: Final = _exits.next()
END_TABLE: Final = _exits.next()
END_TERM: Final = _exits.next()
END_DEFINITION: Final = _exits.next()
END_QUOTE: Final = _exits.next()
END_QUOTATION: Final = _exits.next()
END_RUBY_TEXT: Final = _exits.next()
END_PICTURE: Final = _exits.next()
END_LANGUAGE: Final = _exits.next()
END_NOTE: Final = _exits.next()
END_PANEL: Final = _exits.next()
END_TASK: Final = _exits.next()
HOLDS_LABEL: Final = _exits.next()  # nothing to do: it only says that a button may fill it
CONSTRUCT_SHIFT: Final = _exits.all().bit_length()  # above: 1 + the row of the construct that ends


_USUAL_DEPTH: Final = 32


@final
class ReadingScope:
    def __init__(self) -> None:
        self.context: i64 = 0
        self.exits: i64 = 0
        self.depth: i64 = 0
        self._outer = zeros(2 * _USUAL_DEPTH)  # each ancestor's context and exits, in turn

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
        return self.context >> _REGIONS_SHIFT

    def set_regions(self, regions: i64) -> None:
        self.context = self.context & (1 << _REGIONS_SHIFT) - 1 | regions << _REGIONS_SHIFT

    def exits_at(self, levels_up: i64) -> i64:
        return self.exits if levels_up == 0 else self._outer[2 * (self.depth - levels_up) + 1]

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
