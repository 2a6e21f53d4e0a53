"""The words that a text opens with, as hashes, and whether they give a date or a price."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import COLON, is_digit, is_letter, lower
from page2md.core.base.numbers import zeros
from page2md.core.base.word_table import WordTable, extend_hash
from page2md.core.content.main.model import slot_of

# What the numbers in a text say.
HAS_DIGITS: Final = 1
HAS_DATE: Final = 2
HAS_CLOCK: Final = 4
HAS_PRICE: Final = 8

_OPENING_BYTES: Final = 96  # only this much of a text is read
_OPENING_WORDS: Final = 16
_TOPIC_BITS: Final = 1 << 10

# Kinds of byte. Letters stand for themselves, in lower case.
_GAP: Final = 0
_DIGIT: Final = 1
_DOLLAR: Final = 2
_SIGN: Final = 0xC2  # begins a character such as £ or », which is a word by itself
_FIRST_LONE: Final = 0xE2  # so do these: punctuation, symbols, and from 0xE3 on, wide characters
_CONTINUATION: Final = 0x80


def _byte_kinds() -> bytes:
    table = bytearray(256)
    for byte in range(256):
        if is_digit(byte):
            table[byte] = _DIGIT
        elif is_letter(byte) or byte >= 0x80 or byte in b"%@":
            table[byte] = lower(byte)
    table[ord("$")] = _DOLLAR
    return bytes(table)


_KINDS: Final = _byte_kinds()


@final
class Words:
    """One object serves for many texts. Numbers of the same length are one word."""

    def __init__(self) -> None:
        self.hashes: Final = zeros(_OPENING_WORDS)
        self.count: i64 = 0
        self.bytes_read: i64 = 0
        self.wide: i64 = 0  # Chinese, Japanese and Korean characters
        self.has_digits = False

    def read(self, text: bytes) -> None:
        end: i64 = min(i64(len(text)), i64(_OPENING_BYTES))
        hashes = self.hashes
        count: i64 = 0
        at: i64 = 0
        self.wide = 0
        self.has_digits = False
        while at < end and count < _OPENING_WORDS:
            word: i64 = _KINDS[text[at]]
            at += 1
            if word == _GAP:
                continue
            if word == _DIGIT:
                self.has_digits = True
                while at < end and is_digit(text[at]):
                    word = extend_hash(word, _DIGIT)
                    at += 1
            elif word == _SIGN or word >= _FIRST_LONE:
                self.wide += 1 if word > _FIRST_LONE else 0
                while at < end and text[at] & 0xC0 == _CONTINUATION:
                    word = extend_hash(word, text[at])
                    at += 1
            elif word != _DOLLAR:
                while at < end:
                    byte: i64 = _KINDS[text[at]]
                    if byte <= _DOLLAR or byte == _SIGN or byte >= _FIRST_LONE:
                        break
                    word = extend_hash(word, byte)
                    at += 1
            hashes[count] = word
            count += 1
        self.count = count
        self.bytes_read = at

    def numbers_in(self, text: bytes) -> i64:
        """Of the text that was just read."""
        if not self.has_digits:
            return _UNITS.get(self.hashes[0]) & HAS_DATE if self.count == 1 else i64(0)
        found = HAS_DIGITS | _dates_in(text)
        for index in range(self.count):
            found |= _UNITS.get(self.hashes[index])
        return found


@final
class Topic:
    """The words that the page's title or description opens with."""

    def __init__(self, text: str, words: Words) -> None:
        self._bits: Final = zeros(_TOPIC_BITS // 32)
        words.read(text[:_OPENING_BYTES].encode(errors="ignore"))
        for index in range(words.count):
            bit = slot_of(words.hashes[index]) & _TOPIC_BITS - 1
            self._bits[bit >> 5] |= i64(1) << (bit & 31)

    def count(self, slot: i64) -> i64:
        """1 if it has the word, else 0."""
        return self._bits[(slot & _TOPIC_BITS - 1) >> 5] >> (slot & 31) & 1


def _dates_in(text: bytes) -> i64:
    """Looks for a year, for a time such as 9:41, and for three numbers joined as in 3/5/24."""
    end: i64 = min(i64(len(text)), i64(_OPENING_BYTES))
    found: i64 = 0
    joiner: i64 = 0  # what joined the two numbers before this one
    at: i64 = 0
    while at < end:
        start = at
        while at < end and is_digit(text[at]):
            at += 1
        if at == start:
            joiner = 0
        else:
            century: i64 = text[start] << 8 | text[start + 1] if at - start == 4 else 0
            is_in_name = start > 0 and is_letter(text[start - 1])  # as in `wren2009`
            if (century == 0x3139 or century == 0x3230) and not is_in_name:
                found |= HAS_DATE
            following: i64 = text[at] if at + 2 < end and is_digit(text[at + 1]) else 0
            if following == COLON and at - start <= 2 and is_digit(text[at + 2]):
                found |= HAS_DATE | HAS_CLOCK
            elif following == joiner and (following == 0x2F or following == 0x2D):
                found |= HAS_DATE
            joiner = following
        at += 1
    return found


def first_hash(text: str) -> i64:
    words = Words()
    words.read(text.encode())
    return words.hashes[0]


_CURRENCIES: Final = """
    $ € £ ¥ ￥ ₹ ₩ ₽ ₺ ₴ ₫ ₪ ₱ ₦ 元 円 원 usd eur gbp chf cad aud nzd inr jpy sek nok dkk pln czk
    huf aed sar zar rs rp rm kr zł kč lei tl руб грн лв
"""
_SINCE: Final = """
    ago yesterday today vor gestern heute hace ayer hoy hier aujourd há ontem ieri geleden temu
    sedan önce lalu назад вчера 前 昨 전 jan feb apr jun jul aug sep sept oct nov dec january
    february march april june july august september october november december 月
"""
_UNITS: Final = WordTable(
    dict.fromkeys(_CURRENCIES.split(), HAS_PRICE) | dict.fromkeys(_SINCE.split(), HAS_DATE),
    first_hash,
)
