"""Mistakes in a `<head>`. The rules' names, severities and thresholds are those of unhead."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from page2md.errors import OptionError
from page2md.findings import HeadElement, HeadIssue

Severity = Literal["warn", "info", "off"]
RuleSetting = Severity | tuple[Severity, Mapping[str, float]] | Sequence[Any]
Findings = Iterator[tuple[int | None, str]]
"""The index of the element at fault, if one is, and what is wrong."""

_ABSOLUTE = re.compile(r"\s*https?://", re.IGNORECASE)
_ORIGIN = re.compile(r"\s*(?:https?:)?//([^/?#\s]+)", re.IGNORECASE)
_NO_ZOOM = re.compile(
    r"user-scalable\s*=\s*(?:no|0)\b|maximum-scale\s*=\s*(?:1(?:\.0*)?|0?\.\d+)(?![\d.])",
    re.IGNORECASE,
)
_SOCIAL_URLS = ("og:url", "og:image", "og:video", "og:audio", "twitter:image")


class HeadIndex:
    """The positions of a head's elements, by what the rules look for."""

    def __init__(self, elements: list[HeadElement], blocking: list[int]) -> None:
        self.elements = elements
        self.blocking = blocking
        self.charset: int | None = None
        self.by_tag: dict[str, list[int]] = {"title": [], "script": [], "style": []}
        self.by_rel: dict[str, list[int]] = {}
        self.by_meta_name: dict[str, int] = {}
        for index, element in enumerate(elements):
            attributes = element.attributes
            if element.tag == "link":
                for rel in attributes.get("rel", "").lower().split():
                    self.by_rel.setdefault(rel, []).append(index)
            elif element.tag == "meta":
                if name := attributes.get("property") or attributes.get("name"):
                    self.by_meta_name.setdefault(name.strip().lower(), index)
                elif self.charset is None and declares_charset(attributes):
                    self.charset = index
            elif element.tag in self.by_tag:
                self.by_tag[element.tag].append(index)

    def links(self, rel: str) -> list[tuple[int, dict[str, str]]]:
        return [(index, self.elements[index].attributes) for index in self.by_rel.get(rel, ())]

    def meta(self, name: str) -> tuple[int | None, str]:
        index = self.by_meta_name.get(name)
        return index, "" if index is None else self.elements[index].attributes.get("content", "")


def declares_charset(attributes: dict[str, str]) -> bool:
    return "charset" in attributes or attributes.get("http-equiv", "").lower() == "content-type"


class Rule(NamedTuple):
    find: Callable[..., Findings]
    severity: str = "warn"
    option: str | None = None
    threshold: float = 0


def _render_blocking_script(head: HeadIndex) -> Findings:
    for index in head.blocking:
        yield index, "This script stops the parser until it has run; add defer or async."


def _charset_not_early(head: HeadIndex, last: float) -> Findings:
    if head.charset is not None and head.charset >= last:
        yield head.charset, f"The charset is element {head.charset + 1} of the head; put it first."


def _too_many(rel: str) -> Callable[[HeadIndex, float], Findings]:
    def find(head: HeadIndex, most: float) -> Findings:
        if (count := len(head.by_rel.get(rel, ()))) > most:
            yield None, f"{count} {rel} links compete for the network; keep {most:g} at most."

    return find


def _preload_font_crossorigin(head: HeadIndex) -> Findings:
    for index, link in head.links("preload"):
        if link.get("as", "").lower() == "font" and "crossorigin" not in link:
            yield index, "Without crossorigin, this preloaded font is downloaded twice."


def _preload_missing_as(head: HeadIndex) -> Findings:
    for index, link in head.links("preload"):
        if not link.get("as"):
            yield index, "Browsers ignore a preload that has no as attribute."


def _host_of(attributes: dict[str, str]) -> str:
    match = _ORIGIN.match(attributes.get("href") or attributes.get("src") or "")
    return match[1].lower() if match else ""


def _preconnect_missing_crossorigin(head: HeadIndex) -> Findings:
    preconnects = head.links("preconnect")
    if all("crossorigin" in link for _, link in preconnects):
        return
    with_cors = {
        _host_of(one.attributes) for one in head.elements if "crossorigin" in one.attributes
    }
    prepared = {_host_of(link) for _, link in preconnects if "crossorigin" in link}
    unprepared = with_cors - prepared - {""}
    for index, link in preconnects:
        if _host_of(link) in unprepared:
            yield index, "CORS requests to this origin cannot use the connection; add crossorigin."


def _redundant_dns_prefetch(head: HeadIndex) -> Findings:
    if "dns-prefetch" in head.by_rel:
        connected = {_host_of(link) for _, link in head.links("preconnect")} - {""}
        for index, link in head.links("dns-prefetch"):
            if _host_of(link) in connected:
                yield index, "A preconnect to this host already looks up its name."


def _too_large(tag: str) -> Callable[[HeadIndex, float], Findings]:
    def find(head: HeadIndex, kilobytes: float) -> Findings:
        for index in head.by_tag[tag]:
            element = head.elements[index]
            if element.size > kilobytes * 1024 and "json" not in element.attributes.get("type", ""):
                size = f"{element.size / 1024:.1f} KB, over {kilobytes:g} KB"
                yield index, f"This inline {tag} is {size}; in a file, it could be cached."

    return find


