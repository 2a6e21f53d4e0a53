"""Opens one file of any kind, and gives its parts: runs of entries that can be read separately.

A zip has a part for each member, and anything else is one part. Read each in its turn.
"""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from page2md.batch.sources.entries import NOT_HTML, Entry, Skipped, StoredPage
from page2md.batch.sources.epub import Book
from page2md.batch.sources.extents import Extent, copied, temporary_file
from page2md.batch.sources.files import File
from page2md.batch.sources.json_pages import holds_html, json_pages
from page2md.batch.sources.kinds import (
    HEAD,
    FileKind,
    content_of,
    has_page_name,
    is_attribute_file,
    is_page,
    kind_by_name,
    kind_of,
    suffix_of,
    unpacked_name,
    warc_codec,
)
from page2md.batch.sources.mhtml import html_of_mhtml
from page2md.batch.sources.tar import TarLink, TarMember, member_path, tar_members
from page2md.batch.sources.warc import WarcReader
from page2md.batch.sources.warc_file import RemoteWarc, WarcFile
from page2md.batch.sources.zip import ZipMember, zip_members
from page2md.errors import Error
from page2md.page import STDIN
from page2md.transfer.byte_stream import ByteStream, Damage, file_chunks
from page2md.transfer.compression import codec_of, peek_head, unpacked
from page2md.transfer.headers import HTML_TYPES, XHTML

Part = WarcFile | RemoteWarc | Iterable[Entry]

_MAX_DEPTH = 4  # a zip can be made to hold itself
_MAX_LINK_HOPS = 8
_KEPT_OF_PIPED_TAR = 256 << 20
_ZIPS = (FileKind.ZIP, FileKind.EPUB)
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

    def __iter__(self) -> Iterator[Part]:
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


def parts_of(file: File, stream: IO[bytes]) -> Iterator[Part]:
    extent = None
    with suppress(OSError, ValueError):  # some streams say that they can seek, and cannot
        if stream.seekable():
            base = stream.tell()
            size = stream.seek(0, os.SEEK_END) - base
            stream.seek(base)
            extent = Extent(stream, size, base, file.input if file.size else None)
    return _parts(file, extent.chunks() if extent and extent.size else file_chunks(stream), extent)


def _parts(file: File, chunks: Iterable[bytes], extent: Extent | None) -> Iterator[Part]:
    """`extent` has the same bytes as `chunks`, if they can be read more than once."""
    raw = ByteStream(chunks)
    try:
        kind = _kind_of(file, raw)
        if kind in (*_ZIPS, FileKind.TAR) and file.depth == _MAX_DEPTH:
            raise Damage(f"archives are nested more than {_MAX_DEPTH} deep")
        if kind in _ZIPS:  # its directory is at its end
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


def _kind_of(file: File, raw: ByteStream) -> FileKind | Skipped | None:
    """None for a page."""
    head = peek_head(raw, HEAD)
    content = content_of(head)
    kind = kind_of(content, file.name)
    if not file.is_found:
        is_unreadable = not content and codec_of(head) and not has_page_name(file.name)
        return kind or (FileKind.WARC if is_unreadable else None)  # only a WARC can be recovered
    if _holds_pages(file, kind, content, raw):
        return kind
    if raw.postponed:  # no one will read on to it
        raise raw.postponed
    return NOT_HTML


def _holds_pages(file: File, kind: FileKind | None, content: bytes, raw: ByteStream) -> bool:
    """Among other files lie documents that are zips, mail, and JSON that is no crawl."""
    if is_attribute_file(file.name):
        return False
    named = kind_by_name(file.name)
    match kind:
        case None:
            return is_page(content, file.name)
        case FileKind.JSON if file.is_version_1:
            return named is kind and re.search(rb'"html"\s*:', content) is not None
        case FileKind.JSON:
            return (named is kind or suffix_of(file.name) == "json") and holds_html(raw, file.name)
        case FileKind.TAR | FileKind.ZIP | FileKind.EPUB if file.is_version_1:
            return not file.member and (kind is FileKind.TAR or named is FileKind.ZIP)
        case FileKind.ZIP | FileKind.EPUB:
            return named in _ZIPS
        case FileKind.MHTML:
            is_named = named is kind or has_page_name(file.name)
            return is_named or b"multipart/related" in content.lower()
    return kind in (FileKind.WARC, FileKind.TAR, FileKind.ARC)


def _warc_part(file: File, raw: ByteStream, extent: Extent | None) -> Part:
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


def _zip_parts(file: File, members: Iterable[ZipMember | Damage]) -> Iterator[Part]:
    for member in members:
        if isinstance(member, Damage):
            yield [file.fault(member)]
        elif member.is_link:
            yield [_LINK]
        else:
            inner = file.inner(member.name)
            in_place = member.in_place() if kind_by_name(member.name) else None
            yield from _parts(inner, member.chunks(), in_place)


def _book_parts(file: File, found: Iterable[ZipMember | Damage]) -> Iterator[Part]:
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
    """A link names a member that has gone by, so links come last, from a second reading."""
    links: dict[str, TarLink] = {}
    with temporary_file(file.limits) as copy:
        chunks = raw.chunks() if extent else _keeping(raw.chunks(), copy, file)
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
        if links:
            yield from _linked_entries(file, links, extent or Extent(copy, copy.tell()))


def _keeping(chunks: Iterator[bytes], copy: IO[bytes], file: File) -> Iterator[bytes]:
    """Few tars have links, so a large one or a full disk ends only the copy."""
    room = min(_KEPT_OF_PIPED_TAR, file.limits.max_spill)
    for chunk in chunks:
        try:
            if (room := room - len(chunk)) >= 0:
                copy.write(chunk)
        except OSError:
            room = -1
        yield chunk


def _linked_entries(file: File, links: dict[str, TarLink], tar: Extent) -> Iterator[Entry]:
    by_target: dict[str, list[TarLink]] = {}
    for link in links.values():
        target = link.target
        for _ in range(_MAX_LINK_HOPS):
            target = links[target].target if target in links else target
        by_target.setdefault(target, []).append(link)
    with suppress(Damage):  # the first reading has reported it
        for member in tar_members(ByteStream(unpacked(tar.chunks()))):
            if isinstance(member, TarMember) and (path := member_path(member.name)) in by_target:
                with copied(member.body, file.limits) as target_file:
                    for link in by_target.pop(path):
                        parts = _parts(file.inner(link.name), target_file.chunks(), target_file)
                        yield from chain.from_iterable(parts)
                if not by_target:
                    return
    for link in chain.from_iterable(by_target.values()):
        cause = f"a link to {link.target}, which is not in the tar, or is too far into a pipe"
        yield file.inner(link.name).fault(cause) if link.is_hard else _LINK
