"""An image's real address, wherever a script that loads it lazily would find that."""

import re
from typing import Final

from page2md.core.base.chars import HYPHEN, SLASH, UNDERSCORE
from page2md.core.base.spans import starts_with
from page2md.core.base.word_table import WordTable, hash_span
from page2md.core.html import attrs
from page2md.core.html.srcset import largest_candidate
from page2md.core.html.tag import Tag

_LAZY: Final = 1 << attrs.DATA_SRC | 1 << attrs.DATA_LAZY_SRC | 1 << attrs.DATA_ORIGINAL
_OTHER_LAZY: Final = re.compile(
    rb" (data-(?:lazy|lazyload|echo|url|image|img-url|actualsrc|lazy-srcset|[a-z]+-src)"
    rb"|nitro-lazy-src)="
)
_PLACEHOLDER_NAMES: Final = [
    *[f"{name}.gif" for name in ["clear", "grey", "loading", "pixel", "transparent"]],
    *[
        f"{name}.{kind}"
        for name in ["blank", "spacer", "lazy", "placeholder"]
        for kind in ["gif", "png", "svg", "jpg"]
    ],
]
_PLACEHOLDERS: Final = WordTable(dict.fromkeys(_PLACEHOLDER_NAMES, 1))
_LONGEST_PLACEHOLDER: Final = max(len(name) for name in _PLACEHOLDER_NAMES)


def lacks_address(tag: Tag) -> bool:
    """Whether `src` is missing, embedded data, or a well-known stand-in."""
    if not tag.has(attrs.SRC):
        return True
    start, end = tag.value_start(attrs.SRC), tag.value_end(attrs.SRC)
    if start == end or starts_with(tag.source, start, end, b"data:"):
        return True
    name = end
    while name > start and tag.source[name - 1] not in (SLASH, HYPHEN, UNDERSCORE):
        name -= 1
        if end - name > _LONGEST_PLACEHOLDER:
            return False
    return _PLACEHOLDERS.get(hash_span(tag.source, name, end)) != 0


def is_lazy(tag: Tag) -> bool:
    return tag.present & _LAZY != 0


def image_address(tag: Tag, picture_srcset: bytes = b"") -> bytes:
    """The address as written, or nothing. `picture_srcset` is what a `picture` around it offers."""
    if is_lazy(tag):
        lazy = tag.value(attrs.DATA_SRC) or tag.value(attrs.DATA_LAZY_SRC)
        lazy = lazy or tag.value(attrs.DATA_ORIGINAL)
        if lazy and b"{" not in lazy and not lazy.startswith(b"data:"):  # not a template
            return lazy
    if not lacks_address(tag):
        return tag.value(attrs.SRC)
    match = _OTHER_LAZY.search(tag.source, tag.name_end, tag.end)
    if match is not None:
        value = tag.find(match[1]) or b""
        return largest_candidate(value) if match[1].endswith(b"set") else value
    return (
        largest_candidate(tag.value(attrs.DATA_SRCSET))
        or largest_candidate(tag.value(attrs.SRCSET))
        or largest_candidate(picture_srcset)
        or (tag.value(attrs.SRC) if tag.value(attrs.ALT) else b"")
    )
