"""Lays out a page's outline in place of its text: each heading with its anchor and its size."""

from typing import Final, final
from urllib.parse import quote

from mypy_extensions import i64

from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import HEADING, Block, BlockSink
from page2md.core.markdown.sections.path import HeadingPath
from page2md.core.markdown.slugs import Slugs

_MOST_ROWS: Final = 10_000  # they wait, since a size is known only at the end of its section
_LONGEST_NAME: Final = 120


@final
class _Row:
    def __init__(self, label: str, start: i64) -> None:
        self.label: Final = label
        self.start: Final = start
        self.end: i64 = -1


@final
class OutlineLayout(BlockSink):
    """A size counts the characters of Markdown under a heading, with its subsections."""

    def __init__(self, output: Spool) -> None:
        super().__init__()
        self._output: Final = output
        self._path: Final = HeadingPath()
        self._slugs: Final = Slugs()
        self._rows: Final[list[_Row]] = []
        self._open: Final[list[_Row]] = []  # one for each step of the path
        self._chars: i64 = 0
        self._left_out: i64 = 0

    def add(self, block: Block) -> None:
        if not block.continued:
            self._path.advance(block)
            self._close_to(self._path.kept)
            slug = self._slugs.of(block.text.decode()) if block.kind == HEADING else ""
            if self._path.depth > self._path.kept:
                self._open_row(self._path.anchor() or slug)
            self._chars += 2  # the line end, and the blank line
        self._chars += len(block.markdown.decode())

    def finish(self) -> None:
        if self._chars == 0:
            return
        self._close_to(0)
        self._write(f"The whole page: {self._chars} characters")
        for row in self._rows:
            self._write(f"{row.label} ({row.end - row.start})")
        if self._left_out:
            self._write(f"and {self._left_out} more headings")

    def _open_row(self, anchor: str) -> None:
        name = " ".join(self._path.names()[-1].split())[:_LONGEST_NAME]
        fragment = f" #{_for_url(anchor)}" if anchor else ""
        row = _Row(f"{'  ' * len(self._open)}- {name}{fragment}", self._chars)
        self._open.append(row)
        if len(self._rows) < _MOST_ROWS:
            self._rows.append(row)
        else:
            self._left_out += 1

    def _close_to(self, depth: i64) -> None:
        while len(self._open) > depth:
            self._open.pop().end = self._chars

    def _write(self, line: str) -> None:
        self._output.write(f"{line}\n".encode())


def _for_url(anchor: str) -> str:
    """Only what would end or change a fragment is escaped, since escapes cost tokens."""
    is_plain = [each.isprintable() and each not in " %" for each in anchor]
    return "".join([each if is_plain[at] else quote(each) for at, each in enumerate(anchor)])
