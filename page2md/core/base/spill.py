"""The store behind all of a page's spools: memory first, then one anonymous temporary file."""

from contextlib import suppress
from typing import IO, Final, final

from page2md.errors import LimitError, WarningLog
from page2md.options import Limits

SLAB_SIZE: Final = 1 << 16
MEMORY_WITHOUT_DISK: Final = 64 << 20


@final
class SpillStore:
    """Keeps slabs of SLAB_SIZE bytes. A slab's handle is its bytes, or its offset in the file."""

    def __init__(self, limits: Limits, warnings: WarningLog) -> None:
        self._limits = limits
        self._warnings = warnings
        self._in_memory = 0
        self._file: IO[bytes] | None = None
        self._file_size = 0
        self._free_offsets: list[int] = []
        self._no_disk = ""

    def put(self, slab: bytes) -> bytes | int:
        check_signals()
        needed = self._in_memory + SLAB_SIZE
        if needed > self._limits.spool_memory:
            if file := self._spill_file():
                return self._spill(file, slab)
            if needed > MEMORY_WITHOUT_DISK:
                raise LimitError(
                    f"the page must hold back over {self._in_memory >> 20} MiB, and"
                    f" {self._no_disk}; set `spill_dir` or raise `spool_memory`"
                )
        self._in_memory = needed
        return slab

    def get(self, handle: bytes | int) -> bytes:
        check_signals()
        if isinstance(handle, bytes):
            return handle
        assert self._file is not None
        try:
            self._file.seek(handle)
            return self._file.read(SLAB_SIZE)
        except OSError as error:
            raise LimitError(f"cannot read the spill file: {error.strerror}") from error

    def free(self, handle: bytes | int) -> None:
        if isinstance(handle, bytes):
            self._in_memory -= SLAB_SIZE
        else:
            self._free_offsets.append(handle)

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # closing retries a write that has already been reported
                self._file.close()

    def _spill_file(self) -> IO[bytes] | None:
        if self._file is None and not self._no_disk:
            import tempfile  # it takes a megabyte, and few pages need it

            try:
                self._file = tempfile.TemporaryFile(dir=self._limits.spill_dir)  # noqa: SIM115
            except OSError as error:
                folder = self._limits.spill_dir or "the temporary folder"
                self._no_disk = f"no spill file can be made in {folder} ({error.strerror})"
                self._warnings.add("no-spill-file", f"{self._no_disk}; using memory instead")
        return self._file

    def _spill(self, file: IO[bytes], slab: bytes) -> int:
        if self._free_offsets:
            offset = self._free_offsets.pop()
        else:
            offset = self._file_size
            self._file_size += SLAB_SIZE
            if self._file_size > self._limits.max_spill:
                raise LimitError(
                    f"the page needs a spill file of over {self._limits.max_spill:,} bytes;"
                    " raise `max_spill`"
                )
        try:
            file.seek(offset)
            file.write(slab)
            file.flush()
        except OSError as error:
            raise LimitError(
                f"cannot write the spill file: {error.strerror}; free space or set `spill_dir`"
            ) from error
        return offset


def check_signals() -> None:
    """Lets Ctrl-C stop a long replay. A primitive: the interpreter checks by itself."""
