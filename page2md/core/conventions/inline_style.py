"""What a `style` attribute says about how an element reads, as bits, in one pass over it."""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import (
    BANG,
    COLON,
    COMMA,
    DOT,
    HYPHEN,
    LEFT_PAREN,
    RIGHT_PAREN,
    SEMICOLON,
    SLASH,
    SPACE,
    STAR,
    ZERO,
    is_digit,
    lower,
    lowered,
)
from page2md.core.base.spans import find_byte, find_either, skip_space, skip_word, starts_with
from page2md.core.base.word_table import WordTable, extend_hash
from page2md.core.conventions.bits import Bits
from page2md.core.html import attrs, tags
from page2md.core.html.tag import Tag

_bits: Final = Bits()  # a bit that cancels another, such as NOT_BOLD, must come right after it
NOT_DISPLAYED: Final = _bits.next()
BLOCK: Final = _bits.next()
INLINE: Final = _bits.next()
INLINE_BOX: Final = _bits.next()
FLEX: Final = _bits.next()  # each child is a box of its own
INVISIBLE: Final = _bits.next()
VISIBLE: Final = _bits.next()
ZERO_FONT: Final = _bits.next()
OWN_FONT: Final = _bits.next()
CLIPPED: Final = _bits.next()  # cut away, sized to nothing, or moved off the screen
CODE_BOX: Final = _bits.next()  # styled as an editor styles a block of code
BOLD: Final = _bits.next()
NOT_BOLD: Final = _bits.next()
ITALIC: Final = _bits.next()
NOT_ITALIC: Final = _bits.next()
STRUCK: Final = _bits.next()
RAISED: Final = _bits.next()
LOWERED: Final = _bits.next()
KEEPS_LINES: Final = _bits.next()
JOINS_LINES: Final = _bits.next()
UNSELECTABLE: Final = _bits.next()
GAP_BEFORE: Final = _bits.next()
GAP_AFTER: Final = _bits.next()
MONOSPACE: Final = _bits.next()
WORD_MARKER: Final = _bits.next()  # the bullet or number that Word draws for a list item
EDITOR_ITEM: Final = _bits.next()  # a list item of Word's, or a task of Evernote's
ALL: Final = _bits.all()
# These only call for a closer look.
_HIDES_OVERFLOW: Final = _bits.next()
_HAS_CLIP: Final = _bits.next()
_NO_HEIGHT: Final = _bits.next()
_NO_WIDTH: Final = _bits.next()
_NO_MAX_HEIGHT: Final = _bits.next()
_NO_MAX_WIDTH: Final = _bits.next()
_FAR_LEFT: Final = _bits.next()
_FAR_UP: Final = _bits.next()
_SHRUNK: Final = _bits.next()
_NO_EXTENT: Final = _NO_HEIGHT | _NO_WIDTH | _NO_MAX_HEIGHT | _NO_MAX_WIDTH

DISPLAY: Final = NOT_DISPLAYED | BLOCK | INLINE | INLINE_BOX | FLEX
_WORD_LIST: Final = WORD_MARKER | EDITOR_ITEM

