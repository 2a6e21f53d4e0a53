"""What the rules for a page's title, author and dates all start from, worked out once."""

from typing import Final, final

from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.headings import PageHeading, key_of

_LEAST_AGREEMENT: Final = 0.5
_MOST_BY_WORDS: Final = 0.9  # a heading that is only like a title loses to one that is the title


@final
class Evidence:
    def __init__(self, metadata: Metadata) -> None:
        declared = metadata.declarations()
        banners = [heading.key for heading in metadata.headings if heading.links_home]
        self.metadata: Final = metadata
        self.declared: Final = declared
        self.site_keys: Final = banners + declared.site_keys
        self.headline: Final = _headline(metadata.headings, declared.title_keys, self.site_keys)


def without_site(key: bytes, sites: list[bytes]) -> bytes:
    for site in sites:
        if key.endswith(site):
            return key[: len(key) - len(site)]
        if key.startswith(site):
            return key[len(site) :]
    return key


def _headline(
    headings: list[PageHeading], titles: list[bytes], sites: list[bytes]
) -> PageHeading | None:
    """The heading that agrees best with one of the head's titles. An `h1` goes before the rest."""
    best: PageHeading | None = None
    best_score = 0.0
    for heading in headings:
        if heading.key in sites:
            continue
        score = 1.0 if heading.key in titles else 0.0
        for title in titles if score == 0 else []:
            score = max(score, _agreement(heading, title, without_site(title, sites)))
        if score >= _LEAST_AGREEMENT:
            score += 1.0 if heading.level == 1 else 0.0
            if score > best_score:
                best, best_score = heading, score
    return best


def _agreement(heading: PageHeading, whole: bytes, title: bytes) -> float:
    """From 0 to 1. `title` is the `whole` title less the site's name."""
    key = heading.key
    if len(title) == 0:
        return 0.0
    if key in title or whole.startswith(key):
        # What follows a headline in a title is often long: its section, the site, a slogan.
        is_start = title.startswith(key) and " " in heading.text
        share = min(len(key) / len(title), 1.0)
        return max(share, _LEAST_AGREEMENT) if is_start and share > 0.25 else share
    if title in key and 3 * len(title) > len(key):
        return _MOST_BY_WORDS
    words = [key_of(word) for word in heading.text.split()]
    shared = [len(word) for word in words if len(word) > 2 and word in title]
    if len(shared) < 2:
        return 0.0
    return min(_MOST_BY_WORDS, 1.2 * sum(shared) / min(len(title), len(key)))
