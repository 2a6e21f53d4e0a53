"""A page that came as Markdown: decoded, with plain line ends and no control characters."""

import re

from page2md.core.base.spool import Spool
from page2md.core.context import Context
from page2md.core.html.decoder import make_decoder
from page2md.core.markdown.layout import Layout
from page2md.core.markdown.sections.source_lines import MarkdownLines
from page2md.core.pipeline import LayoutFactory

_TITLE_WINDOW = 4096  # a title stands at the top; a "# " further down may be a comment in code
_CONTROL = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")  # they could steer a terminal
_FIRST_HEADING = re.compile(rb"^(?:```|~~~|# +([^\r\n]+))", re.MULTILINE)


class Verbatim:
    """Stands in for a `Pipeline`."""

    confidence = None
    is_shell = False

    def __init__(self, context: Context, make_layout: LayoutFactory) -> None:
        self.is_empty = True
        self._decoder = make_decoder(context.options, context.provenance, context.warnings)
        self.output = Spool(context.store)
        self._lines = None if make_layout is Layout else MarkdownLines(make_layout(self.output))
        self._top = b""

    @property
    def first_h1(self) -> str:
        match = _FIRST_HEADING.search(self._top)
        return match[1].decode(errors="ignore").strip() if match and match[1] else ""

    def feed(self, chunk: bytes | str, is_last: bool = False) -> None:
        self._write(self._decoder.feed(chunk, is_last))

    def finish(self) -> None:
        self._write(self._decoder.finish())
        if self._lines:
            self._lines.finish()

    def work(self) -> bool:
        return False

    def take(self) -> bytes:
        return b"" if self.is_empty else self.output.take()

    def _write(self, data: bytes) -> None:
        data = _CONTROL.sub(b"", data)
        self._top += data[: _TITLE_WINDOW - len(self._top)]
        self.is_empty = self.is_empty and not data.strip()
        if self._lines:
            self._lines.feed(data.decode())
        else:
            self.output.write(data)
