"""The front of the pipeline: from a page's bytes to its events, in a browser's final order."""

from typing import Final, Protocol, final

from page2md.core.context import Context
from page2md.core.html.events import EventSink
from page2md.core.html.parser import make_parser
from page2md.core.metadata.stage import MetadataStage
from page2md.core.react.moves import ReactMoves


class Collectors(Protocol):
    """Each method puts a stage that collects facts before `sink`, and gives that stage."""

    def before_moves(self, sink: EventSink) -> EventSink: ...

    def after_moves(self, sink: EventSink) -> EventSink: ...


@final
class Front:
    """After each `feed`, and after `finish`, call `step` until it is false."""

    def __init__(self, context: Context, sink: EventSink, collectors: Collectors | None) -> None:
        if collectors is not None:
            sink = collectors.after_moves(sink)
        self._moves: Final = ReactMoves(sink, context.store, context.warnings)
        sink = self._moves
        if collectors is not None:
            sink = collectors.before_moves(sink)
        sink = MetadataStage(sink, context.metadata)
        self._parser: Final = make_parser(
            sink, context.options, context.provenance, context.warnings, context.store
        )

    def feed(self, chunk: bytes | str, is_last: bool = False) -> None:
        self._parser.feed(chunk, is_last)

    def finish(self) -> None:
        self._parser.finish()

    def step(self) -> bool:
        """Hand on some of the events that were held back; false if there are none."""
        return self._moves.step()
