"""A page's title: its headline, or else what its head says, less the site's name."""

import re
from typing import Final

from page2md.core.metadata.byline import LINE_END
from page2md.core.metadata.evidence import Evidence, without_site
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.headings import PageHeading, key_of

_SEPARATOR: Final = re.compile(
    r"\s+(?:[-–—·•»«›/~>]|::?|--|//)\s+|\s*[|｜ㅣ]\s*|:\s+|_|(?<=[^\x00-\u2e7f])[-－—]+"
)


def page_title(metadata: Metadata, first_h1: str) -> str | None:
    """`first_h1` is the Markdown's, for a page that says nothing else."""
    return title_of(Evidence(metadata), first_h1)


def title_of(evidence: Evidence, first_h1: str) -> str | None:
    if evidence.headline is not None:
        return _from_headline(evidence, evidence.headline)
    for title, key in zip(evidence.declared.titles, evidence.declared.title_keys, strict=True):
        if key not in evidence.site_keys:
            return _shortened(evidence, title, key_of(first_h1))
    return evidence.declared.titles[0] if evidence.declared.titles else first_h1 or None


def _from_headline(evidence: Evidence, heading: PageHeading) -> str:
    """A kicker or a subtitle may share the heading, in an element of its own.

    `<span>Politics</span>Ferry returns` loses its first part if a title in the head lacks it.
    """
    parts, sites = heading.parts, evidence.site_keys
    if len(parts) > 1:
        declared = evidence.declared
        titles = [without_site(key, sites) for key in declared.title_keys] + declared.title_keys
        for cut in range(1, len(parts)):
            for rest in (parts[cut:], parts[:cut]):
                text = " ".join("".join(rest).split())
                if 3 * len(text) > len(heading.text) and key_of(text) in titles:
                    return text
        if heading.key in titles:  # the head has the punctuation that a style sheet adds here
            title = declared.titles[titles.index(heading.key) % len(declared.titles)]
            if key_of(shortened := _without_site(title, sites)) == heading.key:
                return shortened
    ends_in_site = any(heading.key.endswith(site) for site in sites)
    return (
        _without_site(heading.text, sites) if ends_in_site and "|" in heading.text else heading.text
    )


def _shortened(evidence: Evidence, title: str, first_h1: bytes) -> str:
    """A part is cut only if the page gives the rest as its title, or that part as its site."""
    others = [key for key in evidence.declared.title_keys if key not in evidence.site_keys]
    for cut in _SEPARATOR.finditer(title):
        before, after = title[: cut.start()], title[cut.end() :]
        key = key_of(before)
        if before and key in others:
            return before
        # A banner shows the site's name too, but that is the title's shorter part.
        is_shown = key == first_h1 or (len(before) > len(after) and _is_line(before, evidence))
        if is_shown and 2 * len(before) > len(after) and key and key not in evidence.site_keys:
            return before
        if len(after) > len(before) and key_of(after) in others:
            return after
    return _without_site(title, evidence.site_keys)


def _is_line(text: str, evidence: Evidence) -> bool:
    """Older pages set their headline in a `div` or a table's cell."""
    byline = evidence.metadata.byline
    line = bytes([LINE_END]) + text.encode()
    rest = b"" if byline is None else byline.text().partition(line)[2]
    return rest.lstrip()[:1] == line[:1]


def _without_site(title: str, sites: list[bytes]) -> str:
    cuts = list(_SEPARATOR.finditer(title))
    for index, cut in enumerate(cuts):
        before, after = title[: cut.start()], title[cut.end() :]
        following = title[cut.end() : cuts[index + 1].start()] if index + 1 < len(cuts) else after
        if before and (key_of(after) in sites or key_of(following) in sites):
            return before
        if after and key_of(before) in sites:
            return after
    return title
