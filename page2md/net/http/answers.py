"""Which answers count as a page, and which failures may pass. The browser obeys the same rules."""

from contextlib import suppress
from http import HTTPStatus

from ada_url import URL
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from page2md.errors import FetchError, FetchProtectionError
from page2md.transfer.headers import parse_content_type

_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)
_HTML_TYPES = ("text/html", "application/xhtml+xml", "")  # with no type, the bytes decide
_MARKDOWN_TYPES = ("text/markdown", "text/x-markdown")
_TEXT_FILE_TYPES = (*_MARKDOWN_TYPES, "text/mdx", "text/plain", "application/octet-stream", "")
_TEXT_FILE_ENDS = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".txt")
_GZIP_TYPES = ("application/gzip", "application/x-gzip", "application/octet-stream")


class TemporaryError(FetchError):
    """A failure that a later try may not meet. The server may say how many seconds later."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NotOfferedError(FetchError):
    """The server will not give the page, now or later: most 4xx statuses."""


def timed_out(seconds: float) -> TemporaryError:
    return TemporaryError(f"timed out after {seconds:g} s; raise `timeout` to wait longer")


def check_status(status: int, retry_after: str | None) -> None:
    if 200 <= status < 300:
        return
    message = f"the server answered {status}"
    with suppress(ValueError):
        message += f" {HTTPStatus(status).phrase}"
    if status in _TEMPORARY_STATUSES:
        raise TemporaryError(message, _seconds_to_wait(retry_after))
    raise NotOfferedError(message) if 400 <= status < 500 else FetchError(message)


def _seconds_to_wait(retry_after: str | None) -> float:
    try:
        return Retry().parse_retry_after(retry_after or "0")
    except (InvalidHeader, ValueError):
        return 0.0


def names_text_file(url: URL) -> bool:
    return url.pathname.lower().endswith(_TEXT_FILE_ENDS)


class ContentType:
    """A Content-Type header, judged together with the address that it was sent for."""

    def __init__(self, header: str) -> None:
        self._name, self.charset = parse_content_type(header)

    def is_text_file(self, url: URL) -> bool:
        return names_text_file(url) and self._name in _TEXT_FILE_TYPES

    def is_gzipped_page(self, url: URL) -> bool:
        return url.pathname.lower().endswith((".html.gz", ".htm.gz")) and self._name in _GZIP_TYPES

    def require_html(self) -> None:
        if self._name in _MARKDOWN_TYPES:
            raise FetchProtectionError(
                "refused: the server sent Markdown when asked for HTML,"
                " and the site's own copy may differ from the page"
            )
        if self._name not in _HTML_TYPES:
            raise FetchError(f"the server sent {self._name[:100]!r}, which is not HTML")
