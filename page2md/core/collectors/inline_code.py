"""What a Content Security Policy has to allow. Code is kept whole or not at all, for its hash."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.base.buffers import Quota
from page2md.core.base.chars import AMPERSAND, SPACE
from page2md.core.collectors.addresses import Addresses, UrlList, has_scheme
from page2md.core.collectors.forms import form_action
from page2md.core.collectors.page_css import StyleCollector
from page2md.core.collectors.place import TEMPLATE, Collector, Place, RawTextOf
from page2md.core.html import attrs, tags
from page2md.core.html.script_types import DATA, JSON_LD, script_type
from page2md.core.html.tag import Tag
from page2md.findings import EventHandler, Facts, PageInlineCode

MAX_ITEMS: Final = 2_000
MAX_SCRIPT_BYTES: Final = 2 << 20
MAX_BYTES: Final = 512 << 10

_URLS: Final = vec[i64]([attrs.HREF, attrs.SRC, attrs.ACTION, attrs.FORMACTION])
_ATTRIBUTES: Final = (
    1 << attrs.HREF
    | 1 << attrs.SRC
    | 1 << attrs.ACTION
    | 1 << attrs.FORMACTION
    | 1 << attrs.HANDLER
)
_LOWER_J: Final = 0x6A
_BLANKS: Final = bytes(range(SPACE + 1))
_NOT_EVENTS: Final = ("on", "once", "one", "online", "only")


@final
class _Script(RawTextOf):
    def __init__(self, scripts: list[str], quota: Quota) -> None:
        super().__init__(quota.size)
        self._scripts: Final = scripts
        self._quota: Final = quota

    def end(self) -> None:
        if self.raw.size and self._quota.admit(self.raw.size):
            self._scripts.append(self.raw.kept().decode())


@final
class InlineCodeCollector(Collector):
    def __init__(self, addresses: Addresses, styles: StyleCollector) -> None:
        self._script_quota: Final = Quota("inline_code.scripts", MAX_ITEMS, MAX_SCRIPT_BYTES)
        self._handler_quota: Final = Quota("inline_code.event_handlers", MAX_ITEMS, MAX_BYTES)
        self._url_quota: Final = Quota("inline_code.javascript_urls", MAX_ITEMS, MAX_BYTES)
        self._actions: Final = UrlList("inline_code.form_actions", addresses)
        quotas = [
            self._script_quota,
            self._handler_quota,
            self._url_quota,
            self._actions.quota,
        ]
        super().__init__([tags.SCRIPT, tags.FORM], _ATTRIBUTES, quotas)
        self._addresses: Final = addresses
        self._styles: Final = styles
        self._scripts: Final[list[str]] = []
        self._handlers: Final[list[EventHandler]] = []
        self._urls: Final[list[str]] = []

    def open(self, tag: Tag, place: Place) -> None:
        if tag.name == tags.SCRIPT:
            kind = script_type(tag)
            if not (
                tag.has(attrs.SRC) or kind == DATA or kind == JSON_LD or place.within & TEMPLATE
            ):
                place.follow(_Script(self._scripts, self._script_quota))
        elif tag.name == tags.FORM:
            self._add_action(tag.value(attrs.ACTION))
        elif tag.has(attrs.FORMACTION):
            self._add_action(tag.value(attrs.FORMACTION))
        for attribute in _URLS:
            if tag.has(attribute) and _may_be_javascript(tag, attribute):
                url = tag.value(attribute)
                if _is_javascript(url) and self._url_quota.admit(len(url)):
                    self._urls.append(url.decode())
        if tag.has(attrs.HANDLER):
            self._add_handlers(tag)

    def report(self, facts: Facts) -> None:
        styles = self._styles
        facts.inline_code = PageInlineCode(
            self._scripts,
            self._handlers,
            self._urls,
            [block.css for block in styles.blocks],
            [attribute.css for attribute in styles.style_attributes],
            self._actions.urls(),
        )
        if styles.block_quota.is_cut:
            facts.truncated.append("inline_code.style_elements")
        if styles.attribute_quota.is_cut:
            facts.truncated.append("inline_code.style_attributes")

    def _add_action(self, written: bytes) -> None:
        if not _is_javascript(written):
            self._actions.add(form_action(written, self._addresses))

    def _add_handlers(self, tag: Tag) -> None:
        for name, code in tag.attributes().items():
            is_handler = name.startswith("on") and name.isalpha() and name not in _NOT_EVENTS
            if is_handler and self._handler_quota.admit(len(name) + len(code.encode())):
                self._handlers.append(EventHandler(name, code))


def _may_be_javascript(tag: Tag, attribute: i64) -> bool:
    """Judged by one byte: a "j", whitespace, or the "&" of a reference."""
    first: i64 = tag.source[tag.value_start(attribute)]
    return first | 0x20 == _LOWER_J or first <= SPACE or first == AMPERSAND


def _is_javascript(url: bytes) -> bool:
    return has_scheme(url.lstrip(_BLANKS).translate(None, b"\t\n\r"), b"javascript:")
