"""Tells archives from pages, and pages from other files, by their first bytes and their names."""

import codecs
import re
from enum import Enum

from page2md.transfer.compression import GZIP, ZSTD, Codec, codec_of

HEAD = 4 << 10
"""How much of a file's content decides its kind."""


class FileKind(Enum):
    """What a file can be other than a page, and what a user should do with it."""

    WARC = "a WARC archive", "use page2md batch"
    EPUB = "an EPUB book", "use page2md batch"
    ZIP = "a zip archive", "use page2md batch"
    TAR = "a tar archive", "use page2md batch"
    JSON = "JSON or JSON Lines", "use page2md batch"
    MHTML = "an MHTML archive", "use page2md batch"
    ARC = "an ARC archive", "turn it into a WARC with warcio recompress, then use page2md batch"
    WET = "a WET or WAT file, with no HTML", "use page2md batch on the crawl's WARC file"
    URL_LIST = "a list of URLs", "use page2md batch --files-from"
    PATH_LIST = "a list of files", "use page2md batch --files-from"
    SITEMAP = "a sitemap", "use page2md crawl with its URL"
    FEED = "a feed", "use page2md crawl with its URL"
    MARKDOWN = "Markdown", "it needs no converting"
    CODE = "CSS, JavaScript or CSV", "if it is HTML after all, name it .html"
    XML = "XML of another kind than XHTML", "if it is HTML after all, name it .html"
    TEXT = "plain text", "give a list to --files-from; if it is HTML after all, name it .html"

    @property
    def refusal(self) -> str:
        return "this is {}, not a page: {}".format(*self.value)


_PACKING = re.compile(r"\.(gz|zst|zstd|bz2|xz)\Z", re.IGNORECASE)
_PAGE_NAME = re.compile(r"\.([sx]?html?|xht)([?@].*)?\Z", re.IGNORECASE)
_TEXT_NAME = re.compile(  # these can begin with a tag, and are no pages
    r"\.(md|mdx|markdown|txt|xml|svg|vue|svelte|jsx?|tsx?|css|json|orig)\Z", re.IGNORECASE
)
_MEDIA_NAME = re.compile(
    r"\.(png|jpe?g|gif|webp|avif|bmp|ico|woff2?|[ot]tf|eot|mp[34]|webm|ogg|pdf)\Z", re.IGNORECASE
)
# Unlike an archive's, these suffixes say nothing of a URL: sites show such files as pages.
_TEXT_BY_SUFFIX = {
    "json": FileKind.JSON,
    **dict.fromkeys(("md", "mdx", "markdown", "mdown", "mkd"), FileKind.MARKDOWN),
    **dict.fromkeys(("css", "js", "mjs", "csv", "tsv"), FileKind.CODE),
    **dict.fromkeys(("xml", "svg", "opml", "xsl", "xsd"), FileKind.XML),
}
_BY_SUFFIX = {
    "warc": FileKind.WARC,
    "epub": FileKind.EPUB,
    **dict.fromkeys(("zip", "wacz"), FileKind.ZIP),
    **dict.fromkeys(("tar", "tgz", "tbz2", "txz", "tzst"), FileKind.TAR),
    **dict.fromkeys(("jsonl", "ndjson"), FileKind.JSON),
    **dict.fromkeys(("mht", "mhtml"), FileKind.MHTML),
}
_PROLOG = rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*+>)*+"
_WARC_START = rb"\s*WARC/\d\.\d"
_MIME_TYPE = rb"(?i)\s*+(?=[\w-]+:)(?:[^\r\n]++(?>\r\n|[\r\n]))*?Content-Type:\s*"
# The first that fits wins.
_BY_CONTENT = {
    FileKind.WET: _WARC_START
    + rb"(?!.*WARC-Type: re(?:quest|sponse|source))"
    + rb"(?:(?!WARC-Type:).)*+(?:WARC-Type: warcinfo(?:(?!WARC-Type:).)*+)?+"
    + rb"WARC-Type: (?:conversion|metadata(?=.*\n\{\"(?:Container|Envelope)\"))",
    FileKind.WARC: _WARC_START,
    FileKind.ARC: rb"filedesc://",
    FileKind.EPUB: rb"PK\x03\x04.{26}mimetype.{0,64}application/epub\+zip",
    FileKind.ZIP: rb"PK(\x03\x04|\x05\x06)",
    FileKind.TAR: rb".{257}ustar(\0|  \0)",
    FileKind.MHTML: _MIME_TYPE + rb"(multipart/|text/html|application/xhtml)",
    FileKind.SITEMAP: _PROLOG + rb"<(\w+:)?(urlset|sitemapindex)[\s>/]",
    FileKind.FEED: _PROLOG
    + rb"<(rss|(\w+:)?feed|rdf:RDF)[\s>]|\s*\{\s*\"version\":\s*\"https:\\?/\\?/jsonfeed",
    FileKind.JSON: rb'\s*(\{\s*("[^"\n]*"\s*:|\})|\[\s*(\{\s*["}]|"[^"\n]*"\s*[,\]]|\]\s*\Z))',
}
_PATTERNS = {kind: re.compile(pattern, re.DOTALL) for kind, pattern in _BY_CONTENT.items()}
_HTML = re.compile(
    rb"\s*+(?:(?><\?xml[^>]*+>|<!--.*?-->)\s*+)*+"
    rb"<(?:!doctype\s+html|(html|head|body)[\s>/]|(meta|title|link|script|style|iframe|main|article"
    rb"|section|header|nav|div|table|font|center|h[1-6]|ul|ol|pre|span|img|br|a|b|p)[\s>/])",
    re.IGNORECASE | re.DOTALL,
)
_TAG = re.compile(rb"<[a-zA-Z][a-zA-Z0-9]*[\s>/]")
_NOT_PLAIN = re.compile(rb"\A%PDF|<[!?]|[\0-\x08\x0e-\x1a]")
_URL_LINE = re.compile(rb"(?i)https?://[^\s<>]+")
_PATH_LINE = re.compile(
    rb"(?i)([^<>\s/]*/[^<>]*|[^<>\s]+)\.([sx]?html?|mht(ml)?|warc|wacz|wet|wat)(\.(gz|zst))?"
)
_MARKDOWN_START = re.compile(rb"\s*(---\r?\n[\w-]+:|#{1,6} \S)")


