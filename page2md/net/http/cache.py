"""The folder behind `--cache`: pages kept to be revalidated with ETag and Last-Modified.

An entry is one file, named by the SHA-256 of its URL: a line of JSON, then the decompressed body.
An entry that is damaged, or of a version that we do not know, counts as absent.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ada_url import URL

from page2md.net.files import read_chunks, writing_to
from page2md.net.http.message import MAX_HEAD, Headers
from page2md.net.http.validators import conditions_from, validators_of
from page2md.net.settings import FolderPath
from page2md.transfer.atomic import replacing

VERSION = 1

_SIZE_DIGITS = 20  # room left in the first line, which is written again once the size is known
_OF_THE_PAGE = ("content-type", "x-robots-tag", "tdm-reservation")


@dataclass(frozen=True, slots=True)
class CacheEntry:
    conditions: dict[str, str]
    headers: Headers
    chunks: Iterator[bytes]


class CacheSlot:
    """The place of one URL in the cache, for a request with these headers."""

    def __init__(self, folder: FolderPath, url: URL, request: Mapping[str, str]) -> None:
        self._url = url.href.partition("#")[0]
        self._path = Path(folder, hashlib.sha256(self._url.encode()).hexdigest() + ".page")
        self._request = {name.lower(): value for name, value in request.items()}

    @contextmanager
    def open(self) -> Iterator[CacheEntry | None]:
        """The entry stays readable while it is open, even if another run replaces it."""
        with ExitStack() as stack:
            try:
                entry = self._read(stack.enter_context(self._path.open("rb")))
            except (OSError, ValueError, LookupError, TypeError, AttributeError):
                entry = None
            yield entry

    def _read(self, file: IO[bytes]) -> CacheEntry | None:
        head = json.loads(file.readline(MAX_HEAD))
        body_start = file.tell()
        if head["version"] != VERSION or file.seek(0, 2) != body_start + head["size"]:
            return None
        if (vary := head.get("vary", {})) != self._sent(vary):
            return None
        file.seek(body_start)
        headers = Headers({name: value.split("\n") for name, value in head["headers"].items()})
        return CacheEntry(conditions_from(head["headers"]), headers, read_chunks(file))

    def keeping(self, headers: Headers, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass `chunks` on, and store them if they come to their end and can be revalidated."""
        validators, vary = validators_of(headers), headers.tokens("vary")
        if not validators or "*" in vary or "no-store" in headers.tokens("cache-control"):
            with suppress(OSError):
                self._path.unlink()  # it is out of date
            yield from chunks
            return
        kept = {name: "\n".join(headers[name]) for name in _OF_THE_PAGE if name in headers}
        head = {"version": VERSION, "url": self._url, "headers": validators | kept}
        head["vary"] = self._sent(vary)
        with writing_to(f"the cache {self._path.parent}"), replacing(self._path) as file:
            size = 0
            file.write(_first_line(head, size))
            for chunk in chunks:
                size += file.write(chunk)
                yield chunk
            file.seek(0)
            file.write(_first_line(head, size))

    def _sent(self, names: Iterable[str]) -> dict[str, str | None]:
        return {name: self._request.get(name) for name in names}


def _first_line(head: Mapping[str, object], size: int) -> bytes:
    line = json.dumps({**head, "size": size})
    return f"{line}{' ' * (_SIZE_DIGITS - len(str(size)))}\n".encode()
