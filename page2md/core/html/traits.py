"""What the rules of tree construction (WHATWG 13.2.6) need to know of each element, as bits."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.html import tags

# Where the search for an open element stops.
SPECIAL: Final = 1 << 0
SCOPE: Final = 1 << 1
BUTTON_SCOPE: Final = 1 << 2  # with SCOPE
LIST_SCOPE: Final = 1 << 3  # with SCOPE
TABLE_SCOPE: Final = 1 << 4
ITEM_SCOPE: Final = 1 << 5  # a new item does not end one outside this
ISLAND: Final = 1 << 6  # nothing in it affects what is outside

# What a start tag does.
VOID: Final = 1 << 7
RAW: Final = 1 << 8  # its content is not markup
CLOSES_P: Final = 1 << 9
LEAVES_FORMATTING: Final = 1 << 10  # formatting is not reopened around it
LEAVES_FOREIGN: Final = 1 << 11
HEAD_CONTENT: Final = 1 << 12
OWN_START: Final = 1 << 13  # has a rule of its own

# Kinds of element.
FORMATTING: Final = 1 << 14
MARKER: Final = 1 << 15  # formatting is reopened neither into it nor out of it
HEADING: Final = 1 << 16
DEFINITION_PART: Final = 1 << 17
OPTIONAL_END: Final = 1 << 18
WRAPPER: Final = 1 << 19
TABLE_PART: Final = 1 << 20
TABLE_FRAME: Final = 1 << 21  # holds table parts; anything else in it is a stray
ROW_GROUP: Final = 1 << 22
OWN_END: Final = 1 << 23  # its end tag does more, or less, than close it
ENCLOSES: Final = 1 << 24  # its content is not shown as the page's text
EMBEDS: Final = 1 << 25  # may hold a tree of its own
MAY_HOST: Final = 1 << 26  # may have a shadow root

# Of one open element, not of its name.
SVG: Final = 1 << 27
MATHML: Final = 1 << 28
FOREIGN: Final = SVG | MATHML
HOLDS_HTML: Final = 1 << 29  # an integration point
REMEMBERED: Final = 1 << 30  # formatting that can be reopened
ENDED: Final = 1 << 31  # closes as soon as what it holds has closed
IMPLIED_TABLE: Final = 1 << 32

_HEADINGS: Final = "h1 h2 h3 h4 h5 h6"
_BLOCKS: Final = f"""address article aside blockquote center dd details dir div dl dt fieldset
    figcaption figure footer form header hgroup hr li listing main menu nav ol p plaintext pre
    search section summary ul xmp {_HEADINGS}"""
_TABLE_PARTS: Final = "caption col colgroup tbody td tfoot th thead tr"
_HEAD_CONTENT: Final = "base basefont bgsound link meta noframes script style template title"
_RAW: Final = "iframe noembed noframes plaintext script style textarea title xmp"
_ISLANDS: Final = "html noscript template"
_MARKERS: Final = "applet caption marquee noscript object td template th"
_SCOPES: Final = f"{_ISLANDS} {_MARKERS} select table"
_SPECIAL: Final = f"{_BLOCKS} {_TABLE_PARTS} {_RAW} {_SCOPES} body button frameset head"

_NAMES_BY_TRAIT: Final = {
    SPECIAL: _SPECIAL,
    SCOPE: _SCOPES,
    BUTTON_SCOPE: "button",
    LIST_SCOPE: "ol ul",
    TABLE_SCOPE: f"{_ISLANDS} table",
    ITEM_SCOPE: " ".join(set(_SPECIAL.split()) - {"address", "div", "p"}),
    ISLAND: _ISLANDS,
    VOID: """area base basefont bgsound br col colgroup embed frame hr image img input keygen link
        meta param source track wbr""",
    RAW: _RAW,
    CLOSES_P: f"{_BLOCKS} dialog",
    LEAVES_FORMATTING: f"""{_BLOCKS} {_HEAD_CONTENT} dialog frame frameset iframe noembed noscript
        param rb rp rt rtc source table textarea track""",
    LEAVES_FOREIGN: f"""b big blockquote body br center code dd div dl dt em embed head hr i img li
        listing menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var
        {_HEADINGS}""",
    HEAD_CONTENT: _HEAD_CONTENT,
    OWN_START: f"""a body button dd dt form frame frameset head html image input li listing math
        nobr noscript optgroup option pre rb rp rt rtc select svg table {_HEADINGS} {_RAW}
        {_TABLE_PARTS}""",
    FORMATTING: "a b big code em font i nobr s small strike strong tt u",
    MARKER: _MARKERS,
    HEADING: _HEADINGS,
    DEFINITION_PART: "dd dt",
    OPTIONAL_END: "dd dt li optgroup option p rb rp rt rtc",
    WRAPPER: "div section span",
    TABLE_PART: _TABLE_PARTS,
    TABLE_FRAME: "table tbody tfoot thead tr",
    ROW_GROUP: "tbody tfoot thead",
    OWN_END: "body form head html noscript",
    ENCLOSES: f"{_RAW} audio button canvas datalist dialog noscript object select template video",
    EMBEDS: "iframe template",
    MAY_HOST: f"""article aside blockquote body div footer header main nav p section span
        {_HEADINGS}""",
}


def _table() -> vec[i64]:
    table = [0] * tags.COUNT
    for trait, names in _NAMES_BY_TRAIT.items():
        for name in names.split():
            table[tags.BY_NAME[name]] |= trait
    return vec[i64](table)


_BY_NUMBER: Final = _table()


def traits_of(name: i64) -> i64:
    """The traits of the HTML element with this number. One that we don't know is a wrapper."""
    return _BY_NUMBER[name] if name < tags.COUNT else i64(WRAPPER | MAY_HOST)
