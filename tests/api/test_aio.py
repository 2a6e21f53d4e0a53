import asyncio

import pytest

import page2md

HTML = "<h1>Café</h1><p>Some text.</p>"


async def chunks_of(data, size=5):
    for start in range(0, len(data), size):
        yield data[start : start + size]


@pytest.mark.parametrize("make", [chunks_of, bytes, lambda data: [data]])
def test_aconvert_gives_what_convert_gives(make):
    page = asyncio.run(page2md.aconvert(make(HTML.encode()), front_matter=True))
    assert page == page2md.convert(HTML, front_matter=True)


def test_a_reader_is_not_read_by_lines():
    async def main():
        reader = asyncio.StreamReader(limit=16)
        reader.feed_data(HTML.encode())
        reader.feed_eof()
        return await page2md.aconvert(reader)

    assert asyncio.run(main()) == page2md.convert(HTML)


def test_astream_can_be_left_early():
    async def main():
        chunks = chunks_of("<p>One</p><p>Two</p>", 10)
        async with page2md.astream(chunks, content="all") as pieces:
            first = await anext(pieces)
        return first, [piece async for piece in pieces], await anext(chunks)

    assert asyncio.run(main()) == ("One\n", [], "<p>Two</p>")


def test_async_converter_keeps_pieces_that_were_not_taken():
    async def main():
        async with page2md.AsyncConverter(content="all") as converter:
            converter.feed("<p>One</p>")
            pieces = [piece async for piece in converter.feed("<p>Two</p>")]
            return "".join(pieces + [piece async for piece in converter.finish()])

    assert asyncio.run(main()) == "One\n\nTwo\n"


def test_one_large_chunk_lets_other_tasks_run_and_can_be_cancelled():
    async def main():
        task = asyncio.create_task(page2md.aconvert("<p>Some text.</p>" * 1_000_000))
        for _ in range(4):
            await asyncio.sleep(0)
        assert task.cancel()
        await task

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(main())


def test_convert_points_async_input_to_its_twin():
    with pytest.raises(page2md.InputError, match="aconvert"):
        page2md.convert(chunks_of(HTML))
