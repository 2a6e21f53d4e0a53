"""Cuts a style sheet at its braces and semicolons, so that it can be parsed a piece at a time.

Parsed whole, a sheet takes about sixty bytes for each of its characters.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_STRUCTURE = re.compile(
    r"""(?P<opaque>/\*.*?(?:\*/|\Z)|\\.|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
    r"""|(?<![\w-])url\(\s*+(?!["'])(?:[^)\\]++|\\.)*+\)?)|[][(){};]""",
    re.DOTALL | re.IGNORECASE,
)
_CUSTOM_PROPERTY = re.compile(r"(?:\s++|/\*.*?\*/)*+--[^\s:{]*+\s*+:", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Piece(NamedTuple):
    text: str
    ending: str
    """`{` after a rule's prelude; `;` or `}` after a declaration; "" at the sheet's end."""
    weight: int
    """About how many tokens it can have: a string, a URL or a comment counts as one."""


def pieces_of(css: str) -> Iterator[Piece]:
    start = opaque = 0
    closers: list[str] = []
    is_custom = False  # a custom property's value may hold braces
    for match in _STRUCTURE.finditer(css):
        if match.lastgroup:
            opaque += match.end() - match.start() - 1
            continue
        sign, at = match[0], match.start()
        if sign == "{" and not closers and not is_custom:
            is_custom = _CUSTOM_PROPERTY.match(css, start, at) is not None
        if sign in _CLOSERS and (sign != "{" or closers or is_custom):
            closers.append(_CLOSERS[sign])
        elif closers:
            if sign == closers[-1]:
                closers.pop()
        elif sign in "{};":
            yield Piece(css[start:at], sign, at - start - opaque)
            start, opaque, is_custom = at + 1, 0, False
    yield Piece(css[start:], "", len(css) - start - opaque)
