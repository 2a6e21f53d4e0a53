"""A block that awaits its verdict, and what its own text says about it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from page2md.core.base.chars import is_digit, is_letter, lower
from page2md.core.base.word_table import extend_hash
from page2md.core.content.main.containers import Container
from page2md.core.content.main.marks import LANDMARKS
from page2md.core.content.main.model import CERTAIN, SLOTS, Model, chance_of, slot_of
from page2md.core.content.outlet import NO_SCORE
from page2md.core.markdown.blocks import CODE, HEADING, Block

_OPENING_BYTES: Final = 96  # only this much of a block's text is read
_OPENING_WORDS: Final = 16
_FIRST_WIDE_BYTE: Final = 0xE3  # from here on, a character is a Chinese, Japanese or Korean one
_SHORTEST_PROSE: Final = 60
_HOPELESS_LOGIT: Final = -224  # a chance of 3%

_TOPIC_SLOTS: Final = 512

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
class Words:
    """The hashes of the words that a text opens with. One object serves for many texts."""

    def __init__(self) -> None:
        self.hashes: Final = vec[i64]([0] * _OPENING_WORDS)
        self.count: i64 = 0
        self.bytes_read: i64 = 0
        self.wide: i64 = 0

    def read(self, text: bytes) -> None:
        end: i64 = min(i64(len(text)), i64(_OPENING_BYTES))
        hashes = self.hashes
        count: i64 = 0
        wide: i64 = 0
        word: i64 = 0
        at: i64 = 0
        while at < end and count < _OPENING_WORDS:
            byte: i64 = _IN_WORD[text[at]]
            at += 1
            if byte == 0 or byte >= _FIRST_WIDE_BYTE:
                if word:
                    hashes[count] = word
                    count += 1
                word = byte
                wide += byte >> 7
            else:
                word = extend_hash(word, byte)
        if word and count < _OPENING_WORDS:
            hashes[count] = word
            count += 1
        self.count = count
        self.bytes_read = at
        self.wide = wide


def _word_bytes() -> bytes:
    """Each byte as a word holds it, or 0 for one that ends the word. All digits are alike."""
    table = bytearray(256)
    for byte in range(256):
        if is_digit(byte):
            table[byte] = ord("0")
        elif is_letter(byte) or byte >= 0x80 or byte in b"$%@":
            table[byte] = lower(byte)
    return bytes(table)


_IN_WORD: Final = _word_bytes()


@final
class Topic:
    """The words of the page's title."""

    def __init__(self, title: str) -> None:
        self._is_present: Final = vec[i64]([0] * _TOPIC_SLOTS)
        words = Words()
        words.read(title.encode())
        for index in range(words.count):
            self._is_present[slot_of(words.hashes[index]) & (_TOPIC_SLOTS - 1)] = 1

    def count_in(self, words: Words) -> i64:
        count: i64 = 0
        for index in range(words.count):
            count += self._is_present[slot_of(words.hashes[index]) & (_TOPIC_SLOTS - 1)]
        return count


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
        self.fingerprint: i64 = 0
        self.words: i64 = 0
        self.title_words: i64 = 0  # counted for headings only
        self.text_weight: i64 = 0
        self.logit: i64 = 0  # that it is content, by words and shape alone
        self.mass: i64 = 0  # its size times that chance
        self.prose: i64 = 0  # its size, if it is long, mostly unlinked, and in no furniture
        self.chance: i64 = NO_SCORE
        self.is_kept = False
        self.slots: list[int] | None = None  # only for training

    def read(self, words: Words, topic: Topic, model: Model) -> None:
        block = self.block
        words.read(block.text)
        self._measure(words)
        if block.kind == HEADING:
            self.title_words = topic.count_in(words)
        if model.is_tracing:
            self.slots = []
        self._weigh_words(words, model)
        self.logit = self.text_weight + self.container.near + self.container.far
        self._weigh_shape(model)
        self.mass = self.size * chance_of(self.logit) >> 10

    def is_hopeless(self) -> bool:
        """Half of all blocks are so plainly menu items that the trees need not be asked."""
        return self.logit < _HOPELESS_LOGIT and self.size < _SHORTEST_PROSE

    def _measure(self, words: Words) -> None:
        block = self.block
        length: i64 = len(block.text)
        self.words = words.count
        self.size = block.chars
        if words.wide:
            self.size += 2 * words.wide * length // words.bytes_read
        if block.link_chars:
            self.link_share = min(block.link_chars * CERTAIN // max(block.chars, 1), i64(CERTAIN))
        if length > 1:
            self.ending = _ENDINGS[_ending_index(block.text)]
        is_long = self.size * (CERTAIN - self.link_share) >= _SHORTEST_PROSE * CERTAIN
        if is_long and 2 * self.link_share < CERTAIN and not self.container.marks & LANDMARKS:
            self.prose = self.size

    def _weigh_words(self, words: Words, model: Model) -> None:
        self.fingerprint = self.block.chars
        is_language = self.block.kind != CODE
        for index in range(words.count):
            slot = slot_of(words.hashes[index])
            self.fingerprint = extend_hash(self.fingerprint, slot)
            if is_language:
                self.text_weight += model.text_weight(slot)
                if self.slots is not None:
                    self.slots.append(SLOTS + slot)

    def _weigh_shape(self, model: Model) -> None:
        """Size, links, ending and kind are hashed into two more words."""
        block = self.block
        magnitude: i64 = 0
        while self.size >> magnitude > 3 and magnitude < 8:
            magnitude += 1
        linking = (self.link_share + 290) // 300
        shape = slot_of(1 << 40 | magnitude << 8 | linking << 4 | self.ending)
        kind = slot_of(2 << 40 | block.kind << 8 | (block.level or magnitude))
        self.logit += model.near_weight(shape) + model.near_weight(kind)
        if self.slots is not None:
            self.slots.extend([shape, kind])
