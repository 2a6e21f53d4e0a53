"""An image that a page shows, fetched to be saved beside it."""

import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager

from ada_url import URL

from page2md.errors import FetchError
from page2md.net.files import TEMPORARY, read_chunks, writing_to
from page2md.net.http.client import Client, Visit
from page2md.options import Limits
from page2md.transfer.headers import parse_content_type
from page2md.transfer.temporary import spooled_file

# Only what every viewer of Markdown shows, where a server has the choice.
_ACCEPT = "image/png,image/jpeg,image/gif,image/svg+xml,image/*;q=0.8,*/*;q=0.5"
_UNTYPED = ("", "application/octet-stream", "binary/octet-stream")


@contextmanager
def open_image(
    client: Client, url: str, visit: Visit, limits: Limits
) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Its media type and its bytes. It has arrived whole, so reading them cannot fail."""
    with spooled_file(limits) as file:
        with client.follow(url, visit, accept=_ACCEPT) as final, writing_to(TEMPORARY):
            media_type = _media_type(final.answer.headers.joined("content-type"), final.url)
            for chunk in final.answer.chunks(client.settings.max_bytes):
                file.write(chunk)
        file.seek(0)
        yield media_type, read_chunks(file)


def _media_type(content_type: str, url: URL) -> str:
    media_type = parse_content_type(content_type).media_type
    if media_type in _UNTYPED:  # as from a bucket of files
        media_type = mimetypes.guess_type(url.pathname)[0] or media_type
    if not media_type.startswith("image/"):
        raise FetchError(f"the server sent {media_type[:100]!r}, which is not an image")
    return media_type
