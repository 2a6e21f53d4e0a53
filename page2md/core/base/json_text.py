"""UTF-8 as the inside of a JSON string, with no `str` in between.

U+0085, U+2028 and U+2029 are escaped too: `str.splitlines` would cut a JSON line at them.
"""

import re
from typing import Final

from librt.strings import BytesWriter
from mypy_extensions import i64

from page2md.core.base.spans import copy_span

_ESCAPED: Final = re.compile(rb'[\x00-\x1f"\\]|\xc2\x85|\xe2\x80[\xa8\xa9]')
_LETTERS: Final = dict(zip(b'"\\\b\f\n\r\t', b'"\\bfnrt', strict=True))
_ASCII_ESCAPES: Final = [
    b"\\%c" % _LETTERS[byte] if byte in _LETTERS else b"\\u%04x" % byte for byte in range(128)
]


def json_escaped(data: bytes) -> bytes:
    """`data` must end with a whole character: see `utf8.whole_length`."""
    out = BytesWriter()
    write_json_escaped(out, data, 0, len(data))
    return out.getvalue()


def write_json_escaped(out: BytesWriter, data: bytes, start: i64, end: i64) -> None:
    while True:
        at = find_json_escape(data, start, end)
        copy_span(out, data, start, at)
        if at == end:
            return
        byte: i64 = data[at]
        if byte < 0x80:
            escape = _ASCII_ESCAPES[byte]
            start = at + 1
        elif byte == 0xC2:
            escape = b"\\u0085"
            start = at + 2
        else:
            escape = b"\\u2028" if data[at + 2] == 0xA8 else b"\\u2029"
            start = at + 3
        copy_span(out, escape, 0, len(escape))


def find_json_escape(data: bytes, start: i64, end: i64) -> i64:
    """The index of the first character that needs an escape, or `end`. A primitive."""
    found = _ESCAPED.search(data, start, end)
    return end if found is None else i64(found.start())
