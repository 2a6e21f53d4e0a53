"""Packs the blocks under one heading into as few sections as their budget allows.

Blocks wait until more have come than a section holds. The longest run that fits is then cut back,
so that it ends on no *lead*: a heading, a term or a post's author line, which belong to what
follows. A block is cut in parts only if it does not fit after its own leads.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.markdown.blocks import CODE, HEADING, MATH, PARAGRAPH, TABLE, Block
from page2md.core.markdown.layout import Layout
from page2md.core.markdown.sections.budget import Budget
from page2md.core.markdown.sections.cutter import Cutter, Part
from page2md.core.markdown.sections.finished import SectionWriter
from page2md.errors import OptionError, WarningLog
from page2md.options import Limits

_NO_SPILL: Final = Limits(spool_memory=1 << 60)  # for one block at a time, which the budget bounds
_LONGEST_CHARACTER: Final = 4  # bytes of UTF-8
_CHARS_A_TOKEN: Final = 5  # a first guess
# The most of a section that leads may fill before a block that is cut, and an author line that is
# repeated. Larger leads get a section of their own.
_LEADS_SHARE: Final = 0.75
_AUTHOR_SHARE: Final = 0.25
_MOST_LEADS: Final = 16  # a longer run of headings with no text is a list, and stands alone


@final
class Packer:
    def __init__(self, writer: SectionWriter, budget: Budget) -> None:
        self._writer: Final = writer
        self._budget: Final = budget
        self._scratch: Final = Spool(SpillStore(_NO_SPILL, WarningLog()))
        self._blocks: list[Block] = []  # whole ones, with no fragments
        self._size: i64 = 0
        self._most_size: Final = 2 * _LONGEST_CHARACTER * budget.max_chars
        self._author: Block | None = None  # of the last post that a section ended in

    def add(self, block: Block) -> None:
        self._blocks.append(block)
        self._size += _least_size(block)
        if self._size > self._most_size:
            self._pack(self._most_size // 2)

    def flush(self, is_last: bool) -> None:
        """Write all that waits. Leads at the end go on waiting, unless the page ends."""
        leads = [] if is_last else self._take_last_leads()
        self._pack(0)
        self._wait(leads)
        if len(leads) > _MOST_LEADS:
            self._pack(0)

    def has_leads(self) -> bool:
        return len(self._blocks) > 0

    def cut(self, block: Block, cutter: Cutter, is_whole: bool) -> None:
        """Write a long block in parts. Until it is whole, enough is kept to choose a cut."""
        self.flush(False)
        leads = self._blocks
        self._wait([])
        self._wait(self._cut(leads, block, cutter, is_whole))

    def _pack(self, leaving: i64) -> None:
        """Write sections until no more than this many bytes wait."""
        while self._size > leaving:
            blocks = self._with_author(self._blocks)
            texts = self._lay_out(blocks)
            count = self._fitting(texts)
            end = count if count == len(blocks) else self._best_end(blocks, count)
            if end > 0:
                self._write(blocks[:end], "".join(texts[:end]))
                self._wait(blocks[end:])
            else:
                block = blocks[count]
                cutter = Cutter(block.kind, block.markdown.decode(), self._budget.max_chars)
                self._wait(self._cut(blocks[:count], block, cutter, True) + blocks[count + 1 :])

    def _wait(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._size = 0
        for block in blocks:
            self._size += _least_size(block)

    def _take_last_leads(self) -> list[Block]:
        blocks = self._blocks
        end = self._end_before_leads(blocks, len(blocks))
        self._wait(blocks[:end])
        return blocks[end:]

    def _end_before_leads(self, blocks: list[Block], end: i64) -> i64:
        while end > 0:
            block = blocks[end - 1]
            before = blocks[end - 2] if end > 1 else self._author
            is_author = block.post != 0 and (before is None or before.post != block.post)
            if not (
                block.kind == HEADING or block.keeps_with_next or is_author or block is self._author
            ):
                break
            end -= 1
        return end

    def _best_end(self, blocks: list[Block], count: i64) -> i64:
        """Where a section of at most `count` blocks should end; 0 if the next one must be cut."""
        start = count
        post = blocks[count].post
        while post != 0 and start > 0 and blocks[start - 1].post == post:
            start -= 1
        end = self._end_before_leads(blocks, start) or self._end_before_leads(blocks, count)
        if end == 0 and count > 0 and blocks[count - 1] is not self._author:
            is_lead = self._end_before_leads(blocks, count + 1) == 0
            if is_lead or self._share(blocks[:count]) > _LEADS_SHARE:
                return count
        return end

    def _with_author(self, blocks: list[Block]) -> list[Block]:
        """A post that goes on in another section names its author again."""
        author = self._author
        if author is None or (blocks and (blocks[0].post != author.post or blocks[0] is author)):
            return blocks
        return [author, *blocks] if self._share([author]) <= _AUTHOR_SHARE else blocks

    def _lay_out(self, blocks: list[Block]) -> list[str]:
        """The text of each block, up to the first that makes too many characters.

        Each section has a `Layout` of its own, so one that starts in a list or quote reopens it.
        """
        layout = Layout(self._scratch)
        texts: list[str] = []
        chars: i64 = -1  # the last newline is not kept
        for block in blocks:
            layout.add(block)
            text = self._scratch.drain().decode()
            texts.append(text)
            chars += len(text)
            if chars > self._budget.max_chars:
                break
        return texts

    def _share(self, blocks: list[Block]) -> float:
        return self._budget.share("".join(self._lay_out(blocks))[:-1])

    def _fitting(self, texts: list[str]) -> i64:
        """How many of the texts fit. Tokens do not add up, so a run is measured as a whole."""
        budget = self._budget
        guess = budget.max_chars if budget.length is None else _CHARS_A_TOKEN * budget.max_tokens
        count: i64 = 0
        chars: i64 = -1
        for text in texts:
            chars += len(text)
            count += int(chars <= guess)
        if budget.length is None:
            return count
        fits: i64 = 0
        too_many: i64 = len(texts) + 1
        count = max(count, i64(1))
        while fits + 1 < too_many:
            if budget.share("".join(texts[:count])[:-1]) <= 1:
                fits = count
            else:
                too_many = count
            count = min((fits + too_many) // 2, 2 * fits + 1) if fits else too_many // 2
        return fits

    def _cut(self, leads: list[Block], block: Block, cutter: Cutter, is_whole: bool) -> list[Block]:
        """Write all parts but the last, and give what is left to wait."""
        if is_whole:
            cutter.end()
        while cutter.has_more_than(0 if is_whole else 2 * self._budget.max_chars):
            leads = self._with_author(leads) if leads or block.post else leads
            blocks = self._next_part(leads, block, cutter)
            if blocks is None:  # the leads leave no room
                self._write(leads, "".join(self._lay_out(leads)))
                self._author = None
            elif is_whole and not cutter.has_more_than(0):
                return blocks
            else:
                self._write(blocks, "".join(self._lay_out(blocks)))
            leads = []
        return leads

    def _next_part(self, leads: list[Block], block: Block, cutter: Cutter) -> list[Block] | None:
        """Give up what surrounds the text, step by step, where that leaves it too little room."""
        is_kind_kept = cutter.is_first or block.kind in (CODE, TABLE, MATH)
        shape = with_markdown(block, b"")
        shape.kind = block.kind if is_kind_kept else PARAGRAPH
        part = self._fit(leads, shape, cutter)
        if part is None and leads:
            return None
        if part is None:
            shape.frame = None
            part = self._fit(leads, shape, cutter)
        while part is None:
            if not cutter.simplify():
                raise OptionError("`max_tokens` leaves no room for one character; raise it")
            shape.kind = PARAGRAPH
            part = self._fit(leads, shape, cutter)
        cutter.accept(part)
        shape.markdown = part.markdown.encode()
        return [*leads, shape] if part.markdown else leads

    def _fit(self, leads: list[Block], shape: Block, cutter: Cutter) -> Part | None:
        budget = self._budget
        used = self._share(leads) if leads else 0.0
        most = budget.max_chars
        if budget.length is not None:
            most = min(most, 2 * _CHARS_A_TOKEN * budget.max_tokens)
        size = int(most * (1 - used))
        while size > (0 if cutter.is_bare else most // 64):
            part = cutter.propose(size)
            shape.markdown = part.markdown.encode()
            share = self._share([*leads, shape]) if part.markdown else 0.0
            if share <= 1:
                return part
            smaller = int(min(size, cutter.size_of(part)) * (1 - used) / (share - used))
            size = min(max(smaller, 1), size - 1)
        return None

    def _write(self, blocks: list[Block], text: str) -> None:
        for block in blocks:
            if block.post == 0:
                self._author = None
            elif self._author is None or self._author.post != block.post:
                self._author = block
        if text:
            self._writer.write(text[:-1])


def _least_size(block: Block) -> i64:
    """In bytes, once it is laid out: each frame takes at least two."""
    indent = i64(0) if block.frame is None else 2 * block.frame.depth
    return len(block.markdown) + 1 + indent


def with_markdown(first: Block, markdown: bytes) -> Block:
    """A whole block in the place of the one that `first` begins."""
    block = Block(first.kind, markdown, first.frame)
    block.level = first.level
    block.post = first.post
    block.keeps_with_next = first.keeps_with_next
    return block
