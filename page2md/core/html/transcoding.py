"""Bytes in a known charset to UTF-8, a chunk at a time, as the WHATWG Encoding Standard decodes.

w3lib decodes only whole texts, so what may be the start of a character waits for the next chunk.
"""

import codecs
import re
from typing import Final, final

from page2md.core.base.spans import joined, sliced
from page2md.core.base.utf8 import is_utf8, whole_length
from page2md.core.html.charsets import UTF8
from page2md.errors import WarningLog

_REPLACEMENT: Final = "\ufffd"
_NO_CHARACTER: Final = b"\xff"  # in every charset that has characters of several bytes
_LONGEST_CHARACTER: Final = 4

# ISO-2022-JP shifts between alphabets with these.
_SHIFT: Final = rb"\x1b(?:\$[@B]|\([BJI])"
_STRAY_ESCAPE: Final = re.compile(rb"(?!%b)\x1b" % _SHIFT)
_IDLE_SHIFT: Final = re.compile(rb"%b(?=%b)" % (_SHIFT, _SHIFT))
_UNFINISHED_SHIFT: Final = re.compile(rb"\x1b[$(]?\Z")


@final
class Transcoder:
    def __init__(self, charset: str, warnings: WarningLog) -> None:
        self._charset: Final = charset
        self._warnings: Final = warnings
        self._held = b""

    def read(self, data: bytes, is_last: bool) -> bytes:
        data = joined(self._held, data)
        if self._charset == UTF8:
            whole = len(data) if is_last else whole_length(data)
            self._held = data[whole:]
            data = sliced(data, 0, whole)
            if is_utf8(data):
                return data
            text = data.decode(errors="replace")
        elif self._charset.startswith("utf-16"):
            decode = (
                codecs.utf_16_be_decode if self._charset[-2] == "b" else codecs.utf_16_le_decode
            )
            text, used = decode(data, "replace", is_last)
            self._held = data[used:]
        elif self._charset == "iso2022_jp":
            text = self._read_shifted(data, is_last)
        else:
            text = self._read_whole_characters(data, is_last)
        if _REPLACEMENT in text:
            self._warnings.add(
                "undecodable",
                f"some bytes are not valid {self._charset} and became U+FFFD;"
                " if the page has another charset, name it with `encoding`",
            )
        return text.encode()

    def _read_whole_characters(self, data: bytes, is_last: bool) -> str:
        for end in range(len(data), len(data) - _LONGEST_CHARACTER, -1):
            text = self._decode(data[:end])
            if is_last or not text.endswith(_REPLACEMENT) or self._is_whole(data[:end], text):
                break
        self._held = data[end:]
        return text

    def _is_whole(self, data: bytes, text: str) -> bool:
        """An unfinished character would take the next byte with it."""
        return self._decode(data + _NO_CHARACTER) == text + self._decode(_NO_CHARACTER)

    def _decode(self, data: bytes) -> str:
        from w3lib.encoding import to_unicode

        return to_unicode(data, self._charset)

    def _read_shifted(self, data: bytes, is_last: bool) -> str:
        """The last shift is held too, so that the next chunk is read in its alphabet."""
        unfinished = None if is_last else _UNFINISHED_SHIFT.search(data, max(len(data) - 2, 0))
        end = unfinished.start() if unfinished else len(data)
        ready = _IDLE_SHIFT.sub(b"", _STRAY_ESCAPE.sub(_NO_CHARACTER, data[:end]))
        text = self._read_whole_characters(ready, is_last)
        shift = ready.rfind(b"\x1b")
        self._held = (ready[shift : shift + 3] if shift >= 0 else b"") + self._held + data[end:]
        return text
