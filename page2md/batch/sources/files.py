"""Opens one file of any kind, and gives its parts: runs of entries that can be read separately."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO
from urllib.parse import quote
from zipfile import ZipFile, ZipInfo

from page2md.batch.sources.entries import Entry, Fault, Skipped, StoredPage
from page2md.batch.sources.json_lines import json_lines
from page2md.batch.sources.kinds import (
    HEAD,
    FileKind,
    content_of,
    has_page_name,
    is_attribute_file,
    is_page,
    kind_of,
    unpacked_name,
    warc_codec,
)
from page2md.batch.sources.mhtml import html_of_mhtml
from page2md.batch.sources.tar import tar_files
from page2md.batch.sources.warc import WarcReader
from page2md.batch.sources.warc_file import WarcFile
from page2md.errors import InputError
from page2md.page import Provenance
from page2md.transfer.byte_stream import ByteStream, Damage, file_chunks
from page2md.transfer.compression import codec_of, peek_head, unpacked

Part = WarcFile | Iterable[Entry]

_HTML_KEY = re.compile(rb'"html"\s*:')
_SAFE_IN_PATH = "/:@!$&'()*+,;="
_ZIP_HEADER_SIZE = 30


@dataclass(frozen=True, slots=True)
class File:
    """A file to read, or a member of one.

    `input` is its name as given, and `path` what follows `root_url` in its URL. A file that
    `is_found`, in a folder or an archive, is skipped unless it shows that it holds pages.
    `size` and `modified` are known only for a regular file, which workers can open themselves.
    """

    input: str
    path: str
    root_url: str | None = None
    size: int | None = None
    modified: int | None = None
    is_pipe: bool = False
    is_found: bool = False
    member: str = ""

    @property
    def name(self) -> str:
        return self.member or self.input

    def inner(self, member: str) -> "File":
        path = posixpath.normpath("/" + member.replace("\\", "/")).lstrip("/")
        return replace(self, path=path, size=None, is_found=True, member=member)

    def provenance(self) -> Provenance:
        url = None
        if self.root_url:
            path, mark, query = unpacked_name(self.path).partition("?")
            url = self.root_url.removesuffix("/") + "/"
            url += quote(path, _SAFE_IN_PATH, errors="surrogateescape") + mark
            url += quote(query, _SAFE_IN_PATH + "?%", errors="surrogateescape")
        return Provenance(self.name, self.input, url)

    def fault(self, cause: object) -> Fault:
        return Fault.at(Provenance(self.name, self.input), self.member, cause)


def parts_of(file: File, stream: IO[bytes]) -> Iterator[Part]:
    """A zip has a part for each member, and anything else is one part. Read each in its turn."""
    raw = ByteStream(file_chunks(stream))
    try:
        kind = _kind_of(file, raw)
    except InputError as damage:
        yield [file.fault(damage)]
        return
    if kind is FileKind.ZIP and stream.seekable():
        yield from _zip_parts(file, stream)
    elif (
        kind is FileKind.WARC
        and file.size
        and (span := WarcFile(file.input, file.size)).is_divisible()
    ):
        yield span
    else:
        yield _entries(file, raw, kind)


def _kind_of(file: File, raw: ByteStream) -> FileKind | Skipped | None:
    """None for a page."""
    head = peek_head(raw, HEAD)
    content = content_of(head)
    kind = kind_of(content, file.name)
    if not file.is_found:
        is_unreadable = not content and codec_of(head) and not has_page_name(file.name)
        return kind or (FileKind.WARC if is_unreadable else None)  # only a WARC can be recovered
    if kind is None:
        return None if is_page(content, file.name) else Skipped()
    return kind if _holds_pages(file, kind, content) else Skipped()


def _holds_pages(file: File, kind: FileKind, content: bytes) -> bool:
    """Among other files lie documents that are zips, and JSON that is no crawl."""
    name = unpacked_name(file.name).lower()
    if is_attribute_file(name):
        return False
    if kind is FileKind.JSON_LINES:
        return name.endswith((".jsonl", ".ndjson")) and _HTML_KEY.search(content) is not None
    if kind is FileKind.ZIP:
        return not file.member and name.endswith((".zip", ".wacz"))
    return kind is not FileKind.TAR or not file.member


def _entries(file: File, raw: ByteStream, kind: FileKind | Skipped | None) -> Iterator[Entry]:
    try:
        match kind:
            case Skipped():
                yield kind
            case FileKind.WARC:
                codec = warc_codec(peek_head(raw, HEAD), file.name)
                yield from WarcReader(raw, codec, file.input, file.member).entries()
            case FileKind.TAR:
                yield from _tar_entries(file, ByteStream(unpacked(raw.chunks())))
            case FileKind.JSON_LINES:
                yield from json_lines(ByteStream(unpacked(raw.chunks())), file.input, file.member)
            case FileKind.ZIP:
                yield file.fault("a zip is read from its end, so it must be a file, not a pipe")
            case FileKind.ARC:
                yield file.fault("ARC is not supported: convert it with warcio recompress")
            case _:
                yield _document(file, raw, kind)
    except InputError as damage:
        yield file.fault(damage)


def _document(file: File, raw: ByteStream, kind: FileKind | None) -> StoredPage:
    body = raw.chunks() if file.size is None else Path(file.input)
    document = StoredPage(file.provenance(), body, file.member, file.path)
    if kind is FileKind.MHTML:
        document.unwrap = html_of_mhtml
    return document


def _member_entries(file: File, chunks: Iterable[bytes]) -> Iterator[Entry]:
    raw = ByteStream(chunks)
    try:
        kind = _kind_of(file, raw)
    except InputError as damage:
        yield file.fault(damage)
    else:
        yield from _entries(file, raw, kind)


def _tar_entries(file: File, reader: ByteStream) -> Iterator[Entry]:
    for found in tar_files(reader):
        if isinstance(found, Damage):
            yield file.fault(found)
        else:
            name, body = found
            yield from _member_entries(file.inner(name), body)


def _zip_parts(file: File, stream: IO[bytes]) -> Iterator[Part]:
    try:
        archive = ZipFile(stream)
    except Exception as error:  # zipfile lets many classes through
        yield [file.fault(f"the zip is cut off or damaged ({error})")]
        return
    with archive:
        for info in archive.infolist():
            if not info.filename.endswith("/"):
                entries = _member_entries(file.inner(info.filename), _zip_chunks(archive, info))
                yield _stored_warc(file, stream, info) or entries


def _zip_chunks(archive: ZipFile, info: ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(info) as member:
            yield from file_chunks(member)
    except Exception as error:  # as above
        raise Damage(f"cannot be unzipped ({error or 'cut off'})") from error


def _stored_warc(file: File, stream: IO[bytes], info: ZipInfo) -> WarcFile | None:
    """WACZ stores its WARCs as they are, so that they can be read in place."""
    is_plain = not info.compress_type and not info.flag_bits & 1  # neither packed nor encrypted
    if not (file.size and is_plain and unpacked_name(info.filename).lower().endswith(".warc")):
        return None
    with suppress(OSError, ValueError):  # unzipping it will say what is wrong
        stream.seek(info.header_offset)
        header = stream.read(_ZIP_HEADER_SIZE)
        name_and_extra = sum(int.from_bytes(header[at : at + 2], "little") for at in (26, 28))
        base = info.header_offset + _ZIP_HEADER_SIZE + name_and_extra
        span = WarcFile(file.input, info.file_size, base, info.filename)
        if header.startswith(b"PK") and not is_attribute_file(span.member) and span.is_divisible():
            return span
    return None
