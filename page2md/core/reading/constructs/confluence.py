"""Confluence's storage format: its macros, and its links, images and tasks."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.word_table import hash_word
from page2md.core.conventions import inline_style
from page2md.core.html import attrs
from page2md.core.html.names import element_number
from page2md.core.markdown.inline import inserts
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading import cues, probe_results
from page2md.core.reading import scope as s
from page2md.core.reading.construct import Construct
from page2md.core.reading.constructs.callouts import is_kind
from page2md.core.reading.constructs.code import CodeBlocks
from page2md.core.reading.constructs.media import Media
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.probe import Probe, TextProbe, is_blank
from page2md.core.reading.scope import ReadingScope

RULES: Final[cues.Rules] = {
    cues.EXPORT: (
        "ac:structured-macro ac:macro ac:adf-node ac:parameter ac:default-parameter ac:link"
        " ac:image ac:emoticon ac:task-status"
    ),
    # The fallback repeats its node for older editors.
    cues.DROPPED: "ac:task-id ac:task-uuid ac:placeholder ac:adf-attribute ac:adf-fallback",
    cues.CODE_BLOCK | inline_style.BLOCK: "ac:plain-text-body",
    inline_style.BLOCK: "ac:rich-text-body ac:layout-cell ac:adf-content",
}

_MACRO: Final[i64] = element_number(hash_word("ac:structured-macro"))
_OLD_MACRO: Final[i64] = element_number(hash_word("ac:macro"))
_NODE: Final[i64] = element_number(hash_word("ac:adf-node"))
_DEFAULT_PARAMETER: Final[i64] = element_number(hash_word("ac:default-parameter"))
_PARAMETER: Final[i64] = element_number(hash_word("ac:parameter"))
_LINK: Final[i64] = element_number(hash_word("ac:link"))
_IMAGE: Final[i64] = element_number(hash_word("ac:image"))
_EMOTICON: Final[i64] = element_number(hash_word("ac:emoticon"))
_TASK_STATUS: Final[i64] = element_number(hash_word("ac:task-status"))

_ALERTS: Final = {b"info": b"NOTE", b"note": b"NOTE", b"tip": b"TIP", b"warning": b"WARNING"}
_RESOURCE_NAMES: Final = b"ri:content-title ri:filename ri:value ri:username ri:space-key".split()
# Those that answer a question in a table. Newer pages also give each emoticon's character.
_EMOTICONS: Final = {
    name: sign.encode()
    for name, sign in {b"tick": "✅", b"cross": "❌", b"warning": "⚠", b"question": "❓"}.items()
}
_LONGEST_PARAMETER: Final = 4096


@final
class ResourceProbe(Probe):
    """Takes the name of the page or file that a link or an image refers to, if it has no text."""

    def __init__(self, name: bytes, is_image: bool) -> None:
        super().__init__()
        self.name = name
        self._is_image = is_image

    def enter(self, element: HtmlElement) -> None:
        for attribute in _RESOURCE_NAMES:
            name = element.tag.find(attribute)
            if name and self.depth == 2:  # what lies deeper is the page that holds the file
                self.name = name
                break
        if self._is_image and self.name:
            self.settle(probe_results.TEXT)

    def see(self, data: bytes, start: i64, end: i64) -> None:
        self.is_settled = not is_blank(data, start, end)

    def end(self) -> None:
        self.settle(probe_results.TEXT)


@final
class Confluence(Construct):
    def __init__(
        self, scope: ReadingScope, writer: BlockWriter, code: CodeBlocks, media: Media
    ) -> None:
        self._scope: Final = scope
        self._writer: Final = writer
        self._code: Final = code
        self._media: Final = media
        self._probe: Probe | None = None
        self._macro = b""  # the name of the last one to begin

    def probe_for(self, element: HtmlElement) -> Probe | None:
        name = element.name
        if name == _PARAMETER or name == _DEFAULT_PARAMETER or name == _TASK_STATUS:
            self._probe = TextProbe(_LONGEST_PARAMETER)
        elif name == _LINK or name == _IMAGE:
            self._probe = ResourceProbe(element.tag.find(b"ac:anchor") or b"", name == _IMAGE)
        else:
            return None
        return self._probe

    def replaces(self, element: HtmlElement) -> bool:
        probe, writer = self._probe, self._writer
        if isinstance(probe, ResourceProbe):
            if element.name == _LINK:
                writer.write(probe.name)
                return True
            self._media.write_image(probe.name, element.tag.find(b"ac:alt") or b"")
            return False  # it may have a caption
        assert isinstance(probe, TextProbe)
        text, key = probe.snippet.value(), element.tag.find(b"ac:name")
        if element.name == _TASK_STATUS:
            writer.task_box(text == b"complete")
        elif key == b"language" or (not key and self._macro == b"code"):
            self._code.wrapper_language = text
        elif key == b"title" and self._macro in _ALERTS and is_kind(text):
            pass
        elif key == b"title" or key == b"key":  # the other parameters are settings
            writer.start_style(inserts.STRONG)
            writer.write(text)
            writer.end_style(inserts.STRONG)
        return True

    def start(self, element: HtmlElement) -> bool:
        name, tag = element.name, element.tag
        if name == _EMOTICON:
            sign = _EMOTICONS.get(tag.find(b"ac:name") or b"", b"")
            self._writer.write(tag.find(b"ac:emoji-fallback") or sign)
        if name == _MACRO or name == _OLD_MACRO:
            self._macro = tag.find(b"ac:name") or b""
        elif name == _NODE and tag.value(attrs.TYPE) == b"panel":
            self._macro = b"note"
        else:
            return False
        self._scope.exits |= s.END_LANGUAGE
        alert = _ALERTS.get(self._macro)
        if alert is not None:
            self._writer.start_quote(alert)
            self._scope.exits |= s.END_QUOTE
        return True

    def end(self, exits: i64) -> None:
        if exits & s.END_QUOTE:
            self._writer.end_quote()
