"""What a page says about itself: its title, `<meta>` elements, canonical URL and JSON-LD.

It is kept for every page, but only as bytes. They are interpreted when someone asks.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import collapsed
from page2md.core.base.spans import skip_space
from page2md.core.base.word_table import WordTable, hash_word
from page2md.core.html.urls import UrlResolver
from page2md.core.metadata.json_ld import read_blocks, statements
from page2md.findings import JsonLd

MAX_PROPERTIES: Final = 50

# The names of <meta> elements that answer each question, the most trusted first.
_AUTHOR: Final = "author article:author citation_author dc.creator dcterms.creator parsely-author"
_PUBLISHED: Final = "article:published_time og:article:published_time"
_DATE: Final = (
    "datepublished citation_publication_date citation_date dcterms.issued dc.date.issued"
    " parsely-pub-date pubdate publishdate publish_date publish-date date dc.date dcterms.created"
)
_SITE: Final = "og:site_name application-name"
_TITLE: Final = "og:title twitter:title"
_DESCRIPTION: Final = "description og:description twitter:description"
_OTHERS: Final = "robots viewport generator og:image og:locale"
_KEPT_NAMES: Final = WordTable(
    dict.fromkeys(
        " ".join([_AUTHOR, _PUBLISHED, _DATE, _SITE, _TITLE, _DESCRIPTION, _OTHERS]).split(), 1
    )
)


@final
class Metadata:
    def __init__(self, urls: UrlResolver) -> None:
        self.urls: Final = urls
        self.title = ""
        self.has_scripts = False
        self.is_meta_cut = False
        self.is_json_ld_cut = False
        self.language_tag = b""
        self.canonical_href = b""
        self.blocks: Final[list[bytes | None]] = []  # None stands for one that was too large
        self._properties: Final[dict[bytes, bytes]] = {}
        self._named: Final[dict[int, bytes]] = {}
        self._parsed: JsonLd | None = None
        self._statements: dict[str, list[str]] = {}

    def keep(self, name: i64, content: bytes) -> None:
        """`name` is the hash of a `<meta>` element's name, property or itemprop."""
        is_wanted = _KEPT_NAMES.get(name) != 0 and name not in self._named
        if is_wanted and skip_space(content, 0, len(content)) < len(content):
            self._named[name] = content

    def keep_property(self, key: bytes, content: bytes) -> None:
        if len(key) > 0 and key not in self._properties:
            if len(self._properties) < MAX_PROPERTIES:
                self._properties[key] = content
            else:
                self.is_meta_cut = True

    def keep_block(self, block: bytes | None) -> None:
        self.blocks.append(block)
        self._parsed = None
        self._statements = {}

    def named(self, name: str) -> str:
        """The content of the first `<meta>` with this name, property or itemprop that has any."""
        return collapsed(self._named.get(hash_word(name), b""))

    def properties(self) -> dict[str, str]:
        return {key.decode(): collapsed(content) for key, content in self._properties.items()}

    def language(self) -> str:
        return collapsed(self.language_tag)

    def canonical(self) -> str:
        return self.urls.resolve(self.canonical_href).decode() if self.canonical_href else ""

    def structured_data(self) -> JsonLd:
        if self._parsed is None:
            self._parsed = read_blocks(self.blocks)
        return self._parsed

    def article_body(self) -> str:
        """The longest `articleBody` in the JSON-LD, which may be text or HTML."""
        bodies = [node.get("articleBody") for node in self.structured_data().items]
        return max([body for body in bodies if isinstance(body, str)], key=len, default="")

    def site_names(self) -> list[str]:
        return self._all_named(_SITE) + self._from_json_ld("site")

    def page_titles(self) -> list[str]:
        return self._all_named(_TITLE) + self._from_json_ld("headline")

    def fields(self) -> dict[str, str]:
        """Those of the front matter's keys that the page gives."""
        authors = [name for name in self._all_named(_AUTHOR) if "://" not in name]
        dates = self._all_named(_PUBLISHED) + self._from_json_ld("published")
        candidates = {
            "author": self._from_json_ld("author") + authors,
            "published": dates + self._all_named(_DATE),
            "site": self.site_names(),
            "language": [self.language() or self.named("og:locale").replace("_", "-")],
            "description": self._all_named(_DESCRIPTION) + self._from_json_ld("description"),
            "canonical": [self.canonical()],
        }
        return {key: values[0] for key, values in candidates.items() if values and values[0]}

    def _all_named(self, names: str) -> list[str]:
        return [value for name in names.split() if (value := self.named(name))]

    def _from_json_ld(self, field: str) -> list[str]:
        if not self.blocks:
            return []
        if not self._statements:
            self._statements = statements(self.structured_data())
        return self._statements[field]
