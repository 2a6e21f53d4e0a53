"""Finished sections wait in the output's spool, each as a count and that many sized strings."""

from typing import Final

from page2md.core.base.spool import Spool

_NUMBER_SIZE: Final = 4  # bytes


def put_section(queue: Spool, headings: list[str], anchor: str, markdown: str) -> None:
    _put_number(queue, len(headings))
    for text in [*headings, anchor, markdown]:
        data = text.encode()
        _put_number(queue, len(data))
        queue.write(data)


def take_section(queue: Spool) -> tuple[list[str], str, str] | None:
    """The headings, anchor and Markdown of the oldest section; None if there is none."""
    if queue.released == queue.size:
        return None
    headings = [_take_text(queue) for _ in range(_take_number(queue))]
    anchor = _take_text(queue)
    return headings, anchor, _take_text(queue)


def _put_number(queue: Spool, number: int) -> None:
    queue.write(number.to_bytes(_NUMBER_SIZE, "little"))


def _take_number(queue: Spool) -> int:
    return int.from_bytes(_take(queue, _NUMBER_SIZE), "little")


def _take_text(queue: Spool) -> str:
    return _take(queue, _take_number(queue)).decode()


def _take(queue: Spool, size: int) -> bytes:
    data = queue.read(queue.released, queue.released + size)
    queue.release(queue.released + size)
    return data
