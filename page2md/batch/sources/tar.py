"""The files and links of a tar stream.

`tarfile` parses the headers, but does not walk them: its own walk remembers every member, and ends
in silence at a damaged header or a cut.
"""

import os
import posixpath
import re
import tarfile
from collections.abc import Iterator
from typing import NamedTuple

from page2md.batch.sources.entries import Body
from page2md.transfer.byte_stream import ByteStream, CutOff, Damage, drain

_BLOCK = tarfile.BLOCKSIZE
_ZEROS = bytes(_BLOCK)
_MAX_EXTENSION = 1 << 20  # a long name, or pax attributes
_PAX_FIELD = re.compile(rb"^\d+ (path|linkpath|size(?==\d{1,18}$))=(.*)$", re.MULTILINE)
_LONG_FIELDS = {tarfile.GNUTYPE_LONGNAME: b"path", tarfile.GNUTYPE_LONGLINK: b"linkpath"}
_FILE_TYPES = (tarfile.REGTYPE, tarfile.AREGTYPE, tarfile.CONTTYPE)


class TarMember(NamedTuple):
    name: str
    body: Body


class TarLink(NamedTuple):
    """`target` is a member's path, as `member_path` gives it."""

    name: str
    target: str
    is_hard: bool


def member_path(name: str) -> str:
    """The name of an archive's member as a relative path, which cannot lead out of its folder."""
    return posixpath.normpath("/" + name.replace("\\", "/").lstrip("/")).lstrip("/")


def tar_members(stream: ByteStream) -> Iterator[TarMember | TarLink | Damage]:
    """Damage stands in place of a member whose header has it. A damaged body ends them."""
    extension: dict[bytes, bytes] = {}
    is_lost = False
    last_block = _ZEROS
    while block := stream.take(_BLOCK):
        if len(last_block := block) < _BLOCK:
            break
        if (header := _header_of(block)) is None:
            if block != _ZEROS and not is_lost:
                is_lost, extension = True, {}
                yield Damage(f"damaged tar header at byte {stream.position - _BLOCK}")
            continue
        is_lost = False
        is_link = header.islnk() or header.issym()
        size = 0 if is_link or header.isdir() else int(extension.get(b"size", header.size))
        body = Body(stream.exactly(size))
        if field := _LONG_FIELDS.get(header.type):
            extension[field] = ByteStream(body).take(_MAX_EXTENSION).rstrip(b"\0")
        elif header.type == tarfile.XHDTYPE:
            extension.update(_PAX_FIELD.findall(ByteStream(body).take(_MAX_EXTENSION)))
        else:
            name = os.fsdecode(extension.get(b"path", b"")) or header.name
            if is_link:
                target = os.fsdecode(extension.get(b"linkpath", b"")) or header.linkname
                folder = posixpath.dirname(name) if header.issym() else ""
                yield TarLink(name, member_path(posixpath.join(folder, target)), header.islnk())
            elif header.type in _FILE_TYPES:
                yield TarMember(name, body)
                if body.damage:
                    return
            extension = {}
        drain(body)
        drain(stream.exactly(-size % _BLOCK))
    if last_block != _ZEROS:
        raise CutOff(stream)


def _header_of(block: bytes) -> tarfile.TarInfo | None:
    try:
        header = tarfile.TarInfo.frombuf(block, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return None
    return header if header.size >= 0 else None
