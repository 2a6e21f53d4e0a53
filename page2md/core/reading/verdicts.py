"""What a probe can find an element to be. Some verdicts come with a label."""

from typing import Final

ORDINARY: Final = 0
DROP: Final = 1
CODE: Final = 2  # a code block, though not a `pre`
LAYOUT: Final = 3  # of a table

COUNTED_LIST: Final = 4  # label: the number of items
WORD_ITEM: Final = 5  # label: the bullet or number
LAST_WORD_ITEM: Final = 6

INLINE_MATH: Final = 7  # label: the TeX
DISPLAY_MATH: Final = 8

TABS: Final = 9  # a list of tabs that a panel follows
LONE_TABS: Final = 10  # one that other content follows
EMPTY_PANEL: Final = 11

CONTROL: Final = 12  # a button whose label goes
WORD: Final = 13  # a button that is part of its sentence
QUESTION: Final = 14  # a button whose panel is the next block

STAND_IN: Final = 15  # an image that the `noscript` after it replaces
REAL_IMAGE: Final = 16  # a `noscript` that holds one
SOURCED: Final = 17  # a video or sound; label: its address

# Of anchors. Label: the text, a space, and the link.
PERMALINK: Final = 18
MARK: Final = 19
NUMBER: Final = 20  # like a mark, but counts only as the number that a note begins with
BRACKETED: Final = 21  # raised, like "[3]", but linked to no note
AROUND_HEADING: Final = 22

FIRST_ALERT: Final = 23  # plus an index of `callouts.ALERTS`; label: the title to omit
