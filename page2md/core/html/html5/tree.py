"""`--parser html5`: html5-parser builds the page's tree, which is walked into the same events."""

import re
from importlib import import_module
from typing import Any

from page2md.core.html.events import EventSink
from page2md.core.html.html5.source import NOSCRIPT_INDEX, TreeSource
from page2md.core.html.long_tag import LongTag, warn_of_long_tag
from page2md.core.html.stack import OpenElements
from page2md.core.html.tag import IN_MATHML, IN_SVG, MAX_ATTRIBUTES, Tag
from page2md.core.html.traits import EMBEDS, FOREIGN, RAW, SPECIAL, WRAPPER, traits_of
from page2md.core.html.unfolding import Unfolder
from page2md.errors import OptionError, WarningLog, missing_extra

_HTML = "{http://www.w3.org/1999/xhtml}"
_FLAGS = {"{http://www.w3.org/2000/svg}": IN_SVG, "{http://www.w3.org/1998/Math/MathML}": IN_MATHML}
_PREFIXES = {
    "{http://www.w3.org/1999/xlink}": "xlink:",
    "{http://www.w3.org/XML/1998/namespace}": "xml:",
}
# html5-parser would show control characters as U+FFFD, so they pass it as private-use ones.
_CONTROL = re.compile(rb"[\x01-\x08\x0b\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")
_DISGUISED = re.compile("[\U0010ff01-\U0010ff9f]")
_DISGUISE = 0x10FF00
_PIECE = 16 << 10  # characters; later stages count on spans no longer than the tokenizer's


class TreeParser:
    """Holds the whole page, and hands nothing on before `finish`."""

    def __init__(
        self, sink: EventSink, warnings: WarningLog, unfolder: Unfolder | None, is_named_xhtml: bool
    ) -> None:
        try:
            html5_parser = import_module("html5_parser")
        except ImportError:
            raise missing_extra("html5", "the html5 parser") from None
        except RuntimeError as error:  # it and lxml were built against different libxml2s
            raise OptionError(
                "the html5 parser needs an lxml built from source:"
                " run pip install --force-reinstall --no-binary lxml lxml"
            ) from error
        self._parse = html5_parser.parse
        self._store = None if unfolder is None else unfolder.store
        self._is_named_xhtml = is_named_xhtml
        self._warnings = warnings
        self._stack = OpenElements(sink, warnings, unfolder)
        self._tag = Tag()
        self._chunks: list[bytes] = []

    def feed(self, data: bytes) -> None:
        self._chunks.append(data)

    def finish(self) -> None:
        source = TreeSource(b"".join(self._chunks), self._is_named_xhtml)
        self._chunks.clear()
        self._walk(self._build(source.rewrite()), None, source.noscripts)
        self._stack.sink.finish()

    def _build(self, page: bytes) -> Any:
        return self._parse(
            _CONTROL.sub(lambda match: chr(ord(match[0].decode()) + _DISGUISE).encode(), page),
            transport_encoding="utf-8",
            namespace_elements=True,
            keep_doctype=False,
            sanitize_names=False,
        )

    def _walk(
        self, root: Any, root_tag: bytes | None, noscripts: dict[str, tuple[bytes, bytes]]
    ) -> None:
        """Hand on `root`, under another start tag if one is given."""
        from lxml.etree import iterwalk

        opened: list[tuple[int, int]] = []  # depth before it, traits
        for event, node in iterwalk(root, events=("start", "end", "comment", "pi")):
            if event in ("comment", "pi"):
                self._comment(node.text or "")
                self._text(node.tail or "")
            elif (index := node.get(NOSCRIPT_INDEX)) in noscripts:
                if event == "end":
                    start_tag, content = noscripts.pop(index)
                    self._walk(self._build(content)[1], start_tag, {})
                    self._text(node.tail or "")
            elif event == "start":
                source = root_tag if node is root and root_tag else _start_tag(node)
                opened.append(self._open(source, _FLAGS.get(_split(node.tag)[0], 0)))
                self._text(node.text or "")
            else:
                self._close(*opened.pop())
                self._text(node.tail or "")

    def _open(self, source: bytes, flags: int) -> tuple[int, int]:
        tag = self._tag
        if len(source) > _PIECE:
            long_tag = LongTag(self._warnings, self._store)
            long_tag.gather(source, 0, len(source))
            tag = long_tag.tag()
        else:
            tag.scan(source, 0, len(source))
        tag.flags = flags
        if tag.attribute_count > MAX_ATTRIBUTES:
            warn_of_long_tag(self._warnings)
        # The tree is balanced already: the stack needs only what it takes to flatten.
        traits = FOREIGN if flags else traits_of(tag.name) & (EMBEDS | RAW | SPECIAL | WRAPPER)
        opened = (self._stack.depth, traits)
        self._stack.open(tag, traits)
        return opened

    def _close(self, depth: int, traits: int) -> None:
        if self._stack.depth > depth:
            self._stack.close_top()
        else:
            self._stack.mark_boundary(traits)

    def _text(self, text: str) -> None:
        for start in range(0, len(text), _PIECE):
            data = _encode(text[start : start + _PIECE])
            self._stack.sink.text(data, 0, len(data))

    def _comment(self, text: str) -> None:
        data = _encode(text)
        self._stack.sink.comment(data, 0, len(data), True)


def _encode(text: str) -> bytes:
    return _DISGUISED.sub(lambda match: chr(ord(match[0]) - _DISGUISE), text).encode()


def _split(name: str) -> tuple[str, str]:
    """The namespace, in its braces, and the local name."""
    for namespace in (_HTML, *_FLAGS, *_PREFIXES):
        if name.startswith(namespace):
            return namespace, name.removeprefix(namespace)
    return "", name


def _start_tag(element: Any) -> bytes:
    parts = ["<", _split(element.tag)[1]]
    for qualified_name, value in element.items():
        namespace, name = _split(qualified_name)
        escaped = value.replace("&", "&amp;").replace('"', "&quot;")
        parts.append(f' {_PREFIXES.get(namespace, "")}{name}="{escaped}"')
    return _encode("".join([*parts, ">"]))