# For each property, the bits that it decides, and what its keywords set of them.
_RULES: Final[dict[str, tuple[int, dict[str, int]]]] = {
    "display": (
        DISPLAY,
        {
            "none": NOT_DISPLAYED,
            "inline": INLINE,
            "inline-flex": INLINE_BOX | FLEX,
            **dict.fromkeys(["block", "list-item", "flow-root", "table", "table-row"], BLOCK),
            **dict.fromkeys(["flex", "grid"], BLOCK | FLEX),
            **dict.fromkeys(["inline-block", "table-cell"], INLINE_BOX),
        },
    ),
    "visibility": (
        INVISIBLE | VISIBLE,
        {"hidden": INVISIBLE, "collapse": INVISIBLE, "visible": VISIBLE},
    ),
    "font-size": (ZERO_FONT | OWN_FONT, {}),
    "font": (ZERO_FONT | OWN_FONT, {}),
    "overflow": (_HIDES_OVERFLOW, dict.fromkeys(["hidden", "clip"], _HIDES_OVERFLOW)),
    "overflow-x": (_HIDES_OVERFLOW, dict.fromkeys(["hidden", "clip"], _HIDES_OVERFLOW)),
    "overflow-y": (_HIDES_OVERFLOW, dict.fromkeys(["hidden", "clip"], _HIDES_OVERFLOW)),
    "left": (_FAR_LEFT, {}),
    "top": (_FAR_UP, {}),
    "transform": (_SHRUNK, {"scale(0)": _SHRUNK}),
    "height": (_NO_HEIGHT, {}),
    "width": (_NO_WIDTH, {}),
    "max-height": (_NO_MAX_HEIGHT, {}),
    "max-width": (_NO_MAX_WIDTH, {}),
    "clip": (_HAS_CLIP, {}),
    "clip-path": (_HAS_CLIP, {}),
    "-en-codeblock": (CODE_BOX, {"true": CODE_BOX}),
    "--en-codeblock": (CODE_BOX, {"true": CODE_BOX}),
    "--en-checked": (EDITOR_ITEM, {"true": EDITOR_ITEM, "false": EDITOR_ITEM}),
    "font-weight": (
        BOLD | NOT_BOLD,
        {
            **dict.fromkeys(["bold", "bolder", "600", "700", "800", "900"], BOLD),
            **dict.fromkeys(["normal", "lighter", "100", "200", "300", "400"], NOT_BOLD),
        },
    ),
    "font-style": (
        ITALIC | NOT_ITALIC,
        {"italic": ITALIC, "oblique": ITALIC, "normal": NOT_ITALIC},
    ),
    "text-decoration": (STRUCK, {"line-through": STRUCK}),
    "text-decoration-line": (STRUCK, {"line-through": STRUCK}),
    "vertical-align": (RAISED | LOWERED, {"super": RAISED, "sub": LOWERED}),
    "white-space": (
        KEEPS_LINES | JOINS_LINES,
        {
            **dict.fromkeys(["pre", "pre-wrap", "pre-line", "break-spaces"], KEEPS_LINES),
            **dict.fromkeys(["normal", "nowrap"], JOINS_LINES),
        },
    ),
    "user-select": (UNSELECTABLE, {"none": UNSELECTABLE}),
    "-webkit-user-select": (UNSELECTABLE, {"none": UNSELECTABLE}),
    "margin-left": (GAP_BEFORE, {}),
    "padding-left": (GAP_BEFORE, {}),
    "margin-right": (GAP_AFTER, {}),
    "padding-right": (GAP_AFTER, {}),
    "mso-list": (_WORD_LIST, {"ignore": WORD_MARKER}),
}
_PROPERTIES: Final = WordTable({name: rule[0] for name, rule in _RULES.items()})
_DECLARATIONS: Final = WordTable(
    {name + word: bits for name, rule in _RULES.items() for word, bits in rule[1].items()}
)

_CLIPS_ALL: Final = re.compile(
    rb"clip\s*:\s*rect\((?:\s*[01](?:px)?\s*,?){4}\)"
    rb"|clip-path\s*:\s*(?:inset\(\s*(?:50|100)%\s*\)|circle\(0(?:px|%)?\)|polygon\([0px%, ]+\))"
)
# Padding makes room for a video, and what has a transition is a panel that opens.
_GETS_ROOM: Final = re.compile(
    rb"(?:padding(?:-top|-bottom)?|min-height)\s*:[0. ]*[1-9c]|transition"
)
_ANIMATED: Final = re.compile(rb"opacity|transition|animation|will-change")
# A carousel also moves its slides aside, but by their own width.
_OFF_SCREEN: Final = re.compile(rb"(?<![\w-])(?:left|top)\s*:\s*-(?:999|[1-9]0000|5000px)")
_FIXED_WIDTH: Final = re.compile(
    rb"monospace|mono\b|courier|consol[ae]|menlo|monaco|cascadia|(?:fira|source) ?code"
)


