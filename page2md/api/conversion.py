"""One page on its way through the pipeline: chunks in, text out, and what was learnt.

A conversion is READING until `finish`, ENDING while its last chunk is still being fed, DRAINING
while what was held back comes out, and then DONE. Closing it earlier leaves it CLOSED.
"""

from codecs import utf_8_decode
from collections.abc import Iterable, Iterator
from dataclasses import replace
from types import FunctionType
from typing import Any, Final

from page2md.api.inputs import Chunk, close_chunks, slices_of
from page2md.core.base.spool import Spool
from page2md.core.choosing import make_chooser
from page2md.core.context import Context
from page2md.core.markdown.front_matter import front_matter
from page2md.core.markdown.layout import Layout
from page2md.core.metadata.description import describe
from page2md.core.pipeline import ChooserFactory, LayoutFactory, Pipeline
from page2md.core.verbatim import Verbatim
from page2md.errors import Error
from page2md.options import Options
from page2md.page import Page, PageInfo, Provenance, timestamp

COMPILED: Final = not isinstance(Layout.add, FunctionType)
"""Whether the compiled core is in use."""

NO_CONTENT: Final = "<!-- page2md: no content found -->"

LARGEST_AT_ONCE: Final = 1 << 20
"""The most to feed at once where the output waits anyway. It bounds the copies of the input."""

_READING, _ENDING, _DRAINING, _DONE, _CLOSED = range(5)


class ClosedError(Error, ValueError):
    """Also what Python raises for a closed file."""


class Conversion:
    """`feed` a chunk and `step` until it gives None; likewise after `finish`."""

    def __init__(
        self,
        options: Options,
        provenance: Provenance,
        make_chooser: ChooserFactory = make_chooser,
        make_layout: LayoutFactory = Layout,
    ) -> None:
        self.context = context = Context(options, provenance)
        self._collection = None
        self._pipeline: Pipeline | Verbatim
        if provenance.via == "markdown":
            self._pipeline = Verbatim(context, make_layout)
        else:
            if options.want:
                from page2md.facts.collection import Collection  # few conversions want facts

                self._collection = Collection(
                    options.want, context.metadata, context.urls, context.warnings
                )
            self._pipeline = Pipeline(context, make_chooser, make_layout, self._collection)
        self._slices: Iterator[bytes | str] = iter(())
        self._cut_character = b""
        self._owes_front_matter = options.front_matter
        self.char_count = 0
        self._began_at = timestamp()
        self._final_info: PageInfo | None = None
        self.is_empty = False  # the page has ended, and had nothing to convert
        self._state = _READING

    def feed(self, chunk: Chunk) -> None:
        if self._state != _READING:
            raise ClosedError("cannot feed a conversion that has been finished or closed")
        slices = slices_of(chunk)
        try:
            # Output that was not taken waits in the spool, where input would pile up in memory.
            for earlier in self._slices:
                self._work()
                self._pipeline.feed(earlier)
        except BaseException:
            self.close()
            raise
        self._slices = slices

    def finish(self) -> None:
        if self._state == _READING:
            self._state = _ENDING
        self._check_open()

    def step(self) -> str | None:
        """Do a little work and give its text, often "". None if input is needed, or all is out."""
        self._check_open()
        try:
            return None if self._state == _DONE else self._step()
        except BaseException:
            self.close()
            raise

    def pieces(self) -> Iterator[str]:
        return filter(None, iter(self.step, None))

    def hold_all(self, chunks: Iterable[Chunk]) -> Spool:
        """Convert the whole page, and leave the output in its spool, for the caller to take."""
        last: bytes | str = b""
        try:
            for chunk in chunks:
                for piece in slices_of(chunk, LARGEST_AT_ONCE):
                    if last:
                        self._pipeline.feed(last)
                        self._work()
                    last = piece
        finally:
            close_chunks(chunks)
        return self._hold_last(last)

    def page_of(self, html: bytes | str) -> Page:
        """Convert a whole page of at most LARGEST_AT_ONCE, in fewer steps than a stream takes."""
        try:
            markdown = self._hold_last(html).drain().decode()
        finally:
            self.close()
        description = self._description()
        if self._owes_front_matter:
            markdown = front_matter(description) + markdown
        if self.is_empty:
            markdown += NO_CONTENT
        self.char_count = len(markdown)
        return Page(markdown=markdown, **self._fields(description))

    @property
    def info(self) -> PageInfo:
        if self._state != _DONE:
            return self._info()
        if self._final_info is None:
            self._final_info = self._info()
        elif self._final_info.char_count != self.char_count:  # sections count as they are taken
            self._final_info = replace(self._final_info, char_count=self.char_count)
        return self._final_info

    def close(self) -> None:
        if self._state < _DONE:
            self._state = _CLOSED
        self._slices = iter(())
        self.context.store.close()

    def __del__(self) -> None:
        if hasattr(self, "_state"):  # it has none if an option was refused
            self.close()

    def _check_open(self) -> None:
        if self._state == _CLOSED:
            raise ClosedError("the conversion has failed or been closed")

    def _work(self) -> None:
        while self._pipeline.work():
            pass

    def _hold_last(self, chunk: bytes | str) -> Spool:
        self._pipeline.feed(chunk, True)
        self._work()
        self._pipeline.finish()
        self._work()
        self._end()
        return self._pipeline.output

    def _step(self) -> str | None:
        pipeline = self._pipeline
        if self._owes_front_matter:  # an author or a date may come last, so the output waits
            if pipeline.work():
                return ""
        elif data := pipeline.take():
            data = self._cut_character + data
            text, used = utf_8_decode(data)
            self._cut_character = data[used:]
            return self._counted(text)
        if piece := next(self._slices, None):
            pipeline.feed(piece)
            return ""
        if self._state == _READING:
            return None
        if self._state == _ENDING:
            pipeline.finish()
            self._state = _DRAINING
            return ""
        if self._owes_front_matter:
            self._owes_front_matter = False
            return "" if pipeline.is_empty else self._counted(self._front_matter())
        self.context.store.close()
        self._end()
        if not self.is_empty:
            return None
        has_front_matter = self.context.options.front_matter
        return self._counted((self._front_matter() if has_front_matter else "") + NO_CONTENT)

    def _counted(self, text: str) -> str:
        self.char_count += len(text)
        return text

    def _end(self) -> None:
        self._state = _DONE
        self.is_empty = self._pipeline.is_empty
        if self._pipeline.is_shell and self.context.metadata.has_scripts:
            self.context.warnings.add(
                "script-shell",
                "no content found: the page is a shell for scripts to fill in;"
                ' fetch its URL with `render="auto"`, or save it from a browser',
            )

    def _front_matter(self) -> str:
        return front_matter(self._description())

    def _description(self) -> dict[str, str]:
        return describe(self.context.metadata, self._pipeline.first_h1, self.context.provenance)

    def _info(self) -> PageInfo:
        return PageInfo(**self._fields(self._description()))

    def _fields(self, description: dict[str, str]) -> dict[str, Any]:
        """The arguments that `PageInfo` and `Page` share."""
        context, is_done = self.context, self._state == _DONE
        return {
            "title": description.get("title"),
            "url": context.urls.page_url,
            "metadata": description,
            "char_count": self.char_count,
            "extracted_at": self._began_at,
            "via": context.provenance.via,
            "empty": self.is_empty,
            "warnings": context.warnings.collected(),
            "facts": self._collection.facts() if self._collection and is_done else None,
            "confidence": self._pipeline.confidence,
        }
