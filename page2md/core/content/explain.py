"""`--explain`: a line for each block, with its score, its verdict, a selector and its opening."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import NEWLINE
from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.content import verdicts
from page2md.core.content.chooser import Chooser
from page2md.core.content.verdicts import NO_CHANCE, VerdictSink
from page2md.core.html import attrs
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import Block, BlockSink

_HEADER: Final = b"score  verdict  decision       selector  |  text\n"
_LONGEST_EXCERPT: Final = 80  # characters
_LONGEST_SELECTOR: Final = 256  # bytes: two names, each with an id or a class, fit
_LANDMARKS: Final = ("main", "article", "nav", "aside", "header", "footer", "form", "noscript")
_PLAIN_NAME: Final = r"[A-Za-z_][A-Za-z0-9_-]{0,47}"  # one that a selector need not escape


@final
class Report(BlockSink):
    """Stands in the layout's place, and prints lines in place of blocks."""

    def __init__(self, output: Spool) -> None:
        self._output: Final = output

    def print(self, block: Block, verdict: i64, chance: i64, selector: str) -> None:
        if self._output.size == 0:
            self._output.write(_HEADER)
        score = "    -" if chance == NO_CHANCE else f"{chance / 1000:5.2f}"
        fate = "kept   " if verdicts.keeps(verdict) else "dropped"
        decision = verdicts.NAMES[verdict].ljust(13)
        line = f"{score}  {fate}  {decision}  {selector}  |  {_excerpt(block)}\n"
        self._output.write(line.encode())


@final
class ReportedVerdicts(VerdictSink):
    """Pairs each verdict with its block's selector. Verdicts come late, but in the same order."""

    def __init__(self, report: Report, store: SpillStore) -> None:
        super().__init__()
        self._report: Final = report
        self._selectors: Final = Spool(store)

    def expect(self, selector: str) -> None:
        self._selectors.write(selector.encode() + b"\n")

    def write(self, block: Block, verdict: i64, chance: i64) -> None:
        start = self._selectors.released
        ahead = self._selectors.read(start, start + _LONGEST_SELECTOR)
        selector = ahead[: ahead.index(NEWLINE)]
        self._selectors.release(start + len(selector) + 1)
        if not block.continued:
            self._report.print(block, verdict, chance, selector.decode())

    def insert(self, block: Block, verdict: i64) -> None:
        self._report.print(block, verdict, NO_CHANCE, "(added)")


@final
class Explainer(Chooser):
    """Finds a selector for each block, and leaves the choice to another chooser."""

    def __init__(self, chooser: Chooser, sink: ReportedVerdicts) -> None:
        super().__init__()
        self._chooser: Final = chooser
        self._sink: Final = sink
        # For each open container, the nearest element that stands out, and its own selector.
        self._open: Final[list[tuple[str, str]]] = [("", "body")]

    def enter(self, tag: Tag, regions: i64) -> None:
        scope = self._open[-1][0]
        name = tag.name_text()
        own = (name if re.fullmatch(_PLAIN_NAME, name) else "*") + _qualifier(tag)
        stands_out = name in _LANDMARKS or "#" in own or "." in own
        self._open.append((own if stands_out else scope, f"{scope} {own}".lstrip()))
        self._chooser.enter(tag, regions)
        self.wants_fallbacks = self._chooser.wants_fallbacks

    def leave(self) -> None:
        self._open.pop()
        self._chooser.leave()
        self.wants_fallbacks = self._chooser.wants_fallbacks

    def add(self, block: Block) -> None:
        self._sink.expect(self._open[-1][1])
        self._chooser.add(block)
        self.wants_fallbacks = self._chooser.wants_fallbacks

    def would_admit(self, chars: i64) -> bool:
        return self._chooser.would_admit(chars)

    def finish(self) -> None:
        self._chooser.finish()

    def step(self) -> bool:
        return self._chooser.step()


def _qualifier(tag: Tag) -> str:
    for sign, attribute in (("#", attrs.ID), (".", attrs.CLASS)):
        names = tag.value(attribute).decode().split()
        if names and re.fullmatch(_PLAIN_NAME, names[0]):
            return sign + names[0]
    return ""


def _excerpt(block: Block) -> str:
    opening = (block.text.strip() or block.markdown)[: 8 * _LONGEST_EXCERPT]
    words = " ".join(opening.decode(errors="ignore").split())
    text = "".join([character for character in words if character.isprintable()])
    return text if len(text) <= _LONGEST_EXCERPT else text[: _LONGEST_EXCERPT - 1] + "…"
