"""Finished sections wait in the output's spool, each as its size and then its strings."""

from typing import Final, final

from librt.strings import read_i64_le, write_i64_le

from page2md.core.base.spool import Spool

_SIZE_BYTES: Final = 8
_SEPARATOR: Final = "\0"  # no text holds one: the tokenizer and `Verbatim` take them out


@final
class SectionWriter:
    def __init__(self, queue: Spool) -> None:
        self._queue: Final = queue
        self.headings: list[str] = []
        self.anchor = ""

    def write(self, markdown: str) -> None:
        data = _SEPARATOR.join([*self.headings, self.anchor, markdown]).encode()
        write_i64_le(self._queue.tail, len(data))
        self._queue.write(data)


def take_section(queue: Spool) -> list[str] | None:
    """The oldest section's headings, then its anchor and its Markdown. None if there is none."""
    if queue.released == queue.size:
        return None
    start = queue.released + _SIZE_BYTES
    end = start + read_i64_le(queue.read(queue.released, start), 0)
    data = queue.read(start, end)
    queue.release(end)
    return data.decode().split(_SEPARATOR)
