"""The files of a tar stream.

`tarfile` parses the headers, but does not walk them: its own walk remembers every member, and ends
in silence at a damaged header or a cut.
"""

import os
import re
import tarfile
from collections.abc import Iterator

from page2md.batch.sources.entries import Body
from page2md.transfer.byte_stream import ByteStream, CutOff, Damage, drain

_BLOCK = tarfile.BLOCKSIZE
_ZEROS = bytes(_BLOCK)
_MAX_EXTENSION = 1 << 20  # a long name, or pax attributes
_PAX_FIELD = re.compile(rb"^\d+ (path|size(?==\d{1,18}$))=(.*)$", re.MULTILINE)
_FILE_TYPES = (tarfile.REGTYPE, tarfile.AREGTYPE, tarfile.CONTTYPE)


def tar_files(reader: ByteStream) -> Iterator[tuple[str, Body] | Damage]:
    """Each file's name and body, or the damage in place of a header. A damaged body ends it."""
    extension: dict[bytes, bytes] = {}
    is_lost = False
    last_block = _ZEROS
    while block := reader.take(_BLOCK):
        if len(last_block := block) < _BLOCK:
            break
        if (header := _header_of(block)) is None:
            if block != _ZEROS and not is_lost:
                is_lost, extension = True, {}
                yield Damage(f"damaged tar header at byte {reader.position - _BLOCK}")
            continue
        is_lost = False
        size = int(extension.get(b"size", header.size))
        body = Body(reader.exactly(size))
        if header.type == tarfile.GNUTYPE_LONGNAME:
            extension[b"path"] = ByteStream(body).take(_MAX_EXTENSION).rstrip(b"\0")
        elif header.type == tarfile.XHDTYPE:
            extension.update(_PAX_FIELD.findall(ByteStream(body).take(_MAX_EXTENSION)))
        else:
            if header.type in _FILE_TYPES:
                yield os.fsdecode(extension.get(b"path", b"")) or header.name, body
                if body.damage:
                    return
            extension = {}
        drain(body)
        drain(reader.exactly(-size % _BLOCK))
    if last_block != _ZEROS:
        raise CutOff(reader)


def _header_of(block: bytes) -> tarfile.TarInfo | None:
    try:
        header = tarfile.TarInfo.frombuf(block, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return None
    return header if header.size >= 0 else None
