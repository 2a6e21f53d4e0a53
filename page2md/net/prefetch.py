"""Many URLs: fetched a few at a time, politely, and handed over in the order they were listed."""

import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self, TypeVar
from uuid import uuid4

from page2md.errors import Error, FetchError
from page2md.guard import parse_url
from page2md.net.files import TEMPORARY, read_chunks, writing_to
from page2md.net.http.deadline import in_background
from page2md.net.pages import Fetcher
from page2md.net.politeness import Politeness
from page2md.net.settings import FetchSettings, is_url, without_password
from page2md.options import Options
from page2md.page import Document

T = TypeVar("T")

READ_AHEAD = 64  # items; it bounds the threads, and the bodies that wait on disk


@dataclass(frozen=True, slots=True)
class Fetched:
    """What a URL gave, in a form that can be sent to another process."""

    url: str
    outcome: tuple[Document, Path] | Error

    @contextmanager
    def open(self) -> Iterator[Document]:
        """Raises the error if the fetch failed. The body is deleted afterwards."""
        if isinstance(self.outcome, Error):
            raise self.outcome
        document, path = self.outcome
        try:
            with path.open("rb") as file:
                yield Document(read_chunks(file), document.provenance)
        finally:
            path.unlink(missing_ok=True)


class Prefetcher:
    """Owns the bodies that wait to be converted: leave it only after that is done."""

    def __init__(self, options: Options, settings: FetchSettings) -> None:
        self._options = options
        self._fetcher = Fetcher(settings)
        self._politeness = Politeness(self._fetcher.client)
        self._resources = ExitStack()
        with writing_to(TEMPORARY):
            folder = tempfile.TemporaryDirectory(
                prefix="page2md-", dir=options.limits.spill_dir, ignore_cleanup_errors=True
            )
        self._folder = Path(self._resources.enter_context(folder))
        self._resources.enter_context(self._fetcher)
        self._resources.callback(self._politeness.stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def fetch(self, items: Iterable[T]) -> Iterator[T | Fetched]:
        """Each URL among `items` becomes a Fetched. Anything else keeps its place."""
        window: deque[T | _Task] = deque()
        for item in items:
            window.append(self._start(item, window) if _is_url(item) else item)
            while window and (len(window) >= READ_AHEAD or _is_ready(window[0])):
                yield _result(window.popleft())
        while window:
            yield _result(window.popleft())

    def _start(self, item: object, window: Iterable[object]) -> "_Task":
        url, host = str(item), ""
        with suppress(FetchError):  # the task reports it
            host = parse_url(url).hostname
        earlier = [task.future for task in window if isinstance(task, _Task) and task.host == host]
        return _Task(host, in_background(partial(self._fetch_after, earlier[-1:], url)))

    def _fetch_after(self, earlier: list[Future[Fetched]], url: str) -> Fetched:
        wait(earlier)  # a host's URLs are fetched in order, so that the results can flow
        path = self._folder / uuid4().hex
        try:
            document = self._politeness.with_retries(partial(self._save, url, path))
        except Error as error:
            path.unlink(missing_ok=True)
            return Fetched(without_password(url), error)
        return Fetched(without_password(url), (document, path))

    def _save(self, url: str, path: Path) -> Document:
        with (
            self._fetcher.download(url, self._options, self._politeness.visit) as (document, _),
            writing_to(TEMPORARY),
            path.open("wb") as file,
        ):
            file.writelines(document.chunks)
        return Document((), document.provenance)


@dataclass(frozen=True, slots=True)
class _Task:
    host: str
    future: Future[Fetched]


def _is_url(item: object) -> bool:
    return isinstance(item, str) and is_url(item)


def _is_ready(item: object) -> bool:
    return not isinstance(item, _Task) or item.future.done()


def _result(item: T | _Task) -> T | Fetched:
    return item.future.result() if isinstance(item, _Task) else item
