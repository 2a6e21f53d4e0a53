"""`--explain`: a line for each block, with its score, verdict, selector and opening words."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import Chooser
from page2md.core.content.outlet import NO_SCORE, Outlet
from page2md.core.html import attrs
from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import PARAGRAPH, Block, BlockSink
from page2md.core.metadata.fields import Metadata

_LONGEST_EXCERPT: Final = 80  # characters
_LANDMARKS: Final = ("main", "article", "nav", "aside", "header", "footer", "form", "noscript")
_PLAIN_NAME: Final = r"[A-Za-z_][A-Za-z0-9_-]{0,47}"  # one that a selector need not escape


@final
class Explainer(Chooser):
    """Gives each block a selector, and leaves the choice to another chooser."""

    def __init__(self, chooser: Chooser) -> None:
        super().__init__()
        self._chooser: Final = chooser
        # For each open container, the nearest element that stands out, and its own selector.
        self._open: Final[list[tuple[str, str]]] = [("", "body")]

    def enter(self, tag: Tag, regions: i64) -> None:
        scope = self._open[-1][0]
        name = tag.name_text()
        own = (name if re.fullmatch(_PLAIN_NAME, name) else "*") + _qualifier(tag)
        stands_out = name in _LANDMARKS or "#" in own or "." in own
        self._open.append((own if stands_out else scope, f"{scope} {own}".lstrip()))
        self._chooser.enter(tag, regions)

    def leave(self) -> None:
        self._open.pop()
        self._chooser.leave()

    def add(self, block: Block) -> None:
        block.selector = self._open[-1][1].encode()
        self._chooser.add(block)
        self.wants_fallbacks = self._chooser.wants_fallbacks

    def finish(self) -> None:
        self._chooser.finish()

    def step(self) -> bool:
        return self._chooser.step()


@final
class Report(Outlet):
    def __init__(self, sink: BlockSink, metadata: Metadata) -> None:
        super().__init__(sink, metadata)
        self._has_begun = False

    def write(self, block: Block, is_kept: bool, score: i64) -> None:
        if block.continued:
            return
        if not self._has_begun:
            self._print("score  verdict  selector  |  text")
        shown_score = "    -" if score == NO_SCORE else f"{score / 1000:5.2f}"
        verdict = "kept   " if is_kept else "dropped"
        selector = block.selector.decode() or "title"
        self._print(f"{shown_score}  {verdict}  {selector}  |  {_excerpt(block)}")

    def _print(self, line: str) -> None:
        block = Block(PARAGRAPH, line.encode(), None)
        block.continued = self._has_begun  # so that no blank line comes between
        self._has_begun = True
        self.sink.add(block)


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
