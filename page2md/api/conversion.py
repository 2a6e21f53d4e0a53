"""One page on its way through the pipeline: chunks in, text out, and what was learnt.

A conversion is READING until `finish`, ENDING while its last chunk is still being fed, DRAINING
while what was held back comes out, and then DONE. Closing it earlier leaves it CLOSED.
"""

import time
from codecs import utf_8_decode
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from types import FunctionType
from typing import TYPE_CHECKING, Final

from page2md.api.inputs import Chunk, slices_of
from page2md.core.markdown.layout import Layout
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.title import page_title
from page2md.core.pipeline import LayoutFactory, Pipeline
from page2md.errors import Error
from page2md.options import Options
from page2md.page import Origin, PageInfo

if TYPE_CHECKING:
    from page2md.core.verbatim import Verbatim

COMPILED: Final = not isinstance(Layout.add, FunctionType)
"""Whether the compiled core is in use."""

NO_CONTENT: Final = "<!-- page2md: no content found -->"
UNKNOWN_ORIGIN: Final = Origin()

_READING, _ENDING, _DRAINING, _DONE, _CLOSED = range(5)
_PAGE_KEYS = ("author", "published", "site", "language", "description", "canonical")


class ClosedError(Error, ValueError):
    """Also what Python raises for a closed file."""


class Conversion:
    """`feed` a chunk and `step` until it gives None; likewise after `finish`."""

    def __init__(
        self,
        options: Options,
        origin: Origin = UNKNOWN_ORIGIN,
        make_layout: LayoutFactory = Layout,
        explain: bool = False,
    ) -> None:
        self._state = _CLOSED  # for __del__, should an option be refused
        self.options = options
        self._origin = origin
        self._pipeline: Pipeline | Verbatim
        if origin.via == "markdown":
            from page2md.core import verbatim

            self._pipeline = verbatim.Verbatim(options, make_layout)
        else:
            self._pipeline = Pipeline(options, make_layout, explain)
        self.warnings = self._pipeline.warnings
        for warning in origin.warnings:
            self.warnings.add(warning.code, warning.message)
        self._slices: Iterator[bytes | str] = iter(())
        self._cut_character = b""
        self._owes_front_matter = options.front_matter
        self._char_count = 0
        self._began_at = int(time.time())
        self._final_info: PageInfo | None = None
        self._state = _READING

    def feed(self, chunk: Chunk) -> None:
        if self._state != _READING:
            raise ClosedError("cannot feed a conversion that has been finished or closed")
        slices = slices_of(chunk)
        try:
            # Output that was not taken waits in the spool, where input would pile up in memory.
            for earlier in self._slices:
                while self._pipeline.work():
                    pass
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

    @property
    def info(self) -> PageInfo:
        if self._state != _DONE:
            return self._info()
        self._final_info = self._final_info or self._info()
        return self._final_info

    def close(self) -> None:
        if self._state < _DONE:
            self._state = _CLOSED
            self._slices = iter(())
            self._pipeline.close()

    __del__ = close

    def _check_open(self) -> None:
        if self._state == _CLOSED:
            raise ClosedError("the conversion has failed or been closed")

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
        pipeline.close()
        self._state = _DONE
        return self._counted(self._no_content()) if pipeline.is_empty else None

    def _counted(self, text: str) -> str:
        self._char_count += len(text)
        return text

    def _no_content(self) -> str:
        """An empty page's only piece."""
        if self._pipeline.metadata.has_scripts:
            self.warnings.add(
                "script-shell",
                "no content found: the page is an empty shell for scripts to fill in;"
                " fetch its URL with --render auto, or save it from a browser",
            )
        return self._front_matter() + NO_CONTENT if self.options.front_matter else NO_CONTENT

    def _front_matter(self) -> str:
        from page2md.core.markdown.front_matter import front_matter

        return front_matter(self._description()())

    def _description(self) -> Callable[[], dict[str, str]]:
        """It holds none of the pipeline's stages, so a `Page` can keep it."""
        pipeline, base_url = self._pipeline, self.options.base_url
        return partial(_describe, pipeline.metadata, pipeline.first_h1, base_url, self._origin)

    def _info(self) -> PageInfo:
        pipeline, is_done = self._pipeline, self._state == _DONE
        facts = pipeline.collection.facts() if pipeline.collection and is_done else None
        title = partial(page_title, pipeline.metadata, pipeline.first_h1)
        description = self._description()
        return PageInfo(
            title=title if is_done else title(),
            url=self.options.base_url,
            metadata=description if is_done else description(),
            char_count=self._char_count,
            extracted_at=_timestamp(self._began_at),
            via=self._origin.via,
            empty=is_done and pipeline.is_empty,
            warnings=self.warnings.collected(),
            facts=facts,
        )


@lru_cache(maxsize=1)  # a thousand pages share each second
def _timestamp(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _describe(
    metadata: Metadata, first_h1: str, base_url: str | None, origin: Origin
) -> dict[str, str]:
    fields = metadata.fields()
    values = {
        "title": page_title(metadata, first_h1),
        "source": base_url or origin.source,
        **{key: fields.get(key) for key in _PAGE_KEYS},
        "captured_at": origin.captured_at,
        "screenshot": origin.screenshot,
    }
    return {key: value for key, value in values.items() if value}


def check_options(options: Options) -> None:
    """Raise now the OptionError that every page would: for a selector, say, or a charset."""
    Conversion(options).close()
