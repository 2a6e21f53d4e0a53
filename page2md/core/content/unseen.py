"""When `main` lets a region that no reader sees stand for the page."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import FALLBACKS, HIDDEN_MAIN, NOSCRIPT, VEILED, is_substance
from page2md.core.content.main import marks
from page2md.core.content.main.containers import Container
from page2md.core.markdown.blocks import Block

_SHELL: Final = 600  # the most characters that a page's empty shell has outside its landmarks
_AMPLE: Final = 4000


@final
class Unseen:
    """Counts the characters that are visible, and those of each unseen region."""

    def __init__(self) -> None:
        self.has_dialog = False
        self._has_main = False
        self._visible: i64 = 0
        self._noscript: i64 = 0
        self._veiled: i64 = 0
        self._hidden_main: i64 = 0

    def count(self, block: Block, container: Container) -> None:
        regions = container.regions
        if not regions & FALLBACKS:
            if container.marks & (marks.DIALOG | marks.CONSENT):
                self.has_dialog = True
            elif not container.marks & marks.LANDMARKS:
                self._visible += block.chars
                if container.marks & marks.MAIN:
                    self._has_main = True
        elif is_substance(block, regions):
            if regions & NOSCRIPT:
                self._noscript += block.chars
            elif regions & HIDDEN_MAIN:
                self._hidden_main += block.chars
            else:
                self._veiled += block.chars

    def is_settled(self) -> bool:
        """Whether so much is visible that nothing unseen will be needed."""
        return self._visible > _AMPLE

    def needed_regions(self) -> i64:
        visible = self._visible
        if self.is_settled():
            return 0
        if self._hidden_main > visible and not self._has_main:
            return HIDDEN_MAIN
        if self._outweighs_shell(self._veiled) and (self.has_dialog or visible == 0):
            return VEILED
        return NOSCRIPT if self._outweighs_shell(self._noscript) else 0

    def _outweighs_shell(self, chars: i64) -> bool:
        return self._visible <= _SHELL and chars > 4 * self._visible
