"""Decides how to read a file. One that was found, rather than named, must show pages."""

import re

from page2md.batch.sources.entries import NOT_HTML, Skipped
from page2md.batch.sources.input_file import File
from page2md.batch.sources.json_pages import holds_html
from page2md.batch.sources.kinds import (
    HEAD,
    FileKind,
    content_of,
    has_media_name,
    has_page_name,
    is_attribute_file,
    is_page,
    is_plain_text,
    kind_by_name,
    kind_of,
    suffix_of,
)
from page2md.transfer.byte_stream import ByteStream, Damage
from page2md.transfer.compression import codec_of, peek_head

ZIPS = (FileKind.ZIP, FileKind.EPUB)

# A mirror has the site's error page wherever a picture was missing and the server said 200.
_STAND_IN = Skipped("HTML named as a media file")


def reading_of(file: File, raw: ByteStream) -> FileKind | Skipped | None:
    """The kind to read it as, which is None for a page, or else why it is skipped."""
    head = peek_head(raw, HEAD)
    content = content_of(head)
    kind = kind_of(content, file.name)
    is_archive = kind in (FileKind.WARC, FileKind.TAR, *ZIPS) and not is_attribute_file(file.name)
    if not head and (is_archive or (file.is_pipe and not file.is_found)):
        raise Damage("the input is empty")  # as a download that failed leaves it
    if not file.is_found:
        return kind or _unknown_kind(file, head, content)
    if _holds_pages(file, kind, content, raw):
        return _STAND_IN if kind is None and has_media_name(file.name) else kind
    if raw.postponed:  # no one will read on to it
        raise raw.postponed
    return NOT_HTML


def _unknown_kind(file: File, head: bytes, content: bytes) -> FileKind | None:
    """For a file that the user named, and that shows no kind: it is a page unless it cannot be."""
    if has_page_name(file.name):
        return None
    if not content and codec_of(head):
        return FileKind.WARC  # its start is damaged, and only a WARC can be recovered
    return FileKind.TEXT if is_plain_text(content) and not file.is_pipe else None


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
            return named in ZIPS
        case FileKind.MHTML:
            is_named = named is kind or has_page_name(file.name)
            is_mail = suffix_of(file.name) == "eml"
            return is_named or (b"multipart/related" in content.lower() and not is_mail)
    return kind in (FileKind.WARC, FileKind.TAR, FileKind.ARC)