def _non_absolute_canonical(head: HeadIndex) -> Findings:
    for index, link in head.links("canonical"):
        if not _ABSOLUTE.match(link.get("href", "")):
            yield index, "The canonical URL should begin with its scheme and host."


def _non_absolute_og_url(head: HeadIndex) -> Findings:
    for name in _SOCIAL_URLS:
        index, url = head.meta(name)
        if url and not _ABSOLUTE.match(url):
            yield index, f"The URL in {name} should begin with its scheme and host."


def _og_image_missing_dimensions(head: HeadIndex) -> Findings:
    index, url = head.meta("og:image")
    if url and not (head.meta("og:image:width")[1] and head.meta("og:image:height")[1]):
        yield index, "Give og:image:width and og:image:height, so that a preview need not wait."


def _viewport_user_scalable(head: HeadIndex) -> Findings:
    index, viewport = head.meta("viewport")
    if _NO_ZOOM.search(viewport):
        yield index, "This viewport keeps readers from zooming in."


def _robots_conflict(head: HeadIndex) -> Findings:
    index, robots = head.meta("robots")
    directives = robots.lower().replace(",", " ").split()
    for directive in ("index", "follow"):
        if directive in directives and f"no{directive}" in directives:
            yield index, f"Robots are told both {directive} and no{directive}."


def _missing_title(head: HeadIndex) -> Findings:
    if not head.by_tag["title"]:
        yield None, "The head has no title."


def _empty_title(head: HeadIndex) -> Findings:
    for index in head.by_tag["title"]:
        if not head.elements[index].text:
            yield index, "The title has no text."


def _missing_description(head: HeadIndex) -> Findings:
    if "description" not in head.by_meta_name and "noindex" not in head.meta("robots")[1].lower():
        yield None, "Search engines may list this page, and it has no description."


def _deprecated_twitter_meta(head: HeadIndex) -> Findings:
    for name in ("title", "description", "image"):
        index, content = head.meta(f"twitter:{name}")
        if content and content == head.meta(f"og:{name}")[1]:
            yield index, f"twitter:{name} only repeats og:{name}, which is read in its absence."


RULES = {
    "render-blocking-script": Rule(_render_blocking_script),
    "charset-not-early": Rule(_charset_not_early, "warn", "max_position", 3),
    "too-many-preloads": Rule(_too_many("preload"), "warn", "max", 6),
    "too-many-preconnects": Rule(_too_many("preconnect"), "warn", "max", 4),
    "preload-font-crossorigin": Rule(_preload_font_crossorigin),
    "preload-missing-as": Rule(_preload_missing_as),
    "preconnect-missing-crossorigin": Rule(_preconnect_missing_crossorigin),
    "redundant-dns-prefetch": Rule(_redundant_dns_prefetch, "info"),
    "inline-style-size": Rule(_too_large("style"), "info", "max_kb", 14),
    "inline-script-size": Rule(_too_large("script"), "info", "max_kb", 2),
    "non-absolute-canonical": Rule(_non_absolute_canonical),
    "non-absolute-og-url": Rule(_non_absolute_og_url),
    "og-image-missing-dimensions": Rule(_og_image_missing_dimensions),
    "viewport-user-scalable": Rule(_viewport_user_scalable, "info"),
    "robots-conflict": Rule(_robots_conflict),
    "missing-title": Rule(_missing_title),
    "empty-title": Rule(_empty_title),
    "missing-description": Rule(_missing_description),
    "deprecated-twitter-meta": Rule(_deprecated_twitter_meta, "info"),
}


def tuned_rules(settings: Mapping[str, RuleSetting]) -> dict[str, Rule]:
    if not isinstance(settings, Mapping):
        raise OptionError(f"the head's rules must map names to settings, not {settings!r}")
    return RULES | {name: _tuned(name, setting) for name, setting in settings.items()}


def _tuned(name: str, setting: Any) -> Rule:
    if name not in RULES:
        raise OptionError(f"unknown head rule {name!r}; use {', '.join(RULES)}")
    rule = RULES[name]
    match setting:
        case ("warn" | "info" | "off") as severity:
            return rule._replace(severity=severity)
        case [("warn" | "info" | "off") as severity, {**options}]:
            threshold = options.pop(rule.option, rule.threshold)
            if not options and isinstance(threshold, int | float):
                return rule._replace(severity=severity, threshold=threshold)
    pair = f', or a pair such as ("warn", {{"{rule.option}": 10}})' if rule.option else ""
    raise OptionError(f"the head rule {name} takes warn, info or off{pair}; not {setting!r}")


def find_issues(head: HeadIndex, rules: dict[str, Rule]) -> list[HeadIssue]:
    return [
        HeadIssue(name, message, severity, index)
        for name, (find, severity, option, threshold) in rules.items()
        if severity != "off"
        for index, message in (find(head, threshold) if option else find(head))
    ]
