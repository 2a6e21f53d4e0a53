"""Keeps GitHub from linking too much after an address that stands in the text.

Its `autolink` extension takes everything up to the next space or `<` into the address: also a
backslash of ours, a footnote mark or a link.
"""

import re
from typing import Final

from mypy_extensions import i64

from page2md.core.base.chars import COLON, DOT, SLASH
from page2md.core.base.spans import find_either, starts_with

_OPENING: Final = re.compile(rb"(?:https?|ftp)(?=://)|www(?=\.)", re.IGNORECASE)


def has_address(text: bytes, start: i64, end: i64) -> bool:
    at = find_either(text, COLON, DOT, start, end)
    while at < end:
        if text[at] == COLON and at + 1 < end and text[at + 1] == SLASH:
            return True
        if text[at] == DOT and at - start >= 3 and starts_with(text, at - 3, at, b"www"):
            return True
        at = find_either(text, COLON, DOT, at + 1, end)
    return False


def guarded(markdown: bytes, precedes_markup: bool, precedes_break: bool) -> bytes:
    """Escaped text, with no address left that would take in something more.

    A space sets one off from the backslash of a line break. Any other stays plain text, by a
    backslash before its first colon or dot.
    """
    words = markdown.split(b" ")
    for index, word in enumerate(words):
        match = _OPENING.search(word)
        if match is not None:
            is_last = index == len(words) - 1
            if b"\\" in word[match.end() :] or (is_last and precedes_markup):
                words[index] = _OPENING.sub(rb"\g<0>\\", word)
            elif is_last and precedes_break:
                words[index] += b" "
    return b" ".join(words)
