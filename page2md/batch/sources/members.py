"""A compressed WARC, whose gzip members or zstd frames can be read apart from each other."""

import re
from collections.abc import Iterator

from page2md.transfer.byte_stream import ByteStream, Damage
from page2md.transfer.compression import Codec

_NOT_ZERO = re.compile(b"[^\0]")


class Members(ByteStream):
    """The content of a file of many members, which can go on after a corrupt one."""

    def __init__(self, raw: ByteStream, codec: Codec) -> None:
        super().__init__(())
        self.is_broken = False
        self._raw = raw
        self._codec = codec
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

    def skip_broken_member(self) -> None:
        # A corrupt member can run on into its neighbours before it fails.
        self.is_broken = False
        self._at, self._mark = len(self._data), None
        self._raw.rewind()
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
