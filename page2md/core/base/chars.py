"""Names for bytes, and their classes. The compiler inlines literals, but not `ord(">")`."""

from typing import Final

from mypy_extensions import i64

NUL: Final = 0x00
TAB: Final = 0x09
NEWLINE: Final = 0x0A
FORM_FEED: Final = 0x0C
RETURN: Final = 0x0D
SPACE: Final = 0x20
BANG: Final = 0x21
QUOTE: Final = 0x22
HASH: Final = 0x23
DOLLAR: Final = 0x24
PERCENT: Final = 0x25
AMPERSAND: Final = 0x26
APOSTROPHE: Final = 0x27
LEFT_PAREN: Final = 0x28
RIGHT_PAREN: Final = 0x29
STAR: Final = 0x2A
PLUS: Final = 0x2B
COMMA: Final = 0x2C
HYPHEN: Final = 0x2D
DOT: Final = 0x2E
SLASH: Final = 0x2F
ZERO: Final = 0x30
NINE: Final = 0x39
COLON: Final = 0x3A
SEMICOLON: Final = 0x3B
LESS: Final = 0x3C
EQUALS: Final = 0x3D
GREATER: Final = 0x3E
QUESTION: Final = 0x3F
UPPER_A: Final = 0x41
UPPER_Z: Final = 0x5A
LEFT_BRACKET: Final = 0x5B
BACKSLASH: Final = 0x5C
RIGHT_BRACKET: Final = 0x5D
CARET: Final = 0x5E
UNDERSCORE: Final = 0x5F
BACKTICK: Final = 0x60
LOWER_A: Final = 0x61
LOWER_F: Final = 0x66
LOWER_X: Final = 0x78
LOWER_Z: Final = 0x7A
LEFT_BRACE: Final = 0x7B
PIPE: Final = 0x7C
RIGHT_BRACE: Final = 0x7D
TILDE: Final = 0x7E
DELETE: Final = 0x7F

LOWER_CASE: Final = bytes(range(256)).lower()


def is_space(byte: i64) -> bool:
    """HTML's whitespace."""
    return byte <= SPACE and (
        byte == SPACE or byte == NEWLINE or byte == TAB or byte == RETURN or byte == FORM_FEED
    )


def is_letter(byte: i64) -> bool:
    return LOWER_A <= byte | 0x20 <= LOWER_Z


def is_digit(byte: i64) -> bool:
    return ZERO <= byte <= NINE


def is_continuation(byte: i64) -> bool:
    """Whether this byte of UTF-8 is inside a character, not at its start."""
    return byte & 0xC0 == 0x80


def lower(byte: i64) -> i64:
    return byte | 0x20 if UPPER_A <= byte <= UPPER_Z else byte


def lowered(data: bytes) -> bytes:
    """`data.lower()`, but with no call into the interpreter."""
    return data.translate(LOWER_CASE)
