"""Writing a file so that a reader finds the old content or the new, and never a part."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO


class Draft:
    """A hidden file that takes the place of `path` on `commit`, and is otherwise removed.

    A writer that holds a lock can fix the draft's `name`, so that kills leave no litter.
    """

    def __init__(self, path: Path, name: Path | None = None) -> None:
        self._path = path
        self._name = name or path.with_name(f".page2md-{os.urandom(6).hex()}.tmp")
        if name:
            name.unlink(missing_ok=True)
        self.file: IO[bytes] = self._name.open("xb")
        with suppress(OSError):  # the file is new, or its file system has no permissions
            self._name.chmod(stat.S_IMODE(path.stat().st_mode))

    def commit(self) -> None:
        self.file.close()
        self._name.replace(self._path)

    def close(self) -> None:
        with suppress(OSError):
            self.file.close()
        with suppress(OSError):
            self._name.unlink()


def sync(file: IO[bytes]) -> None:
    """Put what was written on the disk itself, so that it outlasts a power cut."""
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some file systems cannot
            raise


@contextmanager
def replacing(path: Path, draft_name: Path | None = None) -> Iterator[IO[bytes]]:
    """A file that becomes `path` if the block ends without an error. Makes its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(Draft(path, draft_name)) as draft:
        yield draft.file
        draft.commit()
