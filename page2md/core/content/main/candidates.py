"""A block that awaits its verdict, and what its own text says about it."""

import re
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from page2md.core.base.word_table import extend_hash
from page2md.core.content import roles, verdicts
from page2md.core.content.main.containers import Container
from page2md.core.content.main.model import CERTAIN, Model, chance_of, slot_of
from page2md.core.content.main.words import HAS_DATE, HAS_DIGITS, HAS_PRICE, Topic, Words
from page2md.core.markdown.blocks import CODE, DEFINITION, TABLE, Block

SHORTEST_PROSE: Final = 60
_LONGEST_LABEL: Final = 120  # a date or a price in a longer text is part of a sentence
_TABLE_OPENING: Final = 2048  # bytes
_LINK_SYNTAX: Final = re.compile(rb"[!\[\\]|\](?:\((?:[^ ()]++|\([^ ()]*+\))*+\)?)?")

_NO_BLOCKS: Final[list[Block]] = []  # shared, so never changed

LEAD_IN: Final = 2  # kinds of ending
SENTENCE: Final = 3
_ENDING_KINDS: Final = ("…»›→>]", ":：?？", '.!。！।۔"”’」)）')  # a teaser, a lead-in, a sentence


def _ending_table() -> vec[i64]:
    table = vec[i64]([0] * 512)
    for kind, endings in enumerate(_ENDING_KINDS):
        for ending in endings:
            table[_ending_index(ending.encode())] = kind + 1
    return table


def _ending_index(text: bytes) -> i64:
    last: i64 = text[len(text) - 1]
    return last if last < 0x80 else 0x80 + (i64(text[len(text) - 2]) * 67 + last) % 384


_ENDINGS: Final = _ending_table()


@final
@mypyc_attr(acyclic=True)
class Candidate:
    def __init__(self, block: Block, container: Container, shared: Container) -> None:
        self.block: Final = block
        self.container: Final = container
        self.shared = shared  # the innermost container that also holds the block before
        self.size: i64 = 0  # in characters, a wide one counting as three
        self.link_share: i64 = 0
        self.ending: i64 = 0
        self.numbers: i64 = 0  # what they say, if the text is short
        self.fingerprint: i64 = 0
        self.words: i64 = 0
        self.title_words: i64 = 0
        self.summary_words: i64 = 0  # those that the page's description has
        self.text_weight: i64 = 0
        self.guess: i64 = 0  # the logit that it is content, by words and form alone
        self.expected: i64 = 0  # its size times that chance
        self.prose: i64 = 0  # its size, if it is long, mostly unlinked, and in no landmark
        self.record: i64 = 0  # POST or CARD, if it is in one
        self.logit: i64 = 0  # by the forest, which also sees its surroundings
        self.verdict: i64 = verdicts.OUTSIDE
        self.chance: i64 = verdicts.NO_CHANCE
        self.lead_in = _NO_BLOCKS  # to be written before it, such as a byline

    def is_kept(self) -> bool:
        return verdicts.keeps(self.verdict)

    def is_linked(self) -> bool:
        return 2 * self.link_share > CERTAIN

    def has_telling_words(self) -> bool:
        """A link in a menu is told by that alone."""
        return not (self.container.is_menu and self.block.link_chars >= self.block.chars)

    def telling_text(self) -> bytes:
        """A table's text is its Markdown, whose addresses `compact` would spell otherwise."""
        block = self.block
        if block.kind == TABLE and (block.links or block.images):
            return _LINK_SYNTAX.sub(b"", block.text[:_TABLE_OPENING])
        return block.text if self.has_telling_words() else b""

    def read(self, words: Words, title: Topic, summary: Topic, model: Model) -> None:
        block = self.block
        words.read(self.telling_text())
        self._measure(words)
        fingerprint = block.chars
        weight: i64 = 0
        in_title: i64 = 0
        in_summary: i64 = 0
        for index in range(words.count):
            slot = slot_of(words.hashes[index])
            fingerprint = extend_hash(fingerprint, slot)
            weight += model.text_weight(slot)
            in_title += title.count(slot)
            in_summary += summary.count(slot)
        self.fingerprint, self.title_words, self.summary_words = fingerprint, in_title, in_summary
        self.text_weight = i64(0) if block.kind == CODE else weight
        form, kind = self.form_slots()
        self.guess = self.text_weight + model.near_weight(form) + model.near_weight(kind)
        self.guess += self.container.near + self.container.far
        self.expected = self.size * chance_of(self.guess) >> 10

    def form_slots(self) -> tuple[i64, i64]:
        """Size, links, ending and kind are hashed into two more words."""
        block = self.block
        magnitude: i64 = 0
        while self.size >> magnitude > 3 and magnitude < 8:
            magnitude += 1
        linking = (self.link_share + 290) // 300
        form = slot_of(1 << 20 | magnitude << 8 | linking << 4 | self.ending)
        return form, slot_of(2 << 20 | block.kind << 8 | (block.level or magnitude))

    def _measure(self, words: Words) -> None:
        block = self.block
        length: i64 = len(block.text)
        self.words = words.count
        self.size = block.chars
        if words.wide:
            self.size += 2 * words.wide * block.chars // max(words.bytes_read - 2 * words.wide, 1)
        if block.link_chars >= block.chars > 0:
            self.link_share = CERTAIN
        elif block.link_chars:
            self.link_share = block.link_chars * CERTAIN // max(block.chars, 1)
        if length > 1:
            self.ending = _ENDINGS[_ending_index(block.text)]
        is_long = self.size * (CERTAIN - self.link_share) >= SHORTEST_PROSE * CERTAIN
        if is_long and not self.is_linked() and not self.container.roles & roles.LANDMARKS:
            self.prose = self.size
        if self.size <= _LONGEST_LABEL and block.kind <= DEFINITION:
            self.numbers = words.numbers_in(block.text)
            nearby = self.container.nearby_roles if self.numbers & HAS_DIGITS else i64(0)
            if block.has_time or nearby & roles.DATE:
                self.numbers |= HAS_DATE
            if self.container.own_roles & nearby & roles.PRICE and words.count <= 4:
                self.numbers |= HAS_PRICE
