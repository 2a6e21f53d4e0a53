"""A map of what style sheets define and use: variables, colours, fonts and imports."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import lru_cache
from typing import Any, TypeVar

from page2md.css.colors import Color, color_of, find_colors, holds_colors, to_hex
from page2md.css.declarations import Declaration, FontFaceEnd, Import, TooLong, read_items
from page2md.css.fonts import families_in
from page2md.css.tokens import MAX_NESTING, Token, tokens_of, without_space
from page2md.css.variables import Variables, variable_of, variables_in
from page2md.errors import OptionError
from page2md.findings import PageStyles

Member = TypeVar("Member")

MAX_SHEET = 2 << 20  # characters
MAX_PIECE = 30_000  # characters of one selector or declaration, not counting strings and URLs
MAX_ITEMS = 50_000  # in each list
_REMEMBERED = 1_024  # values, with what they resolve to

_PAINTS = re.compile(
    r"(?:-\w+-)?(?:(?:.+-)?color|background(?:-image)?|outline|fill|stroke|(?:box|text)-shadow"
    r"|border(?:-(?:top|right|bottom|left|image(?:-source)?|(?:block|inline)(?:-start|-end)?))?"
    r"|text-(?:decoration|emphasis|stroke)|column-rule|filter)"
)


@dataclass(frozen=True, slots=True)
class Source:
    """A style sheet; or, with an `element`, that element's style attribute."""

    css: str
    origin: str = ""
    element: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.css, str):
            raise OptionError(f"a source's CSS must be a str, not {type(self.css).__name__}")


@dataclass(slots=True)
class Definition:
    value: str
    selector: str | None
    origin: str


@dataclass(slots=True)
class Variable:
    definitions: list[Definition]
    uses: int
    color: str | None


@dataclass(slots=True)
class ColorUse:
    hex: str
    alpha: float
    property: str
    selector: str | None
    origin: str
    variable: str | None


@dataclass(slots=True)
class FontUse:
    family: str
    stack: list[str]
    property: str
    selector: str | None
    origin: str
    variable: str | None


@dataclass(slots=True)
class FontFace:
    family: str
    weight: str | None
    style: str | None
    display: str | None
    src: str | None
    origin: str


@dataclass(slots=True)
class StyleMap:
    variables: dict[str, Variable] = field(default_factory=dict)
    colors: list[ColorUse] = field(default_factory=list)
    fonts: list[FontUse] = field(default_factory=list)
    font_faces: list[FontFace] = field(default_factory=list)
    imports: list[str] = field(default_factory=list)
    truncated: list[str] = field(default_factory=list)
    """The lists that a cap has cut, and "css" if a source was."""

    def to_dict(self) -> dict[str, Any]:
        whole = asdict(self)
        return {name: whole[name] for name in self.parts()}

    def parts(self) -> dict[str, Any]:
        """The fields that the JSON has, not copied."""
        names = [each.name for each in fields(self) if self.truncated or each.name != "truncated"]
        return {name: getattr(self, name) for name in names}


def read_styles(sources: Iterable[Source | Mapping[str, Any] | str]) -> StyleMap:
    """Sources count in their order. A mapping has the fields of a `Source`; a str is a sheet."""
    reader = _Reader()
    for source in [sources] if isinstance(sources, str | Source) else sources:
        reader.read(_as_source(source))
    return reader.finish()


def sources_of(styles: PageStyles) -> list[Source]:
    """The style blocks and attributes that `inspect` found."""
    return [
        *[Source(block.css, f"inline#{block.id or ''}") for block in styles.blocks],
        *[Source(each.css, "attribute", each.element) for each in styles.attributes],
    ]


def _as_source(source: Any) -> Source:
    if isinstance(source, Source):
        return source
    if isinstance(source, Mapping) and "css" in source:
        return Source(source["css"], source.get("origin", ""), source.get("element"))
    return Source(source)


