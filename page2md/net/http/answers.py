"""Which answers count as a page, and which failures may pass. The browser obeys the same rules."""

import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus

from ada_url import URL

from page2md.errors import FetchError, FetchProtectionError
from page2md.transfer.headers import HTML_TYPES, is_partial

_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)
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

    def __init__(self, message: str, status: int = 404) -> None:
        super().__init__(message)
        self.status = status


class NotHtmlError(FetchError):
    """The answer is sound, but no page: a PDF or a feed, say."""


class NotModified(Exception):
    """The server confirmed the copy that the caller said it holds."""


def gone_status(error: Exception) -> int | None:
    """The status, if it says that the page does not exist."""
    status = error.status if isinstance(error, NotOfferedError) else None
    return status if status in (404, 410) else None


def timed_out(seconds: float) -> TemporaryError:
    return TemporaryError(f"timed out after {seconds:g} s; raise `timeout` to wait longer")


def status_name(status: int) -> str:
    """Such as "404 Not Found". The server's own words are not shown, as it could say anything."""
    with suppress(ValueError):
        return f"{status} {HTTPStatus(status).phrase}"
    return str(status)


def check_status(status: int, retry_after: str) -> None:
    if 200 <= status < 300:
        return
    message = f"the server answered {status_name(status)}"
    if status in _TEMPORARY_STATUSES:
        raise TemporaryError(message, _seconds_to_wait(retry_after))
    raise NotOfferedError(message, status) if 400 <= status < 500 else FetchError(message)


def require_whole(status: int, content_range: str) -> None:
    if is_partial(status, content_range):
        raise FetchError("the server sent only a part of the page (206 Partial Content)")


def _seconds_to_wait(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    return max((_parse_date(retry_after) or 0) - time.time(), 0.0)


def _parse_date(header: str) -> float | None:
    """A date in a header, in seconds since 1970."""
    with suppress(ValueError, OverflowError):
        if parts := parsedate_tz(header):
            return mktime_tz(parts)
    return None


def names_text_file(url: URL) -> bool:
    return url.pathname.lower().endswith(_TEXT_FILE_ENDS)


def is_text_file(media_type: str, url: URL) -> bool:
    return media_type in _TEXT_FILE_TYPES and names_text_file(url)


def is_gzipped_page(media_type: str, url: URL) -> bool:
    return media_type in _GZIP_TYPES and url.pathname.lower().endswith((".html.gz", ".htm.gz"))


def require_html(media_type: str) -> None:
    """With no type, the bytes decide."""
    if media_type in _MARKDOWN_TYPES:
        raise FetchProtectionError(
            "refused: the server sent Markdown when asked for HTML,"
            " and the site's own copy may differ from the page"
        )
    if media_type and media_type not in HTML_TYPES:
        raise NotHtmlError(f"the server sent {media_type[:100]!r}, which is not HTML")
