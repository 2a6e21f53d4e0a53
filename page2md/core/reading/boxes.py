"""How elements are laid out and styled: by their names, and by the common utility classes."""

from typing import Final, final

from mypy_extensions import i64

from page2md.core.base.chars import LOWER_A, LOWER_Z, UPPER_A, UPPER_Z
from page2md.core.conventions import inline_style
from page2md.core.html import attrs, tags
from page2md.core.reading import cues
from page2md.core.reading.element import HtmlElement

_GAPS: Final = ("1", "1.5", "2", "3", "4", "auto")

RULES: Final[cues.Rules] = {
    inline_style.BLOCK | cues.CONTAINER: (
        "address article aside blockquote body caption center dd details dialog dir div dl dt"
        " fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li"
        " listing main menu nav ol p plaintext pre search section summary table ul xmp"
    ),
    inline_style.BLOCK: "option foreignobject .block .d-block",
    inline_style.FLEX | inline_style.INLINE_BOX: ".flex .grid .d-flex .inline-flex .d-inline-flex",
    inline_style.INLINE_BOX: ("label input select textarea .badge .btn .button .ltx_note_content"),
    inline_style.GAP_BEFORE: " ".join(
        [f".{side}-{gap}" for side in ("ml", "ms", "mx") for gap in _GAPS]
    ),
    inline_style.GAP_AFTER: " ".join(
        [f".{side}-{gap}" for side in ("mr", "me", "mx") for gap in _GAPS]
    ),
    inline_style.KEEPS_LINES: ".whitespace-pre-wrap .whitespace-pre-line .whitespace-pre",
    inline_style.BOLD: "b strong summary .rubric .ltx_font_bold",
    inline_style.ITALIC: "i em cite dfn var .ltx_font_italic",
    # Wikipedia puts a whole reference in `cite`, and sets only its title in italics.
    inline_style.NOT_ITALIC: ".citation",
    inline_style.STRUCK: "s strike del .line-through",
    inline_style.RAISED: "sup",
    inline_style.LOWERED: "sub",
    inline_style.MONOSPACE: "code kbd samp tt .ltx_font_typewriter",
}

# What has come since the last text.
_NOTHING: Final = 0
_CLOSED: Final = 1  # an end tag
_TOUCHING: Final = 2  # an end tag, and then a link or an element with a class
_GAP: Final = 3  # the end of a box, or of an element with a margin
_CLOSING_PUNCTUATION: Final = b".,;:!?)"


@final
class WordSpacing:
    """Finds the spaces that only a page's layout makes.

    One follows a box. Another is guessed in `<b>Price</b><span class="tag">New</span>`, where a
    small letter ends one element and a capital begins the next.
    """

    def __init__(self) -> None:
        self._state: i64 = _NOTHING
        self._last: i64 = 0

    def close(self) -> None:
        if self._state == _NOTHING:
            self._state = _CLOSED

    def leave_gap(self) -> None:
        self._state = _GAP

    def open(self, element: HtmlElement) -> None:
        if self._state == _CLOSED and (element.name == tags.A or element.tag.has(attrs.CLASS)):
            self._state = _TOUCHING

    def parts_words(self, first: i64, last: i64) -> bool:
        """Take a text's first and last byte; true if a space is to come before it."""
        state, previous = self._state, self._last
        self._state = _NOTHING
        self._last = last
        if state == _GAP:
            return first not in _CLOSING_PUNCTUATION
        return state == _TOUCHING and LOWER_A <= previous <= LOWER_Z and UPPER_A <= first <= UPPER_Z
