"""The members of a zip, by PKWARE's APPNOTE.

`zipfile` holds the whole directory in memory, unpacks bzip2 and LZMA without a bound, and gives
nothing of a zip that is cut off. Here the directory is a stream, and where it is missing or
damaged, the members are found by their own headers.
"""

import re
import stat
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from zlib_ng.zlib_ng import crc32

from page2md.batch.sources.extents import Extent
from page2md.transfer.byte_stream import ByteStream, CutOff, Damage
from page2md.transfer.compression import BZIP2, RAW_DEFLATE, XZ, ZSTD

# Each without its signature: flags, method, CRC, packed size, size, then the lengths that follow.
_LOCAL = struct.Struct("<6xHH4xIIIHH")
_CENTRAL = struct.Struct("<8xHH4xIIIHHH4xII")
_END = struct.Struct("<12xII")
_END_64 = struct.Struct("<40xQQ")
_LOCAL_START = re.compile(b"PK\x03\x04")
_DESCRIPTOR_START = re.compile(b"PK\x07\x08")
_END_SIZE, _LOCATOR_SIZE, _LONGEST_COMMENT = 22, 20, 0xFFFF
_SEE_ZIP_64 = 0xFFFFFFFF
_ZIP_64_FIELD, _UNICODE_PATH_FIELD = 0x0001, 0x7075
_ENCRYPTED, _SIZES_FOLLOW = 1, 8
_STORED, _LZMA = 0, 14
_CODECS = {8: RAW_DEFLATE, 12: BZIP2, 93: ZSTD, 95: XZ}


@dataclass(frozen=True, slots=True)
class ZipMember:
    """`offset` is that of its header. `crc` is None if the zip ends before it says."""

    archive: Extent
    name: str
    offset: int
    flags: int
    method: int
    crc: int | None
    packed_size: int
    size: int
    is_link: bool = False

    def in_place(self) -> Extent | None:
        """Its bytes, if they are stored as they are, as a WACZ's WARCs are."""
        if self.method == _STORED and not self.flags & _ENCRYPTED:
            with suppress(Damage):  # `chunks` reports it
                return self._packed()
        return None

    def chunks(self) -> Iterator[bytes]:
        if self.flags & _ENCRYPTED:
            raise Damage("it is encrypted: unzip it with its password first")
        packed = self._packed()
        crc = 0
        for chunk in self._unpacked(raw := ByteStream(packed.chunks())):
            crc = crc32(chunk, crc)
            yield chunk
        if self.crc is None or packed.size < self.packed_size:
            raise CutOff(raw)
        if crc != self.crc:
            raise Damage("cannot be unzipped (its checksum is wrong)")

    def _packed(self) -> Extent:
        header = self.archive.read(self.offset, _LOCAL.size) if self.offset >= 0 else b""
        if len(header) < _LOCAL.size or not _LOCAL_START.match(header):
            raise Damage("cannot be unzipped (its header is damaged)")
        start = self.offset + _LOCAL.size + sum(_LOCAL.unpack(header)[-2:])
        return self.archive.part(start, self.packed_size)

    def _unpacked(self, raw: ByteStream) -> Iterator[bytes]:
        if self.method == _STORED or not self.packed_size:
            return raw.chunks()
        if self.method == _LZMA:  # with the size after its properties, it is an .lzma file
            header = raw.take(9)[4:] + self.size.to_bytes(8, "little")
            return XZ.member(ByteStream(chain([header], raw.chunks())))
        if self.method not in _CODECS:
            raise Damage(f"it is packed by zip's method {self.method}: unzip it first")
        return _CODECS[self.method].members(raw)


def zip_members(archive: Extent) -> Iterator[ZipMember | Damage]:
    """Each file, and after them any damage to the directory."""
    read_to = 0
    try:
        for member in _listed(archive):
            read_to = max(read_to, member.offset + _LOCAL.size + member.packed_size)
            if not member.name.endswith("/"):
                yield member
    except Damage as damage:
        with suppress(Damage):
            yield from (each for each in _found(archive, read_to) if not each.name.endswith("/"))
        yield damage


