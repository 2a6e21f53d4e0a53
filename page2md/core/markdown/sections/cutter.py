"""Cuts a block that is too large for one section into parts, each of them sound Markdown."""

import re
from typing import Final, final

from page2md.core.markdown.blocks import CODE, HEADING, MATH, TABLE
from page2md.core.markdown.sections.cut_points import run_end, span_around

_LOOK_AHEAD: Final = 256  # beyond a part's own size, to see where the markup at its end stops
_FENCE: Final = re.compile(r"(`{3,}+|~{3,}+|\$\$)[^\n]*\n")
_TABLE_HEAD: Final = re.compile(r"[^\n]*\n\|[-:| ]+\n")
_BACKTICKS: Final = re.compile(r"`+")
_PUNCTUATION: Final = re.compile(r"[!-/:-@\[-`{-~]")
_TICKS: Final = re.compile(r"\\.|(`++)(?:.*?(?<!`)\1(?!`))?")
_CLOSING_HASHES: Final = re.compile(r"(?<![^ ])#++\Z")
_BACKSLASHED: Final = r"\\\g<0>"
_CELL_WALL: Final = re.compile(r"(?<!\\)\|")
_BREAKS: Final = (("\n",), (". ", "? ", "! ", "。", "？", "！"), (" ",))  # the best first

# Harmless within a line, but syntax at the start of one.
_BLOCK_START: Final = re.compile(
    r"\A(?:[0-9]{1,9}(?=[.)](?:\s|\Z))|(?=[>]|<[/!?]|(?:#+|[-+*])(?:\s|\Z)|[-_~]{3}|\[[^\[\]]*\]:))"
)


@final
class Part:
    def __init__(self, markdown: str, end: int, reopening: str) -> None:
        self.markdown = markdown
        self.end = end
        self.reopening = reopening  # what the next part starts with: empty cells, or backticks


@final
class Cutter:
    """`propose` parts until one fits, then `accept` it. The text may come in fragments."""

    def __init__(self, kind: int, text: str, max_chars: int) -> None:
        self._text = text
        self._start = 0
        self._head = ""
        self._fence = ""
        self._reopening = ""
        self._is_heading = kind == HEADING
        self._is_code = False
        self.is_bare = False
        self._has_ended = False
        self.is_first = True
        if (kind == CODE or kind == MATH) and (fence := _FENCE.match(text)):
            self._is_code = True
            self._start = fence.end()
            self._fence = fence[1]
            if len(fence[0]) + len(self._fence) <= max_chars * 3 // 4:
                self._head = fence[0]
        elif kind == TABLE and (head := _TABLE_HEAD.match(text, 0, max_chars * 3 // 4)):
            self._head = head[0]
            self._start = head.end()

    def has_more_than(self, size: int) -> bool:
        return len(self._text) - self._start > size + (0 if self._has_ended else len(self._fence))

    def extend(self, fragment: str) -> None:
        self._text = self._text[self._start :] + fragment
        self._start = 0

    def end(self) -> None:
        self._has_ended = True
        if self._is_code:
            self._text = self._text.removesuffix("\n" + self._fence)
        elif self.is_first and "`" in self._text:  # so that those which are left open a span
            rest = _TICKS.sub(_escaped_if_alone, self._text[self._start :])
            self._text, self._start = rest, 0

    def propose(self, size: int) -> Part:
        """A part with at most `size` characters of the text, or a few more if `size` is tiny."""
        if self.is_bare:
            end = min(len(self._text), self._start + size)
            words = " ".join(self._text[self._start : end].split())
            return Part(_PUNCTUATION.sub(_BACKSLASHED, words), end, "")
        return self._code_part(size) if self._is_code else self._text_part(size)

    def size_of(self, part: Part) -> int:
        return part.end - self._start

    def accept(self, part: Part) -> None:
        self._start = part.end
        self._reopening = part.reopening
        self.is_first = False

    def simplify(self) -> bool:
        """For want of room, stop repeating the head; the next time, write markup as plain text.

        False if there is nothing more to give up.
        """
        if self.is_bare:
            return False
        self.is_bare = not self._head
        self._reopening = self._reopening.lstrip("| ")
        if self.is_first and not self._is_code:
            self._text, self._start = self._head + self._text[self._start :], 0
        self._head = ""
        return True

    def _code_part(self, size: int) -> Part:
        end = self._best_end(size)
        code = self._text[self._start : end].removesuffix("\n")
        if self._head:
            return Part(f"{self._head}{code}\n{self._fence}", end, "")
        fence = "`" * max([3] + [len(run) + 1 for run in _BACKTICKS.findall(code)])
        return Part(f"{fence}\n{code}\n{fence}", end, "")

    def _text_part(self, size: int) -> Part:
        end, ticks = self._clear_of_markup(self._best_end(size), size)
        text = self._reopening + self._text[self._start : end]
        if text.endswith("\\\n"):  # a line break, which the cut now stands for
            text = text[:-2]
        text = f"{text} {ticks}" if ticks else text.strip(" \n")
        reopening = f"{ticks} " if ticks else ""
        if self._is_heading and self.is_first:
            text = _CLOSING_HASHES.sub(_BACKSLASHED, text)
        elif not self._head:
            text = text if self.is_first else _BLOCK_START.sub(r"\g<0>\\", text, 1)
        elif self._text[end - 1] != "\n":  # a row goes on in the next part, in the same column
            reopening = "| " * len(_CELL_WALL.findall(text.rpartition("\n")[2])) + reopening
        return Part(self._head + text if text else "", end, reopening)

    def _best_end(self, size: int) -> int:
        text, start, limit = self._text, self._start, self._start + size
        if limit >= len(text):
            return len(text)
        # Code and tables are cut within a line only if it alone is too long.
        earliest = start if self._is_code or self._head else start + size // 2
        for marks in _BREAKS:
            ends = [text.rfind(mark, earliest, limit) for mark in marks]
            if (found := max(ends)) >= 0:
                return found + len(marks[ends.index(found)])
            earliest = start + size // 2
        return limit

    def _clear_of_markup(self, end: int, size: int) -> tuple[int, str]:
        """Move `end` out of links and the like. Gives the backticks of code that must be cut."""
        if end == len(self._text) or self._text[end - 1] == "\n":
            return end, ""
        text = self._reopening + self._text[self._start : end + size + _LOOK_AHEAD]
        offset = self._start - len(self._reopening)
        for is_literal in (False, True):
            first, last = span_around(text, end - offset, is_literal)
            if first == last:
                break
            if self._text[self._start : max(self._start, offset + first)].strip("| "):
                return offset + first, ""
            if is_literal:  # it begins the part, so no earlier cut would do
                cut, ticks = _cut_literal(text, first, last, end - offset)
                return offset + cut, ticks
        return end, ""


def _escaped_if_alone(match: re.Match[str]) -> str:
    return "\\`" * len(match[0]) if match[0] == match[1] else match[0]


def _cut_literal(text: str, first: int, last: int, cut: int) -> tuple[int, str]:
    """Code is cut, to be closed and reopened with its backticks. Any other literal stays whole."""
    ticks = text[first : run_end(text, first)] if text[first] == "`" else ""
    if text[cut - 1] == "`":  # part of the run might end the code
        cut = run_end(text, cut - 1)
    return (cut, ticks) if ticks and cut < last - len(ticks) else (last, "")
