"""A page's title, less the site's name where the page gives evidence of what that is."""

import re
from typing import Final

from page2md.core.metadata.fields import Metadata

_SEPARATOR: Final = re.compile(r"\s+(?:[-–—·•»«›/~]|::?|--)\s+|\s*[|｜]\s*|:\s+|_")


def page_title(metadata: Metadata, first_h1: str) -> str | None:
    """The `<title>` less the site's name, else the first `h1`."""
    title = " ".join(metadata.title.split())
    if not title:
        return first_h1 or None
    cuts = [(title[: cut.start()], title[cut.end() :]) for cut in _SEPARATOR.finditer(title)]
    if not cuts:
        return title
    heading = _plain(first_h1)
    for before, after in cuts:
        # An h1 that is the title's shorter part may be the site's name in a banner.
        if 2 * len(before) > len(after) and _plain(before) == heading:
            return before
    sites = {_plain(name) for name in metadata.site_names()}
    for before, after in cuts:
        if _plain(after) in sites and before:
            return before
        if _plain(before) in sites and after:
            return after
    titles = {_plain(name) for name in metadata.page_titles()}
    for before, after in reversed(cuts):
        if before and _plain(before) in titles:
            return before
        if len(after) > len(before) and (_plain(after) == heading or _plain(after) in titles):
            return after
    return title


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
