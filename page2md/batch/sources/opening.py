"""Opens one file of any kind, and gives its parts: runs of entries that can be read separately.

A zip has a part for each member, and anything else is one part. Read each in its turn.
"""

import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from page2md.batch.sources.entries import Entry, Skipped, StoredPage
from page2md.batch.sources.epub import Book
from page2md.batch.sources.extents import Extent, copied, temporary_file
from page2md.batch.sources.input_file import File
from page2md.batch.sources.json_pages import json_pages
from page2md.batch.sources.kinds import (
    HEAD,
    FileKind,
    has_page_name,
    kind_by_name,
    suffix_of,
    unpacked_name,
    warc_codec,
)
from page2md.batch.sources.mhtml import html_of_mhtml
from page2md.batch.sources.tar import TarLink, TarMember, member_path, tar_members
from page2md.batch.sources.tar_links import link_targets, with_start_kept
from page2md.batch.sources.triage import ZIPS, reading_of
from page2md.batch.sources.warc import WarcReader
from page2md.batch.sources.warc_file import RemoteWarc, WarcFile
from page2md.batch.sources.zip import ZipMember, zip_members
from page2md.errors import Error
from page2md.page import STDIN
from page2md.transfer.byte_stream import ByteStream, Damage, file_chunks
from page2md.transfer.compression import codec_of, peek_head, unpacked
from page2md.transfer.headers import HTML_TYPES, XHTML

FilePart = WarcFile | RemoteWarc | Iterable[Entry]

_MAX_DEPTH = 4  # a zip can be made to hold itself
_LINK = Skipped("symbolic link")
_NOT_A_CHAPTER = Skipped("not a chapter")


