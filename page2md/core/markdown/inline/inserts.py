"""What is to be inserted into a block's plain text, and where: the two ends of each style, and
images, formulas, footnote marks and line breaks.

`a <b>wet</b> year` is the text `a wet year`, with STRONG at 2 and STRONG | CLOSES at 5.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

STRONG: Final = 0
EMPHASIS: Final = 1
STRIKE: Final = 2
SUB: Final = 3
SUP: Final = 4
LINK: Final = 5
CODE: Final = 6
STYLE_COUNT: Final = 7

# Inserts that stand alone.
ATOM: Final = 7  # an image or formula, already as Markdown
NOTE_MARK: Final = 8
BREAK: Final = 9
ALT_TEXT: Final = 10  # of an image that is to be written as text

KIND: Final = 0xF
CLOSES: Final = 0x10
AS_HTML: Final = 0x20  # Markdown has no way to write this span here

_KEPT_PAYLOADS: Final = 512  # up to these bytes, overwriting the list is cheaper than making one


def has_payload(bits: i64) -> bool:
    return bits == LINK | CLOSES or bits == ATOM or bits == NOTE_MARK or bits == ALT_TEXT


@final
class Inserts:
    """Inserts in the order of the text. Spans nest properly, and none is inside its own style."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.kinds_seen: i64 = 0  # bit n is set if there is an insert of kind n
        self.payload_count: i64 = 0
        self.payload_size: i64 = 0
        self._payloads: list[bytes] = []  # of atoms, note marks and links' ends, in order
        self._cells = vec[i64]()

    def add(self, position: i64, bits: i64) -> None:
        if self.count == len(self._cells):
            self._cells = append(self._cells, 0)
        self._cells[self.count] = position << 8 | bits
        self.count += 1
        self.kinds_seen |= i64(1) << (bits & KIND)

    def add_payload(self, payload: bytes) -> None:
        if self.payload_count == len(self._payloads):
            self._payloads.append(payload)
        else:
            self._payloads[self.payload_count] = payload
        self.payload_count += 1
        self.payload_size += len(payload)

    def payload(self, index: i64) -> bytes:
        return self._payloads[index]

    def destination(self, index: i64, payload: i64) -> bytes:
        """That of the link which begins at `index`, after `payload` payloads."""
        while self.bits(index) != LINK | CLOSES:
            payload += 1 if has_payload(self.bits(index)) else 0
            index += 1
        return self._payloads[payload]

    def position(self, index: i64) -> i64:
        return self._cells[index] >> 8

    def bits(self, index: i64) -> i64:
        return self._cells[index] & 0xFF

    def set_bits(self, index: i64, bits: i64) -> None:
        self._cells[index] = self.position(index) << 8 | bits

    def clear(self) -> None:
        self.count = 0
        self.kinds_seen = 0
        self.payload_count = 0
        if self.payload_size > _KEPT_PAYLOADS:
            self._payloads = []
        self.payload_size = 0