def read_style(tag: Tag) -> i64:
    if not tag.has(attrs.STYLE):
        return 0
    data = tag.source
    at = tag.value_start(attrs.STYLE)
    end = tag.value_end(attrs.STYLE)
    style: i64 = 0
    important: i64 = 0
    while at < end:
        at = _skip_blank(data, at, end)
        hashed: i64 = 0
        while at < end:
            byte: i64 = data[at]
            if byte == COLON or byte == SEMICOLON:
                break
            if byte > SPACE:
                hashed = extend_hash(hashed, lower(byte))
            at += 1
        stop = _declaration_end(data, at, end)
        decided = _PROPERTIES.get(hashed)
        if decided and at < stop:
            is_important = find_byte(data, BANG, at, stop) < stop
            if is_important or not decided & important:
                value = _skip_blank(data, at + 1, stop)
                style = style & ~decided | _value_bits(hashed, decided, data, value, stop)
                important |= decided if is_important else 0
        at = stop + 1
    return style & ALL | _combined(style, tag)


def _combined(style: i64, tag: Tag) -> i64:
    """What only several declarations say together."""
    if style & _HAS_CLIP and _CLIPS_ALL.search(lowered(tag.value(attrs.STYLE))):
        return CLIPPED
    if style & (_FAR_LEFT | _FAR_UP | _SHRUNK) and _is_out_of_sight(style, tag):
        return CLIPPED
    is_closed = style & _HIDES_OVERFLOW != 0 and style & _NO_EXTENT != 0
    if is_closed and not _GETS_ROOM.search(lowered(tag.value(attrs.STYLE))):
        return CLIPPED
    is_preformatted = style & KEEPS_LINES != 0 and tag.name == tags.DIV
    if is_preformatted and _FIXED_WIDTH.search(lowered(tag.value(attrs.STYLE))):
        return CODE_BOX
    return 0


def _is_out_of_sight(style: i64, tag: Tag) -> bool:
    text = lowered(tag.value(attrs.STYLE))
    if style & _SHRUNK:
        return _ANIMATED.search(text) is None
    return b"absolute" in text and _OFF_SCREEN.search(text) is not None


def _is_zero(data: bytes, start: i64, end: i64) -> bool:
    """Whether a length is too small to be seen: `0`, `0.0em` or `1px`, but not `0.8em`."""
    at = start
    while at < end and (data[at] == ZERO or data[at] == DOT):
        at += 1
    if at == start:
        return starts_with(data, start, end, b"1px")
    return at == end or not is_digit(data[at])


def _value_bits(hashed: i64, decided: i64, data: bytes, start: i64, end: i64) -> i64:
    if decided & (GAP_BEFORE | GAP_AFTER):
        while start < end and (data[start] == ZERO or data[start] == DOT):
            start += 1
        return decided if start < end and is_digit(data[start]) else 0
    if decided & ZERO_FONT:
        return ZERO_FONT if _is_zero(data, start, end) else OWN_FONT
    if decided & _NO_EXTENT:
        return decided if _is_zero(data, start, end) else 0
    if decided & (_FAR_LEFT | _FAR_UP):
        return decided if start < end and data[start] == HYPHEN else 0
    if decided == _HAS_CLIP:
        return decided
    at = start
    while at < end:
        byte: i64 = data[at]
        if byte <= SPACE or byte == BANG or byte == COMMA or byte == SLASH:
            break
        hashed = extend_hash(hashed, lower(byte))
        at += 1
    if decided == _WORD_LIST:  # as in "l0 level2 lfo1"
        level = skip_space(data, skip_word(data, start, end), end)
        if starts_with(data, level, end - 1, b"level") and is_digit(data[level + 5]):
            return EDITOR_ITEM
    return _DECLARATIONS.get(hashed)


def _skip_blank(data: bytes, at: i64, end: i64) -> i64:
    """Past whitespace and comments."""
    at = skip_space(data, at, end)
    while at + 1 < end and data[at] == SLASH and data[at + 1] == STAR:
        comment_end: i64 = data.find(b"*/", at + 2, end)
        at = end if comment_end < 0 else skip_space(data, comment_end + 2, end)
    return at


def _declaration_end(data: bytes, at: i64, end: i64) -> i64:
    """The next semicolon that is not in parentheses, as that of a data URL is."""
    at = find_either(data, SEMICOLON, LEFT_PAREN, at, end)
    while at < end and data[at] == LEFT_PAREN:
        at = find_either(data, SEMICOLON, LEFT_PAREN, find_byte(data, RIGHT_PAREN, at, end), end)
    return at
