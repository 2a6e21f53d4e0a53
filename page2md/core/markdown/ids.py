"""Ties the ids of a page's elements to the blocks that a link to each would show."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.markdown.blocks import NO_NAMES

LONGEST_ID: Final = 256
MOST_TARGETS: Final = 1024  # of one block: a long table may have an id on each row


@final
class PendingIds:
    """`progress` is a number that changes whenever something visible is written.

    An id that nothing visible has followed yet belongs to the next block, as in
    `<p>End.<a name="next"></a></p><h2>Next</h2>`.
    """

    def __init__(self) -> None:
        self._anchor = b""
        self._anchor_progress: i64 = -1
        self._targets: list[bytes] = []
        self._progress: i64 = -1  # when the latest target came
        self._followed: i64 = 0  # how many of the targets came before that progress

    def add_anchor(self, name: bytes, progress: i64) -> None:
        self._anchor = name
        self._anchor_progress = progress

    def add_target(self, name: bytes, progress: i64) -> None:
        if progress != self._progress:
            self._followed = len(self._targets)
        self._progress = progress
        if len(self._targets) - self._followed < MOST_TARGETS:
            self._targets.append(name)
        if self._followed > MOST_TARGETS:
            del self._targets[MOST_TARGETS : self._followed]
            self._followed = MOST_TARGETS

    def leading(self, progress: i64) -> bytes:
        """The nearest anchor that comes right before this point, or nothing."""
        return self._anchor if progress == self._anchor_progress else b""

    def take_targets(self, progress: i64) -> list[bytes]:
        """Those of the block that is now complete."""
        count: i64 = self._followed if progress == self._progress else len(self._targets)
        if count == 0:
            return NO_NAMES
        taken = self._targets[: min(count, MOST_TARGETS)]
        self._targets = self._targets[count:]
        self._followed = 0
        return taken
