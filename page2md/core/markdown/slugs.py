"""The ids that GitHub gives to the headings of a Markdown file."""

import re
import unicodedata
from typing import Final, final

_MOST_REMEMBERED: Final = 50_000  # later repeats are not numbered, and so lead to the first
_MAYBE_DROPPED: Final = re.compile(r"[^a-z0-9_\- ]")
_WORD_CATEGORIES: Final = ("L", "M", "Nd", "Nl", "Pc")


@final
class Slugs:
    """Takes a file's headings in order: "Set-up (old)" gives `set-up-old`, then `set-up-old-1`."""

    def __init__(self) -> None:
        self._repeats: Final[dict[int, int]] = {}  # by hash, since a heading may be long

    def of(self, heading: str) -> str:
        plain = slug = _MAYBE_DROPPED.sub(_if_in_word, heading.strip().lower()).replace(" ", "-")
        while hash(slug) in self._repeats:
            self._repeats[hash(plain)] += 1
            slug = f"{plain}-{self._repeats[hash(plain)]}"
        if len(self._repeats) < _MOST_REMEMBERED:
            self._repeats[hash(slug)] = 0
        return slug


def _if_in_word(character: re.Match[str]) -> str:
    return character[0] if unicodedata.category(character[0]).startswith(_WORD_CATEGORIES) else ""
