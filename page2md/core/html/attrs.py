"""The attribute names that a `Tag` indexes, as bit numbers up to 62.

Others are found by name, more slowly, with `Tag.find`. Add new ones at the end: the model of the
main content was trained on these numbers.
"""

from typing import Final

ACTION: Final = 1
ALT: Final = 2
ARIA_CONTROLS: Final = 3
ARIA_EXPANDED: Final = 4
ARIA_HASPOPUP: Final = 5
ARIA_HIDDEN: Final = 6
ARIA_LABEL: Final = 7
ARIA_LABELLEDBY: Final = 8
ARIA_LEVEL: Final = 9
ARIA_SELECTED: Final = 10
CHECKED: Final = 11
CLASS: Final = 12
COLOR: Final = 13
COLSPAN: Final = 14
CONTENT: Final = 15
DATA_LANG: Final = 16
DATA_LANGUAGE: Final = 17
DATA_LAZY_SRC: Final = 18
DATA_ORIGINAL: Final = 19
DATA_SRC: Final = 20
DATA_SRCSET: Final = 21
DISPLAY: Final = 22
ENCODING: Final = 23
FACE: Final = 24
FOR: Final = 25
FORMACTION: Final = 26
HEIGHT: Final = 27
HIDDEN: Final = 28
HREF: Final = 29
ID: Final = 30
INERT: Final = 31
ITEMPROP: Final = 32
LANG: Final = 33
LOADING: Final = 34
NAME: Final = 35
NG_VERSION: Final = 36
NOMODULE: Final = 37
OPEN: Final = 38
PROPERTY: Final = 39
REL: Final = 40
REVERSED: Final = 41
ROLE: Final = 42
ROWSPAN: Final = 43
SIZE: Final = 44
SRC: Final = 45
SRCSET: Final = 46
START: Final = 47
STYLE: Final = 48
TARGET: Final = 49
TITLE: Final = 50
TYPE: Final = 51
VALUE: Final = 52
WIDTH: Final = 53
DATA_LIST: Final = 54
DATA_TAG: Final = 55
DATETIME: Final = 56
HTTP_EQUIV: Final = 57
ITEMTYPE: Final = 58

BY_NAME: Final[dict[str, int]] = {
    name.lower().replace("_", "-"): number for name, number in globals().items() if name.isupper()
}
HANDLER: Final = 0  # stands for any name that begins with "on", and has no value
COUNT: Final = 63
