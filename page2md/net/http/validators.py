"""ETag and Last-Modified: what a server said of a page, so that we can ask if it has changed."""

import re
from collections.abc import Mapping

from page2md.net.http.message import Headers

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_SENDABLE = re.compile(r"[\x20-\x7e\x80-\xff]{1,1024}")


def validators_of(headers: Headers) -> dict[str, str]:
    """A date in the second of the answer is left out: the page can change again within it."""
    found = {
        name: value for name in _CONDITIONS if _SENDABLE.fullmatch(value := headers.first(name))
    }
    if found.get("last-modified") == headers.first("date"):
        del found["last-modified"]
    return found


def conditions_from(validators: Mapping[str, str]) -> dict[str, str]:
    return {
        condition: validators[name]
        for name, condition in _CONDITIONS.items()
        if _SENDABLE.fullmatch(validators.get(name, ""))
    }


def is_conditional(request_headers: Mapping[str, str]) -> bool:
    return any(name in request_headers for name in _CONDITIONS.values())
