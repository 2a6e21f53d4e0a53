"""Chunks of a page, as bytes in any charset or as text, to valid UTF-8 with `\\n` line ends."""

import codecs
import re
from typing import Final, final

from page2md.core.base.spans import joined
from page2md.core.base.utf8 import to_utf8
from page2md.core.html.binary import MARKUP, SAMPLE, refuse_binary
from page2md.core.html.charsets import UTF8, CharsetFinder, charset_of
from page2md.core.html.line_ends import LineEnds
from page2md.core.html.transcoding import Transcoder
from page2md.errors import OptionError, WarningLog
from page2md.options import Options
from page2md.page import Provenance

_LONGEST_MARK: Final = 6  # "<?x" in UTF-16 counts as a byte order mark
_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")


@final
class Decoder:
    """Each result ends with a whole character.

    `encoding` is the caller's word, which only a byte order mark overrules. `label` is the
    transport's, and with `url` it helps to find the charset: see `charsets`.
    """

    def __init__(
        self,
        encoding: str | None,
        warnings: WarningLog,
        keep_line_ends: bool = False,
        label: str | None = None,
        url: str | None = None,
    ) -> None:
        self._chosen: Final = charset_of(encoding)
        if encoding is not None and self._chosen is None:
            raise OptionError(
                f"`encoding` must be a charset that browsers know, such as utf-8, windows-1252 or"
                f" shift_jis, not {encoding!r}"
            )
        self._label: Final = charset_of(label)
        self._url: Final = url
        self._warnings: Final = warnings
        self._line_ends: Final = None if keep_line_ends else LineEnds()
        self._opening = b""  # waits until it shows whether the input is text
        self._finder: CharsetFinder | None = None
        self._transcoder: Transcoder | None = None
        self._is_at_start = True

    def feed(self, chunk: bytes | str, is_last: bool = False) -> bytes:
        """To say that a chunk is the last saves holding its end back. `finish` still follows."""
        if isinstance(chunk, str):
            held = self._decode(b"", True) if chunk else b""
            return self._tidy(joined(held, self._encode(chunk)))
        return self._tidy(self._decode(chunk, is_last))

    def finish(self) -> bytes:
        return self._tidy(self._decode(b"", True))

    def _encode(self, text: str) -> bytes:
        try:
            return to_utf8(text)
        except UnicodeEncodeError:
            self._warnings.add("undecodable", "the text has lone surrogates; they became U+FFFD")
            return _SURROGATE.sub("\ufffd", text).encode()

    def _decode(self, data: bytes, is_last: bool) -> bytes:
        if self._finder is None and self._transcoder is None:
            data = self._opening = joined(self._opening, data)
            if len(data) == 0 or not self._begin(data, is_last):
                return b""
            self._opening = b""
        ready = b""
        if self._finder is not None:
            ready = self._finder.read(data, is_last)
            if self._finder.charset is not None:
                self._transcoder = Transcoder(self._finder.charset, self._warnings)
                data, self._finder = self._finder.held, None
        if self._transcoder is None:
            return ready
        return joined(ready, self._transcoder.read(data, is_last))

    def _begin(self, opening: bytes, is_last: bool) -> bool:
        """Choose what reads the input; false while more of it could change the choice."""
        charset, label = self._chosen, self._label
        if len(opening) < _LONGEST_MARK and not is_last:
            return False
        marked = _marked_charset(opening)
        if marked or _is_utf16(charset):
            charset = marked or charset
        elif not MARKUP.match(opening):
            if len(opening) < SAMPLE and not is_last:
                return False
            if charset is None and _is_utf16(label):
                charset = label
            else:
                refuse_binary(opening)
        if charset is None:
            self._finder = CharsetFinder(None if _is_utf16(label) else label, self._url)
        else:
            self._transcoder = Transcoder(charset, self._warnings)
        return True

    def _tidy(self, data: bytes) -> bytes:
        """Drop a byte order mark, and make each line end `\\n`."""
        if self._is_at_start and len(data) > 0:
            self._is_at_start = False
            data = data.removeprefix(codecs.BOM_UTF8)
        return data if self._line_ends is None else self._line_ends.unify(data)


def make_decoder(
    options: Options, provenance: Provenance, warnings: WarningLog, keep_line_ends: bool = False
) -> Decoder:
    """What a browser rendered is always UTF-8."""
    encoding = UTF8 if provenance.via == "rendered" else options.encoding
    return Decoder(encoding, warnings, keep_line_ends, provenance.charset, provenance.url)


def _marked_charset(opening: bytes) -> str | None:
    if MARKUP.match(opening) or opening.startswith(codecs.BOM_UTF32_LE):
        return None
    from w3lib.encoding import read_bom

    return read_bom(opening)[0]


def _is_utf16(charset: str | None) -> bool:
    return charset is not None and charset.startswith("utf-16")
