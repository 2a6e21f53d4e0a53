"""What an element's name, role and classes suggest, as bits beside those of its inline style.

Each construct has a table of `Rules`: some of these bits, and the selectors that give them.
A selector is `name`, `.class`, `.prefix-` (up to the first `-`, `_` or `:`), or `role=value`.
"""

from typing import Final

from page2md.core.conventions import inline_style
from page2md.core.conventions.bits import Bits

Rules = dict[int, str]

_bits: Final = Bits(inline_style.ALL)

DROPPED: Final = _bits.next()
CONTAINER: Final = _bits.next()  # the chooser is told of it
STRUCTURE: Final = _bits.next()  # its name calls for more than a style or a block boundary
MAIN: Final = _bits.next()
PRESENTATION: Final = _bits.next()

SHOWN: Final = _bits.next()  # seen, even if marked hidden
SCREEN_READER: Final = _bits.next()  # spoken, not shown
MAYBE_COPY: Final = _bits.next()  # of what the page also has for a desktop, or a light theme
HIDING: Final = _bits.next()  # it has a reason to be hidden, even one that was overruled

CONTROL: Final = _bits.next()  # goes, if it is short
MAYBE_CONTROL: Final = _bits.next()  # goes with more evidence: its class is an everyday word

PERMALINK: Final = _bits.next()
ICON: Final = _bits.next()
EMOJI: Final = _bits.next()
LAZY: Final = _bits.next()

CODE_BLOCK: Final = _bits.next()
CODE_WRAPPER: Final = _bits.next()  # may hold a code block, and name its language
CODE_LINE: Final = _bits.next()
CODE_TOOL: Final = _bits.next()  # a label or toolbar, if in a code block or its wrapper
GUTTER: Final = _bits.next()  # line numbers, if there and if it has only numbers

MATH: Final = _bits.next()
MAYBE_MATH: Final = _bits.next()

NOTE_MARK: Final = _bits.next()
NOTE_LIST: Final = _bits.next()
NOTE_LABEL: Final = _bits.next()

CALLOUT: Final = _bits.next()
MAYBE_CALLOUT: Final = _bits.next()

TAB_LIST: Final = _bits.next()
TAB: Final = _bits.next()
TAB_PANEL: Final = _bits.next()
TAB_PANELS: Final = _bits.next()  # each child is a panel

PRICE: Final = _bits.next()  # a class has that word
SIGNATURE: Final = _bits.next()
LIST_DIALECT: Final = _bits.next()  # an editor's way to nest, continue or tick a list
EXPORT: Final = _bits.next()  # other markup of an editor, a wiki or a CDN
RENAMED: Final = _bits.next()  # stands for a native element, which `element` names