class OpenFile:
    """The parts of a file, which is open while they are read."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._stream: IO[bytes] | None = None

    @property
    def bytes_read(self) -> int:
        return self._stream.tell() if self._stream and self._file.size else 0

    @property
    def version(self) -> str:
        """What a server says to tell this file from a later one at its URL."""
        return getattr(self._stream, "version", "")

    def __iter__(self) -> Iterator[FilePart]:
        file = self._file
        if file.skipped:
            yield [file.skipped]
            return
        with ExitStack() as stack:
            try:
                self._stream = stack.enter_context((file.download or self._open)())
            except (OSError, ValueError, Error) as error:
                yield [file.fault(getattr(error, "strerror", error))]
            else:
                yield from parts_of(file, self._stream)

    def _open(self) -> IO[bytes]:
        """Unbuffered: a thread that waits on a buffered stdin would stop Python from exiting."""
        name = self._file.input
        return open(0 if name == STDIN else name, "rb", 0, closefd=name != STDIN)


def parts_of(file: File, stream: IO[bytes]) -> Iterator[FilePart]:
    extent = None
    with suppress(OSError, ValueError):  # some streams say that they can seek, and cannot
        if stream.seekable():
            base = stream.tell()
            size = stream.seek(0, os.SEEK_END) - base
            stream.seek(base)
            extent = Extent(stream, size, base, file.input if file.size else None)
    return _parts(file, extent.chunks() if extent and extent.size else file_chunks(stream), extent)


def _parts(file: File, chunks: Iterable[bytes], extent: Extent | None) -> Iterator[FilePart]:
    """`extent` has the same bytes as `chunks`, if they can be read more than once."""
    raw = ByteStream(chunks)
    try:
        kind = reading_of(file, raw)
        if kind in (*ZIPS, FileKind.TAR) and file.depth == _MAX_DEPTH:
            raise Damage(f"archives are nested more than {_MAX_DEPTH} deep")
        if kind in ZIPS:  # its directory is at its end
            in_place = None if codec_of(raw.peek(HEAD)) else extent
            whole = (
                nullcontext(in_place) if in_place else copied(unpacked(raw.chunks()), file.limits)
            )
            with whole as archive:
                is_book = kind is FileKind.EPUB or suffix_of(file.name) == "epub"
                read = _book_parts if is_book and not file.is_version_1 else _zip_parts
                yield from read(file, zip_members(archive))
        elif kind is FileKind.WARC:
            yield _warc_part(file, raw, extent)
        else:
            yield _entries(file, raw, extent, kind)
    except Error as error:
        yield [file.fault(error)]


def _warc_part(file: File, raw: ByteStream, extent: Extent | None) -> FilePart:
    codec = warc_codec(peek_head(raw, HEAD), file.name)
    if extent and file.download:
        return RemoteWarc(raw, extent, codec, file.input, file.member)
    if extent and extent.path and (not file.member or suffix_of(file.member) == "warc"):
        shared = WarcFile(extent.path, extent.size, extent.base, file.member)
        if shared.is_divisible():
            return shared
    return WarcReader(raw, codec, file.input, file.member).entries()


def _entries(
    file: File, raw: ByteStream, extent: Extent | None, kind: FileKind | Skipped | None
) -> Iterator[Entry]:
    try:
        match kind:
            case Skipped():
                yield kind
            case None | FileKind.MHTML:
                yield _page(file, raw, kind)
            case FileKind.TAR:
                yield from _tar_entries(file, raw, extent)
            case FileKind.JSON:
                yield from json_pages(file, raw.chunks())
            case _:
                yield file.fault(kind.refusal)
    except Error as error:
        yield file.fault(error)


def _page(file: File, raw: ByteStream, kind: FileKind | None) -> StoredPage:
    body = raw.chunks() if file.size is None else Path(file.input)
    page = StoredPage(file.provenance(), body, file.member, file.output_path)
    if kind is FileKind.MHTML:
        page.unwrap = partial(html_of_mhtml, file.limits)
    elif codec_of(raw.peek(HEAD)):
        page.unwrap = _unpack
    if suffix_of(file.name) in ("xhtml", "xht", "xml"):
        page.provenance.media_type = XHTML
    return page


def _unpack(_: StoredPage, body: Iterator[bytes]) -> Iterator[bytes]:
    return unpacked(body)


def _zip_parts(file: File, members: Iterable[ZipMember | Damage]) -> Iterator[FilePart]:
    for member in members:
        if isinstance(member, Damage):
            yield [file.fault(member)]
        elif member.is_link:
            yield [_LINK]
        else:
            inner = file.inner(member.name)
            in_place = member.in_place() if kind_by_name(member.name) else None
            yield from _parts(inner, member.chunks(), in_place)


def _book_parts(file: File, found: Iterable[ZipMember | Damage]) -> Iterator[FilePart]:
    if file.is_found:  # every book has an OEBPS/chapter1.xhtml
        stem = posixpath.splitext(unpacked_name(file.output_path))[0]
        file = replace(file, folder=stem + "/")
    rest = [*found]
    try:
        book = Book([each for each in rest if isinstance(each, ZipMember)])
    except Damage as damage:
        yield [file.fault(f"the book has no reading order, so its files come as stored: {damage}")]
        yield from _zip_parts(file, rest)
        return
    chapters = set()
    for name, media_type, member in book.chapters():
        chapter = file.inner(name)
        if isinstance(member, Damage):
            yield [chapter.fault(member)]
        elif media_type in HTML_TYPES or has_page_name(name):
            chapters.add(member.name)
            source = replace(chapter.provenance(), media_type=media_type or XHTML)
            yield [StoredPage(source, member.chunks(), chapter.member, chapter.output_path)]
    for each in rest:
        if isinstance(each, Damage):
            yield [file.fault(each)]
        elif each.name not in chapters:
            yield [_NOT_A_CHAPTER]


def _tar_entries(file: File, raw: ByteStream, extent: Extent | None) -> Iterator[Entry]:
    links: dict[str, TarLink] = {}
    with temporary_file(file.limits) as copy:
        chunks = raw.chunks() if extent else with_start_kept(raw.chunks(), copy, file.limits)
        try:
            for member in tar_members(ByteStream(unpacked(chunks))):
                if isinstance(member, Damage):
                    yield file.fault(member)
                elif isinstance(member, TarMember):
                    yield from chain.from_iterable(
                        _parts(file.inner(member.name), member.body, None)
                    )
                elif member.is_hard or has_page_name(member.name):
                    links[member_path(member.name)] = member
        except Damage as damage:
            yield file.fault(damage)
        for link, target in link_targets(links, extent or Extent(copy, copy.tell()), file.limits):
            inner = file.inner(link.name)
            if target:
                yield from chain.from_iterable(_parts(inner, target.chunks(), target))
            elif link.is_hard:
                cause = "is not in the tar, or is too far into a pipe"
                yield inner.fault(f"a link to {link.target}, which {cause}")
            else:
                yield _LINK
