"""How large a section may be."""

from collections.abc import Callable
from typing import Final, final

Length = Callable[[str], int]


@final
class Budget:
    """At most `max_chars` characters; with a `length`, also at most `max_tokens` by that."""

    def __init__(self, max_chars: int, max_tokens: int = 0, length: Length | None = None) -> None:
        self.max_chars: Final = max_chars
        self.max_tokens: Final = max_tokens
        self.length: Final = length

    def share(self, markdown: str) -> float:
        """How much of a section this would fill. It fits if that is 1 or less."""
        share = len(markdown) / self.max_chars
        length = self.length
        if length is None or share > 1:
            return share
        return max(share, length(markdown) / self.max_tokens)
