"""The balanced events that flow from the parser through every stage that knows HTML.

A span `data[start:end]` is valid UTF-8 that begins and ends with a whole character. Text and
comments come in pieces that depend on where chunks were cut, so no result may depend on the pieces.
"""

from typing import Final

from mypy_extensions import i64

from page2md.core.html.tag import Tag


class EventSink:
    """Receives a page. Each `open` has its `close`, void elements too, and `finish` comes last."""

    def open(self, tag: Tag) -> None:
        pass

    def close(self, name: i64) -> None:
        pass

    def text(self, data: bytes, start: i64, end: i64) -> None:
        """Text with its references decoded, or the content of a script or style."""

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        pass

    def end_early(self, levels_up: i64) -> None:
        """An open element's end tag came inside a block that it holds, as in `<b><p></b>`.

        The element, `levels_up` above the innermost one, no longer applies. Its `close` follows
        that of the block.
        """

    def finish(self) -> None:
        pass


class EventFilter(EventSink):
    """Hands each event on; a stage overrides those that it acts on."""

    def __init__(self, sink: EventSink) -> None:
        self.sink: Final = sink

    def open(self, tag: Tag) -> None:
        self.sink.open(tag)

    def close(self, name: i64) -> None:
        self.sink.close(name)

    def text(self, data: bytes, start: i64, end: i64) -> None:
        self.sink.text(data, start, end)

    def comment(self, data: bytes, start: i64, end: i64, is_last: bool) -> None:
        self.sink.comment(data, start, end, is_last)

    def end_early(self, levels_up: i64) -> None:
        self.sink.end_early(levels_up)

    def finish(self) -> None:
        self.sink.finish()
