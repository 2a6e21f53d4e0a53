"""Decompression in bounded steps, one gzip member or zstd frame at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from zlib_ng import zlib_ng

from page2md.batch.sources.reader import CHUNK, CutOff, Damage, Reader

GZIP_WINDOW = 31
MAGIC_SIZE = 8
_NOT_ZERO = re.compile(b"[^\0]")
_STEP = 16 << 10  # input for one call: what a member leaves over is copied, so keep it small
_FIRST_CHUNK = 2 << 10  # a call that fails gives nothing: get a record's headers out first
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_MAX_DICTIONARY = 8 << 20  # the size that readers of .warc.zst are required to support


class Decompressor(Protocol):
    """The interface that zstd, bz2 and lzma share."""

    def decompress(self, data: bytes, max_length: int) -> bytes: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...


class _Inflater:
    def __init__(self, window: int) -> None:
        self._stream = zlib_ng.decompressobj(window)
        self.needs_input = True
        self.eof = False
        self.unused_data = b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        stream = self._stream
        output = stream.decompress(data or stream.unconsumed_tail, max_length)
        self.needs_input = len(output) < max_length
        self.eof, self.unused_data = stream.eof, stream.unused_data
        return output


class _Brotli:
    unused_data = b""

    def __init__(self) -> None:
        import brotli

        self._stream = brotli.Decompressor()
        self.needs_input = True
        self.eof = False

    def decompress(self, data: bytes, max_length: int) -> bytes:
        output: bytes = self._stream.process(data, output_buffer_limit=max_length)
        self.needs_input = not output and self._stream.can_accept_more_data()
        self.eof = self._stream.is_finished()
        return output


def _zstd(dictionary: bytes = b"") -> Decompressor:
    from backports import zstd

    return zstd.ZstdDecompressor(zstd.ZstdDict(dictionary) if dictionary else None)


def _bzip2() -> Decompressor:
    import bz2

    return bz2.BZ2Decompressor()


def _xz() -> Decompressor:
    import lzma

    return lzma.LZMADecompressor()


@dataclass(frozen=True, slots=True)
class Codec:
    name: str
    start: Callable[[], Decompressor]
    magic: re.Pattern[bytes] = re.compile(b"")

    def member(self, raw: Reader) -> Iterator[bytes]:
        """Decompress one member, and leave `raw` just after it."""
        size = _FIRST_CHUNK
        decompressor = None
        while decompressor is None or not decompressor.eof:
            is_hungry = decompressor is None or decompressor.needs_input
            data = raw.take(_STEP) if is_hungry else b""
            if is_hungry and not data:
                raise CutOff(raw)
            try:
                decompressor = decompressor or self.start()
                chunk = decompressor.decompress(data, size)
            except Exception as error:  # each library has a class of its own
                reason = str(error).rpartition(": ")[2]
                raise Damage(f"corrupt {self.name} data ({reason})") from error
            if decompressor.eof:
                raw.unread(len(decompressor.unused_data))
            if chunk:
                size = CHUNK
                yield chunk

    def members(self, raw: Reader) -> Iterator[bytes]:
        """Decompress member after member. As gzip does, ignore what follows the last."""
        yield from self.member(raw)
        while self.magic.pattern and self.magic.match(raw.peek(MAGIC_SIZE)):
            yield from self.member(raw)

    def preview(self, head: bytes, size: int) -> bytes:
        """The first `size` bytes that `head` holds, or as many as come before any damage."""
        found = b""
        try:
            for chunk in self.members(Reader([head])):
                if len(found := found + chunk) >= size:
                    break
        except Damage:
            pass
        return found[:size]


GZIP = Codec("gzip", partial(_Inflater, GZIP_WINDOW), re.compile(b"\x1f\x8b\x08"))
ZLIB = Codec("deflate", partial(_Inflater, 15))
RAW_DEFLATE = Codec("deflate", partial(_Inflater, -15))
BROTLI = Codec("br", _Brotli)
ZSTD = Codec("zstd", _zstd, re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"))
BZIP2 = Codec("bzip2", _bzip2, re.compile(b"BZh[1-9]1AY&"))
XZ = Codec("xz", _xz, re.compile(b"\xfd7zXZ\0"))


class Members(Reader):
    """The content of a file of many members, which can go on after a corrupt one."""

    def __init__(self, raw: Reader, codec: Codec) -> None:
        super().__init__(())
        self.is_broken = False
        self._raw = raw
        self._codec = codec
        self._member: Iterator[bytes] = iter(())
        self._offset = raw.position
        self._start = 0

    @property
    def place(self) -> str:
        inner = self.position - self._start
        outer = f"byte {self._offset}"
        return f"byte {inner} of the {self._codec.name} data at {outer}" if inner > 0 else outer

    def is_between_members(self) -> bool:
        """Whether all that was read has passed its checksum, and the next byte begins a member."""
        if not self.buffered:
            self._append(self._from_member())
        return not self.buffered

    def skip_broken_member(self) -> None:
        # A corrupt member can run on into its neighbours before it fails.
        self.is_broken = False
        self._at, self._mark = len(self._data), None
        self._raw.rewind()
        self._raw.skip_to(self._codec.magic)

    def _pull(self) -> bytes:
        while not (chunk := self._from_member()):
            self._offset, self._start = self._raw.position, self._end
            if self._raw.peek(1) == b"\0":  # tapes and some writers pad with zeros
                self._raw.skip_to(_NOT_ZERO)
            if not self._raw.peek(1):
                break
            self._raw.mark()
            self._member = self._codec.member(self._raw)
        return chunk

    def _from_member(self) -> bytes:
        try:
            return next(self._member, b"")
        except Damage:
            self.is_broken = True
            raise


def unpacked(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The content of a file, compressed or not."""
    raw = Reader(chunks)
    codec = codec_of(raw.peek(MAGIC_SIZE))
    return codec.members(raw) if codec else raw.chunks()


def codec_of(head: bytes) -> Codec | None:
    """The compression that the first bytes of a file announce."""
    for codec in (GZIP, BZIP2, XZ, ZSTD):
        if codec.magic.match(head):
            return _with_dictionary(head) if head.startswith(_DICTIONARY_FRAME) else codec
    return None


def peek_head(raw: Reader, size: int) -> bytes:
    """The first `size` bytes of a file, and a whole block or dictionary where its codec has one."""
    head = raw.peek(size)
    if head.startswith(_DICTIONARY_FRAME):
        size += min(int.from_bytes(head[4:8], "little"), _MAX_DICTIONARY)
    if ZSTD.magic.match(head):
        size += 128 << 10
    elif BZIP2.magic.match(head):
        size += 1 << 20
    return raw.peek(size)


def _with_dictionary(head: bytes) -> Codec:
    """A .warc.zst may begin with the dictionary of its frames, itself perhaps compressed."""
    dictionary = head[8 : 8 + int.from_bytes(head[4:8], "little")]
    if ZSTD.magic.match(dictionary):
        dictionary = ZSTD.preview(dictionary, _MAX_DICTIONARY)
    return Codec(ZSTD.name, partial(_zstd, dictionary), ZSTD.magic)
