"""Joins the stages for one page, and steps them so that none runs far ahead of the reader."""

from collections.abc import Callable

from page2md.core.base.spill import PageStore
from page2md.core.base.spool import Spool
from page2md.core.choosing import make_chooser
from page2md.core.html.events import EventSink
from page2md.core.html.parser import make_parser
from page2md.core.html.urls import UrlResolver
from page2md.core.markdown.blocks import BlockSink
from page2md.core.markdown.layout import Layout
from page2md.core.markdown.writer import BlockWriter
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.stage import MetadataStage
from page2md.core.react.moves import ReactMoves
from page2md.core.reading.lexicon import make_reader
from page2md.errors import WarningLog
from page2md.options import Options

SLICE = 256 << 10
"""The most to feed at once: what it gives is taken before more is read."""

LayoutFactory = Callable[[Spool], BlockSink]


class _Branch:
    """The stages from reading to output. `select` runs a second one for what it matches."""

    def __init__(self, pipeline: "Pipeline", content: str) -> None:
        options, store = pipeline.options, pipeline.store
        self.output = Spool(store)
        layout = pipeline.make_layout(self.output)
        self.chooser = make_chooser(content, layout, pipeline.metadata, store, pipeline.explain)
        writer = BlockWriter(self.chooser, store, pipeline.warnings)
        self.reader = make_reader(writer, self.chooser, pipeline.urls, options)


class Pipeline:
    """`feed` a slice, then `take` until there is nothing; likewise after `finish`; then `close`."""

    def __init__(
        self, options: Options, make_layout: LayoutFactory = Layout, explain: bool = False
    ) -> None:
        self.options = options
        self.make_layout = make_layout
        self.explain = explain
        self.warnings = WarningLog()
        self.store = PageStore(options.limits, self.warnings)
        self.urls = UrlResolver(options.base_url)
        self.metadata = Metadata(self.urls)
        self._branch = _Branch(self, options.content)
        self._awaits_match = options.select is not None
        self._is_finished = False

        sink = self._branch.reader
        if options.select is not None or options.exclude is not None:
            from page2md.core.selection.stage import make_selection

            sink = make_selection(options, sink, self._begin_selected)
        self.collection = None
        if options.want:
            from page2md.facts.collection import Collection

            self.collection = Collection(options.want, self.metadata, self.urls, self.warnings)
            sink = self.collection.after_moves(sink)
        sink = self._moves = ReactMoves(sink, self.store, self.warnings)
        if self.collection:
            sink = self.collection.before_moves(sink)
        sink = MetadataStage(sink, self.metadata)
        self._parser = make_parser(options.parser, options.encoding, sink, self.warnings)

    @property
    def is_empty(self) -> bool:
        return self._branch.output.size == 0

    @property
    def first_h1(self) -> str:
        return self._branch.chooser.first_h1

    def feed(self, chunk: bytes | str) -> None:
        self._parser.feed(chunk)

    def finish(self) -> None:
        self._parser.finish()
        self._is_finished = True

    def work(self) -> bool:
        """Step the furthest-downstream stage that has held something back; false if none has."""
        return self._branch.chooser.step() or self._moves.step()

    def take(self) -> bytes:
        """The next output, cut at any byte. Empty when more input is needed, or all is out."""
        while self._awaits_match:
            if not self.work():
                if not self._is_finished:
                    return b""
                self._awaits_match = False
                self.warnings.add(
                    "no-match",
                    f"nothing matches the selector {self.options.select!r};"
                    f" converted the {self.options.content!r} content instead",
                )
        while not (piece := self._branch.output.take()) and self.work():
            pass
        return piece

    def close(self) -> None:
        self.store.close()

    def _begin_selected(self) -> EventSink:
        self._branch.output.discard()
        self._branch = _Branch(self, "all")
        self._awaits_match = False
        return self._branch.reader
