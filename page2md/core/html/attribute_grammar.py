"""Where the names and values in a tag begin and end (WHATWG 13.2.5.8 and 13.2.5.32 to 13.2.5.40).

`advance` gives the state that each byte is in. In `<a b="c">` these are ELEMENT_NAME for `a`, then
GAP, NAME for `b`, BEFORE_VALUE for `=`, IN_QUOTES for `"c`, GAP for the closing quote, and ENDED.
"""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import APOSTROPHE, QUOTE
from page2md.core.base.spans import find_byte

ELEMENT_NAME: Final = 0
GAP: Final = 1  # before an attribute, or before the tag's end
NAME: Final = 2
AFTER_NAME: Final = 3
BEFORE_VALUE: Final = 4
IN_QUOTES: Final = 5
IN_APOSTROPHES: Final = 6
UNQUOTED: Final = 7
ENDED: Final = 8

_SPACES: Final = b" \t\n\r\f"
# For each state, in order: where certain bytes lead, and where any other does.
_RULES: Final[list[tuple[dict[bytes, int], int]]] = [
    ({_SPACES: GAP, b"/": GAP, b">": ENDED}, ELEMENT_NAME),
    ({_SPACES: GAP, b"/": GAP, b">": ENDED}, NAME),
    ({_SPACES: AFTER_NAME, b"/": GAP, b"=": BEFORE_VALUE, b">": ENDED}, NAME),
    ({_SPACES: AFTER_NAME, b"/": GAP, b"=": BEFORE_VALUE, b">": ENDED}, NAME),
    ({_SPACES: BEFORE_VALUE, b'"': IN_QUOTES, b"'": IN_APOSTROPHES, b">": ENDED}, UNQUOTED),
    ({b'"': GAP}, IN_QUOTES),
    ({b"'": GAP}, IN_APOSTROPHES),
    ({_SPACES: GAP, b">": ENDED}, UNQUOTED),
]


def _transitions() -> bytes:
    table: list[int] = []
    for certain, other in _RULES:
        row = {byte: state for members, state in certain.items() for byte in members}
        table += [row.get(byte, other) for byte in range(256)]
    return bytes(table)


_TRANSITIONS: Final = _transitions()


def advance(state: i64, byte: i64) -> i64:
    """The state of the next byte. A tag begins in ELEMENT_NAME, at its name's first letter."""
    return _TRANSITIONS[state << 8 | byte]


def is_in_value(state: i64) -> bool:
    return IN_QUOTES <= state <= UNQUOTED


def skip_state(state: i64, data: bytes, at: i64, end: i64) -> i64:
    """The index of the first byte that leads to another state, or `end`."""
    if state == IN_QUOTES or state == IN_APOSTROPHES:
        return find_byte(data, QUOTE if state == IN_QUOTES else APOSTROPHE, at, end)
    while at < end and _TRANSITIONS[state << 8 | data[at]] == state:
        at += 1
    return at


def read_attribute(data: bytes, start: i64, end: i64) -> tuple[i64, i64, i64, i64]:
    """Of the attribute at `start`: its name's end, its value's start and end, and the next gap."""
    state: i64 = NAME
    name_end = at = skip_state(state, data, start + 1, end)
    while at < end:
        state = advance(state, data[at])
        if state == GAP or state == NAME or state == ENDED:
            break
        stop = skip_state(state, data, at + 1, end)
        if state == UNQUOTED:
            return name_end, at, stop, stop
        if is_in_value(state):
            return name_end, at + 1, stop, stop + 1
        at = stop
    return name_end, name_end, name_end, at
