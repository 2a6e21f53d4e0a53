"""Which framework hydrates the page in the browser, and how much data it sends along for that."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.base.utf8 import count_characters
from page2md.core.base.word_table import hash_word
from page2md.core.collectors.place import CUSTOM, Collector, Place, RawTextOf
from page2md.core.collectors.positions import Screen
from page2md.core.html import attrs, tags
from page2md.core.html.names import element_number
from page2md.core.html.script_types import CLASSIC, MODULE, script_type
from page2md.core.html.tag import Tag
from page2md.findings import Facts, Island, PageHydration

MAX_ISLANDS: Final = 200
MAX_BYTES: Final = 256 << 10
MARKER_REACH: Final = 1_000  # characters: a bundle may mention a marker further on

_OPENING: Final = 4 * MARKER_REACH  # bytes
_ISLAND: Final[i64] = element_number(hash_word("astro-island"))
_FRAMEWORKS: Final = ["next-pages", "next-app", "nuxt", "sveltekit", "remix", "angular"]
_BY_SCRIPT_ID: Final = {
    b"__NEXT_DATA__": "next-pages",
    b"__NUXT_DATA__": "nuxt",
    b"ng-state": "angular",
}
_MARKER: Final = re.compile(
    r"__(?:(?<=self\.__)(next_f)(?:\s*=|\.push\()"
    r"|(?<=window\.__)(NUXT)__\s*=(?!=)"
    r"|(sveltekit)_\w+\s*=\s*\{"
    r"|(?<=window\.__)(remix|reactRouter)Context\s*=(?!=))"
)
_BY_MARKER: Final = ["", "next-app", "nuxt", "sveltekit", "remix"]


@final
class _HydratingScript(RawTextOf):
    """Adds a script's characters to its framework's, which its start may have yet to show."""

    def __init__(self, payloads: dict[str, int], framework: str) -> None:
        super().__init__(0 if framework else _OPENING)
        self._payloads: Final = payloads
        self._framework = framework
        self._is_known = framework != ""
        self._length: i64 = 0

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self.raw.add(data, start, end)
        if self.raw.size >= _OPENING:
            self._find_framework()
        if not self._is_known or len(self._framework) > 0:
            self._length += count_characters(data, start, end)

    def end(self) -> None:
        self._find_framework()
        if framework := self._framework:
            self._payloads[framework] = self._payloads.get(framework, 0) + self._length

    def _find_framework(self) -> None:
        if not self._is_known and b"__" in (opening := self.raw.kept()):
            marker = _MARKER.search(opening.decode(errors="ignore"), 0, MARKER_REACH)
            self._framework = _BY_MARKER[marker.lastindex or 0] if marker else ""
        self._is_known = True


@final
class HydrationCollector(Collector):
    """All frameworks but Astro, which wins: its islands may hold the others' components."""

    def __init__(self) -> None:
        super().__init__([tags.SCRIPT], 1 << attrs.NG_VERSION, [])
        self._payloads: Final[dict[str, int]] = {}
        self._is_angular = False

    def open(self, tag: Tag, place: Place) -> None:
        if tag.name != tags.SCRIPT:
            self._is_angular = True
        elif not tag.has(attrs.SRC) or tag.has(attrs.ID):
            framework = _BY_SCRIPT_ID.get(tag.value(attrs.ID), "")
            if framework or script_type(tag) in (CLASSIC, MODULE):
                place.follow(_HydratingScript(self._payloads, framework))

    def report(self, facts: Facts) -> None:
        for name in _FRAMEWORKS:
            is_found = self._is_angular if name == "angular" else name in self._payloads
            if is_found and facts.hydration is None:
                facts.hydration = PageHydration(name, self._payloads.get(name, 0), [])


@final
class IslandCollector(Collector):
    def __init__(self, screen: Screen | None) -> None:
        self._quota: Final = Quota("hydration.islands", MAX_ISLANDS, MAX_BYTES)
        super().__init__([CUSTOM], 0, [self._quota])
        self._screen: Final = screen
        self._islands: Final[list[Island]] = []
        self._payload: i64 = 0

    def open(self, tag: Tag, place: Place) -> None:
        if tag.name != _ISLAND:
            return
        props = _written_length(tag, b"props")
        self._payload += props
        if not self._quota.has_room():
            return
        found = tag.attributes()
        uid, client, component = found.get("uid"), found.get("client"), found.get("component-url")
        if self._quota.admit(len(uid or "") + len(client or "") + len(component or "")):
            island = Island(uid, client, component, props, client != "only")
            self._islands.append(island)
            if self._screen is not None:
                self._screen.locate(island, place)

    def report(self, facts: Facts) -> None:
        if self._islands:
            if self._screen is not None:
                self._screen.settle()
            facts.hydration = PageHydration("astro", self._payload, self._islands)


def _written_length(tag: Tag, name: bytes) -> i64:
    """The characters of an attribute's value before its references are decoded."""
    for name_start, name_end, start, end in tag.attribute_spans():
        if tag.source[name_start:name_end].lower() == name:
            return count_characters(tag.source, start, end)
    return 0
