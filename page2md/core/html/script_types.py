"""What a browser does with a `<script>`, by its type (WHATWG 4.12.1.1)."""

from typing import Final

from mypy_extensions import i64

from page2md.core.base.word_table import WordTable
from page2md.core.html import attrs
from page2md.core.html.tag import Tag

DATA: Final = 0
CLASSIC: Final = 1
MODULE: Final = 2
SETTINGS: Final = 3  # not JavaScript, but obeyed by the browser
JSON_LD: Final = 4

_JAVASCRIPT: Final = [
    *[
        f"{group}/{prefix}{language}"
        for group in ("text", "application")
        for prefix in ("", "x-")
        for language in ("javascript", "ecmascript")
    ],
    *[f"text/javascript1.{minor}" for minor in range(6)],
    "text/jscript",
    "text/livescript",
]
_TYPES: Final = WordTable(
    {
        **dict.fromkeys(_JAVASCRIPT, CLASSIC),
        "module": MODULE,
        "importmap": SETTINGS,
        "speculationrules": SETTINGS,
        "application/ld+json": JSON_LD,
        "application/ld+json;": JSON_LD,
        "application/ld+json;charset=utf-8": JSON_LD,
    }
)


def script_type(tag: Tag) -> i64:
    word = tag.keyword(attrs.TYPE)
    return _TYPES.get(word) if word else CLASSIC


def blocks_parser(tag: Tag, attributes: dict[str, str]) -> bool:
    """Whether a browser stops to fetch this script and run it."""
    is_put_off = "async" in attributes or "defer" in attributes or "nomodule" in attributes
    return tag.has(attrs.SRC) and not is_put_off and script_type(tag) == CLASSIC
