"""Fuzz React's calls and moves: python tests/fuzz/react_moves.py -max_total_time=600

An input is read in one of three ways: as a script; as a run of React's markup in any order, which
must give balanced events wherever it is cut; or as a well-formed stream, which must give the tree
that its calls make of a DOM.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(eq=False)
class Node:
    opening: str
    closing: str = ""
    key: str = ""
    children: list["Node"] = field(default_factory=list)

    def html(self) -> str:
        return self.opening + "".join(child.html() for child in self.children) + self.closing

    def find(self, key: str) -> tuple["Node", "Node"] | None:
        """The parent of the node with this id, and the node."""
        for child in self.children:
            if found := (self, child) if child.key == key else child.find(key):
                return found
        return None

    def move(self, hole_key: str, segment_key: str) -> None:
        """What `$RC` and `$RS` do. A boundary is one node here, and its fallback its children."""
        hole, segment = self.find(hole_key), self.find(segment_key)
        if segment:
            segment[0].children.remove(segment[1])
            if hole:
                at = hole[0].children.index(hole[1])
                hole[0].children[at : at + 1] = segment[1].children


class Stream:
    """A well-formed page, and the DOM that a browser would be left with."""

    def __init__(self, choices: Iterator[int]) -> None:
        self.html = "<body>"
        self.body = Node("<body>")
        self._choices = choices
        self._count = 0
        self._holes = ["B:fff"]
        self._segments = ["S:fff"]
        for choice in choices:
            if choice % 3:
                self.body.children.append(self._node(0))
                self.html += self.body.children[-1].html()
            else:
                self._call(self._recent(self._holes), self._recent(self._segments))

    def _recent(self, keys: list[str]) -> str:
        return keys[-1 - next(self._choices, 0) % min(len(keys), 6)]

    def _call(self, hole: str, segment: str) -> None:
        if (found := self.body.find(segment)) and found[1].find(hole):
            return  # a cycle, on which React's own functions fail
        call = f'$RC("{hole}","{segment}")' if hole[0] == "B" else f'$RS("{segment}","{hole}")'
        self.html += f"<script>{call}</script>"
        self.body.children.append(Node("<script>", "</script>"))
        self.body.move(hole, segment)

    def _node(self, depth: int) -> Node:
        self._count += 1
        size, kind = divmod(next(self._choices, 0) % 24, 6)
        key = f"{'-BPS--'[kind]}:{self._count:x}"
        node = [
            Node(f"w{self._count} "),
            Node(f'<!--$?--><template id="{key}"></template>', "<!--/$-->", key),
            Node(f'<template id="{key}">', "</template>", key),
            Node(f'<div hidden id="{key}">', "</div>", key),
            Node("<!--$-->", "<!--/$-->"),
            Node(f"<div>w{self._count} ", "</div>"),
        ][kind]
        if node.key:
            (self._segments if key[0] == "S" else self._holes).append(key)
        if kind not in (0, 2) and depth < 4:
            node.children = [self._node(depth + 1) for _ in range(size)]
        return node


PIECES = [
    *(f'<!--$?--><template id="B:{n}"></template>' for n in range(3)),
    *(f'<template id="P:{n}"></template>' for n in range(2)),
    *(f'<div hidden id="S:{n}">' for n in range(3)),
    *(f'<script>$RC("B:{b}","S:{s}")</script>' for b in range(3) for s in range(3)),
    *(f'<script>$RS("S:{s}","P:{p}")</script>' for s in range(3) for p in range(2)),
    '<script>$RC("B:0","S:0","failed")</script>',
    *("<table hidden>", '<tbody id="S:1">', '<tr id="S:2">', '<svg aria-hidden id="S:0">'),
    *("<!--$-->", "<!--$?-->", "<!--/$-->", "<!--/$-->", "</div>", "</div>", "<td>", "@", "@", "@"),
    *("<div>", "<p>", "</p>", "<b>", "</b>", "<table>", "</table>"),
    *("<template>", "</template>", "<noscript>", "</noscript>"),
]


def moved_events(html: str, chunk_size: int) -> str:
    """What comes out of the React stage, written as HTML; an unplaced segment has a `!`."""
    from page2md.core.base.spill import SpillStore
    from page2md.core.html import tape
    from page2md.core.html.balancer import Balancer
    from page2md.core.html.tag import UNPLACED_SEGMENT, Tag
    from page2md.core.html.tokenizer import Tokenizer
    from page2md.core.react.moves import ReactMoves
    from page2md.errors import WarningLog
    from page2md.options import Limits

    warnings, recorder = WarningLog(), tape.Recorder()
    moves = ReactMoves(recorder, SpillStore(Limits(), warnings), warnings)
    tokenizer = Tokenizer(Balancer(moves, warnings), warnings)
    for start in range(0, len(html), chunk_size):
        tokenizer.feed(html[start : start + chunk_size].encode())
        while moves.step():
            pass
    tokenizer.finish()
    while moves.step():
        pass

    data, record, tag = recorder.take(), 0, Tag()
    written = ""
    names: list[tuple[int, str]] = []
    while record < len(data):
        kind, end = data[record], tape.record_end(data, record)
        if kind == tape.OPEN:
            tape.load_tag(data, record, tag)
            names.append((tag.name, tag.name_text()))
            written += "!" * bool(tag.flags & UNPLACED_SEGMENT) + data[tag.start : tag.end].decode()
        elif kind == tape.CLOSE:
            assert tape.record_number(data, record) == names[-1][0]
            written += f"</{names.pop()[1]}>"
        elif kind == tape.END_EARLY:
            assert tape.record_number(data, record) < len(names)
        elif names[-1][1] != "script":
            written += data[record + tape.HEADER_SIZE : end].decode()
        record = end
    assert written and not names
    return written


def check_script(data: bytes, chunk_size: int) -> None:
    from page2md.core.react.calls import CallScanner

    def calls(size: int) -> list[tuple[bytes, bytes, bool, bool]]:
        scanner = CallScanner()
        for start in range(0, len(data), size):
            scanner.feed(data, start, min(start + size, len(data)))
        return [(c.hole, c.segment, c.fills_boundary, c.has_failed) for c in scanner.finish()]

    assert calls(chunk_size) == calls(len(data) + 1)


def check_any_order(data: bytes, chunk_size: int) -> None:
    html = "".join(PIECES[byte % len(PIECES)].replace("@", f"w{n} ") for n, byte in enumerate(data))
    written = moved_events(html, chunk_size)
    assert written == moved_events(html, len(html) + 1), html
    words = re.findall(r"w\d+", written)
    assert len(words) == len(set(words)), html


def check_stream(data: bytes, chunk_size: int) -> None:
    stream = Stream(iter(data))
    dom = re.sub("<!--.*?-->", "", stream.body.html()).replace("<div hidden", "!<div hidden")
    expected = f"<html><head></head>{dom}</body></html>"
    assert moved_events(stream.html, chunk_size) == expected, stream.html


def check(data: bytes) -> None:
    if len(data) > 2:
        [check_script, check_any_order, check_stream][data[0] % 3](data[2:], data[1] + 1)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["page2md.core.react"]):
        import page2md.core.react.moves  # noqa: F401

    atheris.Setup([sys.argv[0], "-max_len=200", "-len_control=0", *sys.argv[1:]], check)
    atheris.Fuzz()
