"""The folder behind `--cache`: pages kept to be revalidated with ETag and Last-Modified.

An entry is one file, named by the SHA-256 of its URL: a line of JSON, then the decompressed body.
An entry that is damaged, or of a version that we do not know, counts as absent.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ada_url import URL

from page2md.net.files import read_chunks, replacing, writing_to
from page2md.net.settings import Folder

VERSION = 1

_MAX_HEAD = 1 << 20  # far over a URL and three headers
_SIZE_DIGITS = 20  # room left in the first line, which is written again once the size is known
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_SENDABLE = re.compile(r"[\x20-\x7e\x80-\xff]+")


@dataclass(frozen=True, slots=True)
class CacheEntry:
    conditions: dict[str, str]
    content_type: str
    chunks: Iterator[bytes]


class CacheSlot:
    """The place of one URL in the cache."""

    def __init__(self, folder: Folder, url: URL) -> None:
        self._url = url.href.partition("#")[0]
        self._path = Path(folder, hashlib.sha256(self._url.encode()).hexdigest() + ".page")

    @contextmanager
    def open(self) -> Iterator[CacheEntry | None]:
        """The entry stays readable while it is open, even if another run replaces it."""
        with ExitStack() as stack:
            try:
                entry = _read(stack.enter_context(self._path.open("rb")))
            except (OSError, ValueError, LookupError, TypeError):
                entry = None
            yield entry

    def keeping(self, headers: Mapping[str, str], chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass `chunks` on, and store them if they come to their end and can be revalidated."""
        kept = {name: headers[name] for name in (*_VALIDATORS, "content-type") if name in headers}
        if not _conditions(kept) or "no-store" in headers.get("cache-control", "").lower():
            yield from chunks
            return
        with writing_to(f"the cache {self._path.parent}"), replacing(self._path) as file:
            size = 0
            file.write(self._head(kept, size))
            for chunk in chunks:
                size += file.write(chunk)
                yield chunk
            file.seek(0)
            file.write(self._head(kept, size))

    def _head(self, headers: dict[str, str], size: int) -> bytes:
        line = json.dumps({"version": VERSION, "url": self._url, "headers": headers, "size": size})
        return f"{line}{' ' * (_SIZE_DIGITS - len(str(size)))}\n".encode()


def _read(file: IO[bytes]) -> CacheEntry | None:
    head = json.loads(file.readline(_MAX_HEAD))
    body_start = file.tell()
    if head["version"] != VERSION or file.seek(0, 2) != body_start + head["size"]:
        return None
    file.seek(body_start)
    headers = dict(head["headers"])
    return CacheEntry(_conditions(headers), str(headers.get("content-type", "")), read_chunks(file))


def _conditions(headers: dict[str, str]) -> dict[str, str]:
    return {
        condition: headers[name]
        for name, condition in _VALIDATORS.items()
        if _SENDABLE.fullmatch(headers.get(name, ""))
    }
