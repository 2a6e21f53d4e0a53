"""Rewrites a page so that a tree builder treats `noscript`, bare rows and XML as the stream does.

html5-parser lets what is in a `noscript` leak out of it, ignores rows that have no table, and knows
no XHTML. So each `noscript` is cut out to be parsed alone, what the balancer implies is written
out, and CDATA becomes text.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spans import starts_with
from page2md.core.html import tags
from page2md.core.html.balancer import Balancer
from page2md.core.html.events import EventSink
from page2md.core.html.tag import ENDS_ITSELF, IMPLIED, IN_MATHML, IN_SVG, Tag
from page2md.core.html.tokenizer import Tokenizer
from page2md.core.html.traits import TABLE_PART, traits_of
from page2md.errors import WarningLog

NOSCRIPT_INDEX: Final = "page2md-noscript"
"""The attribute of the `template` that stands for a `noscript`: it may stand anywhere."""


@final
class TreeSource(EventSink):
    def __init__(self, source: bytes, is_named_xhtml: bool) -> None:
        self.noscripts: dict[str, tuple[bytes, bytes]] = {}  # by index: start tag, content
        self._source = source
        self._copied: i64 = 0
        self._page: list[bytes] = []
        self._parts = self._page  # of the page, or of the open noscript
        self._noscript = b""
        self._is_ours: list[bool] = []  # for each open element: a noscript or a table to write?
        self._templates: i64 = 0
        self._is_body_empty = False
        self._comment_start: i64 = 0
        self._comment_end: i64 = 0
        self._rows_end: i64 = 0
        self._owes_table_end = False
        balancer = Balancer(self, WarningLog(), None, is_named_xhtml)
        self._tokenizer: Final = Tokenizer(balancer, WarningLog())

    def rewrite(self) -> bytes:
        self._tokenizer.feed(self._source)
        self._tokenizer.finish()
        self._copy_to(len(self._source))
        return b"".join(self._page)

    def open(self, tag: Tag) -> None:
        self._end_table()
        name = 0 if tag.flags & (IN_SVG | IN_MATHML) else tag.name
        if self._is_body_empty and (name == tags.NOSCRIPT or name == tags.TEMPLATE):
            self._begin_body()
        self._is_body_empty = name == tags.BODY and tag.flags & IMPLIED != 0
        is_table = name == tags.TABLE and tag.flags & IMPLIED != 0 and not self._templates
        is_empty = name != 0 and tag.flags & ENDS_ITSELF != 0
        self._is_ours.append(is_table or (name == tags.NOSCRIPT and not is_empty))
        if tag.name == tags.TEMPLATE:
            self._templates += 1
        if is_table:
            self._copy_to(self._tokenizer.token_start)
            self._parts.append(b"<table>")
        elif is_empty:
            self._copy_to(self._tokenizer.token_end)
            self._parts.append(f"</{tag.name_text()}>".encode())
        elif name == tags.NOSCRIPT:
            self._copy_to(self._tokenizer.token_start)
            self._copied = self._tokenizer.token_end
            self._noscript = tag.source[tag.start : tag.end]
            self._parts = [b"<!doctype html><body>"]
        if traits_of(name) & TABLE_PART:
            self._rows_end = self._tokenizer.token_end

    def close(self, name: i64) -> None:
        if name == tags.TEMPLATE:
            self._templates -= 1
        if self._is_ours.pop():
            self._owes_table_end = name == tags.TABLE
            self._rows_end = max(self._rows_end, self._tokenizer.token_start)
            if name == tags.NOSCRIPT:
                self._end_noscript()

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self._end_table()
        self._is_body_empty = False
        if self._tokenizer.is_in_cdata and self._copied <= self._tokenizer.token_start:
            self._copy_cdata(self._tokenizer.token_start)

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        if is_last:
            self._comment_start = self._tokenizer.token_start
            self._comment_end = self._tokenizer.token_end

    def _copy_cdata(self, start: i64) -> None:
        self._copy_to(start)
        end = self._source.find(b"]]>", start)
        text = self._source[start + len(b"<![CDATA[") : end if end >= 0 else len(self._source)]
        self._parts.append(text.replace(b"&", b"&amp;").replace(b"<", b"&lt;"))
        self._copied = start + len(b"<![CDATA[]]>") + len(text)

    def _begin_body(self) -> None:
        """React's placeholder needs the comment before it."""
        start = self._tokenizer.token_start
        self._copy_to(self._comment_start if self._comment_end == start else start)
        self._parts.append(b"<body>")

    def _end_table(self) -> None:
        """Only what follows a table shows that it ended with its last part, not with the page."""
        if self._owes_table_end:
            self._owes_table_end = False
            self._copy_to(self._rows_end)
            self._parts.append(b"</table>")

    def _end_noscript(self) -> None:
        length: i64 = len(self._source)
        start, end = self._tokenizer.token_start, self._tokenizer.token_end
        is_closed = start < end and starts_with(self._source, start, end, b"</noscript")
        self._copy_to(start if is_closed else length)
        self._copied = end if is_closed else length
        index = str(len(self.noscripts))
        self.noscripts[index] = (self._noscript, b"".join(self._parts))
        self._parts = self._page
        self._page.append(f"<template {NOSCRIPT_INDEX}={index}></template>".encode())

    def _copy_to(self, end: i64) -> None:
        self._parts.append(self._source[self._copied : end])
        self._copied = max(self._copied, end)
