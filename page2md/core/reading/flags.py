"""What an element's name, role and classes say of it, as bits above those of `css`.

Each family of markup has a table of `Rules`: a sum of these bits, and the selectors that give it.
A selector is `name`, `.class`, `.prefix-` (up to the first `-`, `_` or `:`), or `role=value`.
"""

from typing import Final

Rules = dict[int, str]

DROPPED: Final = 1 << 24
CONTAINER: Final = 1 << 25  # the chooser is told of it
STRUCTURE: Final = 1 << 26  # its name calls for more than a style or a block boundary
MAIN: Final = 1 << 27
PRESENTATION: Final = 1 << 28

SHOWN: Final = 1 << 29  # seen, even if marked hidden
SCREEN_READER: Final = 1 << 30  # spoken, not shown
SMALL_SCREEN: Final = 1 << 31
HIDDEN_CLASS: Final = 1 << 32
DARK_THEME: Final = 1 << 33

PERMALINK: Final = 1 << 34
ICON: Final = 1 << 35
EMOJI: Final = 1 << 36
LAZY: Final = 1 << 37

CODE_BLOCK: Final = 1 << 38
CODE_WRAPPER: Final = 1 << 39  # may hold a code block, and name its language
CODE_LINE: Final = 1 << 40
CODE_TOOL: Final = 1 << 41  # a label or toolbar, if in a code block or its wrapper
GUTTER: Final = 1 << 42  # line numbers, if there and if it has only numbers

MATH: Final = 1 << 43
MAYBE_MATH: Final = 1 << 44

NOTE_MARK: Final = 1 << 45
NOTE_LIST: Final = 1 << 46
NOTE_LABEL: Final = 1 << 47

CALLOUT: Final = 1 << 48
MAYBE_CALLOUT: Final = 1 << 49

TAB_LIST: Final = 1 << 50
TAB: Final = 1 << 51
TAB_PANEL: Final = 1 << 52
TAB_PANELS: Final = 1 << 53  # each child is a panel

TASK_LIST: Final = 1 << 54
CHECKED: Final = 1 << 55
