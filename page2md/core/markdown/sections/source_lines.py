"""Finds the blocks of a page that came as Markdown, as far as cutting it into sections needs."""

import re

from page2md.core.markdown.blocks import CODE, HEADING, PARAGRAPH, TABLE, Block, BlockSink

_LONGEST_LINE = 64 << 10  # a longer one is handed on in fragments
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_FENCE = re.compile(r" *(`{3,}+(?!.*`)|~{3,})")


class MarkdownLines:
    """Knows ATX headings, fences and tables; all else between blank lines is a paragraph."""

    def __init__(self, sink: BlockSink) -> None:
        self._sink = sink
        self._line = ""
        self._is_mid_line = False
        self._fence = ""
        self._last: Block | None = None  # held until it is known whether its block goes on

    def feed(self, text: str) -> None:
        *ends, rest = text.split("\n")
        for end in ends:
            self._take(self._line + end, ends_line=True)
        self._take(self._line + rest, ends_line=False)

    def finish(self) -> None:
        if self._line:
            self._take(self._line, ends_line=True)
        self._end_block()
        self._sink.finish()

    def _take(self, text: str, ends_line: bool) -> None:
        while len(text) > _LONGEST_LINE:
            self._read(text[:_LONGEST_LINE])
            self._is_mid_line, text = True, text[_LONGEST_LINE:]
        if ends_line:
            self._read(text.removesuffix("\r"))
            self._is_mid_line, text = False, ""
        self._line = text

    def _read(self, line: str) -> None:
        if self._is_mid_line and self._last:
            self._extend(self._last, line)
        elif self._fence and self._last:
            self._extend(self._last, f"\n{line}")
            if line.strip().startswith(self._fence) and not line.strip().strip(self._fence):
                self._end_block()
        elif fence := _FENCE.match(line):
            self._begin(CODE, line)
            self._fence = fence[1]
        elif heading := _HEADING.match(line):
            block = self._begin(HEADING, heading[2])
            block.level, block.text = len(heading[1]), block.markdown
        elif not line.strip():
            self._end_block()
        elif self._last and self._last.kind != HEADING:
            self._extend(self._last, f"\n{line}")
        else:
            self._begin(TABLE if line.startswith("|") else PARAGRAPH, line)

    def _begin(self, kind: int, text: str) -> Block:
        self._end_block()
        self._last = Block(kind, text.encode(), None)
        return self._last

    def _extend(self, last: Block, text: str) -> None:
        last.unfinished = True
        self._sink.add(last)
        self._last = Block(last.kind, text.encode(), None)
        self._last.continued = True

    def _end_block(self) -> None:
        if self._last:
            self._sink.add(self._last)
        self._last, self._fence = None, ""
