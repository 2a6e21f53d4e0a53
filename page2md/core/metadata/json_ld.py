"""JSON-LD: all the nodes in a page's blocks, and the errors in those that are not JSON."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from page2md.findings import InvalidBlock, JsonLd

Node = dict[str, Any]

MAX_DEPTH = 100  # deeper JSON would overflow the stack of whoever writes or pickles it

_WRAPPER = re.compile(r"\A(?://|/\*)?\s*(?:<!\[CDATA\[|<!--)(?:\s*\*/)?(.*)(?:]]>|-->)", re.DOTALL)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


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
