"""JSON-LD: the nodes in a page's blocks, and what they say about the page itself."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from typing import Any, NoReturn

from page2md.findings import InvalidBlock, JsonLd

Node = dict[str, Any]

MAX_DEPTH = 100  # deeper JSON would overflow the stack of whoever writes or pickles it
# A reference repeats the name that it points to, so these bound what a small block can expand to.
_MAX_STATEMENTS = 8
_MAX_NAMES = 50
_MAX_TEXT = 2_000

_WRAPPER = re.compile(r"\A(?://|/\*)?\s*(?:<!\[CDATA\[|<!--)(?:\s*\*/)?(.*)(?:]]>|-->)", re.DOTALL)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_WORK = re.compile(r"(?:Article|Posting|Report|Recipe|HowTo|Course|Episode)$")
_PAGE = re.compile(r"Page$")


def read_structured_data(blocks: Iterable[str | bytes]) -> JsonLd:
    """The nodes in the text of JSON-LD blocks, with lists and `@graph` expanded."""
    return read_blocks([blocks] if isinstance(blocks, str | bytes) else blocks)


def read_blocks(blocks: Iterable[str | bytes | None]) -> JsonLd:
    """None takes the position of a block that was left out."""
    data = JsonLd([], [])
    for position, block in enumerate(blocks):
        if block is None:
            continue
        try:
            data.items.extend(_nodes(_parse(block.decode() if isinstance(block, bytes) else block)))
        except RecursionError:
            data.invalid.append(InvalidBlock(position, f"nested over {MAX_DEPTH} levels deep"))
        except ValueError as error:
            data.invalid.append(InvalidBlock(position, str(error)))
    return data


def _refuse_number(text: str) -> NoReturn:
    raise ValueError(f"{text[:40]} is not a number that JSON can carry")


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _refuse_number(text)


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_refuse_number)


def _parse(text: str) -> Any:
    text = text.strip("\ufeff \t\n\r\f")
    if wrapped := _WRAPPER.match(text):  # XHTML's habit, which search engines accept
        text = wrapped[1].rstrip("/* \t\n\r")
    value = _DECODER.decode(text)
    if text.count("{") + text.count("[") > MAX_DEPTH:
        _check_depth(value)
    if _SURROGATE_ESCAPE.search(text):  # half a pair cannot be written as UTF-8
        value = json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    return value


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise RecursionError


def _nodes(value: Any) -> Iterator[Node]:
    if isinstance(value, list):
        for member in value:
            yield from _nodes(member)
    elif isinstance(value, dict):
        if "@graph" not in value:
            yield value
            return
        if "@type" in value:
            yield {key: member for key, member in value.items() if key != "@graph"}
        yield from _nodes(value["@graph"])


def statements(data: JsonLd) -> dict[str, list[str]]:
    """What the nodes give as the page's site, headline, author, published and description."""
    works: list[Node] = []
    pages: list[Node] = []
    sites: list[Node] = []
    for node in data.items:
        for kind in _listed(node.get("@type")):
            if kind == "WebSite":
                sites.append(node)
            elif isinstance(kind, str) and _WORK.search(kind):
                works.append(node)
            elif isinstance(kind, str) and _PAGE.search(kind):
                pages.append(node)
    nodes = (works + pages)[:_MAX_STATEMENTS]
    names_of = _name_reader(data.items)
    found = {
        "site": [_plain(site.get("name")) for site in sites]
        + [name for node in nodes for name in names_of(node.get("publisher"))],
        "author": [", ".join(names_of(node.get("author"))) for node in nodes],
        "published": [_plain(node.get("datePublished")) for node in nodes],
        "headline": [_plain(node.get("headline")) for node in nodes],
        "description": [_plain(node.get("description")) for node in nodes],
    }
    return {
        field: [value for value in dict.fromkeys(values) if value][:_MAX_STATEMENTS]
        for field, values in found.items()
    }


def _name_reader(items: list[Node]) -> Callable[[Any], list[str]]:
    """A function that gives the names of people or organisations, following `@id` references."""
    by_id = {node["@id"]: node for node in items if "name" in node and type(node.get("@id")) is str}

    def name_of(party: Any) -> str:
        if isinstance(party, dict) and "name" not in party and type(party.get("@id")) is str:
            party = by_id.get(party["@id"], {})
        return _plain(party.get("name") if isinstance(party, dict) else party)

    def names_of(parties: Any) -> list[str]:
        names = dict.fromkeys(name_of(party) for party in _listed(parties)[:_MAX_NAMES])
        return [name for name in names if name and "://" not in name]

    return names_of


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _plain(value: Any) -> str:
    """Sites often leave HTML's character references in their JSON."""
    return " ".join(unescape(value[:_MAX_TEXT]).split()) if isinstance(value, str) else ""
