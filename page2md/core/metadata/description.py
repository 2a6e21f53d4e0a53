"""The keys of the front matter: what the page says of itself, and where it came from."""

from typing import Final

from page2md.core.html.urls import cleaned, is_unsafe
from page2md.core.metadata import meta_names
from page2md.core.metadata.author import author_of
from page2md.core.metadata.evidence import Evidence
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.nearby import Nearby
from page2md.core.metadata.published import dates_of
from page2md.core.metadata.statements import text_of
from page2md.core.metadata.title import title_of
from page2md.page import STDIN, Provenance

KEYS: Final = (
    "title",
    "source",
    "author",
    "published",
    "modified",
    "site",
    "language",
    "description",
    "canonical",
    "license",
    "robots",
    "captured_at",
    "screenshot",
)
"""All that `describe` can give, in order."""


def describe(metadata: Metadata, first_h1: str, provenance: Provenance) -> dict[str, str]:
    """Only the keys that have a value."""
    evidence = Evidence(metadata)
    nearby = Nearby(evidence)
    published, modified = dates_of(evidence, nearby)
    name = None if provenance.id == STDIN else provenance.id
    values = {
        "title": title_of(evidence, first_h1),
        "source": metadata.urls.page_url or provenance.url or name,
        "author": author_of(evidence, nearby),
        "published": published,
        "modified": modified,
        "site": _first(evidence.declared.site_names),
        "language": evidence.declared.language,
        "description": _description(evidence),
        "canonical": metadata.canonical(),
        "license": _license(evidence),
        "robots": _robots(metadata, provenance),
        "captured_at": provenance.captured_at,
        "screenshot": provenance.screenshot,
    }
    return {key: value for key, value in values.items() if value}


def _first(values: list[str]) -> str:
    for value in values:
        if value:
            return value
    return ""


def _description(evidence: Evidence) -> str:
    in_head = evidence.metadata.first(meta_names.DESCRIPTION)
    return in_head or _first(evidence.declared.stated("description"))


def _license(evidence: Evidence) -> str:
    metadata = evidence.metadata
    for node in evidence.declared.subjects:
        stated = node.get("license")
        if isinstance(stated, dict):
            stated = stated.get("url") or stated.get("@id") or stated.get("name")
        if text := text_of(stated):
            return text
    if metadata.license_href:
        url = metadata.urls.resolve(metadata.license_href)
        if not is_unsafe(cleaned(url)):
            return url.decode()
    return metadata.first(meta_names.LICENSE)


def _robots(metadata: Metadata, provenance: Provenance) -> str:
    """Rules for one crawler go last, as its name would cover all that follow: "a, bot: b, c"."""
    rules = ",".join(metadata.repeats(meta_names.ROBOTS)).lower().split(",")
    if metadata.named("tdm-reservation") == "1":
        rules.append("tdm-reservation")
    sent = provenance.robots or ""
    for_all = [rule.strip() for rule in sent.partition(":")[0].split(",")]
    own = [rule for rule in dict.fromkeys([rule.strip() for rule in rules]) if rule not in for_all]
    return ", ".join([rule for rule in [*own, sent] if rule])
