"""What is found on a page. docs/facts.md describes every field.

A field that defaults to None is left out of the JSON while it is None.
"""

from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Any

from page2md.errors import PageWarning


@dataclass(slots=True)
class Link:
    url: str
    text: str
    kind: str
    resource: bool
    count: int
    rel: str | None = None
    target: str | None = None
    aria_label: str | None = None
    hidden: bool | None = None


@dataclass(slots=True)
class Image:
    url: str
    alt: str | None
    width: int | None
    height: int | None
    loading: str | None
    srcset: bool
    sources: list[str]
    hidden: bool | None = None
    position: str | None = None


@dataclass(slots=True)
class Script:
    url: str
    type: str | None
    attributes: list[str]
    in_head: bool
    blocking: bool


@dataclass(slots=True)
class LinkElement:
    url: str
    rel: str
    type: str | None = None


@dataclass(slots=True)
class PageResources:
    scripts: list[Script]
    frames: list[str]
    links: list[LinkElement]
    media: list[str]


@dataclass(slots=True)
class PageMeta:
    title: str | None
    description: str | None
    language: str | None
    canonical: str | None
    robots: str | None
    viewport: str | None
    generator: str | None
    og_image: str | None
    properties: dict[str, str]


@dataclass(slots=True)
class Heading:
    level: int
    text: str
    hidden: bool | None = None


@dataclass(slots=True)
class InvalidBlock:
    position: int
    """Counts the page's JSON-LD blocks from 0."""
    error: str


@dataclass(slots=True)
class JsonLd:
    items: list[dict[str, Any]]
    invalid: list[InvalidBlock]


@dataclass(slots=True)
class StyleBlock:
    css: str
    id: str | None


@dataclass(slots=True)
class StyleAttribute:
    css: str
    element: str


@dataclass(slots=True)
class PageStyles:
    blocks: list[StyleBlock]
    attributes: list[StyleAttribute]
    stylesheets: list[str]


@dataclass(slots=True)
class Island:
    uid: str | None
    client: str | None
    component: str | None
    props_bytes: int
    server_rendered: bool
    position: str | None = None


@dataclass(slots=True)
class PageHydration:
    framework: str
    payload_bytes: int
    islands: list[Island]


@dataclass(slots=True)
class PageText:
    length: int
    content: str


@dataclass(slots=True)
class EventHandler:
    attribute: str
    code: str


@dataclass(slots=True)
class PageInlineCode:
    scripts: list[str]
    event_handlers: list[EventHandler]
    javascript_urls: list[str]
    style_elements: list[str]
    style_attributes: list[str]
    form_actions: list[str]


@dataclass(slots=True)
class HeadElement:
    tag: str
    attributes: dict[str, str]
    weight: int
    size: int
    text: str | None = None


@dataclass(slots=True)
class HeadIssue:
    rule: str
    message: str
    severity: str
    element: int | None


@dataclass(slots=True)
class PageHead:
    elements: list[HeadElement]
    issues: list[HeadIssue]


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    text: str
    hidden: bool | None = None


@dataclass(slots=True)
class FormField:
    tag: str
    type: str
    name: str | None
    id: str | None
    autocomplete: str | None
    placeholder: str | None
    required: bool
    label: str | None


@dataclass(slots=True)
class Form:
    action: str | None
    method: str
    id: str | None
    name: str | None
    fields: list[FormField]
    buttons: list[str]
    hidden: bool | None = None


@dataclass(slots=True)
class PageLeads:
    """Where a crawler can go: absolute URLs, and `links` without their fragments."""

    links: list[str]
    canonical: str | None = None
    refresh: str | None = None
    refresh_delay: int = 0
    """In seconds."""


@dataclass(slots=True)
class Facts:
    """Each kind of fact is None unless it was asked for."""

    links: list[Link] | None = None
    images: list[Image] | None = None
    resources: PageResources | None = None
    meta: PageMeta | None = None
    headings: list[Heading] | None = None
    heading_counts: dict[str, int] | None = None
    class_prefixes: dict[str, int] | None = None
    structured_data: JsonLd | None = None
    styles: PageStyles | None = None
    hydration: PageHydration | None = None
    """Also None if no framework hydrates the page."""
    text: PageText | None = None
    inline_code: PageInlineCode | None = None
    ids: list[str] | None = None
    head: PageHead | None = None
    selected: dict[str, list[Element]] | None = None
    forms: list[Form] | None = None
    truncated: list[str] = field(default_factory=list)
    """The lists and texts that a cap has cut, such as "links" or "styles.blocks"."""
    warnings: list[PageWarning] = field(default_factory=list)
    """The page's warnings. They are not part of the JSON."""
    leads: PageLeads | None = field(default=None, repr=False)
    """For the crawler. They are not part of the JSON."""
    wanted: tuple[str, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What was asked for, as JSON values; and `truncated` if a cap was reached."""
        found = {
            name: _as_json(value)
            for name, is_optional in _fields_of(Facts)
            if is_optional and ((value := getattr(self, name)) is not None or name in self.wanted)
        }
        return found | {"truncated": list(self.truncated)} if self.truncated else found


@cache
def _fields_of(kind: Any) -> list[tuple[str, bool]]:
    return [(each.name, each.default is None) for each in fields(kind) if each.repr]


def _as_json(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [_as_json(member) for member in value]
    if kind is dict:
        return {key: _as_json(member) for key, member in value.items()}
    if kind is JsonLd:  # its nodes are JSON already, and can be large
        return {"items": list(value.items), "invalid": _as_json(value.invalid)}
    if kind is str or value is None or not is_dataclass(kind):
        return value
    return {
        name: member if type(member) is str else _as_json(member)
        for name, is_optional in _fields_of(kind)
        if (member := getattr(value, name)) is not None or not is_optional
    }
