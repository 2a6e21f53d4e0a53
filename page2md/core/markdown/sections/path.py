"""The headings and API entries that a block stands under."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.markdown.blocks import DEFINITION, HEADING, Block

_LONGEST_NAME: Final = 500  # characters; every section below a heading repeats it
_MOST_STEPS: Final = 16
_ENTRY: Final = 7  # a level below that of any heading


@final
class _Step:
    def __init__(self, block: Block, level: i64, name: bytes) -> None:
        self.level: Final = level
        self.name: Final = name.decode().strip()[:_LONGEST_NAME]
        self.anchor: Final = block.anchor.decode()[:_LONGEST_NAME]
        self.depth: Final = _depth_of(block)
        self.is_indented = False  # an entry whose definition shows where it ends


@final
class HeadingPath:
    def __init__(self) -> None:
        self._steps: Final[list[_Step]] = []
        self._entry_count: i64 = 0
        self._is_after_signature = False
        self.kept: i64 = 0  # how many steps the last block shares with the one before it

    @property
    def depth(self) -> i64:
        return len(self._steps)

    def names(self) -> list[str]:
        return [step.name for step in self._steps]

    def anchor(self) -> str:
        return self._steps[-1].anchor if self._steps else ""

    def changes_at(self, block: Block) -> bool:
        return is_title(block) or len(block.entry) > 0 or self._open_steps(block) < len(self._steps)

    def advance(self, block: Block) -> None:
        """Make this the path of the next block."""
        steps = self._steps
        self.kept = len(steps)
        if self._entry_count:
            self._keep(self._open_steps(block))
        if is_title(block):
            while steps and steps[-1].level >= block.level and not steps[-1].is_indented:
                self._keep(len(steps) - 1)
            self._enter(_Step(block, block.level, block.text))
        elif len(block.entry) > 0:
            while steps and steps[-1].level == _ENTRY and steps[-1].depth >= _depth_of(block):
                self._keep(len(steps) - 1)
            self._enter(_Step(block, _ENTRY, block.entry))
        elif self._is_after_signature and steps and steps[-1].level == _ENTRY:
            is_inside = block.kind == DEFINITION or _depth_of(block) > steps[-1].depth
            steps[-1].is_indented = steps[-1].is_indented or is_inside
        self._is_after_signature = block.keeps_with_next

    def _open_steps(self, block: Block) -> i64:
        """How many steps are left without the entries whose definitions end before the block."""
        count: i64 = len(self._steps)
        if self._entry_count:
            depth = _depth_of(block)
            for index in range(count):
                step = self._steps[index]
                is_outside = depth < step.depth or (
                    depth == step.depth and block.kind != DEFINITION
                )
                if step.is_indented and is_outside:
                    return index
        return count

    def _enter(self, step: _Step) -> None:
        self._keep(_MOST_STEPS - 1)
        self._steps.append(step)
        self._entry_count += int(step.level == _ENTRY)

    def _keep(self, count: i64) -> None:
        while len(self._steps) > count:
            self._entry_count -= int(self._steps.pop().level == _ENTRY)
            self.kept = len(self._steps)


def is_title(block: Block) -> bool:
    """Whether it is a heading of the page's outline, which that of a call-out is not."""
    return block.kind == HEADING and not block.is_in_callout


def _depth_of(block: Block) -> i64:
    return i64(0) if block.frame is None else block.frame.depth
