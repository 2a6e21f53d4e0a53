"""Chunks in any charset to valid UTF-8 with `\\n` line ends."""

import codecs
import re
from functools import lru_cache

from page2md.core.base.utf8 import is_utf8
from page2md.core.html.binary import MARKUP, SAMPLE, refuse_binary
from page2md.core.html.line_ends import LineEnds
from page2md.errors import OptionError, WarningLog
from page2md.options import Options
from page2md.page import Provenance

MAX_HEAD = 16 << 10
"""The most that is read before the charset is chosen."""

_LONGEST_MARK = 6  # "<?x" in UTF-16 counts as a byte order mark
_DECLARATION = re.compile(rb"<(?:meta|\?xml)(?=[^<>]*?(?:charset|encoding))[^<>]*+>", re.IGNORECASE)
_SURROGATE = r"[\ud800-\udfff]"


def encoding_of(options: Options, provenance: Provenance) -> str | None:
    """The caller's charset, else the transport's. What a browser rendered is always UTF-8."""
    label = provenance.charset
    if provenance.via == "rendered":
        return "utf-8"
    return options.encoding or (label if label and is_known_charset(label) else None)


def is_known_charset(label: str) -> bool:
    return _codec_of(label) is not None


@lru_cache(maxsize=16)
def _codec_of(label: str) -> str | None:
    from w3lib.encoding import resolve_encoding

    return resolve_encoding(label) if label.isascii() else None


class Decoder:
    """Each result ends with a whole character. `encoding` is the transport's charset."""

    def __init__(
        self, encoding: str | None, warnings: WarningLog, keep_line_ends: bool = False
    ) -> None:
        self._transport = None if encoding is None else _codec_of(encoding)
        if encoding is not None and self._transport is None:
            raise OptionError(
                f"`encoding` must be a charset that browsers know, such as utf-8, windows-1252 or"
                f" shift_jis, not {encoding!r}"
            )
        self._warnings = warnings
        self._line_ends = None if keep_line_ends else LineEnds()
        self._head = b""  # what waits for the charset to be chosen
        self._searched = 0  # no declaration before this offset of the head counts
        self._charset = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._is_at_start = True

    def feed(self, chunk: bytes | str) -> bytes:
        if isinstance(chunk, str):
            held = self._decode(b"", is_last=True) if chunk else b""
            return self._tidy(held + self._encode(chunk))
        return self._tidy(self._decode(chunk, is_last=False))

    def finish(self) -> bytes:
        return self._tidy(self._decode(b"", is_last=True))

    def _encode(self, text: str) -> bytes:
        try:
            return text.encode()
        except UnicodeEncodeError:
            self._warnings.add("undecodable", "the text has lone surrogates; they became U+FFFD")
            return re.sub(_SURROGATE, "\ufffd", text).encode()

    def _decode(self, data: bytes, is_last: bool) -> bytes:
        if self._decoder is None:
            self._head += data
            charset = self._choose_charset(is_last) if self._head else None
            if charset is None:
                return b""
            self._charset = "gb18030" if charset == "gbk" else charset  # as browsers decode it
            self._decoder = codecs.getincrementaldecoder(self._charset)()
            data, self._head = self._head, b""
        return self._transcode(self._decoder, data, is_last)

    def _choose_charset(self, is_last: bool) -> str | None:
        """None while more input could change the answer."""
        import w3lib.encoding

        head = self._head[:MAX_HEAD]
        if len(head) < _LONGEST_MARK and not is_last:
            return None
        marked, _ = w3lib.encoding.read_bom(head)
        if marked and not head.startswith(codecs.BOM_UTF32_LE):
            return marked
        if self._transport in ("utf-16-le", "utf-16-be") and not marked:
            return self._transport
        if len(head) < SAMPLE and not is_last and not MARKUP.match(head):
            return None
        refuse_binary(head)
        if charset := self._transport or self._declared_charset(head):
            return charset
        is_whole = is_last or len(head) == MAX_HEAD
        return w3lib.encoding.html_encoding(None, head) if is_whole else None

    def _declared_charset(self, head: bytes) -> str | None:
        """w3lib accepts half a tag, so it is asked where a tag ends, never where a chunk does."""
        from w3lib.encoding import html_body_declared_encoding

        if head.find(b">", self._searched) < 0:
            return None
        for declaration in _DECLARATION.finditer(head, self._searched):
            self._searched = declaration.end()
            if charset := html_body_declared_encoding(head[: self._searched]):
                return charset
        self._searched = max(self._searched, head.rfind(b"<"))
        return None

    def _transcode(self, decoder: codecs.IncrementalDecoder, data: bytes, is_last: bool) -> bytes:
        state = decoder.getstate()
        if self._charset == "utf-8" and not state[0] and is_utf8(data):
            return data
        try:
            text = decoder.decode(data, is_last)
        except UnicodeError:
            self._warnings.add(
                "undecodable",
                f"some bytes are not valid {self._charset} and became U+FFFD;"
                " if the page has another charset, name it with `encoding`",
            )
            decoder.setstate(state)
            decoder.errors = "replace"
            return decoder.decode(data, is_last).encode()
        return text.encode()

    def _tidy(self, data: bytes) -> bytes:
        """Drop a byte order mark, and make each line end `\\n`."""
        if self._is_at_start and data:
            self._is_at_start = False
            data = data.removeprefix(codecs.BOM_UTF8)
        return data if self._line_ends is None else self._line_ends.unify(data)
