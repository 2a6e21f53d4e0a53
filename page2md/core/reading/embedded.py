"""An article that a page holds only as data: in JSON-LD's `articleBody`, or as HTML in a string."""

import json
import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spans import copy_span
from page2md.core.base.spool import Spool
from page2md.core.base.word_table import WordTable
from page2md.core.content.chooser import Chooser
from page2md.core.context import Context
from page2md.core.html import attrs
from page2md.core.html.events import EventFilter, EventSink
from page2md.core.html.parser import make_parser
from page2md.core.html.tag import Tag
from page2md.errors import WarningLog
from page2md.page import Provenance

MOST_JSON: Final = 2 << 20  # bytes, of all the page's scripts
_SHORTEST: Final = 200  # characters of an article

_JSON_TYPES: Final = WordTable(dict.fromkeys(["application/json", "text/json", "text/x-json"], 1))
_SCRIPT_END: Final = b"\0"  # no script's text has one
_STRING: Final = re.compile(rb'"(?:[^"\\\0]++|\\[^\0])*+(?:"|(?=\\?\0))')
_HINT: Final = re.compile(rb"(?:/p|/div|br ?\\?/?)(?:>|\\u003[eE])")
_SMALL_PRINT: Final = re.compile(rb"(?i)cookie|consent|gdpr|privacy|terms|legal|disclaimer|policy")
_TAG: Final = re.compile(r"<[^<>]*>")
_MARKUP: Final = re.compile(r"</(?:p|div|h[1-6]|li|a)>|<br\b|<p>")
_BLOCK_END: Final = re.compile(r"</p>|</div>|<br\b")
_LINE_ENDS: Final = re.compile(r"[\r\n]+")


@final
class _Unending(EventFilter):
    def finish(self) -> None:
        """The page goes on after the article."""


@final
class EmbeddedArticle:
    """Keeps a page's JSON for as long as its visible text is slight, and searches it at the end."""

    def __init__(self, context: Context, chooser: Chooser) -> None:
        self._context: Final = context
        self._chooser: Final = chooser
        self._json: Spool | None = None
        self._is_taken = False

    def start_script(self, tag: Tag) -> bool:
        """Whether the script's text is to be added."""
        is_json = _JSON_TYPES.get(tag.keyword(attrs.TYPE)) != 0
        if self._is_taken or not is_json or not self._chooser.wants_fallbacks:
            return False
        if self._json is None:
            self._json = Spool(self._context.store)
        self.add(_SCRIPT_END, 0, 1)
        return True

    def add(self, data: bytes, start: i64, end: i64) -> None:
        spool = self._json
        if spool is not None and spool.size < MOST_JSON:
            copy_span(spool.tail, data, start, min(end, start + MOST_JSON - spool.size))
            spool.settle()

    def take(self) -> str:
        """The longest article as HTML, if the chooser would let it stand for the page."""
        spool, self._json = self._json, None
        self._is_taken = True
        html = ""
        if self._chooser.wants_fallbacks and self._chooser.would_admit(MOST_JSON):
            html = _as_html(self._context.metadata.article_body())
            if spool is not None:
                html = _longest(html, spool.read(0, spool.size) + _SCRIPT_END)
        if spool is not None:
            spool.discard()
        size = _text_size(html)
        return html if size >= _SHORTEST and self._chooser.would_admit(size) else ""

    def parse(self, html: str, sink: EventSink) -> None:
        options, store = self._context.options, self._context.store
        parser = make_parser(_Unending(sink), options, Provenance(), WarningLog(), store)
        parser.feed("<article>" + html)
        parser.finish()


def _text_size(html: str) -> int:
    return len(_TAG.sub("", html)) if html else 0


def _as_html(body: str) -> str:
    """`articleBody` is meant to be plain text, but often has tags or character references."""
    if not body or _MARKUP.search(body):
        return body
    return "<p>" + _LINE_ENDS.sub("<p>", body.replace("<", "&lt;"))


def _longest(best: str, source: bytes) -> str:
    """`best`, or a string of paragraphs with more text. Broken or cut JSON serves too."""
    if not _HINT.search(source):
        return best
    most = _text_size(best)
    key = b""
    for match in _STRING.finditer(source):
        string = match[0]
        if len(string) > max(_SHORTEST, most) and not _SMALL_PRINT.search(key):
            html = _paragraphs_in(string)
            size = _text_size(html)
            if size > most:
                best, most = html, size
        key = string[:_SHORTEST]
    return best


def _paragraphs_in(string: bytes) -> str:
    try:
        text: str = json.loads(string.decode(errors="ignore"), strict=False)
    except ValueError:
        return ""
    if text.lstrip().startswith(("{", "[")) or not _BLOCK_END.search(text):
        return ""
    if text.count("</p>") < 2 and not _has_long_passage(text):
        return ""
    return text.encode(errors="replace").decode()  # half a surrogate pair is no character


def _has_long_passage(html: str) -> bool:
    """A menu has none, and that of a widget is its code."""
    if "<script" in html or "<style" in html:
        return False
    return max([len(run) for run in _TAG.split(html)]) >= _SHORTEST
