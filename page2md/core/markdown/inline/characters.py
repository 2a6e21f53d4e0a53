"""Which characters of a page are whitespace, invisible, or never written."""

import re
from typing import Final

from mypy_extensions import i64

VISIBLE: Final = 0
BLANK: Final = 1  # collapses like a space
JOINER: Final = 2  # has no width, and means something only inside a word
DROPPED: Final = 3  # a control character, soft hyphen or stray byte order mark

# The first bytes of all characters beyond ASCII that are not VISIBLE.
RARE_LEADS: Final = b"\xc2\xe1\xe2\xe3\xef"

_CONTROLS: Final = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\ufeff]")


def rare_length(lead: i64) -> i64:
    return 1 if lead < 0x80 else 2 if lead == 0xC2 else 3


def rare_class(data: bytes, at: i64) -> i64:
    """The class of the control character, or the one with a lead in RARE_LEADS, at `at`."""
    lead: i64 = data[at]
    if lead < 0x80:
        return DROPPED
    code: i64 = data[at + 1]
    if lead == 0xC2:
        return BLANK if code == 0xA0 else DROPPED if code < 0xA0 or code == 0xAD else VISIBLE
    code = (lead & 0xF) << 12 | (code & 0x3F) << 6 | i64(data[at + 2]) & 0x3F
    if 0x2000 <= code <= 0x200A or code in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000):
        return BLANK
    if 0x200B <= code <= 0x200F or code == 0x2060:
        return JOINER
    return DROPPED if code == 0xFEFF else VISIBLE


def _is_rare(text: bytes, at: i64) -> bool:
    return text[at] in RARE_LEADS and rare_class(text, at) != VISIBLE


def one_line(text: bytes) -> bytes:
    """The text with its whitespace collapsed and trimmed, and no control characters."""
    if len(text) == 0:
        return text
    previous: i64 = 0x20
    for at in range(i64(len(text))):
        byte: i64 = text[at]
        is_rare = byte >= 0x7F and (byte == 0x7F or _is_rare(text, at))
        if byte < 0x20 or is_rare or (byte == 0x20 and previous == 0x20):
            previous = 0x20
            break
        previous = byte
    if previous != 0x20:
        return text
    return " ".join(_CONTROLS.sub("", text.decode()).split()).encode()
