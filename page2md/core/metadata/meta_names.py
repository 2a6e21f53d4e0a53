"""The names of the `<meta>` elements that answer each question, the most trusted first."""

from typing import Final

from page2md.core.base.word_table import WordTable

NUMBERS: Final[dict[str, int]] = {}


def _group(names: str) -> list[int]:
    return [NUMBERS.setdefault(name, len(NUMBERS) + 1) for name in names.split()]


TITLE: Final = _group("og:title twitter:title citation_title dc.title")
SITE: Final = _group("og:site_name application-name")
DESCRIPTION: Final = _group("description og:description twitter:description")
AUTHOR: Final = _group(
    """citation_author parsely-author sailthru.author article:author og:article:author author
    authors dc.creator dcterms.creator dc:creator article:author_name byl cxenseparse:author
    dable:author"""
)
ANY_AUTHOR: Final = NUMBERS["author"]
PUBLISHED: Final = _group("article:published_time og:article:published_time og:published_time")
DATE: Final = _group(
    """datepublished citation_publication_date citation_date citation_online_date dcterms.issued
    dc.date.issued parsely-pub-date sailthru.date cxenseparse:publishtime
    cxenseparse:recs:publishtime article:published article.published article:published_date
    published_time published_at published-date publication_date pubdate og:pubdate publishdate
    publish_date publish-date publish_time og:release_date dcterms.created dc.date.created
    datecreated"""
)
ANY_DATE: Final = _group("date dc.date dcterms.date dc:date")  # often that of the last change
MODIFIED: Final = _group(
    """article:modified_time og:article:modified_time datemodified og:updated_time
    dcterms.modified dc.date.modified last-modified lastmod"""
)
LICENSE: Final = _group("dcterms.license dc.rights.license license")
_group("robots viewport generator og:image og:locale og:url tdm-reservation")
ROBOTS: Final = NUMBERS["robots"]

BY_HASH: Final = WordTable(NUMBERS)
# Other microdata, such as a description, may be that of a product or of the site.
_ITEMS: Final = ("author", "datepublished", "datecreated", "datemodified")
ITEMS_BY_HASH: Final = WordTable({name: NUMBERS[name] for name in _ITEMS})
