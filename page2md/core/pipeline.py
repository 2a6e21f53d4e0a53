"""Joins the stages for one page, and steps them so that none runs far ahead of the caller."""

from collections.abc import Callable
from typing import Final, final

from page2md.core.base.spool import Spool
from page2md.core.content.chooser import Chooser
from page2md.core.context import Context
from page2md.core.front import Collectors, Front
from page2md.core.markdown.blocks import BlockSink
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading.lookahead import make_reader
from page2md.core.selection.stage import Selection

SLICE: Final = 256 << 10
"""The most to feed at once: what it gives is taken before more is read."""

ChooserFactory = Callable[[Context, str, BlockSink], Chooser]
"""Takes a value of the `content` option, and the sink for the blocks that are kept."""

LayoutFactory = Callable[[Spool], BlockSink]


@final
class _Back:
    """The stages from reading to output. `select` runs a second set for what it matches."""

    def __init__(
        self,
        context: Context,
        content: str,
        make_chooser: ChooserFactory,
        make_layout: LayoutFactory,
    ) -> None:
        self.output: Final = Spool(context.store)
        layout = make_layout(self.output)
        self.chooser: Final = make_chooser(context, content, layout)
        writer = BlockWriter(self.chooser, context.store, context.warnings, layout.wants_targets)
        self.reader: Final = make_reader(context, writer, self.chooser)


@final
class Pipeline:
    """`feed` a slice, then `take` until there is nothing; likewise after `finish`."""

    def __init__(
        self,
        context: Context,
        make_chooser: ChooserFactory,
        make_layout: LayoutFactory,
        collectors: Collectors | None,
    ) -> None:
        options = context.options
        self._context: Final = context
        self._back = _Back(context, options.content, make_chooser, make_layout)
        self._is_finished = False
        self._selection: Selection | None = None
        self._selected: _Back | None = None  # takes over from `_back` at the first match
        sink = self._back.reader
        if options.select is not None:
            self._selected = _Back(context, "all", make_chooser, make_layout)
        if options.select is not None or options.exclude is not None:
            matches = sink if self._selected is None else self._selected.reader
            sink = self._selection = Selection(options, sink, matches)
        self._front: Final = Front(context, sink, collectors)

    @property
    def output(self) -> Spool:
        return self._current().output

    @property
    def is_empty(self) -> bool:
        return self.output.size == 0

    @property
    def first_h1(self) -> str:
        return self._current().chooser.first_h1

    @property
    def confidence(self) -> float | None:
        return self._current().chooser.confidence

    @property
    def is_shell(self) -> bool:
        """Whether the page shows nothing, or nothing but its menus."""
        return self.is_empty or self._current().chooser.is_shell

    def feed(self, chunk: bytes | str, is_last: bool = False) -> None:
        self._front.feed(chunk, is_last)

    def finish(self) -> None:
        self._front.finish()
        self._is_finished = True

    def work(self) -> bool:
        """Step the furthest-downstream stage that has held something back; false if none has."""
        if self._current().chooser.step() or self._front.step():
            return True
        if self._is_finished and self._selected is not None:
            self._selected = None
            options = self._context.options
            self._context.warnings.add(
                "no-match",
                f"nothing matches the selector {options.select!r};"
                f" converted the {options.content!r} content instead",
            )
        return False

    def take(self) -> bytes:
        """The next output, cut at any byte. Empty when more input is needed, or all is out."""
        piece = self._ready_output()
        has_worked = True
        while len(piece) == 0 and has_worked:
            has_worked = self.work()
            piece = self._ready_output()
        return piece

    def _ready_output(self) -> bytes:
        """Until `select` matches or the page ends, it is not known whose output counts."""
        back = self._current()
        return back.output.take() if self._selected is None else b""

    def _current(self) -> _Back:
        selection = self._selection
        if self._selected is not None and selection is not None and selection.has_matched:
            self._back.output.discard()
            self._back, self._selected = self._selected, None
        return self._back
