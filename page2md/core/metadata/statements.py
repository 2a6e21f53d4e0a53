"""What a page's JSON-LD says about the page itself.

Every conversion asks, so only blocks that may have an answer are parsed, and each once.
"""

from html import unescape
from json import JSONDecoder
from typing import Any, Final, final

from page2md.core.base.buffers import collapsed
from page2md.core.base.spans import has_text
from page2md.core.metadata.headings import key_of

Node = dict[str, Any]

# A reference repeats the name that it points to, so these bound what a small block can expand to.
_MAX_NODES: Final = 8
_MAX_NAMES: Final = 50
_MAX_TEXT: Final = 2_000
_MAX_DEPTH: Final = 4  # of lists, `@graph` and `mainEntity`

_WORKS: Final = ("Article", "Posting", "Report", "Recipe", "HowTo", "Course", "Episode")
_PARTS: Final = ("Review", "VideoObject", "CreativeWork", "Question", "Dataset")
_SIGNS: Final = b'"date "author" WebSite" Person" "headline" "publisher" "articleBody"'.split()
_DECODER: Final = JSONDecoder(strict=False)  # which allows a raw line break in a string


@final
class Statements:
    def __init__(self) -> None:
        self._works: Final[list[Node]] = []
        self._parts: Final[list[Node]] = []  # the page may be one of these, or only show it
        self._pages: Final[list[Node]] = []
        self._sites: Final[list[Node]] = []
        self._by_id: Final[dict[str, Node]] = {}

    def read(self, block: bytes) -> None:
        if not any(has_text(block, sign) for sign in _SIGNS):
            return
        text = block.decode()
        start, brace = text.find("["), text.find("{")
        if start < 0 or 0 <= brace < start or text[max(start - 2, 0) : start] == "<!":
            start = max(brace, 0)
        try:
            self._add(_DECODER.raw_decode(text, start)[0], 0)
        except (ValueError, RecursionError):
            return

    def subjects(self, titles: list[str]) -> list[Node]:
        """The nodes that describe this page, the most specific first.

        Of several articles, only those that have its title do: the others are teasers.
        """
        works = self._works
        if len(works) < 2 and len(self._parts) == 0:
            return works + self._pages
        title_keys = [key_of(title) for title in titles]
        if len(works) > 1 and len({_key_of_node(node) for node in works} - {b""}) > 1:
            works = [node for node in works if _has_title(node, title_keys)] or works[
                : 1 if len(works) == 2 else 0
            ]
        return works + [node for node in self._parts if _has_title(node, title_keys)] + self._pages

    def site_names(self) -> list[str]:
        names = [text_of(site.get("name")) for site in self._sites]
        for node in self._works + self._pages:
            names += self.names_of(node.get("publisher"))
        return names

    def names_of(self, parties: object) -> list[str]:
        """Of people or organisations, following `@id` references."""
        names: list[str] = []
        for party in _listed(parties)[:_MAX_NAMES]:
            if isinstance(party, dict):
                reference = party.get("@id")
                if "name" not in party and isinstance(reference, str):
                    party = self._by_id.get(reference, party)
                name = party.get("name")
                if name:
                    names += [text_of(each) for each in _listed(name)[:_MAX_NAMES]]
                else:
                    parts = [
                        party.get(key) for key in ("givenName", "additionalName", "familyName")
                    ]
                    names.append(" ".join([text_of(part) for part in parts if part]))
            else:
                names.append(text_of(party))
            if len(names) >= _MAX_NAMES:
                break
        return [name for name in names if name]

    def _add(self, value: object, depth: int) -> None:
        if depth > _MAX_DEPTH:
            return
        if isinstance(value, list):
            for member in value:
                self._add(member, depth + 1)
        elif isinstance(value, dict):
            reference = value.get("@id")
            if isinstance(reference, str) and ("name" in value or "familyName" in value):
                self._by_id[reference] = value
            for kind in _listed(value.get("@type")):
                nodes = self._nodes_of_kind(kind) if isinstance(kind, str) else None
                if nodes is not None:
                    if len(nodes) < _MAX_NODES:
                        nodes.append(value)
                    break
            self._add(value.get("@graph"), depth + 1)
            self._add(value.get("mainEntity"), depth + 1)

    def _nodes_of_kind(self, kind: str) -> list[Node] | None:
        if kind.endswith("WebSite"):
            return self._sites
        if kind.endswith(_WORKS):
            return self._works
        if kind.endswith("Page"):
            return self._pages
        return self._parts if kind.endswith(_PARTS) else None


def text_of(value: object) -> str:
    """Sites often leave HTML's character references in their JSON, and half a surrogate pair."""
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        value = value.get("@value")
    if type(value) is int:
        return str(value)
    if not isinstance(value, str):
        return ""
    text = value[:_MAX_TEXT]
    if "&" in text:
        text = unescape(text)
    return collapsed(text.encode("utf-8", "ignore"))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _key_of_node(node: Node) -> bytes:
    return key_of(text_of(node.get("headline") or node.get("name")))


def _has_title(node: Node, title_keys: list[bytes]) -> bool:
    key = _key_of_node(node)
    return len(key) > 0 and any(key in title for title in title_keys)
