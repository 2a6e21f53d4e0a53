"""The caller's own headers and passwords, and the one origin that may see them."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

from ada_url import URL

from page2md.guard import parse_url
from page2md.net.settings import FetchSettings


@dataclass(frozen=True, slots=True)
class Credentials:
    origin: str
    headers: Mapping[str, str] = field(repr=False)

    @classmethod
    def of(cls, url: URL, settings: FetchSettings) -> "Credentials":
        """The headers of `settings`, for a request that begins at `url`."""
        origin = parse_url(settings.header_origin) if settings.header_origin else url
        return cls(origin.origin, settings.headers or {})

    @property
    def origins(self) -> set[str]:
        """A site's `https` form is as safe as the one that was named."""
        return {self.origin, self.origin.replace("http:", "https:", 1)}

    def headers_for(self, url: URL) -> Mapping[str, str]:
        return self.headers if self.headers and url.origin in self.origins else {}


def take_login(url: URL) -> Credentials | None:
    """Move the user name and password out of `url`, which ends up in links and messages."""
    if not (login := basic_login(url)):
        return None
    url.username = url.password = ""
    return Credentials(url.origin, {"Authorization": login})


def basic_login(url: URL) -> str | None:
    """The user name and password in `url`, as the value of a header."""
    if not url.username and not url.password:
        return None
    return "Basic " + b64encode(unquote_to_bytes(f"{url.username}:{url.password}")).decode()
