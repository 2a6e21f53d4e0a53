"""Which charset a page is in, when neither a byte order mark nor the caller says.

ASCII needs no decision. At the first other byte, a sample from there decides: if it is UTF-8, so is
the page, whatever its label says; else the label is right; with no label, w3lib guesses.

w3lib takes over a MiB to load, and most pages do without it.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spans import find_byte, joined, sliced
from page2md.core.base.utf8 import count_characters, is_utf8, skip_ascii, whole_length

UTF8: Final = "utf-8"
SAMPLE_SIZE: Final = 16 << 10
MAX_HEAD: Final = 1 << 20  # a later <meta> is not looked for

# One short word in another charset can be valid UTF-8 by chance, and an old page may hold a script
# or a comment in UTF-8. With fewer characters than this, the next other byte is asked about again.
_CONVINCING: Final = 64
_MOST_PIECES: Final = 1024  # of the head, which may come a byte at a time
_ESCAPE: Final = 0x1B
_BEGINS_KANJI: Final = b"\x1b$"  # in ISO-2022-JP, which has no byte beyond ASCII
# ASCII ends a character even as its second byte. Only GB18030 has digits in the middle of one.
_LAST_BOUNDARY: Final = re.compile(rb"(?s).*[^0-9\x80-\xff]")


def charset_of(label: str | None) -> str | None:
    """Python's name for the charset that a browser takes this label for, if it can read that."""
    if not label or not label.isascii():
        return None
    if label.lower() == UTF8:
        return UTF8
    from w3lib.encoding import resolve_encoding

    charset = resolve_encoding(label)
    return None if charset == "replacement" else charset


@final
class CharsetFinder:
    """Hands on what reads the same in any charset, until it has found the `charset`."""

    def __init__(self, transport: str | None, url: str | None) -> None:
        self.charset: str | None = None
        self.held = b""  # from the first byte that awaits the decision
        self._transport: Final = transport
        self._url: Final = url
        self._head: list[bytes] = []
        self._head_room: i64 = MAX_HEAD
        self._valid_characters: i64 = 0
        self._may_ask_label = transport is None or transport == UTF8

    def read(self, data: bytes, is_last: bool) -> bytes:
        """The UTF-8 that is ready. Once there is a `charset`, the caller goes on from `held`."""
        data = joined(self.held, data)
        end: i64 = len(data)
        at: i64 = 0
        if is_last and is_utf8(data) and find_byte(data, _ESCAPE, 0, end) == end:
            self.held = b""
            return data  # no sample of it could say otherwise
        if end > 2 * SAMPLE_SIZE:
            self._may_ask_label = False  # input that comes so fast soon brings its sample
        while self.charset is None:
            at = find_byte(data, _ESCAPE, at, skip_ascii(data, at, end))
            if at == end:
                break
            if end - at < SAMPLE_SIZE and not is_last:
                self._ask_label(data, at)
                break
            at += self._judge(data, at)
        if self.charset == UTF8:
            at = 0  # what came before is UTF-8 too, so the data need not be cut
        self.held = sliced(data, at, end)
        ready = sliced(data, 0, at)
        self._keep_head(ready)
        return ready

    def _ask_label(self, data: bytes, end: i64) -> None:
        """If the page says UTF-8, no sample could change the answer, so output need not wait."""
        if self._may_ask_label:
            self._may_ask_label = False
            if _declared_charset(self._head_through(data, end)) == UTF8:
                self.charset = UTF8

    def _judge(self, data: bytes, start: i64) -> i64:
        """Choose the charset; or pass the sample as UTF-8, and return how much of it that is."""
        sample = data[start : start + SAMPLE_SIZE]
        is_cut = len(sample) == SAMPLE_SIZE
        whole = sliced(sample, 0, whole_length(sample)) if is_cut else sample
        faults = 0
        valid = whole
        if not is_utf8(whole):
            valid = whole.decode(errors="ignore").encode()
            faults = len(whole.decode(errors="replace")) - count_characters(valid, 0, len(valid))
        self._valid_characters += _count_beyond_ascii(valid)
        if sample.startswith(_BEGINS_KANJI) or (faults and self._valid_characters <= 2 * faults):
            self.charset = self._label(data, start + SAMPLE_SIZE) or self._guess(sample, is_cut)
        elif faults or self._valid_characters >= _CONVINCING:
            self.charset = UTF8
        else:
            return len(whole)
        return 0

    def _label(self, data: bytes, end: i64) -> str | None:
        """Many servers call every page UTF-8, so that label yields to the page's own."""
        if self._transport is not None and self._transport != UTF8:
            return self._transport
        return _declared_charset(self._head_through(data, end)) or self._transport

    def _guess(self, sample: bytes, is_cut: bool) -> str:
        from w3lib.encoding import html_encoding

        if is_cut:  # half a character would rule out the right charset
            boundary = _LAST_BOUNDARY.match(sample)
            end = boundary.end() if boundary else 0
            sample = sample[: end if end > SAMPLE_SIZE // 2 else SAMPLE_SIZE - end % 2]
        # Spaces keep its ends from looking like a byte order mark, or like UTF-8 that was cut.
        return charset_of(html_encoding(None, b" %b " % sample, url=self._url)) or UTF8

    def _head_through(self, data: bytes, end: i64) -> bytes:
        return b"".join([*self._head, data[: min(end, self._head_room)]])

    def _keep_head(self, data: bytes) -> None:
        if self._head_room > 0 and len(data) > 0:
            self._head.append(sliced(data, 0, self._head_room))
            self._head_room -= len(self._head[-1])
            if len(self._head) > _MOST_PIECES:
                self._head = [b"".join(self._head)]


def _declared_charset(head: bytes) -> str | None:
    """Only whole tags count: a cut label could be another, and w3lib panics on a last `<meta`."""
    from w3lib.encoding import html_body_declared_encoding

    return charset_of(html_body_declared_encoding(head[: head.rfind(b">") + 1]))


def _count_beyond_ascii(data: bytes) -> i64:
    """How many characters of this UTF-8 are not ASCII."""
    end: i64 = len(data)
    count: i64 = 0
    at = skip_ascii(data, 0, end)
    while at < end:
        count += 1
        at += 2 if data[at] < 0xE0 else 3 if data[at] < 0xF0 else 4
        at = skip_ascii(data, min(at, end), end)
    return count