class _Reader:
    """Keeps what matters until the last source, which may define its variables."""

    def __init__(self) -> None:
        self._map = StyleMap()
        self._variables = Variables()
        self._definitions: list[Declaration] = []
        self._painting: list[Declaration] = []
        self._naming_fonts: list[Declaration] = []
        self._uses: Counter[str] = Counter()

    def read(self, source: Source) -> None:
        if len(source.css) > MAX_SHEET:
            self._note_cut("css")
        face: dict[str, str] = {}
        css = source.css[:MAX_SHEET]
        self._variables.allow_for(css)
        for item in read_items(css, source.origin, source.element, MAX_PIECE):
            if isinstance(item, TooLong):
                self._note_cut("css")
            elif isinstance(item, Import):
                self._add("imports", self._map.imports, item.url)
            elif isinstance(item, FontFaceEnd):
                self._add_face(face, source.origin)
                face = {}
            elif item.at_rules[-1:] == ("@font-face",):
                face[item.property] = item.value
            else:
                self._add_declaration(item)

    def finish(self) -> StyleMap:
        for each in self._definitions:
            if each.property not in self._map.variables:
                uses, root = self._uses[each.property], self._root_color(each.property)
                self._map.variables[each.property] = Variable([], uses, root)
            definition = Definition(each.value, each.selector, each.origin)
            self._map.variables[each.property].definitions.append(definition)
        self._add_colors()
        self._add_fonts()
        if self._variables.is_exhausted:
            self._note_cut("variables")
        return self._map

    def _add_colors(self) -> None:
        @lru_cache(_REMEMBERED)
        def colors_of(value: str, scope: str | None) -> list[tuple[str, float, str | None]]:
            found = self._colors(tokens_of(value), scope, 0)
            return [(to_hex(color), color.alpha, variable) for color, variable in found]

        for each in self._painting:
            scope = self._variables.scope_of(each.selector)
            for digits, alpha, variable in colors_of(each.value, scope):
                use = ColorUse(digits, alpha, each.property, each.selector, each.origin, variable)
                if not self._add("colors", self._map.colors, use):
                    return

    def _add_fonts(self) -> None:
        font_of = lru_cache(_REMEMBERED)(self._font)
        for each in self._naming_fonts:
            scope = self._variables.scope_of(each.selector)
            stack, variable = font_of(each.value, each.property == "font", scope)
            # Every use repeats its whole stack in the map.
            gained = len(",".join(stack)) - len(each.value)
            if stack and (gained <= 0 or self._variables.admit(gained)):
                use = FontUse(
                    stack[0], [*stack], each.property, each.selector, each.origin, variable
                )
                self._map.fonts.append(use)

    def _add(self, name: str, members: list[Member], member: Member) -> bool:
        if len(members) == MAX_ITEMS:
            self._note_cut(name)
            return False
        members.append(member)
        return True

    def _note_cut(self, name: str) -> None:
        if name not in self._map.truncated:
            self._map.truncated.append(name)

    def _add_declaration(self, declaration: Declaration) -> None:
        name = declaration.property
        if "var(" in declaration.value.lower():
            for variable in dict.fromkeys(variables_in(tokens_of(declaration.value))):
                if variable in self._uses or len(self._uses) < MAX_ITEMS:
                    self._uses[variable] += 1
                else:
                    self._note_cut("variables")
        if name.startswith("--"):
            if self._add("variables", self._definitions, declaration):
                self._variables.define(declaration)
        elif name in ("font", "font-family"):
            self._add("fonts", self._naming_fonts, declaration)
        elif _PAINTS.fullmatch(name):
            self._add("colors", self._painting, declaration)

    def _add_face(self, face: dict[str, str], origin: str) -> None:
        for family in families_in(tokens_of(face.get("font-family", "")), is_shorthand=False)[:1]:
            details = [
                face.get(name) for name in ("font-weight", "font-style", "font-display", "src")
            ]
            weight, style, display, src = details
            self._add(
                "font_faces",
                self._map.font_faces,
                FontFace(family, weight, style, display, src, origin),
            )

    def _root_color(self, name: str) -> str | None:
        tokens = without_space(self._variables.root_value(name))
        color = color_of(tokens[0]) if len(tokens) == 1 else None
        return to_hex(color) if color else None

    def _colors(
        self, tokens: list[Token], selector: str | None, depth: int
    ) -> Iterator[tuple[Color, str | None]]:
        for token in tokens:
            if holds_colors(token) and depth < MAX_NESTING:
                yield from self._colors(token.arguments, selector, depth + 1)
            else:
                variable = next(variables_in([token]), None)
                for color in find_colors(self._variables.resolved([token], selector)):
                    yield color, variable

    def _font(
        self, value: str, is_shorthand: bool, scope: str | None
    ) -> tuple[list[str], str | None]:
        """The families, and the variable that gives the first."""
        tokens = tokens_of(value)
        stack = families_in(self._variables.resolved(tokens, scope), is_shorthand)
        return stack, self._variable_naming(stack[0], tokens, scope) if stack else None

    def _variable_naming(
        self, family: str, tokens: list[Token], selector: str | None
    ) -> str | None:
        """In a shorthand, others may give the weight or the size."""
        for token in tokens:
            if name := variable_of(token):
                value = self._variables.resolved([token], selector)
                if family in families_in(value, False)[:1] + families_in(value, True)[:1]:
                    return name
        return None
