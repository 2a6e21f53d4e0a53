"""Probes: each looks ahead from one start tag until it can say what the element is."""

from typing import Final, final

from librt.strings import BytesWriter
from mypy_extensions import i64, mypyc_attr, u8

from page2md.core.base.chars import SPACE, is_letter, is_space
from page2md.core.base.spans import skip_space
from page2md.core.conventions.hidden import ARIA_HIDDEN
from page2md.core.html import tags
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe_results import ORDINARY, TEXT

# Probes inside a probed element see its events again, so this also bounds that work.
_MAX_DEPTH: Final = 64


class Probe:
    """Sees the visible events that follow a start tag, until it settles.

    One that runs out of budget is stopped with the verdict that it has at that point.
    """

    def __init__(self) -> None:
        self.verdict: i64 = ORDINARY
        self.is_settled = False
        self.is_inside = True
        self.depth: i64 = 1  # 0 among the element's siblings, and less further out
        self._skipped: i64 = 0

    def skips(self, element: HtmlElement) -> bool:
        return element.is_hidden() or element.name == tags.SVG

    def enter(self, element: HtmlElement) -> None:
        """An element opens, and `depth` counts it."""

    def leave(self, name: i64) -> None:
        """Another element than the probed one has closed."""

    def see(self, data: bytes, start: i64, end: i64) -> None:
        pass

    def end(self) -> None:
        """The probed element has closed."""
        self.is_settled = True

    def settle(self, verdict: i64) -> None:
        self.verdict = verdict
        self.is_settled = True

    def open(self, element: HtmlElement) -> None:
        if self.depth + self._skipped > _MAX_DEPTH:
            self.is_settled = True
        elif self._skipped or self.skips(element):
            self._skipped += 1
        else:
            self.depth += 1
            self.enter(element)

    def close(self, name: i64) -> None:
        if self._skipped:
            self._skipped -= 1
            return
        self.depth -= 1
        if self.depth == 0 and self.is_inside:
            self.is_inside = False
            self.end()
        else:
            self.leave(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if not self._skipped:
            self.see(data, start, end)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Snippet:
    """The first bytes of some text, with its whitespace collapsed."""

    def __init__(self, limit: i64) -> None:
        self._limit = limit
        self._bytes: Final = BytesWriter()
        self.has_pending_space = False
        self.size: i64 = 0
        self.is_cut = False

    def add(self, data: bytes, start: i64, end: i64) -> None:
        for at in range(start, end):
            byte: i64 = data[at]
            if is_space(byte):
                self.space()
            elif self.size >= self._limit:
                self.is_cut = True
                return
            else:
                if self.has_pending_space:
                    self._bytes.append(SPACE)
                    self.has_pending_space = False
                    self.size += 1
                self._bytes.append(u8(byte))
                self.size += 1

    def begins_with_word(self) -> bool:
        return self.size > 1 and is_letter(i64(self._bytes[0])) and is_letter(i64(self._bytes[1]))

    def space(self) -> None:
        self.has_pending_space = self.size > 0

    def value(self) -> bytes:
        return self._bytes.getvalue()


def is_blank(data: bytes, start: i64, end: i64) -> bool:
    return skip_space(data, start, end) == end


@final
class TextProbe(Probe):
    """Takes the text of a short element."""

    def __init__(self, limit: i64) -> None:
        super().__init__()
        self.snippet: Final = Snippet(limit)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.snippet.add(data, start, end)
        self.is_settled = self.snippet.is_cut

    def end(self) -> None:
        self.settle(TEXT)


@final
class ProseProbe(Probe):
    """Finds `least` bytes of text outside links in one block. Spaces do not count."""

    def __init__(self, least: i64, found: i64, takes_any_block: bool) -> None:
        super().__init__()
        self._least = least
        self._found = found
        self._takes_any_block = takes_any_block
        self._size: i64 = 0

    def skips(self, element: HtmlElement) -> bool:
        if element.name == tags.SVG or element.name == tags.A or element.name == tags.BUTTON:
            return True
        return element.hiding != ARIA_HIDDEN and element.is_hidden()

    def enter(self, element: HtmlElement) -> None:
        if element.is_block():
            self._size = 0
        if self._takes_any_block and (element.name == tags.P or element.is_heading()):
            self.settle(self._found)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        for at in range(skip_space(data, start, end), end):
            self._size += 0 if is_space(data[at]) else 1
            if self._size >= self._least:
                self.settle(self._found)
                return
