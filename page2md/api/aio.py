"""The async twins of `convert`, `stream` and `Converter`.

They convert on the event loop's own thread, and let other tasks run after each slice of input.
"""

import asyncio
import inspect
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable
from contextlib import aclosing, closing
from typing import Any, Protocol, Self, Unpack

from page2md.api.conversion import Conversion
from page2md.api.convert import ConversionHandle
from page2md.api.inputs import READ_SIZE, Chunk, Html, chunks_of, provenance_of
from page2md.api.keywords import takes_options
from page2md.options import ConvertOptions, Options
from page2md.page import Page, Provenance


class AsyncReadable(Protocol):
    def read(self, size: int, /) -> Awaitable[bytes | str]: ...


AsyncHtml = AsyncIterable[Chunk] | AsyncReadable | Html


class _AsyncHandle(ConversionHandle):
    async def aclose(self) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


class AsyncStream(_AsyncHandle):
    """An async iterator of Markdown pieces, which reads its input only as they are taken."""

    def __init__(self, html: AsyncHtml, options: Options) -> None:
        self._conversion = Conversion(options, provenance_of(html))
        self._pieces = _pull(html, self._conversion)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> str:
        return await anext(self._pieces)

    async def aclose(self) -> None:
        await self._pieces.aclose()
        self.close()


class AsyncConverter(_AsyncHandle):
    """A `Converter` whose pieces are taken with `async for`."""

    @takes_options
    def __init__(self, **options: Unpack[ConvertOptions]) -> None:
        self._conversion = Conversion(Options.from_keywords(options), Provenance())

    def feed(self, chunk: Chunk, /) -> AsyncIterator[str]:
        """The pieces that are ready. Those not taken come with the next call."""
        self._conversion.feed(chunk)
        return _Pieces(self._conversion)

    def finish(self) -> AsyncIterator[str]:
        """End the input, and give the remaining pieces."""
        self._conversion.finish()
        return _Pieces(self._conversion)


@takes_options
async def aconvert(html: AsyncHtml, /, **options: Unpack[ConvertOptions]) -> Page:
    """`convert`, which also takes an async iterable of chunks, or a reader with an async `read`."""
    async with astream(html, **options) as pieces:
        return Page.of("".join([piece async for piece in pieces]), pieces.info)


@takes_options
def astream(html: AsyncHtml, /, **options: Unpack[ConvertOptions]) -> AsyncStream:
    """`stream`, for `async with` and `async for`. It takes what `aconvert` takes."""
    return AsyncStream(html, Options.from_keywords(options))


class _Pieces(AsyncIterator[str]):
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion

    async def __anext__(self) -> str:
        while True:
            # Before the step, not after it: a task that is cancelled here has lost no piece.
            await _let_others_run()
            piece = self._conversion.step()
            if piece is None:
                raise StopAsyncIteration
            if piece:
                return piece


async def _let_others_run() -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:  # another kind of loop, such as trio's: it runs when input is awaited
        return
    await asyncio.sleep(0)


async def _pull(html: AsyncHtml, conversion: Conversion) -> AsyncGenerator[str, None]:
    with closing(conversion):
        async with aclosing(_chunks_of(html)) as chunks:
            async for chunk in chunks:
                conversion.feed(chunk)
                async for piece in _Pieces(conversion):
                    yield piece
        conversion.finish()
        async for piece in _Pieces(conversion):
            yield piece


async def _chunks_of(html: Any) -> AsyncGenerator[Chunk, None]:
    # `read` comes first: a reader iterates by lines, and a page may be one huge line.
    if inspect.iscoroutinefunction(getattr(html, "read", None)):
        while chunk := await html.read(READ_SIZE):
            yield chunk
    elif isinstance(html, AsyncIterable):
        async for chunk in html:
            yield chunk
    else:
        with closing(chunks_of(html)) as chunks:
            for chunk in chunks:
                yield chunk
