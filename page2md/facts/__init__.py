"""Everything about a page besides its Markdown: what to ask for, and the rules behind it.

`page2md.inspect` and the `want` option take these settings, or their names in snake_case.
`page2md.facts.results` has the classes of the answers.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "CONSENT_SELECTORS",
    "ClassPrefixes",
    "Facts",
    "Forms",
    "Head",
    "Headings",
    "Hydration",
    "Ids",
    "Images",
    "InlineCode",
    "Links",
    "MarkHidden",
    "Meta",
    "Pick",
    "Positions",
    "Resources",
    "Scope",
    "StructuredData",
    "Styles",
    "Text",
    "Want",
    "hidden_from_readers",
    "hides_content",
    "read_structured_data",
]

# Every conversion imports this package, and few want facts. The other names are settings.
_HOMES = {
    "CONSENT_SELECTORS": "core.conventions.consent",
    "Facts": "findings",
    "hidden_from_readers": "facts.hidden",
    "hides_content": "facts.hidden",
    "read_structured_data": "core.metadata.json_ld",
}

if TYPE_CHECKING:
    from page2md.core.conventions.consent import CONSENT_SELECTORS
    from page2md.core.metadata.json_ld import read_structured_data
    from page2md.facts.hidden import hidden_from_readers, hides_content
    from page2md.facts.settings import (
        ClassPrefixes,
        Forms,
        Head,
        Headings,
        Hydration,
        Ids,
        Images,
        InlineCode,
        Links,
        MarkHidden,
        Meta,
        Pick,
        Positions,
        Resources,
        Scope,
        StructuredData,
        Styles,
        Text,
    )
    from page2md.findings import Facts
    from page2md.options import Want
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"page2md.{_HOMES.get(name, 'facts.settings')}"), name)

    def __dir__() -> list[str]:
        return __all__
