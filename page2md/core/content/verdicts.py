"""A verdict names the decision that settled a block. Kept blocks go on to the layout."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.markdown.blocks import HEADING, NO_NAMES, NOTE, Block, BlockSink
from page2md.core.markdown.inline.text import heading_block

# Verdicts that drop a block.
OUTSIDE: Final = 0  # it is not in the region of the content
FURNITURE: Final = 1  # it is, but in a subtree that the evidence is against
UNSEEN: Final = 2
CONSENT: Final = 3
COPY: Final = 4
COMMENT: Final = 5
POST_TRIM: Final = 6  # an avatar, a rank, a signature or a button
IN_BYLINE: Final = 7  # its text moved into the post's first line
NEXT_STORY: Final = 8
EMPTY_HEADING: Final = 9
# Verdicts that keep it.
VISIBLE: Final = 10
REGION: Final = 11
SCORE: Final = 12  # outside the region, but the evidence is for it
UNIT: Final = 13
TITLE: Final = 14
POST: Final = 15
BYLINE: Final = 16
CARD: Final = 17
PRICE: Final = 18
FOOTNOTE: Final = 19
FALLBACK: Final = 20
ONLY_TEXT: Final = 21

_NAMES: Final = """
    outside furniture hidden consent copy comment post-trim in-byline next-story empty-heading
    visible region score unit title post byline card price footnote fallback only-text
"""
NAMES: Final = _NAMES.split()

NO_CHANCE: Final = -1
_MOST_LABELS: Final = 8192  # remembered; past this, any note is taken to be referred to


def keeps(verdict: i64) -> bool:
    return verdict >= VISIBLE


class VerdictSink:
    """Takes the verdict on each block, and overrules it for a note that a kept block refers to."""

    def __init__(self) -> None:
        self._labels: Final[set[bytes]] = set()

    def settle(self, block: Block, verdict: i64, chance: i64) -> None:
        """`chance` is the model's, in thousandths."""
        note = block.frame
        while note is not None and note.kind != NOTE:
            note = note.parent
        if note is not None:
            if note.label not in self._labels and len(self._labels) < _MOST_LABELS:
                block.frame = note.parent  # renderers drop a note that nothing refers to
            elif not keeps(verdict):
                verdict = FOOTNOTE
        if len(block.notes) > 0 and keeps(verdict) and len(self._labels) < _MOST_LABELS:
            self._labels.update(block.notes)
        self.write(block, verdict, chance)

    def insert_title(self, title: str | None) -> None:
        if title:
            self.insert(heading_block(title, 1), TITLE)

    def write(self, block: Block, verdict: i64, chance: i64) -> None:
        """Take the last word on the page's next block."""

    def insert(self, block: Block, verdict: i64) -> None:
        """Take a block that the chooser made."""

    def finish(self) -> None:
        pass


@final
class KeptBlocks(VerdictSink):
    def __init__(self, layout: BlockSink) -> None:
        super().__init__()
        self._layout: Final = layout
        self._dropped_targets = NO_NAMES  # a section's id is often on its line of Next and Previous

    def write(self, block: Block, verdict: i64, chance: i64) -> None:
        if not keeps(verdict):
            self._dropped_targets = block.targets
            return
        if len(self._dropped_targets) > 0:
            if block.kind == HEADING:
                block.targets = self._dropped_targets + block.targets
            self._dropped_targets = NO_NAMES
        self._layout.add(block)

    def insert(self, block: Block, verdict: i64) -> None:
        self._layout.add(block)

    def finish(self) -> None:
        self._layout.finish()
