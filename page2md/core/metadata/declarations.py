"""What a page's head and JSON-LD say of it, in the forms that the rules compare."""

from typing import Final, final

from page2md.core.base.buffers import MAX_TEXT
from page2md.core.metadata.headings import key_of
from page2md.core.metadata.statements import Node, text_of


@final
class Declarations:
    """They are asked for as the body begins and as the page ends, and seldom change between."""

    def __init__(
        self, subjects: list[Node], language: str, address: str, sites: list[str], titles: list[str]
    ) -> None:
        self.subjects: Final = subjects  # the JSON-LD nodes that describe this page
        self.language: Final = language
        self.address: Final = address
        self.site_names: Final = sites
        self.site_keys: Final = _site_keys(sites, address)
        self.titles: Final = [
            title[:MAX_TEXT] for title in dict.fromkeys(titles + self.stated("headline")) if title
        ]
        self.title_keys: Final = [key_of(title) for title in self.titles]
        self.published: str | None = None  # until someone has worked it out

    def stated(self, key: str) -> list[str]:
        """The texts that JSON-LD has under this key for the page itself."""
        return [text_of(node[key]) for node in self.subjects if key in node]


def _site_keys(names: list[str], address: str) -> list[bytes]:
    """Of the names that the site declares, and those in its host."""
    host = address.partition("//")[2].partition("/")[0].removeprefix("www.")
    labels = host.split(".")
    keys = [key_of(name) for name in [*names, host, labels[max(len(labels) - 2, 0)], labels[0]]]
    return [key for key in keys if len(key) > 2]
