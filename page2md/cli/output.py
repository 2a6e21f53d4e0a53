"""Where results go: stdout, or a file that is replaced only once the result is whole."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from page2md.errors import Error, OptionError
from page2md.page import STDIN
from page2md.transfer.atomic import Draft


class OutputError(Error):
    """The result cannot be written, which ends the whole run."""


def refuse_overwriting(output: str | None, inputs: Iterable[str]) -> None:
    """Refuse an output that is an input under any name: by a link, or as stdin or stdout."""
    if target := _identity(1 if output in (None, "-") else str(output)):
        for name in inputs:
            if _identity(0 if name == STDIN else name) == target:
                shown = "stdin" if name == STDIN else name
                raise OptionError(f"{shown} cannot be both an input and the output")


def _identity(file: str | int) -> tuple[int, int] | None:
    """None for a terminal, a pipe or a device, which lose nothing by being both."""
    with suppress(OSError, ValueError):
        status = os.stat(file)
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            return status.st_dev, status.st_ino
    return None


class Output:
    """Leaving `with` puts the file in place, unless by an error or with nothing written."""

    def __init__(self, name: str | None) -> None:
        self.size = 0
        self._path = None if name == "-" else name
        self._draft: Draft | None = None
        with self._errors_named():
            self._file = self._open()

    def write(self, data: bytes) -> None:
        """Write and flush, so that a reader has each block as it closes."""
        with self._errors_named():
            self._file.write(data)
            self._file.flush()
        self.size += len(data)

    def take_back(self, size: int) -> None:
        """Cut a file back to an earlier size. What has gone down a pipe stays gone."""
        if self._draft:
            with self._errors_named():
                self.size = self._file.seek(size)
                self._file.truncate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._path is None:
            return
        try:
            if self._draft and self.size and error_type is None:
                with self._errors_named():
                    self._draft.commit()
        finally:
            with suppress(OSError):
                (self._draft or self._file).close()

    def _open(self) -> IO[bytes]:
        if self._path is None:
            if sys.stdout is None:
                raise OutputError("cannot write to stdout: it is closed")
            return sys.stdout.buffer
        mode = os.stat(self._path).st_mode if os.path.exists(self._path) else None
        if not os.path.basename(self._path) or not (mode is None or stat.S_ISREG(mode)):
            return open(self._path, "wb")  # a device or a pipe; for a folder, the error
        self._draft = Draft(Path(os.path.realpath(self._path)))
        return self._draft.file

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            target = "stdout" if self._path is None else self._path
            raise OutputError(f"cannot write to {target}: {error.strerror}") from error
