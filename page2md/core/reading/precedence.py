"""Which construct reads an element, when several could.

An element is offered to each row that has its name or one of its cues, from the top. The rows probe
it in turn until one has a verdict, and the first to start it keeps it. So a link with the class
`math` is a formula if it holds TeX, and else a link.

To add a construct:

1. Subclass `Construct` in a file of `constructs/`, with `RULES` that turn its classes and roles
   into cues. A new cue is a line in `cues.py`, and a probe's new verdict one in `probe_results.py`.
2. Give it a row below, above the rows that it must win against.
3. Make it in `PageReader.__init__`, with the parts that it needs.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.conventions.inline_style import EDITOR_ITEM, MONOSPACE, RAISED
from page2md.core.html import tags
from page2md.core.reading import boxes, cues, notes, visibility
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs import (
    buttons,
    callouts,
    code,
    confluence,
    controls,
    definitions,
    drawings,
    formulas,
    grids,
    gutters,
    hyperlinks,
    lists,
    media,
    prices,
    signatures,
    stand_ins,
    structure,
    table_kinds,
    tabs,
    tasks,
)
from page2md.core.reading.element import DIALECT_RULES, HtmlElement, Lexicon

# Where an element stands. Each row says where its construct may probe.
SHOWN: Final = 1
HIDES_ITSELF: Final = 2
UNDER_HIDDEN: Final = 4
DROPPED: Final = 8
_EVEN_HIDDEN: Final = SHOWN | HIDES_ITSELF | UNDER_HIDDEN

_MODULUS: Final = 67  # each power of two up to 2**65 leaves another remainder

_MATH: Final = cues.MATH | cues.MAYBE_MATH
_TABS: Final = cues.TAB_LIST | cues.TAB_PANEL | cues.TAB_PANELS
_CONTROL: Final = cues.CONTROL | cues.MAYBE_CONTROL | cues.NOTE_LABEL
_ANCHOR: Final = RAISED | cues.PERMALINK | cues.ICON
_CALLOUT: Final = cues.CALLOUT | cues.MAYBE_CALLOUT
_CODE: Final = cues.CODE_BLOCK | cues.CODE_WRAPPER | cues.GUTTER | cues.CODE_TOOL | MONOSPACE

_ROWS: Final[list[tuple[type[Construct], cues.Rules, str, int, int]]] = [
    # The construct, its rules, the names and the cues that it is offered, and where it probes.
    (formulas.Formulas, formulas.RULES, "script", _MATH, SHOWN | HIDES_ITSELF | DROPPED),
    (tabs.Tabs, tabs.RULES, "", _TABS, SHOWN | HIDES_ITSELF),
    (visibility.Visibility, visibility.RULES, "", cues.HIDING, HIDES_ITSELF),
    (controls.Controls, controls.RULES, "", _CONTROL, SHOWN | HIDES_ITSELF),
    (stand_ins.StandIns, stand_ins.RULES, "", cues.EXPORT, SHOWN),
    (confluence.Confluence, confluence.RULES, "", cues.EXPORT, SHOWN),
    (tasks.Tasks, tasks.RULES, "input", cues.EXPORT, SHOWN),
    (signatures.Signatures, signatures.RULES, "dt", cues.SIGNATURE, SHOWN),
    (prices.OldPrices, {}, "", cues.PRICE, SHOWN),
    (code.CodeTools, gutters.RULES, "", cues.CODE_TOOL, SHOWN | HIDES_ITSELF),
    (hyperlinks.Hyperlinks, hyperlinks.RULES, "a", _ANCHOR, SHOWN),
    (buttons.Buttons, {}, "button", 0, SHOWN),
    (callouts.Callouts, callouts.RULES, "", _CALLOUT, SHOWN),
    (table_kinds.Tables, table_kinds.RULES, table_kinds.NAMES, 0, _EVEN_HIDDEN),
    (grids.Grids, grids.RULES, "", cues.EXPORT, SHOWN),
    (media.Media, media.RULES, media.NAMES, 0, SHOWN),
    (drawings.Drawings, {}, "svg", 0, SHOWN),
    (lists.Lists, lists.RULES, lists.NAMES, EDITOR_ITEM, SHOWN),
    (definitions.Definitions, {}, definitions.NAMES, 0, SHOWN),
    (code.CodeBlocks, code.RULES, "", _CODE, _EVEN_HIDDEN),
    (structure.Structure, {}, structure.NAMES, 0, SHOWN),
]

ALL_RULES: Final = (
    [boxes.RULES, DIALECT_RULES, notes.RULES]
    + [rules for _, rules, _, _, _ in _ROWS]
    + [{cues.STRUCTURE: names} for _, _, names, _, _ in _ROWS]
)
LEXICON: Final = Lexicon(ALL_RULES)


def _by_name() -> vec[i64]:
    table = [0] * tags.COUNT
    for row, (_, _, names, _, _) in enumerate(_ROWS):
        for name in names.split():
            table[tags.BY_NAME[name]] |= 1 << row
    return vec[i64](table)


def _by_cue() -> vec[i64]:
    table = [0] * _MODULUS
    for row, (_, _, _, row_cues, _) in enumerate(_ROWS):
        for bit in range(row_cues.bit_length()):
            table[(1 << bit) % _MODULUS] |= (row_cues >> bit & 1) << row
    return vec[i64](table)


def _by_place(place: int) -> int:
    return sum([1 << row for row in range(len(_ROWS)) if _ROWS[row][4] & place])


def _any_cue() -> int:
    found = 0
    for _, _, _, row_cues, _ in _ROWS:
        found |= row_cues
    return found


# The table is turned into sets of rows, a bit for each, so that most elements cost one look-up.
_ROWS_BY_NAME: Final = _by_name()
_ROWS_BY_PLACE: Final = vec[i64]([_by_place(place) for place in range(2 * DROPPED)])
_ROWS_BY_CUE: Final = _by_cue()
_ANY_CUE: Final[i64] = _any_cue()
_ROW_OF_CLASS: Final = {_ROWS[row][0]: row for row in range(len(_ROWS))}
_ROW_OF_REMAINDER: Final = bytes.maketrans(
    bytes([(1 << row) % _MODULUS for row in range(62)]), bytes(range(62))
)


def rows_for(element: HtmlElement) -> i64:
    """The rows that the element is offered to, a bit for each."""
    rows: i64 = _ROWS_BY_NAME[element.name] if element.name < tags.COUNT else i64(0)
    found = element.cues & _ANY_CUE
    while found:
        rows |= _ROWS_BY_CUE[(found & -found) % _MODULUS]
        found &= found - 1
    return rows


def rows_that_probe(place: i64) -> i64:
    return _ROWS_BY_PLACE[place]


def top_row(rows: i64) -> i64:
    return _ROW_OF_REMAINDER[(rows & -rows) % _MODULUS]


def in_order(constructs: list[Construct]) -> vec[Construct]:
    """One of each construct, placed by its row."""
    if len(constructs) != len(_ROWS):
        raise TypeError("each row of the precedence needs its construct")
    ordered = constructs[:]
    for construct in constructs:
        ordered[_ROW_OF_CLASS[type(construct)]] = construct
    return vec[Construct](ordered)  # unlike a list's, its items need no check of their type
