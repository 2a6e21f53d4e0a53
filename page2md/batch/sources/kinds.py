"""Tells archives from pages, and pages from other files, by their first bytes and their names."""

import codecs
import re
from enum import Enum

from page2md.transfer.compression import GZIP, ZSTD, Codec, codec_of

HEAD = 4 << 10
"""How much of a file's content decides its kind."""


class FileKind(Enum):
    """The formats that hold pages, by the names that messages use."""

    WARC = "a WARC archive"
    ARC = "an ARC archive"
    ZIP = "a zip archive"
    TAR = "a tar archive"
    JSON_LINES = "JSON Lines"
    MHTML = "an MHTML archive"


_PACKING = re.compile(r"\.(gz|zst|zstd|bz2|xz)\Z", re.IGNORECASE)
_PAGE_NAME = re.compile(r"\.[sx]?html?([?@].*)?\Z", re.IGNORECASE)
_TEXT_NAME = re.compile(  # these can begin with a tag, and are no pages
    r"\.(md|mdx|markdown|txt|xml|svg|vue|svelte|jsx?|tsx?|css|json|orig)\Z", re.IGNORECASE
)
_BY_SUFFIX = {"warc": FileKind.WARC, "tar": FileKind.TAR, "jsonl": FileKind.JSON_LINES}
_BY_CONTENT = {
    FileKind.WARC: re.compile(rb"\s*WARC/\d\.\d"),
    FileKind.ARC: re.compile(rb"filedesc://"),
    FileKind.ZIP: re.compile(rb"PK(\x03\x04|\x05\x06)"),
    FileKind.TAR: re.compile(rb".{257}ustar(\0|  \0)", re.DOTALL),
    FileKind.JSON_LINES: re.compile(rb'\s*\{\s*"[^"\n]*"\s*:'),
    FileKind.MHTML: re.compile(
        rb"(?i)(?=[\w-]+:)(?:[^\r\n]+\r?\n)*?Content-Type:\s*multipart/related"
    ),
}
_HTML = re.compile(
    rb"\s*+(?:<\?xml[^>]*+>\s*+)?+(?:(?><!--.*?-->)\s*+)*+"
    rb"<(?:!doctype\s+html|html|head|body|meta|title|link|script|style|iframe|main|article"
    rb"|section|header|nav|div|table|font|center|h[1-6]|ul|ol|pre|span|img|br|a|b|p)[\s>/]",
    re.IGNORECASE | re.DOTALL,
)


def content_of(head: bytes) -> bytes:
    """The first bytes of a file's content, given those of the file, which may be compressed."""
    codec = codec_of(head)
    return codec.preview(head, HEAD) if codec else head[:HEAD]


def unpacked_name(name: str) -> str:
    return _PACKING.sub("", name)


def kind_of(content: bytes, name: str) -> FileKind | None:
    """None for a page or any other file. The name counts when the first bytes are damaged."""
    content = content.removeprefix(codecs.BOM_UTF8)
    for kind, pattern in _BY_CONTENT.items():
        if pattern.match(content):
            return None if kind is FileKind.JSON_LINES and has_page_name(name) else kind
    if looks_like_html(content):
        return None
    return _BY_SUFFIX.get(unpacked_name(name).lower().partition(".")[2].rpartition(".")[2])


def warc_codec(head: bytes, name: str) -> Codec | None:
    """A WARC's compression. Here too the name counts when the first bytes are damaged."""
    if (codec := codec_of(head)) or _BY_CONTENT[FileKind.WARC].match(head):
        return codec
    return {"gz": GZIP, "zst": ZSTD}.get(name.lower().rpartition(".")[2])


def archive_name(head: bytes, name: str) -> str | None:
    """What to call a file that is one for `batch`, from its first 512 bytes or more."""
    kind = kind_of(content_of(head), name)
    return kind.value if kind else None


def has_page_name(name: str) -> bool:
    return _PAGE_NAME.search(unpacked_name(name)) is not None


def looks_like_html(content: bytes) -> bool:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content[2:].replace(b"\0", b"")
    return _HTML.match(content.removeprefix(codecs.BOM_UTF8)) is not None


def is_attribute_file(name: str) -> bool:
    """macOS stores a file's attributes beside it, under its name."""
    return name.rpartition("/")[2].startswith("._")


def is_page(content: bytes, name: str) -> bool:
    """Whether a file found among others, as in a wget mirror, is a web page."""
    name = name.rpartition("/")[2]
    if is_attribute_file(name):
        return False
    if has_page_name(name):
        return True
    return not _TEXT_NAME.search(unpacked_name(name).partition("?")[0]) and looks_like_html(content)
