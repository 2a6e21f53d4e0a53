"""The elements of the `<head>`, each with its Capo weight: the lower, the earlier it belongs."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.collectors.head_rules import HeadIndex, Rule, declares_charset, find_issues
from page2md.core.collectors.place import Collector, Place, RawTextOf, TextOf, size_of
from page2md.core.html import tags
from page2md.core.html.script_types import CLASSIC, MODULE, blocks_parser, script_type
from page2md.core.html.tag import Tag
from page2md.findings import Facts, HeadElement, PageHead

MAX_ELEMENTS: Final = 1_000
MAX_BYTES: Final = 1 << 20
_IMPORT_REACH: Final = 4 << 10  # an @import counts only before all other rules

_POLICY: Final = -30
_CHARSET: Final = -20
_VIEWPORT: Final = -15
_BASE: Final = -10
_TITLE: Final = 10
_PRECONNECT: Final = 20
_IMPORT_MAP: Final = 25
_ASYNC_SCRIPT: Final = 30
_IMPORTING_STYLE: Final = 40
_BLOCKING_SCRIPT: Final = 50
_STYLE: Final = 60
_PRELOAD: Final = 70
_DEFERRED_SCRIPT: Final = 80
_PREFETCH: Final = 90
_OTHER: Final = 100

_BY_NAME: Final = {"base": _BASE, "title": _TITLE, "style": _STYLE}
_BY_SCRIPT_TYPE: Final = {"importmap": _IMPORT_MAP, "speculationrules": _PREFETCH}
_BY_REL: Final = {
    "preconnect": _PRECONNECT,
    "stylesheet": _STYLE,
    "preload": _PRELOAD,
    "modulepreload": _PRELOAD,
    "prefetch": _PREFETCH,
    "dns-prefetch": _PREFETCH,
    "prerender": _PREFETCH,
}
_ELEMENTS: Final = [
    tags.BY_NAME[name]
    for name in ("base", "link", "meta", "noscript", "script", "style", "template", "title")
]


@final
class _Content(RawTextOf):
    def __init__(self, element: HeadElement, is_style: bool) -> None:
        super().__init__(_IMPORT_REACH if is_style else 0)
        self._element: Final = element

    def end(self) -> None:
        self._element.size = self.raw.size
        if b"@import" in self.raw.kept():
            self._element.weight = _IMPORTING_STYLE


@final
class HeadCollector(Collector):
    def __init__(self, rules: dict[str, Rule]) -> None:
        self._quota: Final = Quota("head.elements", MAX_ELEMENTS, MAX_BYTES)
        super().__init__(_ELEMENTS, 0, [self._quota])
        self._rules: Final = rules
        self._elements: Final[list[HeadElement]] = []
        self._blocking: Final[list[int]] = []

    def open(self, tag: Tag, place: Place) -> None:
        if place.parent != tags.HEAD or not self._quota.admit(size_of(tag)):
            return
        name, attributes = tag.name_text(), tag.attributes()
        element = HeadElement(name, attributes, _weight(tag, name, attributes), 0)
        if tag.name == tags.TITLE:
            element.text = ""
            place.follow(TextOf(element, self._quota))
        elif tag.name == tags.SCRIPT and blocks_parser(tag, attributes):
            self._blocking.append(len(self._elements))
        if tag.name != tags.META and tag.name != tags.LINK:
            place.follow(_Content(element, tag.name == tags.STYLE))
        self._elements.append(element)

    def report(self, facts: Facts) -> None:
        issues = find_issues(HeadIndex(self._elements, self._blocking), self._rules)
        facts.head = PageHead(self._elements, issues)


def _weight(tag: Tag, name: str, attributes: dict[str, str]) -> i64:
    if tag.name == tags.LINK:
        weight: i64 = _OTHER
        for rel in attributes.get("rel", "").lower().split():
            weight = min(weight, i64(_BY_REL.get(rel, _OTHER)))
        return weight
    if tag.name == tags.SCRIPT:
        return _script_weight(tag, attributes)
    if tag.name != tags.META:
        return _BY_NAME.get(name, _OTHER)
    if attributes.get("http-equiv", "").lower() == "content-security-policy":
        return _POLICY
    if declares_charset(attributes):
        return _CHARSET
    return _VIEWPORT if attributes.get("name", "").lower() == "viewport" else _OTHER


def _script_weight(tag: Tag, attributes: dict[str, str]) -> i64:
    kind = script_type(tag)
    if kind != CLASSIC and kind != MODULE:
        return _BY_SCRIPT_TYPE.get(attributes.get("type", "").lower(), _OTHER)
    is_external = "src" in attributes
    if "async" in attributes and (is_external or kind == MODULE):
        return _ASYNC_SCRIPT
    if kind == MODULE or (is_external and "defer" in attributes):
        return _DEFERRED_SCRIPT
    return _BLOCKING_SCRIPT
