"""A file to read, or a member of an archive: its names, and how the run wants it read."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import IO
from urllib.parse import quote

from page2md.batch.sources.entries import Fault, Skipped
from page2md.batch.sources.kinds import unpacked_name
from page2md.batch.sources.tar import member_path
from page2md.options import Limits
from page2md.page import Provenance

_SAFE_IN_PATH = "/:@!$&'()*+,;="


@dataclass(frozen=True, slots=True)
class File:
    """A file that `is_found`, in a folder or an archive, is skipped unless it shows pages.

    input: the name that the user gave, or the path in a folder that they gave.
    path: what follows `root_url` in its URL.
    folder: what stands before `path` in an output folder, to keep two inputs apart.
    size, modified: known only for a regular file, which workers can open themselves.
    member, depth: its name inside `input`, and how many archives deep that is.
    download: opens it, if it is an archive on a server.
    skipped: why it is not to be opened at all.
    is_version_1: the run resumes a state of version 1, whose position counts only what 0.1 read.
    """

    input: str
    path: str
    root_url: str | None = None
    size: int | None = None
    modified: int | None = None
    is_pipe: bool = False
    is_found: bool = False
    folder: str = ""
    member: str = ""
    depth: int = 0
    download: Callable[[], AbstractContextManager[IO[bytes]]] | None = None
    skipped: Skipped | None = None
    limits: Limits = field(default_factory=Limits)
    is_version_1: bool = False

    @property
    def name(self) -> str:
        """A URL's query is left out, as it would hide the suffix."""
        return self.member or (self.path if self.download else self.input)

    @property
    def output_path(self) -> str:
        return self.folder + self.path

    def inner(self, name: str) -> "File":
        member = f"{self.member}/{name}" if self.member else name
        path, depth = member_path(name), self.depth + 1
        return replace(self, path=path, size=None, is_found=True, member=member, depth=depth)

    def provenance(self) -> Provenance:
        url = self.input if self.download and not self.member else None
        if self.root_url:
            path, mark, query = unpacked_name(self.path).partition("?")
            url = self.root_url.removesuffix("/") + "/"
            url += quote(path, _SAFE_IN_PATH, errors="surrogateescape") + mark
            url += quote(query, _SAFE_IN_PATH + "?%", errors="surrogateescape")
        return Provenance(self.member or self.input, self.input, url)

    def fault(self, cause: object) -> Fault:
        source = Provenance(self.member or self.input, self.input)
        return Fault.at(source, self.member, cause, self.output_path)