def _listed(archive: Extent) -> Iterator[ZipMember]:
    start, size, shift = _directory(archive)
    directory = ByteStream(archive.part(start, size).chunks())
    while header := directory.take(_CENTRAL.size):
        if len(header) < _CENTRAL.size or not header.startswith(b"PK\x01\x02"):
            raise Damage("the zip is damaged in its directory")
        flags, method, crc, packed_size, size, *lengths, mode, offset = _CENTRAL.unpack(header)
        name, extra, _ = map(directory.take, lengths)
        size, packed_size, offset = _widened(extra, size, packed_size, offset)
        facts = flags, method, crc, packed_size, size, stat.S_ISLNK(mode >> 16)
        yield ZipMember(archive, _name_of(name, extra), offset + shift, *facts)


def _directory(archive: Extent) -> tuple[int, int, int]:
    """Its start and size, and how many bytes stand before the zip, as in a self-extracting one."""
    tail_at = max(0, archive.size - _END_64.size - _LOCATOR_SIZE - _END_SIZE - _LONGEST_COMMENT)
    tail = archive.read(tail_at, archive.size)
    end = tail.rfind(b"PK\x05\x06", 0, max(0, len(tail) - _END_SIZE + 4))
    if end >= 0:
        size, offset = _END.unpack_from(tail, end)
        end_64 = end - _LOCATOR_SIZE - _END_64.size
        if end_64 >= 0 and tail.startswith(b"PK\x06\x06", end_64):
            size, offset = _END_64.unpack_from(tail, end := end_64)
        start = tail_at + end - size
        shift = start - offset
        # The last directory in a zip that is cut off may be that of a zip inside it.
        if start >= 0 and not (shift and _LOCAL_START.match(archive.read(0, 4))):
            return start, size, shift
    raise Damage("the zip is cut off or damaged: it has no directory")


def _found(archive: Extent, offset: int) -> Iterator[ZipMember]:
    while (raw := ByteStream(archive.part(offset).chunks(), offset)).skip_to(_LOCAL_START):
        offset = raw.position
        if len(header := raw.take(_LOCAL.size)) < _LOCAL.size:
            return
        flags, method, crc, packed_size, size, *lengths = _LOCAL.unpack(header)
        name, extra = map(raw.take, lengths)
        size, packed_size = _widened(extra, size, packed_size)
        start = raw.position
        if flags & _SIZES_FOLLOW:
            crc, packed_size, size = _descriptor(raw)
        yield ZipMember(
            archive, _name_of(name, extra), offset, flags, method, crc, packed_size, size
        )
        offset = start + packed_size


def _descriptor(raw: ByteStream) -> tuple[int | None, int, int]:
    """A zip that was written to a pipe has each member's CRC and sizes after its data."""
    start = raw.position
    while raw.skip_to(_DESCRIPTOR_START) and len(fields := raw.peek(16)) == 16:
        crc, packed_size, size = struct.unpack("<4xIII", fields)
        if packed_size == (raw.position - start) % (1 << 32):
            return crc, raw.position - start, size
        raw.take(1)
    return None, raw.position - start, 0


def _field(extra: bytes, wanted: int) -> bytes:
    at = 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        at += 4 + size
        if kind == wanted:
            return extra[at - size : at]
    return b""


def _widened(extra: bytes, *numbers: int) -> list[int]:
    """A number that does not fit in 32 bits stands in the Zip64 field."""
    if _SEE_ZIP_64 not in numbers:
        return [*numbers]
    wide = ByteStream([_field(extra, _ZIP_64_FIELD)])
    return [int.from_bytes(wide.take(8), "little") if n == _SEE_ZIP_64 else n for n in numbers]


def _name_of(name: bytes, extra: bytes) -> str:
    """Many programs write UTF-8 and do not say so. What is not UTF-8 is in the format's CP437."""
    unicode_path = _field(extra, _UNICODE_PATH_FIELD)
    if unicode_path[5:] and unicode_path[1:5] == crc32(name).to_bytes(4, "little"):
        name = unicode_path[5:]
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("cp437")
