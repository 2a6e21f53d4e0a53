"""Feeds the reader, and holds events back while a probe finds out what an element is.

The tape begins with the probed start tag. Once the probe settles, the tape is played; a probe
that begins on the way reads the rest of the tape first, and then the events that arrive.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.content.chooser import Chooser
from page2md.core.context import Context
from page2md.core.html import tape
from page2md.core.html.events import EventSink
from page2md.core.html.tag import Tag, parse_tag
from page2md.core.markdown.writer import BlockWriter
from page2md.core.reading.element import HtmlElement
from page2md.core.reading.embedded import EmbeddedArticle
from page2md.core.reading.precedence import LEXICON
from page2md.core.reading.probe import Probe
from page2md.core.reading.probe_results import ON_SCREEN, ORDINARY
from page2md.core.reading.reader import PageReader

BUDGET: Final = 64 << 10
"""The bytes of tags and text that one probe may see."""

_SPAN: Final = parse_tag(b"<span>")
_DIV: Final = parse_tag(b"<div>")


def make_reader(context: Context, writer: BlockWriter, chooser: Chooser) -> EventSink:
    embedded = EmbeddedArticle(context, chooser)
    return Lookahead(PageReader(context, writer, chooser, embedded), embedded)


@final
class Lookahead(EventSink):
    def __init__(self, reader: PageReader, embedded: EmbeddedArticle) -> None:
        self._embedded: Final = embedded
        self._reader: Final = reader
        self._element: Final = HtmlElement(LEXICON)
        self._recorder: Final = tape.Recorder()
        self._tag: Final = Tag()
        self._probe: Probe | None = None
        self._budget: i64 = 0
        self._is_shown = False  # an earlier probe overruled the `aria-hidden` of the probed element
        self._skipped: i64 = 0  # open elements in a subtree that the reader declined

    def open(self, tag: Tag) -> None:
        if self._skipped:
            self._skipped += 1
            self._reader.pass_over(tag)
            return
        probe = self._probe
        if probe is None:
            if not self._read(tag):
                self._recorder.open(tag)
        else:
            self._recorder.open(tag)
            self._show_tag(probe, tag)
            if probe.is_settled:
                self._play()

    def close(self, name: i64) -> None:
        probe = self._probe
        if self._skipped:
            self._skipped -= 1
        elif probe is None:
            self._reader.close()
        else:
            self._recorder.close(name)
            probe.close(name)
            if probe.is_settled:
                self._play()

    def text(self, data: bytes, start: i64, end: i64) -> None:
        if self._skipped:
            return
        probe = self._probe
        if probe is None:
            self._reader.text(data, start, end)
        else:
            self._recorder.text(data, start, end)
            self._show_text(probe, data, start, end)
            if probe.is_settled:
                self._play()

    def end_early(self, levels_up: i64) -> None:
        if self._probe is not None:
            self._recorder.end_early(levels_up)
        elif levels_up >= self._skipped:
            self._reader.end_early(levels_up - self._skipped)
        elif levels_up == self._skipped - 1:
            self._stop_skipping()

    def finish(self) -> None:
        self._drain()
        self._reader.end_page()
        article = self._embedded.take()
        if len(article) > 0:
            self._reader.begin_embedded()
            self._embedded.parse(article, self)
            self._drain()
        self._reader.finish()

    def _drain(self) -> None:
        while self._probe is not None:
            self._probe.is_settled = True
            self._play()

    def _read(self, tag: Tag) -> bool:
        """Hand the reader an element; false if it wants a probe's verdict first."""
        element = self._element
        element.read(tag)
        return self._open_or_probe(element, self._reader.probe_for(element))

    def _open_or_probe(self, element: HtmlElement, probe: Probe | None) -> bool:
        if probe is not None:
            self._probe = probe
            self._budget = BUDGET
            return False
        if not self._reader.open(element):
            self._skipped = 1
        return True

    def _stop_skipping(self) -> None:
        """What hid the open elements has ended: plain ones stand in for them until they close."""
        stand_in = _SPAN
        while self._skipped:
            self._element.read(stand_in)
            self._reader.probe_for(self._element)
            if not self._reader.open(self._element):
                return
            self._skipped -= 1
            stand_in = _DIV

    def _show_tag(self, probe: Probe, tag: Tag) -> None:
        self._budget -= tag.end - tag.start
        if self._budget < 0:
            probe.is_settled = True
        else:
            self._element.read(tag)
            probe.open(self._element)

    def _show_text(self, probe: Probe, data: bytes, start: i64, end: i64) -> None:
        probe.text(data, start, min(end, start + self._budget))
        self._budget -= end - start
        if self._budget < 0:
            probe.is_settled = True

    def _play(self) -> None:
        data = self._recorder.take()
        size: i64 = len(data)
        at: i64 = 0
        while at < size:
            probe = self._probe  # of the element whose record is at `at`
            if probe is not None:
                if not self._catch_up(probe, data, tape.record_end(data, at)):
                    self._recorder.tape.write(data[at:])
                    return
                self._conclude(probe, data, at)
            elif data[at] != tape.OPEN:
                tape.play(data, at, self._tag, self)
            else:
                tape.load_tag(data, at, self._tag)
                if self._skipped:
                    self.open(self._tag)
                else:
                    self._read(self._tag)
            if self._probe is None:
                at = tape.record_end(data, at)

    def _catch_up(self, probe: Probe, data: bytes, at: i64) -> bool:
        """Show a new probe what is on the tape already; true if that settles it."""
        while at < len(data) and not probe.is_settled:
            kind: i64 = data[at]
            end = tape.record_end(data, at)
            if kind == tape.OPEN:
                tape.load_tag(data, at, self._tag)
                self._show_tag(probe, self._tag)
            elif kind == tape.CLOSE:
                probe.close(tape.record_number(data, at))
            elif kind == tape.TEXT:
                self._show_text(probe, data, at + tape.HEADER_SIZE, end)
            at = end
        return probe.is_settled

    def _conclude(self, probe: Probe, data: bytes, at: i64) -> None:
        """Hand the reader the probed element, whose record is at `at`."""
        self._probe = None
        element = self._element
        tape.load_tag(data, at, self._tag)
        element.read(self._tag)
        is_shown = self._is_shown or probe.verdict == ON_SCREEN
        if is_shown:
            element.show()
        following: Probe | None = None
        if probe.verdict == ON_SCREEN:
            following = self._reader.probe_for(element)
        elif probe.verdict == ORDINARY:
            following = self._reader.next_probe(element)
        else:
            element.verdict = probe.verdict
        self._is_shown = not self._open_or_probe(element, following) and is_shown
