"""From a URL to a page: the static one first, and the browser's where the settings call for it."""

import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, TYPE_CHECKING, Any, Self, Unpack

from page2md.api.checking import check_options
from page2md.api.convert import Stream
from page2md.api.keywords import takes_keywords
from page2md.errors import FetchError, FetchProtectionError, OptionError, PageWarning
from page2md.guard import parse_url
from page2md.net.files import TEMPORARY, read_chunks, writing_to
from page2md.net.http.answers import NotHtmlError, names_text_file
from page2md.net.http.client import AT_ONCE, Client, Hop, Visit
from page2md.net.http.credentials import Credentials
from page2md.net.http.download import Download, download
from page2md.net.settings import FetchOptions, FetchSettings, without_password
from page2md.net.thin_pages import has_words
from page2md.options import Options
from page2md.page import Document, Page, Provenance

if TYPE_CHECKING:
    from page2md.net.browser.chromium import Browser


@takes_keywords(FetchSettings, Options)
def fetch(url: str, /, **options: Unpack[FetchOptions]) -> Page:
    """Fetch a page and convert it. Only public addresses are reached, but for `allow_hosts`."""
    return stream_url(url, **options).page()


@takes_keywords(FetchSettings, Options)
def stream_url(url: str, /, **options: Unpack[FetchOptions]) -> Stream:
    """Convert a page as it arrives, in flat memory.

    The request is made at once. A body that is cut short, late or too large raises later, as the
    pieces are taken.
    """
    if not isinstance(url, str):
        raise OptionError(f"the URL must be a str, not {type(url).__name__}")
    keywords: dict[str, Any] = dict(options)
    settings = FetchSettings.take_from(keywords)
    converting = Options.from_keywords(keywords)
    check_options(converting)
    with ExitStack() as stack:
        document = stack.enter_context(open_page(url, converting, settings))
        chunks = _OwningChunks(document.chunks, stack.pop_all())
    return Stream(Document(chunks, document.provenance), converting)


class _OwningChunks:
    """Lets a Stream, which closes its chunks, close the connection behind them."""

    def __init__(self, chunks: Iterable[bytes], resources: ExitStack) -> None:
        self._chunks = chunks
        self.close = resources.close

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._chunks)


@contextmanager
def open_page(url: str, options: Options, settings: FetchSettings) -> Iterator[Document]:
    with Fetcher(settings) as fetcher, fetcher.open(url, options) as document:
        yield document


class Fetcher:
    """Opens any number of pages, from any threads, with at most one browser."""

    def __init__(self, settings: FetchSettings) -> None:
        self.client = Client(settings)
        self._settings = settings
        self._browser: Browser | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.client.close()
        with self._lock:
            self._is_closed = True
            if self._browser:
                self._browser.close()

    @contextmanager
    def open(self, url: str, options: Options) -> Iterator[Document]:
        """`options` say which words count, when the static page may be too thin."""
        with self.download(url, options, AT_ONCE) as (document, _):
            yield document

    @contextmanager
    def download(self, url: str, options: Options, visit: Visit) -> Iterator[Download]:
        with ExitStack() as files:
            if self._settings.render == "never" and self._settings.screenshots is None:
                yield files.enter_context(download(self.client, url, visit))
            elif self._settings.render == "always" and not names_text_file(parse_url(url)):
                yield self._rendered(url, visit, _temporary_file(files, options))
            else:
                yield self._static_or_rendered(url, visit, options, files)

    def _static_or_rendered(
        self, url: str, visit: Visit, options: Options, files: ExitStack
    ) -> Download:
        render = self._settings.render
        try:
            static = self._saved(url, visit, _temporary_file(files, options))
        except FetchError as error:
            if render == "never" or isinstance(error, FetchProtectionError | NotHtmlError):
                raise
            return self._rendered_after(error, url, visit, _temporary_file(files, options))
        provenance = static.document.provenance
        if provenance.via == "markdown":
            return static
        try:
            if render == "always" or (
                render == "auto"
                and not has_words(static.document, options, self._settings.min_words)
            ):
                return self._rendered(url, visit, _temporary_file(files, options))
            if self._settings.screenshots is not None:
                provenance.screenshot = self._render(url, visit, None).screenshot
            return static
        except FetchError as error:
            if render == "always" or isinstance(error, FetchProtectionError):
                raise
            message = f"the page was not rendered or pictured: {error}"
            provenance.warnings += (PageWarning("browser-failed", message),)
            return Download(static.document)  # with no validators, the next run tries again

    def _saved(self, url: str, visit: Visit, file: IO[bytes]) -> Download:
        with download(self.client, url, visit) as (document, validators), writing_to(TEMPORARY):
            file.writelines(document.chunks)
            file.flush()
        return Download(Document(_FromStart(file), document.provenance), validators)

    def _rendered_after(
        self, static_error: FetchError, url: str, visit: Visit, file: IO[bytes]
    ) -> Download:
        try:
            return self._rendered(url, visit, file)
        except FetchProtectionError:
            raise
        except FetchError as error:
            raise static_error from error  # it names the cause more plainly

    def _rendered(self, url: str, visit: Visit, file: IO[bytes]) -> Download:
        """It has no validators: what scripts show can change while the HTML stays the same."""
        return Download(Document(_FromStart(file), self._render(url, visit, file)))

    def _render(self, url: str, visit: Visit, file: IO[bytes] | None) -> Provenance:
        target = parse_url(without_password(url))
        with visit(Hop(target, Credentials.of(target, self._settings))):
            return self._started_browser().render(url, self._settings, file)

    def _started_browser(self) -> "Browser":
        # Playwright is an extra, and slow to import.
        from page2md.net.browser.chromium import Browser

        with self._lock:
            if self._is_closed:
                raise FetchError("the browser has been closed")
            self._browser = self._browser or Browser()
            return self._browser


class _FromStart:
    """A file's chunks, as often as they are asked for."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(0)
        return read_chunks(self._file)


def _temporary_file(files: ExitStack, options: Options) -> IO[bytes]:
    with writing_to(TEMPORARY):
        return files.enter_context(tempfile.TemporaryFile(dir=options.limits.spill_dir))
