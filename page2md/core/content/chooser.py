"""What every way of choosing content has in common."""

from typing import Final

from mypy_extensions import i64

from page2md.core.html.tag import Tag
from page2md.core.markdown.blocks import HEADING, Block, BlockSink

# Regions. Blocks in the FALLBACKS are not on screen, and count only if little else is.
NOSCRIPT: Final = 1
HIDDEN: Final = 2  # a hidden wrapper
HIDDEN_MAIN: Final = 4  # a main landmark that is hidden, or under something hidden
EMBEDDED: Final = 16  # an article in JSON-LD, or in a framework's JSON
FALLBACKS: Final = NOSCRIPT | HIDDEN | HIDDEN_MAIN | EMBEDDED
CLOSED_PANEL: Final = 8  # hidden, but a reader can open it
ARIA_HIDDEN: Final = 32  # on screen, but often a copy of other text


class Chooser(BlockSink):
    """Takes blocks, and the elements that hold them, and gives one verdict on each, in order.

    A block belongs to the innermost container that is entered when the block is added.
    """

    def __init__(self) -> None:
        self.wants_fallbacks = True  # while false, the reader need not convert those regions
        self.first_h1 = ""
        self.confidence: float | None = None  # set by a chooser that asks a model
        self.is_shell = False  # the page has no text outside its menus and links

    def enter(self, tag: Tag, regions: i64) -> None:
        """A block-level or custom element opens. `regions` are all that it lies in or begins."""

    def leave(self) -> None:
        pass

    def would_admit(self, chars: i64) -> bool:
        """After the last block: whether an EMBEDDED text this long would stand for the page."""
        return False

    def step(self) -> bool:
        """Hand on about 64 KiB of blocks that were held back; false if there are none."""
        return False

    def note_heading(self, block: Block) -> None:
        if is_h1(block) and not self.first_h1:
            self.first_h1 = text_of(block)


def text_of(block: Block) -> str:
    return " ".join(block.text.decode(errors="ignore").split())


def is_h1(block: Block) -> bool:
    return block.kind == HEADING and block.level == 1 and not block.continued
