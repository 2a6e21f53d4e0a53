"""What the rules for a page's title, author and dates all start from, worked out once."""

from typing import Final, final

from page2md.core.base.buffers import MAX_TEXT
from page2md.core.metadata import meta_names
from page2md.core.metadata.fields import Metadata
from page2md.core.metadata.headings import PageHeading, key_of
from page2md.core.metadata.statements import text_of

_LEAST_AGREEMENT: Final = 0.5
_MOST_BY_WORDS: Final = 0.9  # a heading that is only like a title loses to one that is the title


@final
class Evidence:
    def __init__(self, metadata: Metadata) -> None:
        self.metadata: Final = metadata
        self.subjects: Final = metadata.subjects()
        self.language: Final = metadata.language() or metadata.named("og:locale").replace("_", "-")
        self.address: Final = metadata.urls.page_url or metadata.canonical_href.decode()
        self.site_names: Final = metadata.site_names()
        self.site_keys: Final = _site_keys(self.site_names, metadata.headings, self.address)
        titles = [metadata.title, *metadata.firsts(meta_names.TITLE), *self.stated("headline")]
        self.titles: Final = [title[:MAX_TEXT] for title in dict.fromkeys(titles) if title]
        self.title_keys: Final = [key_of(title) for title in self.titles]
        self.headline: Final = _headline(metadata.headings, self.title_keys, self.site_keys)

    def stated(self, key: str) -> list[str]:
        """The texts that JSON-LD has under this key for the page itself."""
        return [text_of(node[key]) for node in self.subjects if key in node]


def without_site(key: bytes, sites: list[bytes]) -> bytes:
    for site in sites:
        if key.endswith(site):
            return key[: len(key) - len(site)]
        if key.startswith(site):
            return key[len(site) :]
    return key


def _site_keys(names: list[str], headings: list[PageHeading], address: str) -> list[bytes]:
    """Of the site's names: those that it declares, that in its banner, and those in its host."""
    keys = [heading.key for heading in headings if heading.links_home]
    host = address.partition("//")[2].partition("/")[0].removeprefix("www.")
    labels = host.split(".")
    keys += [key_of(name) for name in [*names, host, labels[max(len(labels) - 2, 0)], labels[0]]]
    return [key for key in keys if len(key) > 2]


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
