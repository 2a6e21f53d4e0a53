"""Compression formats, decompressed in bounded steps: one gzip member or zstd frame at a time."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Literal, Protocol

from zlib_ng import zlib_ng

from page2md.errors import InputError
from page2md.transfer.byte_stream import CHUNK, ByteStream, CutOff, Damage

Compression = Literal["gz", "zst"]

MAGIC_SIZE = 8

_ZSTD_MODULE = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_GZIP_WINDOW = 31
_STEP = 16 << 10  # input for one call: what a member leaves over is copied, so keep it small
_FIRST_CHUNK = 2 << 10  # a call that fails gives nothing: get a record's headers out first
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_MAX_DICTIONARY = 8 << 20  # the size that readers of .warc.zst are required to support


class Decompressor(Protocol):
    """The interface that zstd, bz2 and lzma share."""

    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


def _library(name: str) -> ModuleType:
    """Python can be built without bz2, lzma or zstd. That must cost only the files in them."""
    try:
        return import_module(name)
    except ImportError as error:
        raise InputError(f"this needs the module {name}, which this Python lacks") from error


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
        self._stream = _library("brotli").Decompressor()
        self.needs_input = True
        self.eof = False

    def decompress(self, data: bytes, max_length: int) -> bytes:
        output: bytes = self._stream.process(data, output_buffer_limit=max_length)
        self.needs_input = not output and self._stream.can_accept_more_data()
        self.eof = self._stream.is_finished()
        return output


def _zstd(dictionary: bytes = b"") -> Decompressor:
    zstd = _library(_ZSTD_MODULE)
    try:
        started: Decompressor = zstd.ZstdDecompressor(
            zstd.ZstdDict(dictionary) if dictionary else None
        )
    except (ValueError, zstd.ZstdError) as error:
        raise InputError("the zstd dictionary is damaged") from error
    return started


@dataclass(frozen=True, slots=True)
class Codec:
    """`magic` is how a member begins. It is empty for a format that has no signature."""

    name: str
    start: Callable[[], Decompressor]
    magic: re.Pattern[bytes] = re.compile(b"")

    def member(self, raw: ByteStream) -> Iterator[bytes]:
        """Decompress one member, and leave `raw` just after it."""
        size = _FIRST_CHUNK
        decompressor = self.start()
        # Members are taken in even steps, so that damage shows at the same place on every reading.
        more = raw.take if self.magic.pattern else raw.read
        while not decompressor.eof:
            data = b""
            if decompressor.needs_input and not (data := more(_STEP)):
                raise CutOff(raw)
            try:
                chunk = decompressor.decompress(data, size)
            except Exception as error:  # each library has a class of its own
                reason = str(error).rpartition(": ")[2]
                raise Damage(f"corrupt {self.name} data ({reason})") from error
            if decompressor.eof:
                raw.unread(len(decompressor.unused_data))
            if chunk:
                size = CHUNK
                yield chunk

    def members(self, raw: ByteStream) -> Iterator[bytes]:
        """Decompress member after member. As gzip does, ignore what follows the last."""
        yield from self.member(raw)
        while self.magic.pattern and self.magic.match(raw.peek(MAGIC_SIZE)):
            yield from self.member(raw)

    def preview(self, head: bytes, size: int) -> bytes:
        """The first `size` bytes that `head` holds, or as many as come before any damage."""
        found = b""
        try:
            for chunk in self.members(ByteStream([head])):
                if len(found := found + chunk) >= size:
                    break
        except Damage:
            pass
        return found[:size]


GZIP = Codec("gzip", partial(_Inflater, _GZIP_WINDOW), re.compile(b"\x1f\x8b\x08"))
ZLIB = Codec("deflate", partial(_Inflater, 15))
RAW_DEFLATE = Codec("deflate", partial(_Inflater, -15))
BROTLI = Codec("br", _Brotli)
ZSTD = Codec("zstd", _zstd, re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"))
BZIP2 = Codec("bzip2", lambda: _library("bz2").BZ2Decompressor(), re.compile(b"BZh[1-9]1AY&"))
XZ = Codec("xz", lambda: _library("lzma").LZMADecompressor(), re.compile(b"\xfd7zXZ\0"))


def compressor(compression: Compression) -> Compressor:
    """Writes one gzip member or zstd frame, with its checksum."""
    if compression == "gz":
        return zlib_ng.compressobj(wbits=_GZIP_WINDOW)
    zstd = _library(_ZSTD_MODULE)
    started: Compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.checksum_flag: 1})
    return started


def unpacked(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The content of a file, compressed or not."""
    raw = ByteStream(chunks)
    codec = codec_of(raw.peek(MAGIC_SIZE))
    return codec.members(raw) if codec else raw.chunks()


def codec_of(head: bytes) -> Codec | None:
    """The compression that the first bytes of a file announce."""
    for codec in (GZIP, BZIP2, XZ, ZSTD):
        if codec.magic.match(head):
            return _with_dictionary(head) if head.startswith(_DICTIONARY_FRAME) else codec
    return None


def peek_head(raw: ByteStream, size: int) -> bytes:
    """The first `size` bytes of a file, and a whole block or dictionary where its codec has one."""
    head = raw.peek(size)
    if head.startswith(_DICTIONARY_FRAME):
        size += min(int.from_bytes(head[4:8], "little"), _MAX_DICTIONARY)
    if ZSTD.magic.match(head):
        size += 128 << 10
    elif BZIP2.magic.match(head):
        size += 1 << 20
    return raw.glance(size)


def _with_dictionary(head: bytes) -> Codec:
    """A .warc.zst may begin with the dictionary of its frames, itself perhaps compressed."""
    dictionary = head[8 : 8 + int.from_bytes(head[4:8], "little")]
    if ZSTD.magic.match(dictionary):
        dictionary = ZSTD.preview(dictionary, _MAX_DICTIONARY)
    return Codec(ZSTD.name, partial(_zstd, dictionary), ZSTD.magic)
