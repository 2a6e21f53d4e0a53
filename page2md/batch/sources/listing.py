"""From the names that a user gives to the files and URLs that they stand for."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO

from page2md.batch.sources.files import File, Part, parts_of
from page2md.core.html.urls import is_base_url
from page2md.errors import OptionError
from page2md.net.settings import is_url

STDIN = "-"


@dataclass(frozen=True, slots=True)
class Listing:
    """The files and URLs that `names` stand for, in order. `ignored` holds absolute paths."""

    names: Iterable[str]
    root_url: str | None = None
    ignored: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        check_root_url(self.root_url)

    def __iter__(self) -> Iterator[File | str]:
        for name in self.names:
            if is_url(name):
                yield name
            elif name != STDIN and os.path.isdir(name):
                yield from self._walk(name)
            else:
                yield self._file(name, _relative_path(name), is_found=False)

    def _walk(self, top: str) -> Iterator[File]:
        """Depth first, in the order of names. Links to folders are not followed."""
        real_top = os.path.realpath(top)
        pending = [("", True)]
        while pending:
            path, is_folder = pending.pop()
            if os.path.join(real_top, path) in self.ignored:
                continue
            name = os.path.join(top, path)
            if not is_folder:
                yield self._file(name, path.replace(os.sep, "/"), is_found=True)
                continue
            try:
                with os.scandir(name) as entries:
                    found = [
                        (os.path.join(path, entry.name), entry.is_dir(follow_symlinks=False))
                        for entry in entries
                        if entry.is_dir(follow_symlinks=False) or entry.is_file()
                    ]
            except OSError:
                yield File(name, path)  # opening it gives the error record
            else:
                pending += sorted(found, reverse=True)

    def _file(self, name: str, path: str, is_found: bool) -> File:
        try:
            status = None if name == STDIN else os.stat(name)
        except (OSError, ValueError):  # opening it gives the error record
            return File(name, path)
        if status is None or not stat.S_ISREG(status.st_mode):
            return File(name, path, self.root_url, is_pipe=True)
        size, modified = status.st_size, status.st_mtime_ns
        return File(name, path, self.root_url, size, modified, is_found=is_found)


def check_root_url(root_url: str | None) -> None:
    if root_url is not None and not (isinstance(root_url, str) and is_base_url(root_url)):
        raise OptionError(
            f"root_url must be a full URL, such as https://example.com/, not {root_url!r}"
        )


class OpenFile:
    """The parts of a file, which is open while they are read."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._stream: IO[bytes] | None = None

    @property
    def bytes_read(self) -> int:
        return self._stream.tell() if self._stream and self._file.size else 0

    def __iter__(self) -> Iterator[Part]:
        name = self._file.input
        try:
            # Unbuffered: a thread that waits on a buffered stdin would stop Python from exiting.
            stream = open(0 if name == STDIN else name, "rb", 0, closefd=name != STDIN)  # noqa: SIM115
        except (OSError, ValueError) as error:
            yield [self._file.fault(getattr(error, "strerror", error))]
            return
        with stream as self._stream:
            yield from parts_of(self._file, stream)


def _relative_path(name: str) -> str:
    """From the current folder, or else just the file's name."""
    path = PurePath(os.path.abspath(name))
    here = os.getcwd()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else path.name
