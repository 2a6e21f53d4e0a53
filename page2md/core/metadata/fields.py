"""What a page says about itself: in its head, its JSON-LD, its headings and its byline.

It is kept for every page, but mostly as bytes. They are interpreted when someone asks.
"""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.buffers import collapsed
from page2md.core.base.spans import skip_space
from page2md.core.html.urls import UrlResolver
from page2md.core.metadata import meta_names
from page2md.core.metadata.byline import Byline
from page2md.core.metadata.declarations import Declarations
from page2md.core.metadata.headings import PageHeading
from page2md.core.metadata.json_ld import read_blocks
from page2md.core.metadata.statements import Statements
from page2md.findings import JsonLd

MAX_PROPERTIES: Final = 50
MAX_REPEATS: Final = 50  # of a name such as `citation_author`
_LONGEST_REPEAT: Final = 500
_NO_CONTENTS: Final[list[bytes]] = []  # shared, so never changed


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
        self.license_href = b""
        self.blocks: Final[list[bytes | None]] = []  # None stands for one that was too large
        self.headings: Final[list[PageHeading]] = []  # each `h1`, and others that a title repeats
        self.byline: Byline | None = None  # None if the head has said all that it could add
        self._properties: Final[dict[bytes, bytes]] = {}
        self._named: Final = [_NO_CONTENTS] * (len(meta_names.NUMBERS) + 1)
        self._statements: Final = Statements()
        self._blocks_read = 0
        self._kept = 0
        self._declarations: Declarations | None = None
        self._size_declared = 0

    def keep(self, name: i64, content: bytes) -> None:
        """`name` is the number that `meta_names` has for a `<meta>` element."""
        if skip_space(content, 0, len(content)) < len(content):
            self._kept += 1
            contents = self._named[name]
            if len(contents) == 0:
                self._named[name] = [content]
            elif len(contents) < MAX_REPEATS and len(content) <= _LONGEST_REPEAT:
                contents.append(content)

    def keep_property(self, key: bytes, content: bytes) -> None:
        if len(key) > 0 and key not in self._properties:
            if len(self._properties) < MAX_PROPERTIES:
                self._properties[key] = content
            else:
                self.is_meta_cut = True

    def has(self, name: i64) -> bool:
        return len(self._named[name]) > 0

    def named(self, name: str) -> str:
        """The content of the first `<meta>` with this name, property or itemprop that has any."""
        contents = self._named[meta_names.NUMBERS[name]]
        return collapsed(contents[0]) if contents else ""

    def first(self, names: list[int]) -> str:
        """`named` for the first of a group in `meta_names` that the page has."""
        for name in names:
            if contents := self._named[name]:
                return collapsed(contents[0])
        return ""

    def firsts(self, names: list[int]) -> list[str]:
        """`named` for each of a group in `meta_names`, without those that the page lacks."""
        return [collapsed(self._named[name][0]) for name in names if self._named[name]]

    def repeats(self, name: int) -> list[str]:
        return [collapsed(content) for content in self._named[name]]

    def properties(self) -> dict[str, str]:
        return {key.decode(): collapsed(content) for key, content in self._properties.items()}

    def language(self) -> str:
        return collapsed(self.language_tag)

    def canonical(self) -> str:
        return self.urls.resolve(self.canonical_href).decode() if self.canonical_href else ""

    def structured_data(self) -> JsonLd:
        return read_blocks(self.blocks)

    def statements(self) -> Statements:
        while self._blocks_read < len(self.blocks):
            self._statements.read(self.blocks[self._blocks_read] or b"")
            self._blocks_read += 1
        return self._statements

    def declarations(self) -> Declarations:
        # All that they rest on can only grow.
        size = self._kept + len(self.blocks) + len(self.title)
        size += len(self.language_tag) + len(self.canonical_href)
        if self._declarations is None or size != self._size_declared:
            self._declarations, self._size_declared = self._declare(), size
        return self._declarations

    def article_body(self) -> str:
        """The longest `articleBody` in the JSON-LD, which may be text or HTML."""
        bodies = [node.get("articleBody") for node in self.declarations().subjects]
        longest = max([body for body in bodies if isinstance(body, str)], key=len, default="")
        return longest.encode(errors="ignore").decode()

    def _declare(self) -> Declarations:
        statements = self.statements()
        titles = [self.title, *self.firsts(meta_names.TITLE)]
        sites = self.firsts(meta_names.SITE) + statements.site_names()
        return Declarations(
            statements.subjects(titles),
            self.language() or self.named("og:locale").replace("_", "-"),
            self.urls.page_url or self.canonical_href.decode(),
            [name for name in sites if name],
            titles,
        )
