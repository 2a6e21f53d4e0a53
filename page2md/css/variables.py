"""Custom properties: which definition counts, and what a value is once `var()` is replaced."""

from collections.abc import Iterator
from functools import lru_cache

from tinycss2.ast import FunctionBlock

from page2md.css.declarations import Declaration
from page2md.css.tokens import MAX_NESTING, Token, tokens_of, without_space

_ROOTS = {":root", "html", ":host", "html:root", ":where(:root)", ":where(html)"}
_CONDITIONS = ("@media", "@container")
_MAX_TOKENS = 2_000  # in one value: a few variables that each repeat the last would give billions
# The characters that variables may put into values, in all: so many, and more for each one read.
_BASE_EXPANSION = 300_000
_EXPANSION_PER_CHARACTER = 2
_REMEMBERED = 256  # values, as tokens
_LONGEST_REMEMBERED = 500


class _UnresolvedError(Exception):
    """The value depends on the element, or on itself."""


class Variables:
    def __init__(self) -> None:
        # By selector and name. None stands for the root.
        self._definitions: dict[tuple[str | None, str], Declaration] = {}
        self._selectors: set[str | None] = set()
        self._tokens_of = lru_cache(_REMEMBERED)(tokens_of)
        self._room = 0
        self._expansion = _BASE_EXPANSION

    @property
    def is_exhausted(self) -> bool:
        """Whether some `var()` was left unresolved, as too much had been expanded."""
        return self._expansion < 0

    def allow_for(self, css: str) -> None:
        self._expansion += _EXPANSION_PER_CHARACTER * len(css)

    def admit(self, size: int) -> bool:
        """Charge for so many characters that came from variables."""
        self._expansion -= size
        return self._expansion >= 0

    def scope_of(self, selector: str | None) -> str | None:
        """A value resolves alike under all selectors that define no variable."""
        return selector if selector in self._selectors else None

    def define(self, declaration: Declaration) -> None:
        selector = declaration.selector or ""
        is_root = any(part.strip().lower() in _ROOTS for part in selector.split(","))
        key = (None if is_root else selector, declaration.property)
        self._selectors.add(key[0])
        former = self._definitions.get(key)
        if former is None or _rank(declaration) >= _rank(former):
            self._definitions[key] = declaration

    def resolved(self, tokens: list[Token], selector: str | None) -> list[Token]:
        """By the definitions under the same selector, then the root's. Empty if there are none."""
        self._room = _MAX_TOKENS
        try:
            return self._replace(tokens, selector, ())
        except _UnresolvedError:
            return []

    def root_value(self, name: str) -> list[Token]:
        found = self._definitions.get((None, name))
        return self.resolved(tokens_of(found.value), None) if found else []

    def _replace(
        self, tokens: list[Token], selector: str | None, path: tuple[str, ...]
    ) -> list[Token]:
        self._room -= len(tokens)
        if self._room < 0 or len(path) > MAX_NESTING:
            raise _UnresolvedError
        replaced = []
        for token in tokens:
            if token.type != "function":
                replaced.append(token)
            elif name := variable_of(token):
                replaced += self._value_of(name, token.arguments, selector, path)
            else:
                arguments = self._replace(token.arguments, selector, (*path, ""))
                replaced.append(FunctionBlock(0, 0, token.name, arguments))
        return replaced

    def _value_of(
        self, name: str, arguments: list[Token], selector: str | None, path: tuple[str, ...]
    ) -> list[Token]:
        found = self._definitions.get((selector, name)) or self._definitions.get((None, name))
        if found and name not in path and found.value != "initial":
            if not self.admit(len(found.value)):
                raise _UnresolvedError
            parse = self._tokens_of if len(found.value) <= _LONGEST_REMEMBERED else tokens_of
            try:
                return self._replace(parse(found.value), selector, (*path, name))
            except _UnresolvedError:
                pass
        if "," not in arguments:
            raise _UnresolvedError
        return self._replace(arguments[arguments.index(",") + 1 :], selector, (*path, ""))


def variable_of(token: Token) -> str | None:
    """The name in a `var()`."""
    if token.type != "function" or token.lower_name != "var":
        return None
    first = without_space(token.arguments)[:1]
    return str(first[0].value) if first and first[0].type == "ident" else None


def variables_in(tokens: list[Token]) -> Iterator[str]:
    """In the order written, those in fallbacks too."""
    waiting = tokens[::-1]
    while waiting:
        token = waiting.pop()
        if name := variable_of(token):
            yield name
        if token.type == "function":
            waiting += token.arguments[::-1]
        elif token.type.endswith("block"):
            waiting += token.content[::-1]


def _rank(declaration: Declaration) -> tuple[bool, bool]:
    """Of equals, the later wins."""
    is_conditional = any(rule.startswith(_CONDITIONS) for rule in declaration.at_rules)
    return not is_conditional, declaration.important
