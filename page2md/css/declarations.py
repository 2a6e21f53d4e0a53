"""A style sheet as a flat run of declarations, each with its selector and at-rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import NamedTuple

import tinycss2

from page2md.css.pieces import pieces_of
from page2md.css.tokens import MAX_NESTING, Token, text_of, tokens_of, without_space

_MAX_SELECTOR = 2_000  # characters: every declaration repeats it
_REMEMBERED = 4_096  # declarations


@dataclass(frozen=True, slots=True)
class Declaration:
    property: str
    value: str
    important: bool
    selector: str | None
    """The innermost one. None outside any style rule, as in `@font-face`."""
    at_rules: tuple[str, ...]
    """Outermost first, such as `("@layer base", "@media print")`."""
    origin: str


@dataclass(frozen=True, slots=True)
class Import:
    url: str


@dataclass(frozen=True, slots=True)
class FontFaceEnd:
    """Follows the declarations of each `@font-face`."""


@dataclass(frozen=True, slots=True)
class TooLong:
    """Stands for a selector or a declaration that was too long to parse."""


Item = Declaration | Import | FontFaceEnd | TooLong


class _OpenRule(NamedTuple):
    selector: str | None
    at_rules: tuple[str, ...]
    is_font_face: bool = False


def read_declarations(css: str, origin: str = "") -> list[Declaration]:
    """In the sheet's order, without those of `@keyframes`. What cannot be read is left out."""
    items = read_items(css, origin, None, len(css))
    return [item for item in items if isinstance(item, Declaration)]


def read_items(css: str, origin: str, element: str | None, max_weight: int) -> Iterator[Item]:
    """With an `element`, `css` is its style attribute. `max_weight` is that of one `Piece`."""
    statement_in = lru_cache(_REMEMBERED)(_statement_in)  # sheets repeat themselves
    blocks = [_OpenRule(element, ())]
    unread_depth = 0
    for text, ending, weight in pieces_of(css.removeprefix("\ufeff")):
        if unread_depth:
            unread_depth += (ending == "{") - (ending == "}")
            continue
        if weight > max_weight:
            yield TooLong()
        if ending == "{":
            is_read = weight <= max_weight and len(blocks) <= MAX_NESTING
            if is_read and (block := _block_after(text, blocks[-1])):
                blocks.append(block)
            else:
                unread_depth = 1
            continue
        statement = statement_in(text) if weight <= max_weight else None
        if isinstance(statement, tuple):
            yield Declaration(*statement, blocks[-1].selector, blocks[-1].at_rules, origin)
        elif statement:
            yield statement
        if ending == "}" and len(blocks) > 1 and blocks.pop().is_font_face:
            yield FontFaceEnd()
    if any(block.is_font_face for block in blocks):
        yield FontFaceEnd()


def _block_after(prelude: str, outer: _OpenRule) -> _OpenRule | None:
    tokens = _tokens_in(prelude)
    first = without_space(tokens)[:1]
    if not first or first[0].type != "at-keyword":
        return _OpenRule(_one_line(tokens), outer.at_rules)
    name = first[0].lower_value
    if name.endswith("keyframes"):
        return None
    rule = f"@{name} {_one_line(tokens[tokens.index(first[0]) + 1 :])}".strip()
    return _OpenRule(outer.selector, (*outer.at_rules, rule), name == "font-face")


def _statement_in(text: str) -> tuple[str, str, bool] | Import | None:
    """A declaration's property, value and importance; or an import."""
    tokens = _tokens_in(text)
    for node in tinycss2.parse_blocks_contents(tokens, skip_comments=True, skip_whitespace=True):
        if node.type == "declaration":
            name = node.name if node.name.startswith("--") else node.lower_name
            return intern(name), text_of(node.value), node.important
        if node.type == "at-rule" and node.lower_at_keyword == "import":
            return Import(url) if (url := _url_in(node.prelude)) else None
    return None


def _tokens_in(text: str) -> list[Token]:
    return [token for token in tokens_of(text) if token != "<!--" and token != "-->"]


def _one_line(tokens: list[Token]) -> str:
    return " ".join(text_of(tokens).split())[:_MAX_SELECTOR]


def _url_in(prelude: list[Token]) -> str:
    first = without_space(prelude)[:1]
    if first and first[0].type == "function" and first[0].lower_name == "url":
        first = without_space(first[0].arguments)[:1]
    return str(first[0].value) if first and first[0].type in ("url", "string") else ""
