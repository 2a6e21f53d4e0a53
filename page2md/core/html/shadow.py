"""Declarative shadow roots (WHATWG 13.2.6.4.4): a host shows its shadow tree, not its children.

In `<x-card><template shadowrootmode=open>A<slot></slot>C</template>B</x-card>`, a reader sees ABC.
The children come after the slots that show them, so all from the first slot on waits on a tape.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.spill import SpillStore
from page2md.core.base.spool import Spool
from page2md.core.base.word_table import fingerprint
from page2md.core.html import attrs, tags
from page2md.core.html.events import EventSink
from page2md.core.html.tag import IN_POSSIBLE_HOST, Tag
from page2md.core.html.tape import CLOSE, OPEN, Recorder, TapeReader, load_tag, play, record_number
from page2md.errors import WarningLog

MAX_SLOTS: Final = 256  # names in one shadow tree
MAX_RUNS: Final = 1024  # how often one host's children may change from one slot to another

_FLUSH_SIZE: Final = 16 << 10
_MAY_HIDE: Final = 1 << attrs.HIDDEN | 1 << attrs.ARIA_HIDDEN | 1 << attrs.STYLE


def is_shadow_root(tag: Tag) -> bool:
    """`shadowmode` is how Chromium writes one in MHTML, and `shadowroot` an older spelling."""
    if tag.name != tags.TEMPLATE or not tag.flags & IN_POSSIBLE_HOST:
        return False
    mode = tag.find(b"shadowrootmode") or tag.find(b"shadowmode") or tag.find(b"shadowroot")
    return mode is not None and mode.lower() in (b"open", b"closed")


@final
class _Run:
    """Neighbouring children that go to one slot, as a stretch of the tape."""

    def __init__(self, start: i64) -> None:
        self.start: Final = start
        self.end: i64 = start


@final
class Host(EventSink):
    """Gets the events after a shadow root's start tag. `finish` stands for the host's end."""

    def __init__(self, sink: EventSink, store: SpillStore, warnings: WarningLog) -> None:
        self.sink: Final = sink
        self.depth: i64 = 1  # elements open in the host, the shadow root's template among them
        self._warnings: Final = warnings
        self._spool: Final = Spool(store)
        self._recorder: Final = Recorder()
        self._target: EventSink = sink
        self._is_in_shadow = True
        self._shadow_end: i64 = 0
        self._slots: dict[int, list[_Run]] = {}  # by the fingerprint of the name
        self._after: list[_Run] = []  # past a limit, children follow the shadow tree
        self._runs: list[_Run] | None = None  # those of the slot that the latest child went to
        self._run_count: i64 = 0
        self._is_full = False

    def open(self, tag: Tag) -> None:
        if self._is_in_shadow and tag.name == tags.SLOT:
            self._add_slot(_key(tag.value(attrs.NAME)))
        elif self.depth == 0:
            self._begin_child(_key(tag.find(b"slot") or b""))
        self.depth += 1
        self._target.open(tag)
        self._flush_if_full()

    def close(self, name: i64) -> None:
        self.depth -= 1
        if self._is_in_shadow and self.depth == 0:
            self._is_in_shadow = False
            self._shadow_end = self._offset()
            self._target = _NOWHERE
        else:
            self._target.close(name)
            self._flush_if_full()

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self.depth == 0:
            self._begin_child(_UNNAMED)
        self._target.text(data, start, end)
        self._flush_if_full()

    def finish(self) -> None:
        self._end_run()
        self._spool.write(self._recorder.take())
        self._play_shadow()
        self._play_runs(self._after)
        self._spool.discard()

    def _add_slot(self, key: int) -> None:
        self._target = self._recorder
        if key not in self._slots and self._has_room(len(self._slots) < MAX_SLOTS):
            self._slots[key] = []

    def _begin_child(self, key: int) -> None:
        """A child that no slot asks for is not shown."""
        runs = self._slots.get(key)
        if runs is None and self._is_full:
            runs = self._after
        if (
            runs is not None
            and runs is not self._runs
            and not self._has_room(self._run_count < MAX_RUNS)
        ):
            runs = self._after
        if runs is self._runs:
            return
        self._end_run()
        self._runs = runs
        self._target = _NOWHERE
        if runs is not None:
            self._target = self._recorder
            self._run_count += 1
            runs.append(_Run(self._offset()))

    def _end_run(self) -> None:
        if self._runs is not None:
            self._runs[-1].end = self._offset()

    def _has_room(self, is_within_limit: bool) -> bool:
        if not is_within_limit and not self._is_full:
            self._is_full = True
            self._warnings.add(
                "shadow-limit",
                f"a shadow root has over {MAX_SLOTS} slots, or its children change slots over"
                f" {MAX_RUNS:,} times; the later children follow its content",
            )
        return not self._is_full

    def _play_shadow(self) -> None:
        """A slot stands for its children, or else for its own content. It makes no box itself."""
        reader, tag = TapeReader(self._spool), Tag()
        is_kept: list[bool] = []  # of each open slot: a span stays, to hide what the slot may hide
        skipped: i64 = 0  # elements open in a slot that has children, itself among them
        at: i64 = 0
        while at < self._shadow_end:
            record, at = reader.load(at, self._shadow_end)
            data = reader.window
            kind: i64 = data[record]
            if skipped:
                skipped += 1 if kind == OPEN else -1 if kind == CLOSE else 0
                if skipped:
                    continue
            if record_number(data, record) != tags.SLOT:
                play(data, record, tag, self.sink)
            elif kind == OPEN:
                load_tag(data, record, tag)
                runs = self._slots.pop(_key(tag.value(attrs.NAME)), [])
                is_kept.append(tag.present & _MAY_HIDE != 0)
                if is_kept[-1]:
                    tag.name = tags.SPAN
                    self.sink.open(tag)
                self._play_runs(runs)
                skipped = 1 if runs else 0
            elif is_kept.pop():
                self.sink.close(tags.SPAN)

    def _play_runs(self, runs: list[_Run]) -> None:
        reader, tag = TapeReader(self._spool), Tag()
        for run in runs:
            at = run.start
            while at < run.end:
                record, at = reader.load(at, run.end)
                play(reader.window, record, tag, self.sink)

    def _offset(self) -> i64:
        return self._spool.size + len(self._recorder.tape)

    def _flush_if_full(self) -> None:
        if len(self._recorder.tape) >= _FLUSH_SIZE:
            self._spool.write(self._recorder.take())


def _key(name: bytes) -> int:
    return fingerprint(name, 0, len(name), False)


_UNNAMED: Final = _key(b"")
_NOWHERE: Final = EventSink()
