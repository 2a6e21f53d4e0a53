"""What can be asked of a page: a class for each kind of fact, and three that change others."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from page2md.core.collectors.addresses import Addresses
from page2md.core.collectors.head_rules import RuleSetting, tuned_rules
from page2md.core.collectors.links import LinkFilter
from page2md.core.selection.selectors import Selector, compile_selector
from page2md.errors import OptionError, WarningLog
from page2md.options import Setting, Want

LinkKind = Literal["internal", "external", "special", "anchor"]
HiddenRule = Callable[[str, dict[str, str], bool], bool]


def _strings(values: Any, option: str) -> tuple[str, ...]:
    listed = [values] if isinstance(values, str) else values
    strings = tuple(listed) if isinstance(listed, Iterable) else ()
    if not strings or not all(isinstance(value, str) and value for value in strings):
        raise OptionError(f"{option} must be one or more strings, none empty, not {values!r}")
    return strings


@dataclass(frozen=True)
class Links(Setting):
    """Links of these `kinds`; without `resources`, no downloads such as PDFs."""

    name = "links"
    kinds: Collection[LinkKind] = get_args(LinkKind)
    resources: bool = True

    def __post_init__(self) -> None:
        kinds = _strings(self.kinds, "kinds") if self.kinds else ()
        for kind in kinds:
            if kind not in (allowed := get_args(LinkKind)):
                raise OptionError(f"a link kind must be one of {', '.join(allowed)}, not {kind!r}")
        object.__setattr__(self, "kinds", kinds)

    def filter(self, addresses: Addresses) -> LinkFilter:
        return LinkFilter(addresses, self.kinds, bool(self.resources))


@dataclass(frozen=True)
class Images(Setting):
    name = "images"


@dataclass(frozen=True)
class Resources(Setting):
    name = "resources"


@dataclass(frozen=True)
class Meta(Setting):
    name = "meta"


@dataclass(frozen=True)
class Headings(Setting):
    name = "headings"


@dataclass(frozen=True)
class ClassPrefixes(Setting):
    """How many elements have a class that starts with each prefix."""

    name = "class_prefixes"
    prefixes: Collection[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "prefixes", _strings(self.prefixes, "class prefixes"))


@dataclass(frozen=True)
class StructuredData(Setting):
    name = "structured_data"


@dataclass(frozen=True)
class Styles(Setting):
    name = "styles"


@dataclass(frozen=True)
class Hydration(Setting):
    name = "hydration"


@dataclass(frozen=True)
class Text(Setting):
    """The text that a visitor reads: its length, and its first `max_length` characters."""

    name = "text"
    max_length: int = 100_000

    def __post_init__(self) -> None:
        if type(self.max_length) is not int or not 0 <= self.max_length < 1 << 62:
            raise OptionError(f"max_length must be a number, 0 or more, not {self.max_length!r}")


@dataclass(frozen=True)
class InlineCode(Setting):
    name = "inline_code"


@dataclass(frozen=True)
class Ids(Setting):
    name = "ids"


@dataclass(frozen=True)
class Head(Setting):
    """`rules` gives a rule a severity, "off", or a pair such as `("warn", {"max": 10})`."""

    name = "head"
    rules: Mapping[str, RuleSetting] = field(default_factory=dict)

    def __post_init__(self) -> None:
        tuned_rules(self.rules)


@dataclass(frozen=True)
class Pick(Setting):
    """The elements that match each CSS selector, under its key in `Facts.selected`."""

    name = "pick"
    selectors: Mapping[str, str]

    def __post_init__(self) -> None:
        if not isinstance(self.selectors, Mapping):
            raise OptionError(f"`pick` must map names to CSS selectors, not {self.selectors!r}")
        _strings([*self.selectors, *self.selectors.values()], "pick's names and selectors")
        self.compiled()

    def compiled(self) -> list[tuple[str, Selector]]:
        return [(key, compile_selector(css, "pick")) for key, css in self.selectors.items()]


@dataclass(frozen=True)
class Forms(Setting):
    name = "forms"


@dataclass(frozen=True)
class Positions(Setting):
    """Adds to each image and island whether it is expected on the first screen."""

    name = "positions"


@dataclass(frozen=True)
class MarkHidden(Setting):
    """Adds `hidden` to links, images, headings, forms and picked elements.

    `rule(tag, attributes, by_markup)` decides for each element, in place of the markup.
    """

    name = "mark_hidden"
    rule: HiddenRule | None = None

    def __post_init__(self) -> None:
        if self.rule is not None and not callable(self.rule):
            raise OptionError(f"the hidden rule must be a function, not {self.rule!r}")


@dataclass(frozen=True)
class Scope(Setting):
    """Only content in elements that match counts; the whole page, if none does."""

    name = "scope"
    selector: str

    def __post_init__(self) -> None:
        if not isinstance(self.selector, str):
            raise OptionError(f"`scope` must be a CSS selector, not {self.selector!r}")
        self.compiled()

    def compiled(self) -> Selector:
        return compile_selector(self.selector, "scope")

    def warn_of_no_match(self, warnings: WarningLog) -> None:
        message = f"nothing matches the scope {self.selector!r}; used the whole page instead"
        warnings.add("no-scope-match", message)


@dataclass(frozen=True)
class Leads(Setting):
    """Where a crawler can go from the page. It has no name in `want`, and no JSON."""

    name = "leads"


_KINDS = [kind for kind in Setting.__subclasses__() if kind is not Leads]
_NEEDS_ARGUMENTS = {kind.name: kind.__name__ for kind in (ClassPrefixes, Pick, Scope)}
_BY_NAME = {kind.name: kind() for kind in _KINDS if kind.name not in _NEEDS_ARGUMENTS}
NAMES = (*_BY_NAME, "all")


def settings_of(want: Want | Iterable[Want]) -> dict[str, Setting]:
    """By name. A settings object wins over its name, and over "all"."""
    named: dict[str, Setting] = {}
    given: dict[str, Setting] = {}
    for wish in want if isinstance(want, Iterable) and not isinstance(want, str) else [want]:
        if isinstance(wish, Setting):
            given[wish.name] = wish
        elif wish == "all":
            named.update(_BY_NAME)
        elif isinstance(wish, str) and wish in _BY_NAME:
            named[wish] = _BY_NAME[wish]
        elif isinstance(wish, str) and wish in _NEEDS_ARGUMENTS:
            raise OptionError(
                f"{wish} needs arguments: give `{wish}`,"
                f" or in Python page2md.facts.{_NEEDS_ARGUMENTS[wish]}(...)"
            )
        else:
            raise OptionError(f"`want` takes {', '.join(NAMES)} or their settings, not {wish!r}")
    return named | given


def shows_facts(want: Iterable[Want] | None) -> bool:
    """Whether a record has the key "facts"."""
    return any(not isinstance(wish, Leads) for wish in want or ())


def with_default(want: list[Want]) -> list[Want]:
    """Adds "all" unless something is asked for that has an answer of its own."""
    return (
        want if settings_of(want).keys() - {"scope", "positions", "mark_hidden"} else ["all", *want]
    )