def content_of(head: bytes, size: int = HEAD) -> bytes:
    """The first bytes of a file's content, given those of the file, which may be compressed."""
    codec = codec_of(head)
    return _narrowed(codec.preview(head, size) if codec else head[:size])


def unpacked_name(name: str) -> str:
    return _PACKING.sub("", name)


def suffix_of(name: str) -> str:
    """As in "warc" for "crawl/A.WARC.gz"."""
    return unpacked_name(name).rpartition("/")[2].partition(".")[2].rpartition(".")[2].lower()


def kind_by_name(name: str) -> FileKind | None:
    return _BY_SUFFIX.get(suffix_of(name))


def kind_of(content: bytes, name: str) -> FileKind | None:
    """None for a page or any other file. The name counts when the first bytes are damaged."""
    if html := _HTML.match(content):
        # A README may well begin with <p align="center">, though not with <html>.
        is_markdown = html[2] and _TEXT_BY_SUFFIX.get(suffix_of(name)) is FileKind.MARKDOWN
        return FileKind.MARKDOWN if is_markdown else None
    for kind, pattern in _PATTERNS.items():
        if pattern.match(content):
            return None if kind is FileKind.JSON and has_page_name(name) else kind
    return kind_by_name(name) or _kind_of_text(content, name)


def _kind_of_text(content: bytes, name: str) -> FileKind | None:
    if named := _TEXT_BY_SUFFIX.get(suffix_of(name.partition("?")[0])):
        return None if has_page_name(name) else named
    # Markdown such as llms.txt may well have tags.
    if has_page_name(name) or (_TAG.search(content) and suffix_of(name) != "txt"):
        return None
    lines = content.replace(b"\0", b"\n").splitlines()
    whole_lines = lines[:-1] if len(content) > HEAD // 4 and len(lines) > 1 else lines
    if names := [line.strip() for line in whole_lines if line.strip() and line[0] != ord("#")]:
        if all(map(_URL_LINE.fullmatch, names)):
            return FileKind.URL_LIST
        if all(_PATH_LINE.fullmatch(name) or _URL_LINE.fullmatch(name) for name in names):
            return FileKind.PATH_LIST
    return FileKind.MARKDOWN if _MARKDOWN_START.match(content) else None


def warc_codec(head: bytes, name: str) -> Codec | None:
    """A WARC's compression. Here too the name counts when the first bytes are damaged."""
    if (codec := codec_of(head)) or _PATTERNS[FileKind.WARC].match(_narrowed(head[:HEAD])):
        return codec
    return {"gz": GZIP, "zst": ZSTD}.get(name.lower().rpartition(".")[2])


def has_page_name(name: str) -> bool:
    return _PAGE_NAME.search(unpacked_name(name)) is not None


def has_media_name(name: str) -> bool:
    return _MEDIA_NAME.search(name.partition("?")[0]) is not None and not has_page_name(name)


def looks_like_html(content: bytes) -> bool:
    return _HTML.match(_narrowed(content)) is not None


def is_plain_text(content: bytes) -> bool:
    """Lines with no markup, which HTML would run together. The conversion refuses binary data."""
    return b"\n" in content.strip() and not (_TAG.search(content) or _NOT_PLAIN.search(content))


def is_attribute_file(name: str) -> bool:
    """macOS stores a file's attributes beside it, under its name."""
    return name.rpartition("/")[2].startswith("._")


def is_page(content: bytes, name: str) -> bool:
    """Whether a file found among others, as in a wget mirror, is a web page."""
    name = name.rpartition("/")[2]
    if has_page_name(name):
        return True
    if suffix_of(name) == "xml":
        return bool((html := _HTML.match(content)) and not html[2])
    return not _TEXT_NAME.search(unpacked_name(name).partition("?")[0]) and looks_like_html(content)


def _narrowed(content: bytes) -> bytes:
    """Without a byte order mark, and with UTF-16's ASCII as ASCII, which is enough to judge by."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content[2:].replace(b"\0", b"")
    return content.removeprefix(codecs.BOM_UTF8)
