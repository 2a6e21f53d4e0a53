"""Everything about a page besides its Markdown: what to ask for, and the rules behind it.

`page2md.inspect` and the `want` option take these settings, or their names in snake_case.
`page2md.facts.results` has the classes of the answers.
"""

from page2md.core.conventions.consent import CONSENT_SELECTORS
from page2md.core.metadata.json_ld import read_structured_data
from page2md.facts import results
from page2md.facts.hidden_rules import hidden_from_readers, hides_content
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
    "results",
]
