"""A compressed WARC, whose gzip members or zstd frames can be read apart from each other."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial

from isal import igzip_lib

from page2md.core.pipeline import SLICE
from page2md.transfer.byte_stream import HISTORY, ByteStream, Damage
from page2md.transfer.compression import GZIP, Codec

_NOT_ZERO = re.compile(b"[^\0]")
_LARGEST_WHOLE = 2 << 20
# Half as fast again as zlib-ng, but vague about damage, so it gets no say on a member that fails.
_QUICK_GZIP = partial(igzip_lib.IgzipDecompressor, igzip_lib.DECOMP_GZIP)


class Members(ByteStream):
    """The content of a file of many members, which can go on after a corrupt one."""

    def __init__(self, raw: ByteStream, codec: Codec) -> None:
        super().__init__(())
        self.is_broken = False
        self._raw = raw
        self._codec = codec
        self._start_quickly = _QUICK_GZIP if codec is GZIP else codec.start
        self._member: Iterator[bytes] = iter(())
        self._offset = raw.position
        self._start = 0

    @property
    def place(self) -> str:
        inner = self.position - self._start
        outer = f"byte {self._offset}"
        return f"byte {inner} of the {self._codec.name} data at {outer}" if inner > 0 else outer

    def is_between_members(self) -> bool:
        """Whether all that was read has passed its checksum, and the next byte begins a member."""
        if not self.buffered:
            self._append(self._from_member())
        return not self.buffered

    def whole_member(self) -> tuple[deque[bytes], int] | None:
        """From between members: the next one's chunks and size, if it is small and sound.

        Otherwise nothing is read. `put_back` undoes it too.
        """
        raw = self._raw
        furthest = raw.mark() + HISTORY // 2
        decompressor = self._start_quickly()
        chunks: deque[bytes] = deque()
        size = 0
        while size <= _LARGEST_WHOLE and raw.position <= furthest:
            is_hungry = decompressor.needs_input
            if is_hungry and not raw.glance(1):
                break
            data = raw.read() if is_hungry else b""
            try:
                chunk = decompressor.decompress(data, SLICE)
            except Exception:  # each library has a class of its own
                break
            if chunk:
                chunks.append(chunk)
                size += len(chunk)
            if decompressor.eof:
                raw.unread(len(decompressor.unused_data))
                return chunks, size
        self.put_back()
        return None

    def put_back(self) -> None:
        self._raw.rewind(0)

    def skip_broken_member(self) -> None:
        # A corrupt member can run on into its neighbours before it fails.
        self.is_broken = False
        self._at, self._mark = len(self._data), None
        self._raw.rewind(1)
        self._raw.skip_to(self._codec.magic)

    def _pull(self) -> bytes:
        while not (chunk := self._from_member()):
            self._offset, self._start = self._raw.position, self._end
            if self._raw.peek(1) == b"\0":  # tapes and some writers pad with zeros
                self._raw.skip_to(_NOT_ZERO)
            if not self._raw.peek(1):
                break
            self._raw.mark()
            self._member = self._codec.member(self._raw)
        return chunk

    def _from_member(self) -> bytes:
        try:
            return next(self._member, b"")
        except Damage:
            self.is_broken = True
            raise
