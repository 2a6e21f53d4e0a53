"""The flags that ask for facts."""

from typing import Annotated, Any

import typer

from page2md.core.collectors.head_rules import RULES
from page2md.errors import OptionError
from page2md.facts.settings import (
    NAMES,
    ClassPrefixes,
    Head,
    Links,
    Pick,
    Scope,
    Text,
    settings_of,
)
from page2md.options import Want

ScopeFlag = Annotated[
    str | None,
    typer.Option("--scope", metavar="CSS", help="Only what is in matching elements, if any match."),
]
LinkKindsFlag = Annotated[
    list[str] | None,
    typer.Option(metavar="KINDS", help="Keep only these links: internal,external,special,anchor."),
]
NoDownloadsFlag = Annotated[
    bool, typer.Option("--no-downloads", help="Keep no links to files such as PDFs.")
]


def fact_flags(
    want: Annotated[
        list[str] | None,
        typer.Option(metavar="FACTS", help=f"With commas between: {', '.join(NAMES)}."),
    ] = None,
    scope: ScopeFlag = None,
    pick: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=CSS", help="List the elements that match. Repeatable."),
    ] = None,
    class_prefixes: Annotated[
        list[str] | None,
        typer.Option(metavar="PREFIXES", help="Count the elements whose class starts so."),
    ] = None,
    mark_hidden: Annotated[
        bool, typer.Option("--mark-hidden", help="Say which links, images and so on are hidden.")
    ] = False,
    positions: Annotated[
        bool, typer.Option("--positions", help="Say which images are on the first screen.")
    ] = False,
    link_kinds: LinkKindsFlag = None,
    no_downloads: NoDownloadsFlag = False,
    max_text: Annotated[
        int | None, typer.Option(metavar="N", help="Characters of text.  [default: 100000]")
    ] = None,
    head_rule: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE=HOW", help="warn, info, off or a threshold. Repeatable."),
    ] = None,
) -> list[Want]:
    """Facts"""
    # A flag that tunes a kind of fact also asks for it.
    wishes: list[Want | None] = [
        *[name.replace("-", "_") for name in listed(want)],
        None if scope is None else Scope(scope),
        Pick(_pairs(pick, "--pick takes NAME=SELECTOR, such as times=time")) if pick else None,
        ClassPrefixes(listed(class_prefixes)) if class_prefixes else None,
        "mark_hidden" if mark_hidden else None,
        "positions" if positions else None,
        link_filter(link_kinds, no_downloads),
        None if max_text is None else Text(max_text),
        _head(head_rule) if head_rule else None,
    ]
    return [*settings_of([wish for wish in wishes if wish is not None]).values()]


def listed(values: list[str] | None) -> list[str]:
    """A flag's values, whether it was repeated or given a list with commas."""
    return [name for value in values or () for name in value.replace(",", " ").split()]


def link_filter(link_kinds: list[str] | None, no_downloads: bool) -> Links | None:
    if link_kinds is None:
        return Links(resources=False) if no_downloads else None
    kinds: Any = listed(link_kinds)
    return Links(kinds, resources=not no_downloads)


def _pairs(values: list[str], usage: str) -> dict[str, str]:
    pairs = {}
    for value in values:
        name, _, setting = value.partition("=")
        if not name or not setting or "[" in name:
            raise OptionError(f"{usage}, not {value!r}")
        pairs[name] = setting
    return pairs


def _head(values: list[str]) -> Head:
    rules: dict[str, Any] = _pairs(values, "--head-rule takes RULE=warn, info, off or a number")
    for name, setting in rules.items():
        if (rule := RULES.get(name)) and rule.option and setting.isdecimal():
            rules[name] = (rule.severity, {rule.option: int(setting)})
    return Head(rules)
