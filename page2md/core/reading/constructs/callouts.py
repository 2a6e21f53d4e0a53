"""Call-outs become GitHub's alerts. A title that only names the alert is left out."""

import re
from typing import Final, final

from mypy_extensions import i64

from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.reading import flags
from page2md.core.reading.element import Element
from page2md.core.reading.probe import Probe, Snippet
from page2md.core.reading.verdicts import FIRST_ALERT, ORDINARY

RULES: Final[flags.Rules] = {
    flags.CALLOUT: (
        ".admonition .admonitionblock .theme-admonition .callout .alert .markdown-alert .ghd-alert"
        " .notecard .custom-block .custom-container .hint-container .starlight-aside .notice"
        " .confluence-information-macro .archwiki-template-box .aui-message .book-hint .hint"
        " .bd-callout .nextra-callout role=note role=doc-tip role=doc-notice"
    ),
    flags.MAYBE_CALLOUT: ".note .tip .important .warning .caution .danger .attention",
    inline_style.BOLD | inline_style.BLOCK | flags.SHOWN: (
        ".admonition-title .admonition-heading .admonitionheading_ .callout-title .alert-title"
        " .markdown-alert-title .ghd-alert-title .custom-block-title .custom-container-title"
        " .hint-container-title .starlight-aside__title .notice-title"
    ),
}

ALERTS: Final = (b"NOTE", b"TIP", b"IMPORTANT", b"WARNING", b"CAUTION")

_KINDS: Final = {
    word: FIRST_ALERT + index
    for index, words in enumerate(
        [
            b"note info information seealso accent",
            b"tip hint success",
            b"important attention",
            b"warning warn",
            b"caution danger error",
        ]
    )
    for word in words.split()
}
_BOXES: Final = (tags.ASIDE, tags.BLOCKQUOTE, tags.DETAILS, tags.DIV, tags.P, tags.SECTION)
_WORDS: Final = re.compile(rb"[a-z]+")
_KIND_ATTRIBUTE: Final = re.compile(rb"""\sdata-(?:callout|callout-type|type)=["']?(\w+)""")
# Tags leave a \x01, and those of blocks a \x02.
_TITLE: Final = re.compile(
    rb"[\x01\x02 ]*(note|info|tip|important|warning|caution)"
    rb"(?:[\x01 ]*([:!.])[\x01\x02 ]|[\x01 ]*\x02|\x01[\x01 ]*(?!(?-i:[a-z\x01 ])))",
    re.IGNORECASE,
)
_TITLE_ROOM: Final = 64
_LONGEST_GUESS: Final = 4096  # more text than this under a class such as "note" is the page


def probe_for_callout(element: Element) -> Probe | None:
    name = element.name
    if name < tags.COUNT and name not in _BOXES:
        return None
    tag = element.tag
    match = _KIND_ATTRIBUTE.search(tag.source, tag.name_end, tag.end)
    classes = tag.value(attrs.CLASS).lower()
    kind: i64 = FIRST_ALERT if b"admonition" in classes else ORDINARY
    names = (b"" if match is None else match[1].lower()) + b" " + classes
    # Confluence and VuePress have "information" and "hint" in every call-out's class.
    for word in _WORDS.findall(names.replace(b"information-macro", b"").replace(b"hint-c", b"")):
        if word in _KINDS:
            kind = _KINDS[word]
            break
    return CalloutProbe(kind, element.marks & flags.CALLOUT != 0)


@final
class CalloutProbe(Probe):
    """Finds the title to omit, and that a call-out known only by a common word is a small one."""

    def __init__(self, kind: i64, is_certain: bool) -> None:
        super().__init__()
        self._kind = kind
        self._is_certain = is_certain
        self._start: Final = Snippet(_TITLE_ROOM)
        self._size: i64 = 0
        self._has_text = False
        self._has_heading_title = False

    def enter(self, element: Element) -> None:
        if element.is_heading() and element.tag.name == element.name:
            self._has_heading_title = self._has_heading_title or not self._has_text
            self.is_settled = element.name <= tags.H2 and not self._is_certain
        self._add_boundary(element.is_block())

    def leave(self, name: i64) -> None:
        self._add_boundary(name == tags.P or name == tags.DIV or name == tags.SUMMARY)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        before = self._start.size
        self._start.add(data, start, end)
        self._has_text = self._has_text or self._start.size > before
        self._size += end - start
        if self._is_certain and self._start.is_cut:
            self.end()
        elif not self._is_certain and self._size > _LONGEST_GUESS:
            self.is_settled = True

    def end(self) -> None:
        match = _TITLE.match(self._start.value())
        if match is not None:
            self._kind = _KINDS[match[1].lower()]
            if not self._has_heading_title:
                self.label = match[1] + (match[2] or b"")
        self.settle(self._kind)

    def _add_boundary(self, is_block: bool) -> None:
        if self._has_text:
            self._start.add(b"\x02" if is_block else b"\x01", 0, 1)
