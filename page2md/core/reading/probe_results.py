"""What a probe can find an element to be. What else it learns stays on the probe."""

from itertools import count
from typing import Final

_numbers: Final = count()

ORDINARY: Final = next(_numbers)
DROP: Final = next(_numbers)
CODE: Final = next(_numbers)  # a code block, though not a `pre`
LAYOUT: Final = next(_numbers)  # a table that holds no data
EQUATIONS: Final = next(_numbers)  # one that only aligns formulas
FORMULA: Final = next(_numbers)
SIGNATURE: Final = next(_numbers)
SEVERAL_BLOCKS: Final = next(_numbers)  # in a definition
PROSE: Final = next(_numbers)  # where a heading or a label was expected
TEXT: Final = next(_numbers)  # a `TextProbe` has all of it
ON_SCREEN: Final = next(_numbers)  # despite `aria-hidden`: it is now offered to the constructs anew
CALLOUT: Final = next(_numbers)

COUNTED_LIST: Final = next(_numbers)
WORD_ITEM: Final = next(_numbers)
TASK: Final = next(_numbers)  # a check box outside a list, with its text after it

TABS: Final = next(_numbers)  # a list of tabs that a panel follows
LONE_TABS: Final = next(_numbers)  # one that other content follows
EMPTY_PANEL: Final = next(_numbers)

CONTROL: Final = next(_numbers)  # a button whose label goes
WORD: Final = next(_numbers)  # a button that is part of its sentence
QUESTION: Final = next(_numbers)  # a button whose panel is the next block

STAND_IN: Final = next(_numbers)  # an image that the `noscript` after it replaces
REAL_IMAGE: Final = next(_numbers)  # a `noscript` that holds one
SOURCED: Final = next(_numbers)  # a video or sound whose address is on a child

PERMALINK: Final = next(_numbers)
NOTE_MARK: Final = next(_numbers)
NOTE_NUMBER: Final = next(_numbers)  # counts only as the number that a note begins with
BRACKETED: Final = next(_numbers)  # raised, like "[3]", but linked to no note
AROUND_HEADING: Final = next(_numbers)
