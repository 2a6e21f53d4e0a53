"""From the names that a user gives to the files and URLs that they stand for."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from page2md.batch.sources.entries import Skipped
from page2md.batch.sources.input_file import File
from page2md.batch.sources.kinds import has_page_name, kind_by_name
from page2md.core.html.urls import is_base_url
from page2md.errors import OptionError
from page2md.net.settings import is_url, without_password
from page2md.options import Limits
from page2md.page import STDIN

_CREDENTIALS = re.compile(r"(?<=/)[^/:]+:.*@")  # in a mistyped URL, as in https:/ada:secret@host


@dataclass(frozen=True, slots=True)
class Listing:
    """The files and URLs that `names` stand for, in order. `ignored` holds absolute paths.

    With `names_folders`, two or more folders keep their names in their pages' paths, for which
    `names` is gone through twice. `is_version_1` lists as 0.1 did, to resume its runs.
    """

    names: Iterable[str]
    root_url: str | None = None
    ignored: frozenset[str] = frozenset()
    limits: Limits = field(default_factory=Limits)
    names_folders: bool = False
    is_version_1: bool = False

    def __post_init__(self) -> None:
        check_root_url(self.root_url)

    def __iter__(self) -> Iterator[File | str]:
        parent = self._common_parent() if self.names_folders and not self.is_version_1 else None
        for name in self.names:
            if is_url(name):
                yield name
            elif not _is_folder(name):
                yield self._file(name, _relative_path(name), is_found=False)
            elif parent is None:
                yield from self._walk(name)
            else:
                own = PurePath(os.path.abspath(name)).relative_to(parent).parts
                folder = "".join(f"{each}/" for each in own)
                yield from (replace(file, folder=folder) for file in self._walk(name))

    def _common_parent(self) -> str | None:
        folders = {os.path.abspath(name) for name in self.names if _is_folder(name)}
        try:
            return os.path.commonpath([*folders]) if len(folders) > 1 else None
        except ValueError:  # they are on different drives
            return None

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
                        (os.path.join(path, entry.name), _is_real_folder(entry))
                        for entry in entries
                        if not self.is_version_1 or _is_real_folder(entry) or entry.is_file()
                    ]
            except OSError:
                yield File(name, path, is_found=bool(path))  # opening it gives the error record
            else:
                pending += sorted(found, reverse=True)

    def _file(self, name: str, path: str, is_found: bool) -> File:
        size = modified = skipped = None
        is_pipe = name == STDIN
        try:
            if is_pipe:
                pass
            elif stat.S_ISREG((status := os.stat(name)).st_mode):
                size, modified = status.st_size, status.st_mtime_ns
            elif not is_found:
                is_pipe = True
            else:
                is_folder = stat.S_ISDIR(status.st_mode)
                skipped = Skipped("link to a folder" if is_folder else "not a regular file")
        except (OSError, ValueError):  # unless it is skipped, opening it gives the error record
            if (
                is_found
                and os.path.islink(name)
                and not (has_page_name(name) or kind_by_name(name))
            ):
                skipped = Skipped("broken link")
            elif not is_found and ":/" in name:
                name = _CREDENTIALS.sub("", name)
                path = _relative_path(name)
        root_url = self.root_url and without_password(self.root_url)
        return File(
            name,
            path,
            root_url,
            size,
            modified,
            is_pipe,
            is_found,
            skipped=skipped,
            limits=self.limits,
            is_version_1=self.is_version_1,
        )


def check_root_url(root_url: str | None) -> None:
    if root_url is not None and not (isinstance(root_url, str) and is_base_url(root_url)):
        shown = without_password(root_url) if isinstance(root_url, str) else root_url
        raise OptionError(
            f"`root_url` must be a full URL, such as https://example.com/, not {shown!r}"
        )


def _is_folder(name: str) -> bool:
    return name != STDIN and not is_url(name) and os.path.isdir(name)


def _is_real_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir(follow_symlinks=False)
    except OSError:
        return False


def _relative_path(name: str) -> str:
    """From the current folder, or else just the file's name."""
    path = PurePath(os.path.abspath(name))
    here = os.getcwd()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else path.name
